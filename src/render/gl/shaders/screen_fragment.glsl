uniform sampler2D picture;

in vec2 texel;
in vec4 tint;
out vec4 result;

void main() {
    result = tint * texture(picture, texel);
}
