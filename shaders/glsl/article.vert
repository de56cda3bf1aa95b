#version 460
// The article's layout and blend. The renderer packs meshes as the next line says.
// bevel-profile: article article

#include "classic.glsl"
#include "frame.glsl"
#define ARTICLE
#define VARYING out
#include "varyings.glsl"

layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 slot0;
layout(location = 3) in vec3 slot1;
layout(location = 4) in vec3 slot2;
layout(location = 5) in vec3 edge;

BevelClassicVertex readCorner() {
    return bevelClassicDecodeArticle(normal, slot0, slot1, slot2, edge);
}

#include "classic_corner.glsl"

void passBevel(Instance instance, mat3 toView) {
    BevelArticleVaryings at = bevelArticleVaryings(viewCorner(instance, toView));
    viewNormal = at.sharpNormal;
    smoothNormal = at.smoothNormal;
    slots = at.slots;
    edgeValue = at.edge;
#ifndef BENCHMARK
    maskStrengths = at.strengths;
#endif
}

#include "vertex.glsl"
