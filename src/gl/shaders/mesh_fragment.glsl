void main() {
    result = shade(surface_position, surface_normal, gl_FrontFacing);
}
