// What all of the renderer's shaders share. bevel-vk's render/shader_data.rs mirrors it.
//
// Shading happens in view space: the eye is at the origin, looking down -z, and lengths are the
// world's. Large coordinates therefore never reach the GPU.

#extension GL_EXT_buffer_reference : require

#include "variant.glsl"

const uint BACKGROUND_ENVIRONMENT = 1u;
const uint BACKGROUND_TRANSPARENT = 2u;

const uint NO_JOINTS = 0xffffffffu;

// A mat3x4 is three rows, and multiplies from the right: vec4(point, 1) * rows.
struct Instance {
    mat3x4 toView;
    float radius;   // in world units, within what the field was built for
    float perWorld; // object units in a world unit
    uint firstJoint;
    uint firstWeight;
};

// What every pixel reads is found by address, as drivers check the bounds of reads through a descriptor.
layout(buffer_reference, std430, buffer_reference_align = 16) readonly restrict buffer Instances {
    Instance at[];
};
layout(buffer_reference, std430, buffer_reference_align = 16) readonly restrict buffer Words {
    uint at[];
};
layout(buffer_reference, std430, buffer_reference_align = 16) readonly restrict buffer Quads {
    uvec4 at[];
};

layout(set = 0, binding = 0, std140) uniform Frame {
    vec4 projection;         // scales of x and y, then depth's scale and offset
    mat3x4 viewToWorld;
    vec4 worldOffset;        // added last, to keep precision far from the origin
    mat3x4 viewToLighting;
    mat3x4 viewToShadow[2];  // to the clip space of the key's shadow map, and of the sky's
    vec3 keyDirection;
    float exposure;
    vec3 keyColor;
    float shadowSpan;        // a shadow map's side, in world units; 0 without shadows
    vec4 floorPlane;         // zero without a floor
    vec4 pointPositions[3];
    vec4 pointColors[3];
    uint profile;
    uint edges;
    float minAngleCos;
    uint joints;
    uint background;
    float environmentLevel;  // the mip level that suits a GGX alpha of 1
    float radius;            // in world units; only a field limits it for each instance
    float pixelHeight;       // in world units, at a depth of 1
    Instances instances;
} frame;

layout(push_constant) uniform Object {
    uvec4 grid[2];
    Words field;
    uint vertexCount;
    uint morphTargets;
    uint light; // whose shadow map is being drawn
} object;

mat3 linearPart(mat3x4 rows) {
    return transpose(mat3(rows));
}

// The inverse transpose up to a positive factor. It also exists for an object squashed flat.
mat3 normalMatrix(mat3 m) {
    mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return dot(m[0], cofactors[0]) < 0.0 ? -cofactors : cofactors;
}

// The results are not unit length.
mat3 rigidNormalMatrix(mat3x4 toView) {
    return STRETCHED ? normalMatrix(linearPart(toView)) : linearPart(toView);
}

vec3 toEye(vec3 position) {
    return ORTHOGRAPHIC ? vec3(0.0, 0.0, 1.0) : normalize(-position);
}

// Depth is reversed, and a perspective has no far plane.
vec4 project(vec3 position) {
    vec4 p = frame.projection;
    return vec4(position.xy * p.xy, ORTHOGRAPHIC ? vec2(position.z * p.z + p.w, 1.0) : vec2(p.w, -position.z));
}

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}
