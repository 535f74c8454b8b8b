// This file is prepended to the mesh and sphere vertex shaders. It declares the per-instance
// attributes of the part that is being drawn.

uniform mat4 projection;

layout(location = 3) in mat3x4 model_view_rows;
// The xyz components are the inverse transpose times the part's thickness, and w is that thickness.
layout(location = 6) in mat3x4 normal_columns;
layout(location = 9) in vec4 part_diffuse;   // w: glow; in the id pass, rgb encodes the id
layout(location = 10) in vec4 part_specular; // w: shininess

out vec3 surface_position; // in eye space, as is the normal
out vec3 surface_normal;
flat out vec4 diffuse;
flat out vec4 specular;

#ifdef FINISH
layout(location = 11) in vec4 part_finish; // rgb: emission; a: opacity
flat out vec4 finish;
#endif
#ifdef MAPS
// Each holds a map's repeat in xy and its offset in zw. They are passed on because llvmpipe would
// read a uniform again for each pixel.
uniform vec4 map_transforms[MAPS];
flat out vec4 transforms[MAPS];
#endif
#ifdef SWAY
layout(location = 12) in vec4 push;
layout(location = 13) in vec4 up; // w: the base's height along it
#endif

void place(vec3 position) {
    surface_position = vec4(position, 1.0) * model_view_rows;
#ifdef SWAY
    float height = max(dot(surface_position, up.xyz) - up.w, 0.0);
    surface_position += push.xyz * (height * height);
#endif
    diffuse = part_diffuse;
    specular = part_specular;
#ifdef FINISH
    finish = part_finish;
#endif
#ifdef MAPS
    transforms = map_transforms;
#endif
    gl_Position = projection * vec4(surface_position, 1.0);
}
