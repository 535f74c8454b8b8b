in vec2 across;
flat in vec2 ray;
flat in vec2 depth_terms;
#if defined(FACETS) || defined(MAPS)
in vec3 start;
flat in vec3 towards_eye;
#endif
#ifndef FACETS
flat in vec3 axis_normal;
#endif

#ifdef MAPS
flat in vec4 transforms[MAPS];

vec2 uv;
vec4 derivatives;

// Finds the same texture coordinates as the sphere's mesh has. Longitude wraps around at the back,
// so that jump is removed from the derivatives.
void set_uv(vec3 point) {
    const float PI = 3.14159265;
    uv = vec2(0.5 + atan(point.x, point.z) / (2.0 * PI), 1.0 - atan(length(point.xz), point.y) / PI);
    derivatives = vec4(dFdx(uv), dFdy(uv));
    derivatives.xz -= round(derivatives.xz);
}

vec4 sample_map(sampler2D map, int index) {
    vec4 transform = transforms[index];
    vec2 at = uv * transform.xy + transform.zw;
    return textureGrad(map, vec2(at.x, 1.0 - at.y), derivatives.xy * transform.xy, derivatives.zw * transform.xy);
}
#endif

// Let P be the point on the square and k = ray.x. The ray is P + t (k P - axis), and P . axis = k.
// The quadratic for its intersection with the sphere factors, and gives the point (P - s axis) / (1
// - k s), where s * s = 1 - |across|^2, at t = s / (1 - k s). Lighting needs only directions, so
// the division is skipped.
void main() {
    float k = ray.x;
    float inside = 1.0 - dot(across, across);
    float s = (FAR_SIDE ? 1.0 : -1.0) * sqrt(max(inside, 0.0));
#ifdef MAPS
    // Derivatives need the neighbouring fragments, so they are found before any discard.
    set_uv(start - s * towards_eye);
#endif
    Texels texels = read_maps();
    if (inside < 0.0)
        discard;

#ifdef FACETS
    vec3 normal;
    float t = s / (1.0 - k * s);
    if (!meet_facets(start, k * start - towards_eye, t, normal))
        discard;
    s = t / (1.0 + k * t);
#else
    vec3 normal = surface_normal - s * axis_normal;
#endif
    vec4 position = PERSPECTIVE ? vec4(surface_position, 1.0 - k * s)
                                : vec4(surface_position - vec3(0.0, 0.0, s * ray.y), 1.0);
    float depth = dot(depth_terms, position.zw) / (PERSPECTIVE ? -position.z : 1.0);
    gl_FragDepth = 0.5 + 0.5 * depth; // beyond the far plane it is 1, and fails the depth test
    result = shade(position, normal, !FAR_SIDE, texels);
}
