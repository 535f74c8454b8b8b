uniform vec2 size; // of the window, in pixels

layout(location = 0) in vec2 position; // from the top left
layout(location = 1) in vec2 texture_position;
layout(location = 2) in vec4 color;

out vec2 texel;
out vec4 tint;

void main() {
    texel = texture_position;
    tint = color;
    gl_Position = vec4((position / size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
