// The environment and the key light's shadow.

layout(set = 0, binding = 4) uniform samplerCube radiance; // each level twice as blurred as the last
layout(set = 0, binding = 5) uniform samplerCube irradiance;
layout(set = 0, binding = 6) uniform sampler2DShadow shadowMap;

vec3 inLighting(vec3 direction) {
    return direction * mat3(frame.viewToLighting);
}

// The share of a disc around a point that the key light reaches. `spread` is its radius in texels,
// as a vector that also turns the pattern of taps.
float keyVisibility(vec3 position, vec2 spread, const int taps) {
    const float GOLDEN_ANGLE = 2.39996;
    vec3 clip = vec4(position, 1.0) * frame.viewToShadow;
    vec2 centre = clip.xy * 0.5 + 0.5;
    spread /= vec2(textureSize(shadowMap, 0));
    if (any(greaterThan(abs(clip.xy), vec2(1.1)))) return 1.0;
    float lit = 0.0;
    for (int i = 0; i < taps; i++) {
        vec2 tap = sqrt((i + 0.5) / taps) * vec2(cos(i * GOLDEN_ANGLE), sin(i * GOLDEN_ANGLE));
        vec2 offset = tap.x * spread + tap.y * vec2(-spread.y, spread.x);
        lit += textureLod(shadowMap, vec3(centre + offset, saturate(clip.z)), 0.0);
    }
    return lit / taps;
}
