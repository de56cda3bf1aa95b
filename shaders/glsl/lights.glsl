// The environment and the shadows of the key light and the sky.

layout(set = 0, binding = 3) uniform samplerCube radiance; // each level twice as blurred as the last
layout(set = 0, binding = 4) uniform samplerCube irradiance;
layout(set = 0, binding = 5) uniform sampler2DShadow keyShadow;
// Coarse, and seen from straight above. Read widely, it stands in for ambient occlusion.
layout(set = 0, binding = 6) uniform sampler2DShadow skyShadow;

const uint KEY = 0u;
const uint SKY = 1u;

vec3 inLighting(vec3 direction) {
    return direction * mat3(frame.viewToLighting);
}

// The share of a disc around a point that a light reaches. `spread` is its radius as a share of the
// map's side, in a vector that also turns the pattern of taps, which is a sunflower's.
float visibility(sampler2DShadow map, uint light, vec3 position, vec2 spread, int taps) {
    const mat2 GOLDEN_TURN = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
    vec3 clip = vec4(position, 1.0) * frame.viewToShadow[light];
    // A count rather than a branch, since software drivers run both sides of a branch.
    if (any(greaterThan(abs(clip.xy), vec2(1.0 + 3.0 * length(spread))))) taps = 0;
    float perTap = 1.0 / max(taps, 1);
    float shaded = 0.0;
    for (int i = 0; i < taps; i++) {
        vec2 offset = spread * sqrt((i + 0.5) * perTap);
        shaded += 1.0 - textureLod(map, vec3(clip.xy * 0.5 + 0.5 + offset, saturate(clip.z)), 0.0);
        spread = GOLDEN_TURN * spread;
    }
    return 1.0 - shaded * perTap;
}

// The same on a surface, whose point is lifted by the taps' reach so that it does not shade itself.
float surfaceVisibility(sampler2DShadow map, uint light, vec3 position, vec3 normal) {
    const float SPREAD_TEXELS = 3.0;
    float texel = 1.0 / textureSize(map, 0).x;
    vec3 lifted = position + normal * (frame.shadowSpan * texel * (SPREAD_TEXELS + 1.5));
    return visibility(map, light, lifted, vec2(SPREAD_TEXELS * texel, 0.0), frame.shadowSpan == 0.0 ? 0 : 10);
}
