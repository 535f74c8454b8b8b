// Begins each fragment shader. One of COURSE, STUDIO, ID, DEPTH and NORMAL is defined. Software drivers
// wait on each root and division, so as few as possible depend on another.

uniform float light;

in vec3 surface_position;
in vec3 surface_normal;
flat in vec4 diffuse;
flat in vec4 specular;

out vec4 result;

vec3 unit(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-30));
}

// Blinn-Phong.
float highlight(vec3 n, vec3 l, vec3 v) {
    vec3 halfway = l + v;
    float facing = max(dot(n, halfway), 1e-10); // pow(0, 0) is undefined
    float squared = facing * facing / max(dot(halfway, halfway), 1e-20);
    return dot(n, l) > 0.0 ? pow(squared, 0.5 * specular.w) : 0.0;
}

vec3 course(vec3 position, vec3 n, vec3 v) {
    vec3 l = normalize(vec3(-2.0, 5.0, 0.5) - position);
    float strength = 0.8 * light * (1.0 - diffuse.w);
    return diffuse.rgb * (strength * max(dot(n, l), 0.0) + diffuse.w) +
           (specular.rgb * (strength * highlight(n, l, v)) + 0.05 * (1.0 - diffuse.w));
}

// A light so wide that it reaches some way round the back.
float soft(vec3 n, vec3 l, float wrap) {
    float lit = max(dot(n, l) + wrap, 0.0) / (1.0 + wrap);
    return lit * lit;
}

// Light adds up linearly, and the square root stands in for the display's gamma.
vec3 studio(vec3 n, vec3 v) {
    const vec3 KEY = vec3(-0.4767, 0.6356, 0.6073);
    const vec3 FILL = vec3(0.8111, -0.0811, 0.5793);
    const vec3 RIM = vec3(0.6247, 0.4685, -0.6247);
    vec3 sky = mix(vec3(0.150, 0.130, 0.120), vec3(0.230, 0.245, 0.275), 0.5 + 0.5 * n.y);
    vec3 lit = sky + vec3(0.80, 0.76, 0.70) * soft(n, KEY, 0.45) +
               vec3(0.24, 0.26, 0.30) * soft(n, FILL, 0.5);
    float edge = 1.0 - max(dot(n, v), 0.0);
    vec3 rim = vec3(0.50, 0.52, 0.55) * soft(n, RIM, 0.25) * edge * edge;
    vec3 albedo = max(diffuse.rgb, 0.0);
    vec3 gloss = specular.rgb * (0.45 * highlight(n, KEY, v) * min(4.0 * dot(n, KEY), 1.0));
    return light * sqrt(max((albedo * albedo + 0.008) * lit + (0.25 + albedo) * rim + gloss, 0.0));
}

vec4 shade(vec3 position, vec3 normal, bool front) {
    vec3 n = unit(normal);
    vec3 v = PERSPECTIVE ? normalize(-surface_position) : vec3(0.0, 0.0, 1.0);
#if defined(COURSE)
    return vec4(course(position, n, v), 1.0);
#elif defined(STUDIO)
    return vec4(mix(studio(front ? n : -n, v), diffuse.rgb, diffuse.w), 1.0);
#elif defined(ID)
    return vec4(diffuse.rgb, 1.0);
#elif defined(DEPTH)
    return vec4(-position.z);
#elif defined(NORMAL)
    return vec4(0.5 + 0.5 * n, 1.0);
#endif
}
