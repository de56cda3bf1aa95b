// The environment and the shadows of the key light and the sky.

layout(set = 0, binding = 4) uniform samplerCube radiance; // each level twice as blurred as the last
layout(set = 0, binding = 5) uniform samplerCube irradiance;
layout(set = 0, binding = 6) uniform sampler2DShadow keyShadow;
// Coarse, and seen from straight above. Read widely, it stands in for ambient occlusion.
layout(set = 0, binding = 7) uniform sampler2DShadow skyShadow;

const uint KEY = 0u;
const uint SKY = 1u;

vec3 inLighting(vec3 direction) {
    return direction * mat3(frame.viewToLighting);
}

// The share of a disc around a point that a light reaches. `spread` is its radius as a share of the
// map's side, in a vector that also turns the pattern of taps.
float visibility(sampler2DShadow map, uint light, vec3 position, vec2 spread, const int taps) {
    const float GOLDEN_ANGLE = 2.39996;
    vec3 clip = vec4(position, 1.0) * frame.viewToShadow[light];
    if (any(greaterThan(abs(clip.xy), vec2(1.2)))) return 1.0;
    float lit = 0.0;
    for (int i = 0; i < taps; i++) {
        vec2 tap = sqrt((i + 0.5) / taps) * vec2(cos(i * GOLDEN_ANGLE), sin(i * GOLDEN_ANGLE));
        vec2 offset = tap.x * spread + tap.y * vec2(-spread.y, spread.x);
        lit += textureLod(map, vec3(clip.xy * 0.5 + 0.5 + offset, saturate(clip.z)), 0.0);
    }
    return lit / taps;
}

// The same on a surface, whose point is lifted by the taps' reach so that it does not shade itself.
// `spread` is in texels.
float surfaceVisibility(sampler2DShadow map, uint light, vec3 position, vec3 normal, float spread, const int taps) {
    if (frame.shadowSpan == 0.0) return 1.0;
    float texel = 1.0 / textureSize(map, 0).x;
    vec3 lifted = position + normal * (frame.shadowSpan * texel * (spread + 1.5));
    return visibility(map, light, lifted, vec2(spread * texel, 0.0), taps);
}
