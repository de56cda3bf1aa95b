#version 460
// Lets the key light through the holes of an alpha-masked material.

#include "frame.glsl"
#include "material.glsl"

layout(location = 0) in vec4 uvs;
layout(location = 1) in vec2 alphaAndTile;

void main() {
    float alpha = material.baseColor.a * texel(baseColorTexture, TEXTURE_BASE_COLOR, uvs, alphaAndTile.y).a;
    if (!has(FLAG_COLORED_EDGES)) alpha *= alphaAndTile.x;
    if (alpha < material.alphaCutoff) discard;
}
