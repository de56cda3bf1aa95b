#version 460
// The shading that every method is timed with: GGX under one directional light, three point lights
// and an ambient term.

#include "frame.glsl"
#include "encoding.glsl"
#include "ggx.glsl"
#include "method.glsl"

layout(location = 0) out vec4 color;

const vec3 ALBEDO = vec3(0.42, 0.44, 0.48);
const vec3 AMBIENT = vec3(0.12);
const float GGX_ALPHA = 0.16;

void main() {
    Rounded rounded = roundEdges(1.0);
    Reflector surface = Reflector(
        rounded.normal, toEye(viewPosition), ALBEDO, vec3(0.04), filteredAlpha(GGX_ALPHA, rounded));
    vec3 light = ALBEDO * AMBIENT + frame.keyColor * reflected(surface, frame.keyDirection);
    for (int i = 0; i < 3; i++) {
        vec3 offset = frame.pointPositions[i].xyz - viewPosition;
        float nearness = inversesqrt(dot(offset, offset));
        light += frame.pointColors[i].rgb * (nearness * nearness) * reflected(surface, offset * nearness);
    }
    color = vec4(encodeLinear(light), 1.0);
}
