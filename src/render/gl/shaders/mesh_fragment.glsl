#ifdef TEXTURE
in vec2 uv;
#endif

void main() {
#ifdef TEXTURE
    vec4 texel = texture(picture, vec2(uv.x * repeat.x, 1.0 - uv.y * repeat.y));
#else
    vec4 texel = vec4(1.0);
#endif
    result = shade(vec4(surface_position, 1.0), surface_normal, gl_FrontFacing, texel);
}
