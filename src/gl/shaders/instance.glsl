// Begins both vertex shaders: what is known about the part being drawn.

uniform mat4 projection;

layout(location = 2) in mat3x4 model_view_rows;
// The inverse transpose times the part's thickness, which stands in the first column's w.
layout(location = 5) in mat3x4 normal_columns;
layout(location = 8) in vec4 part_diffuse;  // w: glow. In the id pass, the false colour
layout(location = 9) in vec4 part_specular; // w: shininess

out vec3 surface_position; // in eye space, as is the normal
out vec3 surface_normal;
flat out vec4 diffuse;
flat out vec4 specular;

void place(vec3 position) {
    surface_position = vec4(position, 1.0) * model_view_rows;
    diffuse = part_diffuse;
    specular = part_specular;
    gl_Position = projection * vec4(surface_position, 1.0);
}
