// Ray-casts the same triangles as the built-in sphere's mesh has, 32 slices by 16 stacks. For a
// small sphere that is far quicker than setting up 960 triangles, most of which miss every pixel.

flat in mat3 turn_normal;

// These are the sine and cosine of half the angle between two slices, or two stacks.
const float HALF_SINE = 0.0980171403;
const float HALF_COSINE = 0.9951847267;

// Returns the normal of the side of a regular 32-gon that lies in this direction.
vec2 side_towards(vec2 direction) {
    vec2 size = abs(direction);
    float high = max(size.x, size.y);
    float low = min(size.x, size.y);
    vec2 first = low > 0.1989123674 * high ? vec2(0.9569403357, 0.2902846773) : vec2(HALF_COSINE, HALF_SINE);
    vec2 last = low > 0.6681786379 * high ? vec2(0.7730104534, 0.6343932842) : vec2(0.8819212643, 0.4713967368);
    vec2 side = low > 0.4142135624 * high ? last : first;
    side = size.x < size.y ? side.yx : side;
    return mix(side, -side, lessThan(direction, vec2(0.0)));
}

// Interpolates the normals of a triangle's corners as rasterising the mesh would. `slice` is the
// facet's direction in x and z, and `stack` is its direction outwards and in y.
vec3 facet_normal(vec3 point, vec2 slice, vec2 stack) {
    vec2 down = vec2(stack.y, -stack.x);
    vec2 along = vec2(slice.y, -slice.x);
    vec2 upper = HALF_COSINE * stack - HALF_SINE * down; // each ring's radius and y
    vec2 lower = HALF_COSINE * stack + HALF_SINE * down;
    float drop = 0.5 + dot(vec2(dot(point.xz, slice) / HALF_COSINE, point.y), down) * (0.5 / HALF_SINE);
    float reach = 0.5 * (dot(point.xz, along) / HALF_SINE + mix(upper.x, lower.x, drop));

    // The diagonal runs from the upper ring's first corner to the lower ring's second.
    float beyond = reach - lower.x * drop;
    bool above = upper.x > 0.1 && (beyond > 0.0 || lower.x < 0.1);
    vec2 third = above ? vec2(upper.x, upper.y) : lower;
    float third_weight = abs(beyond) / third.x;

    vec3 outwards = HALF_COSINE * (turn_normal[0] * slice.x + turn_normal[2] * slice.y);
    vec3 sideways = HALF_SINE * (turn_normal[0] * along.x + turn_normal[2] * along.y);
    return (1.0 - drop - (above ? third_weight : 0.0)) * unit(upper.x * (outwards - sideways) + upper.y * turn_normal[1]) +
           (drop - (above ? 0.0 : third_weight)) * unit(lower.x * (outwards + sideways) + lower.y * turn_normal[1]) +
           third_weight * unit(third.x * (outwards + (above ? sideways : -sideways)) + third.y * turn_normal[1]);
}

// Intersects a ray with the facets. It starts from `t`, on the true sphere, and steps to the plane
// of the facet beneath the current point until the point is on that facet. The mesh is convex, so
// no step goes too far, and a ray that is moving away from a facet's plane misses.
bool meet_facets(vec3 from, vec3 direction, inout float t, out vec3 normal) {
    vec3 point;
    vec2 slice, stack;
    float height;
    for (int step = 0; step < 12; step++) {
        point = from + t * direction;
        slice = side_towards(point.xz);
        vec2 outwards = slice / HALF_COSINE;
        vec2 profile = vec2(dot(point.xz, outwards), point.y);
        stack = side_towards(profile);
        height = dot(profile, stack) - HALF_COSINE;
        float slope = dot(vec2(dot(direction.xz, outwards), direction.y), stack);
        if (height < 2e-6 || slope >= 0.0)
            break;
        t -= height / slope;
    }
    normal = facet_normal(point, slice, stack);
    return height < 2e-6;
}
