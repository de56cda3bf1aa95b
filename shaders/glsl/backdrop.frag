#version 460
// What lies behind the model, and the shadow on an otherwise invisible floor.

#include "frame.glsl"
#include "encoding.glsl"
#include "lights.glsl"

layout(location = 0) in vec2 screen;
layout(location = 0) out vec4 color;

// Evenly spread values from 0 to 1 across neighbouring pixels: the R2 sequence.
float dither() {
    return fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
}

float floorShadow(vec3 origin, vec3 ray) {
    float height = dot(frame.floorPlane, vec4(origin, 1.0));
    float descent = -dot(frame.floorPlane.xyz, ray);
    // It is seen only from above.
    bool seen = frame.shadowSpan != 0.0 && descent > 0.0 && (ORTHOGRAPHIC || height > 0.0);
    int taps = seen ? 16 : 0;
    vec3 point = origin + ray * (height / descent);
    float angle = 6.2831853 * dither();
    vec2 turn = vec2(cos(angle), sin(angle));
    float key = visibility(keyShadow, KEY, point, 0.012 * turn, taps);
    float sky = visibility(skyShadow, SKY, point, 0.045 * turn, taps);
    return 1.0 - mix(0.55, 1.0, key) * mix(0.3, 1.0, sky);
}

void main() {
    vec2 across = screen / frame.projection.xy;
    vec3 ray = ORTHOGRAPHIC ? vec3(0.0, 0.0, -1.0) : vec3(across, -1.0);
    float shadow = floorShadow(ORTHOGRAPHIC ? vec3(across, 0.0) : vec3(0.0), ray);
    if (frame.background == BACKGROUND_TRANSPARENT) {
        color = vec4(0.0, 0.0, 0.0, shadow);
    } else if (frame.background == BACKGROUND_ENVIRONMENT) {
        color = vec4(encodeLight(textureLod(radiance, inLighting(ray), 1.0).rgb * frame.exposure * (1.0 - shadow)), 1.0);
    } else {
        vec2 fromGlow = screen - vec2(0.0, 0.1);
        vec3 paper = mix(vec3(0.011, 0.012, 0.015), vec3(0.066, 0.071, 0.083), exp2(-1.3 * dot(fromGlow, fromGlow)));
        // The dither hides the steps that a dark gradient shows in 8 bits.
        color = vec4(encodeLinear(paper * (1.0 - shadow) * (0.98 + 0.04 * dither())), 1.0);
    }
}
