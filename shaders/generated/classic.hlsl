// Generated from classic.glsl (63a2a64e2b9e594c) by scripts/shaders. Do not edit.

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

struct BevelArticleVaryings
{
    float3 sharpNormal;
    float3 smoothNormal;
    float3x3 slots;
    float3 edge;
    float4 strengths;
};

// 1 in this corner's component. Its .yzx marks the slot ahead and its .zxy the slot behind.
float3 bevelClassicOwn(float3 edge)
{
    return step(edge, min(edge.yzx, edge.zxy));
}

float3 bevelClassicUnfold(float2 folded)
{
    float z = (1.0f - abs(folded.x)) - abs(folded.y);
    float2 signs = (step(0.0f.xx, folded) * 2.0f) - 1.0f.xx;
    return normalize(float3(folded + (signs * min(z, 0.0f)), z));
}

// The profile "article". It has no strengths, so its mask is positive on concave edges too.
BevelClassicVertex bevelClassicDecodeArticle(float3 smoothNormal, float3 slot0, float3 slot1, float3 slot2, float3 edge)
{
    float3x3 slots = float3x3(float3(slot0), float3(slot1), float3(slot2));
    float3 own = bevelClassicOwn(edge);
    BevelClassicVertex _153 = { mul(own, slots), smoothNormal, mul(own.yzx, slots), mul(own.zxy, slots), edge, 1.0f.xx };
    return _153;
}

// The profile "compact": two snorm16x4 attributes and a uint16x4.
BevelClassicVertex bevelClassicDecodeCompact(float4 normals, float4 lines, uint4 codes)
{
    BevelClassicVertex _186 = { bevelClassicUnfold(normals.xy), bevelClassicUnfold(normals.zw), bevelClassicUnfold(lines.xy), bevelClassicUnfold(lines.zw), asfloat(codes.xyz << uint3(16u, 16u, 16u)), (float2(float(codes.w & 255u), float(codes.w >> 8u)) - 128.0f.xx) / 127.0f.xx };
    return _186;
}

// The profile "texcoord": the normal and texture coordinate sets 1 to 5, as they are in the file.
BevelClassicVertex bevelClassicDecodeTexcoord(float3 normal, float2 set1, float2 set2, float2 set3, float2 set4, float2 set5)
{
    BevelClassicVertex corner = bevelClassicDecodeCompact(set1.xyxy, float4(set2, set3), uint4(float4(set4, set5) + 0.5f.xxxx));
    corner.sharpNormal = normal;
    return corner;
}

// The largest positive value plus the largest negative one, which is continuous where they meet.
float bevelClassicStrongest(float4 values)
{
    float2 high = max(values.xy, values.zw);
    float2 low = min(values.xy, values.zw);
    return max(max(high.x, high.y), 0.0f) + min(min(low.x, low.y), 0.0f);
}

float bevelClassicTilted(float3 normal, float3 sharpNormal)
{
    float3 tilt = normal - sharpNormal;
    return step(9.9999999747524270787835121154785e-07f, dot(tilt, tilt));
}

// Sorts a vertex's two strengths into the three slots and the corner tilt.
float4 bevelClassicStrengths(BevelClassicVertex corner)
{
    float3 own = bevelClassicOwn(corner.edge);
    float2 strength = corner.strength * bevelClassicTilted(corner.smoothNormal, corner.sharpNormal);
    float behind = strength.y * bevelClassicTilted(corner.behind, corner.sharpNormal);
    return float4((own.yzx * strength.x) + (own.zxy * behind), strength.y - behind);
}

// The offset across the sharp normal that turns it to `normal`. The tilts of creases at right angles add up.
float3 bevelClassicTilt(float3 normal, float3 sharpNormal)
{
    float cosine = dot(normal, sharpNormal);
    return (normal - (sharpNormal * cosine)) / max(cosine, 0.25f).xxx;
}

BevelClassicVaryings bevelClassicVaryings(BevelClassicVertex corner)
{
    float3 own = bevelClassicOwn(corner.edge);
    float3 ahead = bevelClassicTilt(corner.ahead, corner.sharpNormal);
    float3 behind = bevelClassicTilt(corner.behind, corner.sharpNormal);
    float3x3 _312 = float3x3(ahead * own.yzx.x, ahead * own.yzx.y, ahead * own.yzx.z);
    float3x3 _316 = float3x3(behind * own.zxy.x, behind * own.zxy.y, behind * own.zxy.z);
    BevelClassicVaryings _350 = { corner.sharpNormal, float3x3(_312[0] + _316[0], _312[1] + _316[1], _312[2] + _316[2]), (bevelClassicTilt(corner.smoothNormal, corner.sharpNormal) - ahead) - behind, float4(abs(corner.edge) * (1.0f.xxx - own.yzx), dot(corner.edge, own.yzx)), bevelClassicStrengths(corner) };
    return _350;
}

// Blends a bevel that reaches half of `radius` into each face. `footprint` is a pixel's width, or 0
// for no filtering.
BevelClassic bevelClassicAt(BevelClassicVaryings at, float radius, float footprint)
{
    float width = max(max(0.5f * radius, footprint), 1.1999999781067070439416365354289e-38f);
    float share = (0.5f * radius) / width;
    float4 ramps = clamp(1.0f.xxxx - (at.distances / width.xxxx), 0.0f.xxxx, 1.0f.xxxx);
    float4 weights = ramps * (0.5f.xxxx + (ramps * 0.5f));
    float corner = bevelClassicStrongest(float4(weights.xyz * weights.yzx, weights.w));
    float3 tilt = mul(weights.xyz, at.tilts) + (at.cornerTilt * corner);
    BevelClassic _423 = { normalize(at.sharpNormal + (tilt * share)), share * bevelClassicStrongest(weights * at.strengths), (share * (1.0f - share)) * min(dot(tilt, tilt), 1.0f) };
    return _423;
}

BevelArticleVaryings bevelArticleVaryings(inout BevelClassicVertex corner)
{
    float3 own = bevelClassicOwn(corner.edge);
    float3x3 _434 = float3x3(corner.sharpNormal * own.x, corner.sharpNormal * own.y, corner.sharpNormal * own.z);
    float3x3 _439 = float3x3(corner.ahead * own.yzx.x, corner.ahead * own.yzx.y, corner.ahead * own.yzx.z);
    float3x3 _449 = float3x3(_434[0] + _439[0], _434[1] + _439[1], _434[2] + _439[2]);
    float3x3 _454 = float3x3(corner.behind * own.zxy.x, corner.behind * own.zxy.y, corner.behind * own.zxy.z);
    float3x3 slots = float3x3(_449[0] + _454[0], _449[1] + _454[1], _449[2] + _454[2]);
    corner.strength.x *= bevelClassicTilted(corner.ahead, corner.sharpNormal);
    BevelArticleVaryings _483 = { corner.sharpNormal, corner.smoothNormal, slots, corner.edge, bevelClassicStrengths(corner) };
    return _483;
}

// The article's blend. Its width is 3.5% of the triangle's height.
BevelClassic bevelArticleAt(BevelArticleVaryings at)
{
    float3 w = max(at.edge - 0.964999973773956298828125f.xxx, 0.0f.xxx) * 28.0f;
    float border = min(1.0f, (w.x + w.y) + w.z);
    float corner = min(1.0f, 2.0f * dot(w, w.yzx));
    float3 normal = lerp(lerp(at.sharpNormal, mul(w, at.slots), border.xxx), at.smoothNormal, corner.xxx);
    BevelClassic _535 = { normalize(normal), bevelClassicStrongest(float4(w, 0.0f) * at.strengths), 0.0f };
    return _535;
}
