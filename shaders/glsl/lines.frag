#version 460
// Creases and wireframes.

#include "variant.glsl"
#include "encoding.glsl"

layout(location = 0) out vec4 color;

void main() {
    // Not ?:, which Mesa 22 folds wrongly between constant vectors.
    vec3 ink = vec3(0.6, 0.9, 1.0);
    if (VIEW == VIEW_CREASES) ink = vec3(1.0, 0.62, 0.15);
    color = vec4(encodeBytes(ink), 1.0);
}
