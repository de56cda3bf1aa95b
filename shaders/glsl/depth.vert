#version 460
// Positions alone: for the shadow map, the depth prepass and lines. CUTOUT adds what alpha needs.

#include "frame.glsl"
#include "pose.glsl"

#ifdef CUTOUT
layout(location = 6) in vec4 inUvs;
layout(location = 7) in vec4 inColor;
layout(location = 10) in vec4 inSidesAndTile;
layout(location = 0) out vec4 uvs;
layout(location = 1) out vec2 alphaAndTile;
#endif

invariant gl_Position;

void main() {
    vec3 viewPosition = posedPosition(frame.instances.at[gl_InstanceIndex]);
    gl_Position = STAGE == STAGE_SHADOW
        ? vec4(vec4(viewPosition, 1.0) * frame.viewToShadow[object.light], 1.0)
        : project(viewPosition);
    // A little nearer than the faces they lie on.
    if (STAGE == STAGE_LINES) gl_Position.z = ORTHOGRAPHIC ? gl_Position.z + 0.002 : gl_Position.z * 1.001;
#ifdef CUTOUT
    uvs = inUvs;
    alphaAndTile = vec2(inColor.a, inSidesAndTile.w);
#endif
}
