// Generated from classic.glsl (7f329bffe50cd86b) by scripts/shaders. Do not edit.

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
    BevelClassicVertex _174 = { mul(own, slots), smoothNormal, mul(own.yzx, slots), mul(own.zxy, slots), edge, 1.0f.xx };
    return _174;
}

// The profile "compact": two snorm16x4 attributes and a uint16x4.
BevelClassicVertex bevelClassicDecodeCompact(float4 normals, float4 lines, uint4 codes)
{
    BevelClassicVertex _207 = { bevelClassicUnfold(normals.xy), bevelClassicUnfold(normals.zw), bevelClassicUnfold(lines.xy), bevelClassicUnfold(lines.zw), asfloat(codes.xyz << uint3(16u, 16u, 16u)), (float2(float(codes.w & 255u), float(codes.w >> 8u)) - 128.0f.xx) / 127.0f.xx };
    return _207;
}

// The same bytes as a uint32x4 attribute and a uint32x2, which are faster to fetch than three.
BevelClassicVertex bevelClassicDecodeCompactWords(uint4 normals, uint2 codes)
{
    float4 x = float4(int4(normals << uint4(16u, 16u, 16u, 16u)) >> int4(16, 16, 16, 16)) / 32767.0f.xxxx;
    float4 y = float4(int4(normals) >> int4(16, 16, 16, 16)) / 32767.0f.xxxx;
    return bevelClassicDecodeCompact(float4(x.x, y.x, x.y, y.y), float4(x.z, y.z, x.w, y.w), uint4(codes.x & 65535u, codes.x >> 16u, codes.y & 65535u, codes.y >> 16u));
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
    float3x3 _385 = float3x3(ahead * own.yzx.x, ahead * own.yzx.y, ahead * own.yzx.z);
    float3x3 _389 = float3x3(behind * own.zxy.x, behind * own.zxy.y, behind * own.zxy.z);
    BevelClassicVaryings _423 = { corner.sharpNormal, float3x3(_385[0] + _389[0], _385[1] + _389[1], _385[2] + _389[2]), (bevelClassicTilt(corner.smoothNormal, corner.sharpNormal) - ahead) - behind, float4(abs(corner.edge) * (1.0f.xxx - own.yzx), dot(corner.edge, own.yzx)), bevelClassicStrengths(corner) };
    return _423;
}

// Blends a bevel that reaches half of `radius` into each face. `footprint` is a pixel's width, or 0
// for no filtering.
BevelClassic bevelClassicAt(BevelClassicVaryings at, float radius, float footprint)
{
    float width = max(max(0.5f * radius, footprint), 1.1999999781067070439416365354289e-38f);
    float2 nearest = min(at.distances.xy, at.distances.zw);
    if (min(nearest.x, nearest.y) >= width)
    {
        BevelClassic _449 = { normalize(at.sharpNormal), 0.0f, 0.0f };
        return _449;
    }
    float share = (0.5f * radius) / width;
    float4 ramps = clamp(1.0f.xxxx - (at.distances / width.xxxx), 0.0f.xxxx, 1.0f.xxxx);
    float4 weights = ramps * (0.5f.xxxx + (ramps * 0.5f));
    float corner = max(max(weights.x * max(weights.y, weights.z), weights.y * weights.z), weights.w);
    float3 tilt = mul(weights.xyz, at.tilts) + (at.cornerTilt * corner);
    BevelClassic _520 = { normalize(at.sharpNormal + (tilt * share)), share * bevelClassicStrongest(weights * at.strengths), (share * (1.0f - share)) * min(dot(tilt, tilt), 1.0f) };
    return _520;
}

// The shortest rotation from `normal` to +z moves a vector across `normal` by this much of its -z.
// The floor keeps a normal of -z finite.
float2 bevelClassicSwing(float3 normal)
{
    return normal.xy / max(1.0f + normal.z, 9.9999997473787516355514526367188e-06f).xx;
}

// Turns the sharp normal to +z, which leaves the tilts no z. That rotation twists around -z, so work in
// a space whose +z points at the eye, where only the backs of faces come near it.
BevelClassicLeanVaryings bevelClassicLean(BevelClassicVaryings at)
{
    float3x3 rows = transpose(at.tilts);
    float2 swing = bevelClassicSwing(at.sharpNormal);
    float4 z = float4(rows[2], at.cornerTilt.z);
    BevelClassicLeanVaryings _573 = { at.sharpNormal, float4(rows[0], at.cornerTilt.x) - (z * swing.x), float4(rows[1], at.cornerTilt.y) - (z * swing.y), at.distances, at.strengths };
    return _573;
}

// Blends around +z as bevelClassicAt() does, and turns the result back.
BevelClassic bevelClassicLeanAt(BevelClassicLeanVaryings at, float radius, float footprint)
{
    float3x3 tilts = transpose(float3x3(float3(at.tiltsX.xyz), float3(at.tiltsY.xyz), float3(0.0f, 0.0f, 0.0f)));
    float3 cornerTilt = float3(at.tiltsX.w, at.tiltsY.w, 0.0f);
    BevelClassicVaryings _607 = { float3(0.0f, 0.0f, 1.0f), tilts, cornerTilt, at.distances, at.strengths };
    BevelClassicVaryings upright = _607;
    BevelClassic bevel = bevelClassicAt(upright, radius, footprint);
    float z = -dot(bevel.normal.xy, at.sharpNormal.xy);
    float3 across = float3(bevel.normal.xy + (bevelClassicSwing(at.sharpNormal) * z), z);
    bevel.normal = normalize((at.sharpNormal * bevel.normal.z) + across);
    return bevel;
}

BevelArticleVaryings bevelArticleVaryings(inout BevelClassicVertex corner)
{
    float3 own = bevelClassicOwn(corner.edge);
    float3x3 _652 = float3x3(corner.sharpNormal * own.x, corner.sharpNormal * own.y, corner.sharpNormal * own.z);
    float3x3 _657 = float3x3(corner.ahead * own.yzx.x, corner.ahead * own.yzx.y, corner.ahead * own.yzx.z);
    float3x3 _667 = float3x3(_652[0] + _657[0], _652[1] + _657[1], _652[2] + _657[2]);
    float3x3 _672 = float3x3(corner.behind * own.zxy.x, corner.behind * own.zxy.y, corner.behind * own.zxy.z);
    float3x3 slots = float3x3(_667[0] + _672[0], _667[1] + _672[1], _667[2] + _672[2]);
    corner.strength.x *= bevelClassicTilted(corner.ahead, corner.sharpNormal);
    BevelArticleVaryings _701 = { corner.sharpNormal, corner.smoothNormal, slots, corner.edge, bevelClassicStrengths(corner) };
    return _701;
}

// The article's blend. Its width is 3.5% of the triangle's height.
BevelClassic bevelArticleAt(BevelArticleVaryings at)
{
    float3 w = max(at.edge - 0.964999973773956298828125f.xxx, 0.0f.xxx) * 28.0f;
    float border = min(1.0f, (w.x + w.y) + w.z);
    float corner = min(1.0f, 2.0f * dot(w, w.yzx));
    float3 normal = lerp(lerp(at.sharpNormal, mul(w, at.slots), border.xxx), at.smoothNormal, corner.xxx);
    BevelClassic _752 = { normalize(normal), bevelClassicStrongest(float4(w, 0.0f) * at.strengths), 0.0f };
    return _752;
}
