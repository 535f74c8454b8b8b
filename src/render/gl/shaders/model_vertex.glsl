// This takes the place of mesh_vertex.glsl for a surface that needs anything of glTF's.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;

#ifdef MAPS
layout(location = 2) in vec2 first_uv;
layout(location = 15) in vec2 second_uv;
uniform vec4 map_skews[MAPS]; // xy: the skew; z: 1 if the map uses the second set, or else 0
out vec2 map_uvs[MAPS];
#endif
#ifdef VERTEX_COLORS
layout(location = 14) in vec4 color;
out vec4 vertex_color;
#endif

void main() {
#ifdef MAPS
    for (int i = 0; i < MAPS; i++) {
        vec2 uv = map_skews[i].z > 0.0 ? second_uv : first_uv;
        map_uvs[i] = uv * map_transforms[i].xy + uv.yx * map_skews[i].xy + map_transforms[i].zw;
    }
#endif
#ifdef VERTEX_COLORS
    vertex_color = color;
#endif
    place(position);
    vec3 turned = mat3(normal_columns) * normal;
    surface_normal = turned * inversesqrt(max(dot(turned, turned), 1e-30));
}
