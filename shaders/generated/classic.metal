// Generated from classic.glsl (7f329bffe50cd86b) by scripts/shaders. Do not edit.

#pragma clang diagnostic ignored "-Wmissing-prototypes"

#include <metal_stdlib>
#include <simd/simd.h>

using namespace metal;

struct BevelClassicVertex
{
    float3 sharpNormal;
    float3 smoothNormal;
    float3 ahead;
    float3 behind;
    float3 edge;
    float2 strength;
};

struct BevelClassicVaryings
{
    float3 sharpNormal;
    float3x3 tilts;
    float3 cornerTilt;
    float4 distances;
    float4 strengths;
};

struct BevelClassic
{
    float3 normal;
    float mask;
    float variance;
};

struct BevelClassicLeanVaryings
{
    float3 sharpNormal;
    float4 tiltsX;
    float4 tiltsY;
    float4 distances;
    float4 strengths;
};

struct BevelArticleVaryings
{
    float3 sharpNormal;
    float3 smoothNormal;
    float3x3 slots;
    float3 edge;
    float4 strengths;
};

struct BevelField
{
    uint4 quads[1];
};

// 1 in this corner's component. Its .yzx marks the slot ahead and its .zxy the slot behind.
static inline __attribute__((always_inline))
float3 bevelClassicOwn(float3 edge)
{
    return step(edge, fast::min(edge.yzx, edge.zxy));
}

static inline __attribute__((always_inline))
float3 bevelClassicUnfold(float2 folded)
{
    float z = (1.0 - abs(folded.x)) - abs(folded.y);
    float2 signs = (step(float2(0.0), folded) * 2.0) - float2(1.0);
    return fast::normalize(float3(folded + (signs * fast::min(z, 0.0)), z));
}

// The profile "article". It has no strengths, so its mask is positive on concave edges too.
static inline __attribute__((always_inline))
BevelClassicVertex bevelClassicDecodeArticle(float3 smoothNormal, float3 slot0, float3 slot1, float3 slot2, float3 edge)
{
    float3x3 slots = float3x3(float3(slot0), float3(slot1), float3(slot2));
    float3 own = bevelClassicOwn(edge);
    return BevelClassicVertex{ slots * own, smoothNormal, slots * own.yzx, slots * own.zxy, edge, float2(1.0) };
}

// The profile "compact": two snorm16x4 attributes and a uint16x4.
static inline __attribute__((always_inline))
BevelClassicVertex bevelClassicDecodeCompact(float4 normals, float4 lines, uint4 codes)
{
    return BevelClassicVertex{ bevelClassicUnfold(normals.xy), bevelClassicUnfold(normals.zw), bevelClassicUnfold(lines.xy), bevelClassicUnfold(lines.zw), as_type<float3>(codes.xyz << uint3(16u)), (float2(float(codes.w & 255u), float(codes.w >> 8u)) - float2(128.0)) / float2(127.0) };
}

// The same bytes as a uint32x4 attribute and a uint32x2, which are faster to fetch than three.
static inline __attribute__((always_inline))
BevelClassicVertex bevelClassicDecodeCompactWords(uint4 normals, uint2 codes)
{
    float4 x = float4(int4(normals << uint4(16u)) >> int4(16)) / float4(32767.0);
    float4 y = float4(int4(normals) >> int4(16)) / float4(32767.0);
    return bevelClassicDecodeCompact(float4(x.x, y.x, x.y, y.y), float4(x.z, y.z, x.w, y.w), uint4(codes.x & 65535u, codes.x >> 16u, codes.y & 65535u, codes.y >> 16u));
}

// The profile "texcoord": the normal and texture coordinate sets 1 to 5, as they are in the file.
static inline __attribute__((always_inline))
BevelClassicVertex bevelClassicDecodeTexcoord(float3 normal, float2 set1, float2 set2, float2 set3, float2 set4, float2 set5)
{
    BevelClassicVertex corner = bevelClassicDecodeCompact(set1.xyxy, float4(set2, set3), uint4(float4(set4, set5) + float4(0.5)));
    corner.sharpNormal = normal;
    return corner;
}

// The largest positive value plus the largest negative one, which is continuous where they meet.
static inline __attribute__((always_inline))
float bevelClassicStrongest(float4 values)
{
    float2 high = fast::max(values.xy, values.zw);
    float2 low = fast::min(values.xy, values.zw);
    return fast::max(fast::max(high.x, high.y), 0.0) + fast::min(fast::min(low.x, low.y), 0.0);
}

static inline __attribute__((always_inline))
float bevelClassicTilted(float3 normal, float3 sharpNormal)
{
    float3 tilt = normal - sharpNormal;
    return step(9.9999999747524270787835121154785e-07, dot(tilt, tilt));
}

// Sorts a vertex's two strengths into the three slots and the corner tilt.
static inline __attribute__((always_inline))
float4 bevelClassicStrengths(BevelClassicVertex corner)
{
    float3 own = bevelClassicOwn(corner.edge);
    float2 strength = corner.strength * bevelClassicTilted(corner.smoothNormal, corner.sharpNormal);
    float behind = strength.y * bevelClassicTilted(corner.behind, corner.sharpNormal);
    return float4((own.yzx * strength.x) + (own.zxy * behind), strength.y - behind);
}

// The offset across the sharp normal that turns it to `normal`. The tilts of creases at right angles add up.
static inline __attribute__((always_inline))
float3 bevelClassicTilt(float3 normal, float3 sharpNormal)
{
    float cosine = dot(normal, sharpNormal);
    return (normal - (sharpNormal * cosine)) / float3(fast::max(cosine, 0.25));
}

static inline __attribute__((always_inline))
BevelClassicVaryings bevelClassicVaryings(BevelClassicVertex corner)
{
    float3 own = bevelClassicOwn(corner.edge);
    float3 ahead = bevelClassicTilt(corner.ahead, corner.sharpNormal);
    float3 behind = bevelClassicTilt(corner.behind, corner.sharpNormal);
    float3x3 _385 = float3x3(ahead * own.yzx.x, ahead * own.yzx.y, ahead * own.yzx.z);
    float3x3 _389 = float3x3(behind * own.zxy.x, behind * own.zxy.y, behind * own.zxy.z);
    return BevelClassicVaryings{ corner.sharpNormal, float3x3(_385[0] + _389[0], _385[1] + _389[1], _385[2] + _389[2]), (bevelClassicTilt(corner.smoothNormal, corner.sharpNormal) - ahead) - behind, float4(abs(corner.edge) * (float3(1.0) - own.yzx), dot(corner.edge, own.yzx)), bevelClassicStrengths(corner) };
}

// Blends a bevel that reaches half of `radius` into each face. `footprint` is a pixel's width, or 0
// for no filtering.
static inline __attribute__((always_inline))
BevelClassic bevelClassicAt(BevelClassicVaryings at, float radius, float footprint)
{
    float width = fast::max(fast::max(0.5 * radius, footprint), 1.1999999781067070439416365354289e-38);
    float2 nearest = fast::min(at.distances.xy, at.distances.zw);
    if (fast::min(nearest.x, nearest.y) >= width)
    {
        return BevelClassic{ fast::normalize(at.sharpNormal), 0.0, 0.0 };
    }
    float share = (0.5 * radius) / width;
    float4 ramps = fast::clamp(float4(1.0) - (at.distances / float4(width)), float4(0.0), float4(1.0));
    float4 weights = ramps * (float4(0.5) + (ramps * 0.5));
    float corner = fast::max(fast::max(weights.x * fast::max(weights.y, weights.z), weights.y * weights.z), weights.w);
    float3 tilt = (at.tilts * weights.xyz) + (at.cornerTilt * corner);
    return BevelClassic{ fast::normalize(at.sharpNormal + (tilt * share)), share * bevelClassicStrongest(weights * at.strengths), (share * (1.0 - share)) * fast::min(dot(tilt, tilt), 1.0) };
}

// The shortest rotation from `normal` to +z moves a vector across `normal` by this much of its -z.
// The floor keeps a normal of -z finite.
static inline __attribute__((always_inline))
float2 bevelClassicSwing(float3 normal)
{
    return normal.xy / float2(fast::max(1.0 + normal.z, 9.9999997473787516355514526367188e-06));
}

// Turns the sharp normal to +z, which leaves the tilts no z. That rotation twists around -z, so work in
// a space whose +z points at the eye, where only the backs of faces come near it.
static inline __attribute__((always_inline))
BevelClassicLeanVaryings bevelClassicLean(BevelClassicVaryings at)
{
    float3x3 rows = transpose(at.tilts);
    float2 swing = bevelClassicSwing(at.sharpNormal);
    float4 z = float4(rows[2], at.cornerTilt.z);
    return BevelClassicLeanVaryings{ at.sharpNormal, float4(rows[0], at.cornerTilt.x) - (z * swing.x), float4(rows[1], at.cornerTilt.y) - (z * swing.y), at.distances, at.strengths };
}

// Blends around +z as bevelClassicAt() does, and turns the result back.
static inline __attribute__((always_inline))
BevelClassic bevelClassicLeanAt(BevelClassicLeanVaryings at, float radius, float footprint)
{
    float3x3 tilts = transpose(float3x3(float3(at.tiltsX.xyz), float3(at.tiltsY.xyz), float3(0.0, 0.0, 0.0)));
    float3 cornerTilt = float3(at.tiltsX.w, at.tiltsY.w, 0.0);
    BevelClassicVaryings upright = BevelClassicVaryings{ float3(0.0, 0.0, 1.0), tilts, cornerTilt, at.distances, at.strengths };
    BevelClassic bevel = bevelClassicAt(upright, radius, footprint);
    float z = -dot(bevel.normal.xy, at.sharpNormal.xy);
    float3 across = float3(bevel.normal.xy + (bevelClassicSwing(at.sharpNormal) * z), z);
    bevel.normal = fast::normalize((at.sharpNormal * bevel.normal.z) + across);
    return bevel;
}

static inline __attribute__((always_inline))
BevelArticleVaryings bevelArticleVaryings(thread BevelClassicVertex& corner)
{
    float3 own = bevelClassicOwn(corner.edge);
    float3x3 _652 = float3x3(corner.sharpNormal * own.x, corner.sharpNormal * own.y, corner.sharpNormal * own.z);
    float3x3 _657 = float3x3(corner.ahead * own.yzx.x, corner.ahead * own.yzx.y, corner.ahead * own.yzx.z);
    float3x3 _667 = float3x3(_652[0] + _657[0], _652[1] + _657[1], _652[2] + _657[2]);
    float3x3 _672 = float3x3(corner.behind * own.zxy.x, corner.behind * own.zxy.y, corner.behind * own.zxy.z);
    float3x3 slots = float3x3(_667[0] + _672[0], _667[1] + _672[1], _667[2] + _672[2]);
    corner.strength.x *= bevelClassicTilted(corner.ahead, corner.sharpNormal);
    return BevelArticleVaryings{ corner.sharpNormal, corner.smoothNormal, slots, corner.edge, bevelClassicStrengths(corner) };
}

// The article's blend. Its width is 3.5% of the triangle's height.
static inline __attribute__((always_inline))
BevelClassic bevelArticleAt(BevelArticleVaryings at)
{
    float3 w = fast::max(at.edge - float3(0.964999973773956298828125), float3(0.0)) * 28.0;
    float border = fast::min(1.0, (w.x + w.y) + w.z);
    float corner = fast::min(1.0, 2.0 * dot(w, w.yzx));
    float3 normal = mix(mix(at.sharpNormal, at.slots * w, float3(border)), at.smoothNormal, float3(corner));
    return BevelClassic{ fast::normalize(normal), bevelClassicStrongest(float4(w, 0.0) * at.strengths), 0.0 };
}
