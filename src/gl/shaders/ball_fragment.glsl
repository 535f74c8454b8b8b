uniform mat4 projection;


flat in vec2 ray;
#if defined(FACETS) || defined(TEXTURE)
in vec3 start;
flat in vec3 towards_eye;
#endif
#ifndef FACETS
in vec2 across;
flat in vec3 axis_normal;
#endif

#ifdef TEXTURE
// As the mesh has it. Longitude jumps at the back, and there its slope is taken from the front.
vec4 texel_at(vec3 point) {
    const float PI = 3.14159265;
    vec2 uv = vec2(0.5 + atan(point.x, point.z) / (2.0 * PI), 1.0 - atan(length(point.xz), point.y) / PI);
    vec4 slopes = vec4(dFdx(uv), dFdy(uv));
    slopes.xz -= round(slopes.xz);
    return textureGrad(picture, vec2(uv.x * repeat.x, 1.0 - uv.y * repeat.y), slopes.xy * repeat, slopes.zw * repeat);
}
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
    float t = ((FAR_SIDE ? 1.0 : -1.0) * sqrt(max(discriminant, 0.0)) - b) * (1.0 / a);
#ifdef TEXTURE
    vec4 texel = texel_at(start * (1.0 + t * k) - t * towards_eye); // before its neighbours are discarded
#else
    vec4 texel = vec4(1.0);
#endif
    if (discriminant < 0.0)
        discard;

#ifdef FACETS
    vec3 normal;
    if (!meet_facets(start, k * start - towards_eye, t, normal))
        discard;
#else
    vec3 normal = surface_normal * (1.0 + t * k) - t * axis_normal;
#endif
    vec3 position = surface_position * (1.0 + t * k) - vec3(0.0, 0.0, t * ray.y);
    float depth = projection[2].z * position.z + projection[3].z;
    depth = PERSPECTIVE ? depth / -position.z : depth;
    gl_FragDepth = 0.5 + 0.5 * depth; // beyond the far plane it is 1, and fails the depth test
    result = shade(position, normal, !FAR_SIDE, texel);
}
