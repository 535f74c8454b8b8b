uniform mat4 projection;


flat in vec2 ray;
#ifdef FACETS
in vec3 start;
flat in vec3 towards_eye;
#else
in vec2 across;
flat in vec3 axis_normal;
#endif

// With P on the square and k = ray.x, the ray is P + t (k P - axis), and P . axis = k.
void main() {
    float k = ray.x;
#ifdef FACETS
    float c = dot(start, start) - 1.0;
#else
    float c = dot(across, across) + k * k - 1.0;
#endif
    float a = k * k * (c - 1.0) + 1.0;
    float b = k * c;
    float discriminant = b * b - a * c;
    if (discriminant < 0.0)
        discard;
    float t = ((FAR_SIDE ? 1.0 : -1.0) * sqrt(discriminant) - b) * (1.0 / a);

#ifdef FACETS
    vec3 normal; // a discarded fragment may run on, and must be kept out of the loop
    if (discriminant < 0.0 || !meet_facets(start, k * start - towards_eye, t, normal))
        discard;
#else
    vec3 normal = surface_normal * (1.0 + t * k) - t * axis_normal;
#endif
    vec3 position = surface_position * (1.0 + t * k) - vec3(0.0, 0.0, t * ray.y);
    float depth = projection[2].z * position.z + projection[3].z;
    depth = PERSPECTIVE ? depth / -position.z : depth;
    gl_FragDepth = 0.5 + 0.5 * depth; // beyond the far plane it is 1, and fails the depth test
    result = shade(position, normal, !FAR_SIDE);
}
