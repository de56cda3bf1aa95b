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

uint bevelWord(uint index) { return object.field.at[index]; }
uvec4 bevelQuad(uint index) { return Quads(object.field).at[index]; }

#include "bevel.glsl"
#include "classic.glsl"

vec2 depthSlopes() {
    return vec2(dFdx(viewPosition.z), dFdy(viewPosition.z));
}

// bevelFootprint() from a third of the derivatives. It is exact along the view's axis.
float worldFootprint(vec2 slopes) {
    float pixel = ORTHOGRAPHIC ? frame.pixelHeight : frame.pixelHeight * viewPosition.z;
    return FILTERED ? sqrt(pixel * pixel + 0.5 * dot(slopes, slopes)) : 0.0;
}

#ifdef BENCHMARK
const vec4 maskStrengths = vec4(0.0);
#endif

#if defined(FIELD)

Rounded blended(BevelGrid grid, BevelCursor cursor, vec3 ownNormal, float radius, float footprint) {
    Instance instance = frame.instances.at[instanceIndex];
    mat3 toView = linearPart(instance.toView);
    mat3 normalToView = rigidNormalMatrix(instance.toView);
    // The transpose undoes the normal matrix, which saves passing the rest normal.
    vec3 normal = STRETCHED ? normalize(ownNormal * toView) : (ownNormal * instance.perWorld) * toView;
#ifndef BENCHMARK
    if (DEFORMED) {
        normal = normalize(restNormal);
        normalToView = restToView;
    }
#endif
    float unit = STRETCHED ? 1.0 : instance.perWorld;
    BevelQuery query = BevelQuery(restPosition, normal, radius * unit, footprint * unit, STRETCHED, toView);
    BevelStyle style = CUSTOM_STYLE
        ? BevelStyle(frame.profile, frame.edges, frame.minAngleCos, frame.joints != 0u)
        : bevelDefaultStyle();
    float leastFootprint = RANGE == RANGE_FAR ? BEVEL_FAR_FROM : DISTANT ? BEVEL_COARSE_FROM : 0.0;
    Bevel bevel = bevelBlend(grid, query, style, cursor, leastFootprint);
    return Rounded(normalize(normalToView * bevel.normal), bevel.mask, bevel.variance, bevel.cost);
}

// bevelAt(), with all that most pixels do not need left until the lookup has found a crease.
Rounded roundEdges(float width) {
    BevelGrid grid = bevelGrid(object.grid[0], object.grid[1]);
    vec2 slopes = depthSlopes();
    Rounded rounded = Rounded(normalize(viewNormal), 0.0, 0.0, 0u);
    BevelCursor cursor;
    bool found = bevelFind(grid, restPosition, cursor);
    if (found && (DISTANT || !bevelOnOnePatch(cursor))) {
        float radius = frame.instances.at[instanceIndex].radius * width;
        float footprint = worldFootprint(slopes);
        if (footprint < BEVEL_GONE_FROM * radius) rounded = blended(grid, cursor, rounded.normal, radius, footprint);
    }
    return rounded;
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
    vec4 distances = STRETCHED ? worldDistances(frame.instances.at[instanceIndex]) : creaseDistances;
    float radius = frame.radius * width;
    float footprint = worldFootprint(depthSlopes());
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
    return FILTERED ? bevelRoughness(alpha, rounded.variance) : alpha;
}
