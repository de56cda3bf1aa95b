#version 460
// The classic method as it is by default. The renderer packs meshes as the next line says.
// bevel-profile: compact

#include "classic.glsl"
#include "frame.glsl"
#define MENDED
#define VARYING out
#include "varyings.glsl"

layout(location = 1) in uvec4 normals;
layout(location = 2) in uvec2 codes;

BevelClassicVertex readCorner() {
    return bevelClassicDecodeCompactWords(normals, codes);
}

#include "classic_corner.glsl"

void passBevel(Instance instance, mat3 toView) {
    BevelClassicVaryings at = bevelClassicVaryings(viewCorner(instance, toView));
    viewNormal = at.sharpNormal;
    // Far off, varyings set the pace, and the bevel is too narrow to show the lean ones' error.
    if (DISTANT) {
        BevelClassicLeanVaryings lean = bevelClassicLean(at);
        tiltsX = lean.tiltsX;
        tiltsY = lean.tiltsY;
    } else {
        mat3x4 rows = transpose(mat4x3(at.tilts[0], at.tilts[1], at.tilts[2], at.cornerTilt));
        tiltsX = rows[0];
        tiltsY = rows[1];
        tiltsZ = rows[2];
    }
    // Scaling here spares the fragment shader the instance, and a varying to find it by.
    creaseDistances = STRETCHED ? at.distances : at.distances / instance.perWorld;
    if (STRETCHED) instanceIndex = gl_InstanceIndex;
#ifndef BENCHMARK
    maskStrengths = at.strengths;
#endif
}

#include "vertex.glsl"
