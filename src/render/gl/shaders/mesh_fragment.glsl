#ifdef MAPS
in vec2 uv;
flat in vec4 transforms[MAPS];

vec4 sample_map(sampler2D map, int index) {
    vec4 transform = transforms[index];
    vec2 at = uv * transform.xy + transform.zw;
    return texture(map, vec2(at.x, 1.0 - at.y));
}
#endif

void main() {
    result = shade(vec4(surface_position, 1.0), surface_normal, gl_FrontFacing, read_maps());
}
