uniform mat4 projection;
uniform bool far_side; // front faces are culled

in vec2 across;
flat in vec2 ray;
flat in vec3 axis_normal;

// With P on the octagon and k = ray.x, the ray is P + t (k P - axis), and P . axis = k.
void main() {
    float k = ray.x;
    float c = dot(across, across) + k * k - 1.0;
    float a = k * k * (c - 1.0) + 1.0;
    float b = k * c;
    float discriminant = b * b - a * c;
    if (discriminant < 0.0)
        discard;
    float t = ((far_side ? 1.0 : -1.0) * sqrt(discriminant) - b) / a;

    vec3 position = surface_position * (1.0 + t * k) - vec3(0.0, 0.0, t * ray.y);
    vec4 clip = projection * vec4(position, 1.0);
    if (clip.z > clip.w)
        discard;
    gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;
    result = shade(position, surface_normal * (1.0 + t * k) - t * axis_normal, !far_side);
}
