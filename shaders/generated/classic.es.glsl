// Generated from classic.glsl (7f329bffe50cd86b) by scripts/shaders. Do not edit.

precision highp float;
precision highp int;

// The classic method: a rounded normal blended from extra vertex attributes.
//
// The vertex shader decodes its profile into a BevelClassicVertex and outputs bevelClassicVaryings() of
// it. The fragment shader calls bevelClassicAt(). Everything is in object space, unless the vertex shader
// first turns the vertex's normals into another. Side i of a triangle is the one opposite corner i.
//
// A vertex shader names its profile with a comment line of its own, such as "bevel-profile: compact".

// A line normal this close to the sharp one, squared, marks a side that is no crease.
const float BEVEL_CLASSIC_UNTILTED = 1e-6;
// Bounds the tilt at a knife edge, where it would grow without limit.
const float BEVEL_CLASSIC_LEAST_COSINE = 0.25;
// The article's constants: the edge value at which the bevel starts, and how fast it then rises.
const float BEVEL_ARTICLE_THRESHOLD = 0.965;
const float BEVEL_ARTICLE_GAIN = 28.0;

struct BevelClassicVertex {
    vec3 sharpNormal;
    vec3 smoothNormal;
    vec3 ahead;    // the line normal of the side that leaves this corner
    vec3 behind;   // and of the side that arrives
    vec3 edge;     // least in this corner's own component
    vec2 strength; // ahead and behind; negative if concave
};

// Interpolate every member. Leave out `strengths` if the mask is not needed.
struct BevelClassicVaryings {
    vec3 sharpNormal;
    mat3 tilts;      // of each slot's normal
    vec3 cornerTilt; // what those lack of the smooth normal's tilt
    vec4 distances;  // from the crease of each slot, then from that of the corner tilt
    vec4 strengths;
};

// The same with two numbers for each tilt, for where vertices set the pace.
struct BevelClassicLeanVaryings {
    vec3 sharpNormal;
    vec4 tiltsX; // of the three slots, then of the corner tilt
    vec4 tiltsY;
    vec4 distances;
    vec4 strengths;
};

// The same for the article's preset.
struct BevelArticleVaryings {
    vec3 sharpNormal;
    vec3 smoothNormal;
    mat3 slots;
    vec3 edge;
    vec4 strengths;
};

struct BevelClassic {
    vec3 normal;
    float mask;     // the edge's strength on it, falling to 0 across the bevel; negative if concave
    float variance; // the spread of normals that filtering took out, to add to the roughness
};

// 1 in this corner's component. Its .yzx marks the slot ahead and its .zxy the slot behind.
vec3 bevelClassicOwn(vec3 edge) {
    return step(edge, min(edge.yzx, edge.zxy));
}

vec3 bevelClassicUnfold(vec2 folded) {
    float z = 1.0 - abs(folded.x) - abs(folded.y);
    vec2 signs = 2.0 * step(0.0, folded) - 1.0;
    return normalize(vec3(folded + signs * min(z, 0.0), z));
}

// The profile "article". It has no strengths, so its mask is positive on concave edges too.
BevelClassicVertex bevelClassicDecodeArticle(vec3 smoothNormal, vec3 slot0, vec3 slot1, vec3 slot2, vec3 edge) {
    mat3 slots = mat3(slot0, slot1, slot2);
    vec3 own = bevelClassicOwn(edge);
    return BevelClassicVertex(slots * own, smoothNormal, slots * own.yzx, slots * own.zxy, edge, vec2(1.0));
}

// The profile "compact": two snorm16x4 attributes and a uint16x4.
BevelClassicVertex bevelClassicDecodeCompact(vec4 normals, vec4 lines, uvec4 codes) {
    return BevelClassicVertex(
        bevelClassicUnfold(normals.xy),
        bevelClassicUnfold(normals.zw),
        bevelClassicUnfold(lines.xy),
        bevelClassicUnfold(lines.zw),
        uintBitsToFloat(codes.xyz << 16u),
        (vec2(codes.w & 255u, codes.w >> 8u) - 128.0) / 127.0);
}

// The same bytes as a uint32x4 attribute and a uint32x2, which are faster to fetch than three.
BevelClassicVertex bevelClassicDecodeCompactWords(uvec4 normals, uvec2 codes) {
    vec4 x = vec4(ivec4(normals << 16u) >> 16) / 32767.0;
    vec4 y = vec4(ivec4(normals) >> 16) / 32767.0;
    return bevelClassicDecodeCompact(
        vec4(x[0], y[0], x[1], y[1]),
        vec4(x[2], y[2], x[3], y[3]),
        uvec4(codes.x & 65535u, codes.x >> 16u, codes.y & 65535u, codes.y >> 16u));
}

// The profile "texcoord": the normal and texture coordinate sets 1 to 5, as they are in the file.
BevelClassicVertex bevelClassicDecodeTexcoord(vec3 normal, vec2 set1, vec2 set2, vec2 set3, vec2 set4, vec2 set5) {
    BevelClassicVertex corner = bevelClassicDecodeCompact(set1.xyxy, vec4(set2, set3), uvec4(vec4(set4, set5) + 0.5));
    corner.sharpNormal = normal;
    return corner;
}

// The largest positive value plus the largest negative one, which is continuous where they meet.
float bevelClassicStrongest(vec4 values) {
    vec2 high = max(values.xy, values.zw);
    vec2 low = min(values.xy, values.zw);
    return max(max(high.x, high.y), 0.0) + min(min(low.x, low.y), 0.0);
}

float bevelClassicTilted(vec3 normal, vec3 sharpNormal) {
    vec3 tilt = normal - sharpNormal;
    return step(BEVEL_CLASSIC_UNTILTED, dot(tilt, tilt));
}

// Sorts a vertex's two strengths into the three slots and the corner tilt.
vec4 bevelClassicStrengths(BevelClassicVertex corner) {
    vec3 own = bevelClassicOwn(corner.edge);
    vec2 strength = corner.strength * bevelClassicTilted(corner.smoothNormal, corner.sharpNormal);
    float behind = strength.y * bevelClassicTilted(corner.behind, corner.sharpNormal);
    return vec4(strength.x * own.yzx + behind * own.zxy, strength.y - behind);
}

// The offset across the sharp normal that turns it to `normal`. The tilts of creases at right angles add up.
vec3 bevelClassicTilt(vec3 normal, vec3 sharpNormal) {
    float cosine = dot(normal, sharpNormal);
    return (normal - sharpNormal * cosine) / max(cosine, BEVEL_CLASSIC_LEAST_COSINE);
}

BevelClassicVaryings bevelClassicVaryings(BevelClassicVertex corner) {
    vec3 own = bevelClassicOwn(corner.edge);
    vec3 ahead = bevelClassicTilt(corner.ahead, corner.sharpNormal);
    vec3 behind = bevelClassicTilt(corner.behind, corner.sharpNormal);
    return BevelClassicVaryings(
        corner.sharpNormal,
        outerProduct(ahead, own.yzx) + outerProduct(behind, own.zxy),
        bevelClassicTilt(corner.smoothNormal, corner.sharpNormal) - ahead - behind,
        // The corner lies on the crease of the slot ahead, so that component is free for a fourth.
        vec4(abs(corner.edge) * (1.0 - own.yzx), dot(corner.edge, own.yzx)),
        bevelClassicStrengths(corner));
}

// Blends a bevel that reaches half of `radius` into each face. `footprint` is a pixel's width, or 0
// for no filtering.
BevelClassic bevelClassicAt(BevelClassicVaryings at, float radius, float footprint) {
    // A bevel narrower than a pixel is spread over the pixel, and weakened as much.
    // The floor keeps a radius of 0 from dividing by zero.
    float width = max(max(0.5 * radius, footprint), 1.2e-38);
    // Most pixels are off the bevel, and need not even interpolate the tilts.
    vec2 nearest = min(at.distances.xy, at.distances.zw);
    if (min(nearest.x, nearest.y) >= width) return BevelClassic(normalize(at.sharpNormal), 0.0, 0.0);

    float share = 0.5 * radius / width;
    // Multisampling shades points outside the triangle, where distances are negative.
    vec4 ramps = clamp(1.0 - at.distances / width, 0.0, 1.0);
    // This curve follows a ray-traced bevel's profile more closely than the straight ramp.
    vec4 weights = ramps * (0.5 + 0.5 * ramps);
    float corner = max(max(weights.x * max(weights.y, weights.z), weights.y * weights.z), weights.w);
    vec3 tilt = at.tilts * weights.xyz + at.cornerTilt * corner;
    return BevelClassic(
        normalize(at.sharpNormal + tilt * share),
        share * bevelClassicStrongest(weights * at.strengths),
        share * (1.0 - share) * min(dot(tilt, tilt), 1.0));
}

// The shortest rotation from `normal` to +z moves a vector across `normal` by this much of its -z.
// The floor keeps a normal of -z finite.
vec2 bevelClassicSwing(vec3 normal) {
    return normal.xy / max(1.0 + normal.z, 1e-5);
}

// Turns the sharp normal to +z, which leaves the tilts no z. That rotation twists around -z, so work in
// a space whose +z points at the eye, where only the backs of faces come near it.
BevelClassicLeanVaryings bevelClassicLean(BevelClassicVaryings at) {
    mat3 rows = transpose(at.tilts);
    vec2 swing = bevelClassicSwing(at.sharpNormal);
    vec4 z = vec4(rows[2], at.cornerTilt.z);
    return BevelClassicLeanVaryings(
        at.sharpNormal,
        vec4(rows[0], at.cornerTilt.x) - swing.x * z,
        vec4(rows[1], at.cornerTilt.y) - swing.y * z,
        at.distances,
        at.strengths);
}

// Blends around +z as bevelClassicAt() does, and turns the result back.
BevelClassic bevelClassicLeanAt(BevelClassicLeanVaryings at, float radius, float footprint) {
    mat3 tilts = transpose(mat3(at.tiltsX.xyz, at.tiltsY.xyz, vec3(0.0)));
    vec3 cornerTilt = vec3(at.tiltsX.w, at.tiltsY.w, 0.0);
    BevelClassicVaryings upright = BevelClassicVaryings(vec3(0.0, 0.0, 1.0), tilts, cornerTilt, at.distances, at.strengths);
    BevelClassic bevel = bevelClassicAt(upright, radius, footprint);
    float z = -dot(bevel.normal.xy, at.sharpNormal.xy);
    vec3 across = vec3(bevel.normal.xy + bevelClassicSwing(at.sharpNormal) * z, z);
    bevel.normal = normalize(at.sharpNormal * bevel.normal.z + across);
    return bevel;
}

BevelArticleVaryings bevelArticleVaryings(BevelClassicVertex corner) {
    vec3 own = bevelClassicOwn(corner.edge);
    mat3 slots = outerProduct(corner.sharpNormal, own)
        + outerProduct(corner.ahead, own.yzx)
        + outerProduct(corner.behind, own.zxy);
    // A profile without strengths gives every side 1, which would mark the diagonals.
    corner.strength.x *= bevelClassicTilted(corner.ahead, corner.sharpNormal);
    return BevelArticleVaryings(corner.sharpNormal, corner.smoothNormal, slots, corner.edge, bevelClassicStrengths(corner));
}

// The article's blend. Its width is 3.5% of the triangle's height.
BevelClassic bevelArticleAt(BevelArticleVaryings at) {
    vec3 w = BEVEL_ARTICLE_GAIN * max(at.edge - BEVEL_ARTICLE_THRESHOLD, 0.0);
    float border = min(1.0, w.x + w.y + w.z);
    float corner = min(1.0, 2.0 * dot(w, w.yzx));
    vec3 normal = mix(mix(at.sharpNormal, at.slots * w, border), at.smoothNormal, corner);
    return BevelClassic(normalize(normal), bevelClassicStrongest(vec4(w, 0.0) * at.strengths), 0.0);
}
