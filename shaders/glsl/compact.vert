#version 460
// The classic method as it is by default. The renderer packs meshes as the next line says.
// bevel-profile: compact

#include "classic.glsl"
#include "frame.glsl"
#define MENDED
#define VARYING out
#include "varyings.glsl"

layout(location = 1) in vec4 normals;
layout(location = 2) in vec4 lines;
layout(location = 3) in uvec4 codes;

BevelClassicVertex readCorner() {
    return bevelClassicDecodeCompact(normals, lines, codes);
}

#include "classic_corner.glsl"

void passBevel(Instance instance, mat3 toView) {
    BevelClassicVaryings at = bevelClassicVaryings(viewCorner(instance, toView));
    instanceIndex = gl_InstanceIndex;
    viewNormal = at.sharpNormal;
    tilts = at.tilts;
    cornerTilt = at.cornerTilt;
    creaseDistances = at.distances;
#ifndef BENCHMARK
    maskStrengths = at.strengths;
#endif
}

#include "vertex.glsl"
