layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;

void main() {
    place(position);
    vec3 turned = mat3(normal_columns) * normal;
    surface_normal = turned * inversesqrt(max(dot(turned, turned), 1e-30));
}
