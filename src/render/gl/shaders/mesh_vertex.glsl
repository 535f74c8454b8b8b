layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;

#ifdef MAPS
layout(location = 2) in vec2 vertex_uv;
out vec2 uv;
#endif

void main() {
#ifdef MAPS
    uv = vertex_uv;
#endif
    place(position);
    vec3 turned = mat3(normal_columns) * normal;
    surface_normal = turned * inversesqrt(max(dot(turned, turned), 1e-30));
}
