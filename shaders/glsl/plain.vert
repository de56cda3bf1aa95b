#version 460
// Ordinary vertices: for the flat and chamfer methods, and with FIELD defined, for the field.

#include "frame.glsl"
#define VARYING out
#include "varyings.glsl"

layout(location = 1) in vec3 normal;

vec3 ownNormal() {
    return normal;
}

void passBevel(Instance instance, mat3 toView) {
    viewNormal = toView * normal;
#ifdef FIELD
    instanceIndex = gl_InstanceIndex;
#endif
#if defined(FIELD) && !defined(BENCHMARK)
    if (DEFORMED) {
        restNormal = normal;
        restToView = toView;
    }
#endif
}

#include "vertex.glsl"
