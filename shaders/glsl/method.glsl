// roundEdges() for each method: FIELD, MENDED, ARTICLE, or none of them for the mesh's own normals.
// Call it in uniform control flow, as it takes derivatives. `width` scales the radius.

#define VARYING in
#include "varyings.glsl"

struct Rounded {
    vec3 normal; // view space, unit length, before any back-face flip
    float mask;
    float variance;
    uint cost;
};

#ifdef FIELD
layout(set = 1, binding = 0, std430) readonly buffer FieldWords {
    uint fieldWords[];
};
layout(set = 1, binding = 0, std430) readonly buffer FieldQuads {
    uvec4 fieldQuads[];
};
uint bevelWord(uint index) { return fieldWords[index]; }
uvec4 bevelQuad(uint index) { return fieldQuads[index]; }
#else
// The library's footprint and roughness serve every method, and read no field.
uint bevelWord(uint index) { return 0u; }
uvec4 bevelQuad(uint index) { return uvec4(0u); }
#endif

#include "bevel.glsl"
#include "classic.glsl"

float worldFootprint() {
    return FILTERED ? bevelFootprint(dFdx(viewPosition), dFdy(viewPosition)) : 0.0;
}

#ifdef BENCHMARK
const vec4 maskStrengths = vec4(0.0);
#endif

#if defined(FIELD)

Rounded roundEdges(float width) {
    BevelGrid grid = bevelGrid(object.grid[0], object.grid[1]);
    float radius = instances[instanceIndex].radius * width;
    float footprint = worldFootprint();
    BevelCursor cursor;
    if (!bevelFind(grid, restPosition, radius, footprint, cursor)) return Rounded(normalize(viewNormal), 0.0, 0.0, 0u);

    Instance instance = instances[instanceIndex];
    mat3 toView = linearPart(instance.toView);
    mat3 normalToView = rigidNormalMatrix(instance.toView);
    // The transpose undoes the normal matrix, which saves passing the rest normal.
    vec3 normal = viewNormal * toView;
#ifndef BENCHMARK
    if (DEFORMED) {
        normal = restNormal;
        normalToView = restToView;
    }
#endif
    float unit = STRETCHED ? 1.0 : instance.perWorld;
    BevelQuery query = BevelQuery(restPosition, normalize(normal), radius * unit, footprint * unit, STRETCHED, toView);
    BevelStyle style = CUSTOM_STYLE
        ? BevelStyle(frame.profile, frame.edges, frame.minAngleCos, frame.joints != 0u)
        : bevelDefaultStyle();
    Bevel bevel = bevelBlend(grid, query, style, cursor, DISTANT);
    vec3 rounded = viewNormal;
    if (bevel.cost != 0u) rounded = normalToView * bevel.normal;
    return Rounded(normalize(rounded), bevel.mask, bevel.variance, bevel.cost);
}

#elif defined(MENDED)

// The squared slope of four values across a surface, from the screen derivatives of both.
vec4 squaredSlopes(vec4 values, vec3 dPdx, vec3 dPdy) {
    // In pixels' lengths, so that no scale of model overflows.
    float unit = inversesqrt(dot(dPdx, dPdx) + dot(dPdy, dPdy));
    vec4 x = dFdx(values) * unit;
    vec4 y = dFdy(values) * unit;
    vec3 metric = vec3(dot(dPdx, dPdx), dot(dPdx, dPdy), dot(dPdy, dPdy)) * unit * unit;
    return (x * x * metric.z - 2.0 * x * y * metric.y + y * y * metric.x) / (metric.x * metric.z - metric.y * metric.y);
}

// Distances were packed in object units. A stretch changes each by how it changes that one's slope.
vec4 worldDistances(Instance instance) {
    vec3 dPdx = dFdx(viewPosition);
    vec3 dPdy = dFdy(viewPosition);
    mat3 toRest = inverse(linearPart(instance.toView));
    vec4 rest = squaredSlopes(creaseDistances, toRest * dPdx, toRest * dPdy);
    vec4 ratio = rest / squaredSlopes(creaseDistances, dPdx, dPdy);
    // A distance that is the same all over a triangle has no slope to go by.
    return creaseDistances * mix(vec4(1.0 / instance.perWorld), sqrt(ratio), greaterThan(rest, vec4(1e-6)));
}

Rounded roundEdges(float width) {
    vec4 distances = STRETCHED ? worldDistances(instances[instanceIndex]) : creaseDistances;
    float radius = frame.radius * width;
    float footprint = worldFootprint();
    BevelClassic bevel;
    if (DISTANT) {
        BevelClassicLeanVaryings at = BevelClassicLeanVaryings(viewNormal, tiltsX, tiltsY, distances, maskStrengths);
        bevel = bevelClassicLeanAt(at, radius, footprint);
    } else {
        mat4x3 tilts = transpose(mat3x4(tiltsX, tiltsY, tiltsZ));
        BevelClassicVaryings at = BevelClassicVaryings(viewNormal, mat3(tilts), tilts[3], distances, maskStrengths);
        bevel = bevelClassicAt(at, radius, footprint);
    }
    return Rounded(bevel.normal, bevel.mask, bevel.variance, 0u);
}

#elif defined(ARTICLE)

Rounded roundEdges(float width) {
    BevelClassic bevel = bevelArticleAt(BevelArticleVaryings(viewNormal, smoothNormal, slots, edgeValue, maskStrengths));
    return Rounded(bevel.normal, bevel.mask, 0.0, 0u);
}

#else

Rounded roundEdges(float width) {
    return Rounded(normalize(viewNormal), 0.0, 0.0, 0u);
}

#endif

// GGX alpha for a rounded pixel.
float filteredAlpha(float alpha, Rounded rounded) {
    return FILTERED && rounded.variance > 0.0 ? bevelRoughness(alpha, rounded.variance) : alpha;
}
