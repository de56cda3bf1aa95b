#version 460
// Tints and texels are premultiplied sRGB, as interface toolkits make them.

#include "variant.glsl"
#include "encoding.glsl"

layout(set = 0, binding = 0) uniform sampler2D image;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 tint;
layout(location = 0) out vec4 color;

void main() {
    color = tint * texture(image, uv);
    if (ENCODING != ENCODING_SHADER) {
        // Blending is in linear light here. This alpha darkens as much as it would have in sRGB.
        color = vec4(srgbToLinear(color.rgb), 1.0 - srgbToLinear(vec3(1.0 - color.a)).x);
    }
}
