#version 460
// Flat triangles over the picture, for panels and labels.

layout(push_constant) uniform Target {
    vec2 size;
} target;

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 inUv;
layout(location = 2) in vec4 inTint;
layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 tint;

void main() {
    gl_Position = vec4(position / target.size * 2.0 - 1.0, 0.0, 1.0);
    uv = inUv;
    tint = inTint;
}
