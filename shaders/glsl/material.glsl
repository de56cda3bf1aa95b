// A material's factors and textures.

const uint TEXTURE_BASE_COLOR = 0u;
const uint TEXTURE_METALLIC_ROUGHNESS = 1u;
const uint TEXTURE_NORMAL = 2u;
const uint TEXTURE_OCCLUSION = 3u;
const uint TEXTURE_EMISSIVE = 4u;

// Bit numbers in `flags`, after one for each texture.
const uint FLAG_UNLIT = 5u;
const uint FLAG_COLORED_EDGES = 6u;
const uint FLAG_SMOOTHNESS_FROM_ALPHA = 7u;
const uint FLAG_WORN_PAINT = 8u;

layout(set = 2, binding = 0, std140) uniform Material {
    vec4 baseColor;
    vec3 emissive;
    float alphaCutoff;
    float metallic;
    float roughness;
    float normalScale;
    float occlusionStrength;
    vec3 metalColor;
    float wear;
    vec3 dirtColor;
    float dirt;
    float radiusScale;
    uint flags;
    mat2x4 uvRows[5]; // each texture's transform, with its UV set in the fourth column
} material;

// An atlas has a layer for each tile, so filtering and mip levels never see a neighbouring one.
layout(set = 2, binding = 1) uniform sampler2DArray baseColorTexture;
layout(set = 2, binding = 2) uniform sampler2DArray metallicRoughnessTexture;
layout(set = 2, binding = 3) uniform sampler2DArray normalTexture;
layout(set = 2, binding = 4) uniform sampler2DArray occlusionTexture;
layout(set = 2, binding = 5) uniform sampler2DArray emissiveTexture;

bool has(uint flag) {
    return (material.flags & (1u << flag)) != 0u;
}

// White where the material has no such texture.
vec4 texel(sampler2DArray image, uint slot, vec4 uvs, float tile) {
    if (!DECORATED || !has(slot)) return vec4(1.0);
    mat2x4 rows = material.uvRows[slot];
    vec2 uv = rows[0].w == 0.0 ? uvs.xy : uvs.zw;
    return texture(image, vec3(vec4(uv, 1.0, 0.0) * rows, tile));
}
