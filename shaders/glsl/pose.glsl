// Morphing and skinning. Passes share this code so that their depths agree exactly.

layout(location = 0) in vec3 position;
layout(location = 11) in uvec4 jointIndices;
layout(location = 12) in vec4 jointWeights;

layout(set = 0, binding = 1, std430) readonly buffer Joints {
    mat3x4 jointsToView[];
};
layout(set = 0, binding = 2, std430) readonly buffer MorphWeights {
    float morphWeights[];
};
// For each target and vertex, the offsets of the position, normal and tangent.
layout(set = 1, binding = 0, std430) readonly buffer MorphOffsets {
    float morphOffsets[];
};

const uint MORPH_POSITION = 0u;
const uint MORPH_NORMAL = 3u;
const uint MORPH_TANGENT = 6u;

vec3 morphed(Instance instance, vec3 rest, uint part) {
    if (!DEFORMED) return rest;
    for (uint target = 0u; target < object.morphTargets; target++) {
        float weight = morphWeights[instance.firstWeight + target];
        uint at = (target * object.vertexCount + uint(gl_VertexIndex)) * 9u + part;
        if (weight != 0.0) rest += weight * vec3(morphOffsets[at], morphOffsets[at + 1u], morphOffsets[at + 2u]);
    }
    return rest;
}

mat3x4 posedToView(Instance instance) {
    if (!DEFORMED || instance.firstJoint == NO_JOINTS) return instance.toView;
    uvec4 joints = instance.firstJoint + jointIndices;
    return jointsToView[joints.x] * jointWeights.x + jointsToView[joints.y] * jointWeights.y
        + jointsToView[joints.z] * jointWeights.z + jointsToView[joints.w] * jointWeights.w;
}

vec3 posedPosition(Instance instance) {
    return vec4(morphed(instance, position, MORPH_POSITION), 1.0) * posedToView(instance);
}

// The shortest rotation between unit vectors. The floor keeps opposite ones finite.
mat3 rotationBetween(vec3 from, vec3 to) {
    vec3 sum = from + to;
    return mat3(1.0) + 2.0 * outerProduct(to, from) - outerProduct(sum, sum) / max(1.0 + dot(from, to), 1e-6);
}

// Carries normals near `normal` from the rest pose to the view. The results are not unit length.
mat3 posedNormalMatrix(Instance instance, vec3 normal) {
    if (!DEFORMED) return rigidNormalMatrix(instance.toView);
    mat3 skin = normalMatrix(linearPart(posedToView(instance)) * instance.perWorld);
    if (object.morphTargets == 0u) return skin;
    return skin * rotationBetween(normalize(normal), normalize(morphed(instance, normal, MORPH_NORMAL)));
}
