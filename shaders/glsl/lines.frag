#version 460
// Creases and wireframes.

#include "variant.glsl"
#include "encoding.glsl"

layout(location = 0) out vec4 color;

void main() {
    color = vec4(encodeBytes(VIEW == VIEW_CREASES ? vec3(1.0, 0.62, 0.15) : vec3(0.6, 0.9, 1.0)), 1.0);
}
