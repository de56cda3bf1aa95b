// Generated from classic.glsl (7f329bffe50cd86b) by scripts/shaders. Do not edit.

struct BevelClassicVertex {
    sharpNormal: vec3<f32>,
    smoothNormal: vec3<f32>,
    ahead: vec3<f32>,
    behind: vec3<f32>,
    edge: vec3<f32>,
    strength: vec2<f32>,
}

struct BevelClassicVaryings {
    sharpNormal: vec3<f32>,
    tilts: mat3x3<f32>,
    cornerTilt: vec3<f32>,
    distances: vec4<f32>,
    strengths: vec4<f32>,
}

struct BevelClassicLeanVaryings {
    sharpNormal: vec3<f32>,
    tiltsX: vec4<f32>,
    tiltsY: vec4<f32>,
    distances: vec4<f32>,
    strengths: vec4<f32>,
}

struct BevelArticleVaryings {
    sharpNormal: vec3<f32>,
    smoothNormal: vec3<f32>,
    slots: mat3x3<f32>,
    edge: vec3<f32>,
    strengths: vec4<f32>,
}

struct BevelClassic {
    normal: vec3<f32>,
    mask: f32,
    variance: f32,
}

const BEVEL_CLASSIC_UNTILTED: f32 = 0.000001f;
const BEVEL_CLASSIC_LEAST_COSINE: f32 = 0.25f;
const BEVEL_ARTICLE_THRESHOLD: f32 = 0.965f;
const BEVEL_ARTICLE_GAIN: f32 = 28f;

fn bevel_outerProduct(column: vec3<f32>, row: vec3<f32>) -> mat3x3<f32> {
    return mat3x3<f32>(vec3<f32>((column * row.x).x, (column * row.x).y, (column * row.x).z), vec3<f32>((column * row.y).x, (column * row.y).y, (column * row.y).z), vec3<f32>((column * row.z).x, (column * row.z).y, (column * row.z).z));
}

// 1 in this corner's component. Its .yzx marks the slot ahead and its .zxy the slot behind.
fn bevelClassicOwn(edge: vec3<f32>) -> vec3<f32> {
    return step(edge, min(edge.yzx, edge.zxy));
}

fn bevelClassicUnfold(folded: vec2<f32>) -> vec3<f32> {
    var z: f32;
    var signs: vec2<f32>;

    z = ((1f - abs(folded.x)) - abs(folded.y));
    signs = ((2f * step(vec2(0f), folded)) - vec2(1f));
    return normalize(vec3<f32>((folded + (signs * min(z, 0f))).x, (folded + (signs * min(z, 0f))).y, z));
}

// The profile "article". It has no strengths, so its mask is positive on concave edges too.
fn bevelClassicDecodeArticle(smoothNormal: vec3<f32>, slot0_: vec3<f32>, slot1_: vec3<f32>, slot2_: vec3<f32>, edge: vec3<f32>) -> BevelClassicVertex {
    var slots: mat3x3<f32>;
    var own: vec3<f32>;

    slots = mat3x3<f32>(vec3<f32>(slot0_.x, slot0_.y, slot0_.z), vec3<f32>(slot1_.x, slot1_.y, slot1_.z), vec3<f32>(slot2_.x, slot2_.y, slot2_.z));
    own = bevelClassicOwn(edge);
    return BevelClassicVertex((slots * own), smoothNormal, (slots * own.yzx), (slots * own.zxy), edge, vec2(1f));
}

// The profile "compact": two snorm16x4 attributes and a uint16x4.
fn bevelClassicDecodeCompact(normals: vec4<f32>, lines: vec4<f32>, codes: vec4<u32>) -> BevelClassicVertex {
    let _e8 = bevelClassicUnfold(normals.xy);
    let _e10 = bevelClassicUnfold(normals.zw);
    let _e12 = bevelClassicUnfold(lines.xy);
    let _e14 = bevelClassicUnfold(lines.zw);
    return BevelClassicVertex(_e8, _e10, _e12, _e14, bitcast<vec3<f32>>((codes.xyz << vec3(16u))), ((vec2<f32>(f32((codes.w & 255u)), f32((codes.w >> 8u))) - vec2(128f)) / vec2(127f)));
}

// The same bytes as a uint32x4 attribute and a uint32x2, which are faster to fetch than three.
fn bevelClassicDecodeCompactWords(normals: vec4<u32>, codes: vec2<u32>) -> BevelClassicVertex {
    var x: vec4<f32>;
    var y: vec4<f32>;

    x = (vec4<f32>((vec4<i32>((normals << vec4(16u))) >> vec4(16u))) / vec4(32767f));
    y = (vec4<f32>((vec4<i32>(normals) >> vec4(16u))) / vec4(32767f));
    let _e68 = bevelClassicDecodeCompact(vec4<f32>(x.x, y.x, x.y, y.y), vec4<f32>(x.z, y.z, x.w, y.w), vec4<u32>((codes.x & 65535u), (codes.x >> 16u), (codes.y & 65535u), (codes.y >> 16u)));
    return _e68;
}

// The profile "texcoord": the normal and texture coordinate sets 1 to 5, as they are in the file.
fn bevelClassicDecodeTexcoord(normal: vec3<f32>, set1_: vec2<f32>, set2_: vec2<f32>, set3_: vec2<f32>, set4_: vec2<f32>, set5_: vec2<f32>) -> BevelClassicVertex {
    var corner: BevelClassicVertex;

    corner = bevelClassicDecodeCompact(set1_.xyxy, vec4<f32>(set2_.x, set2_.y, set3_.x, set3_.y), vec4<u32>((vec4<f32>(set4_.x, set4_.y, set5_.x, set5_.y) + vec4(0.5f))));
    corner.sharpNormal = normal;
    return corner;
}

// The largest positive value plus the largest negative one, which is continuous where they meet.
fn bevelClassicStrongest(values: vec4<f32>) -> f32 {
    var high: vec2<f32>;
    var low: vec2<f32>;

    high = max(values.xy, values.zw);
    low = min(values.xy, values.zw);
    return (max(max(high.x, high.y), 0f) + min(min(low.x, low.y), 0f));
}

fn bevelClassicTilted(normal: vec3<f32>, sharpNormal: vec3<f32>) -> f32 {
    var tilt: vec3<f32>;

    tilt = (normal - sharpNormal);
    return step(BEVEL_CLASSIC_UNTILTED, dot(tilt, tilt));
}

// Sorts a vertex's two strengths into the three slots and the corner tilt.
fn bevelClassicStrengths(corner: BevelClassicVertex) -> vec4<f32> {
    var own: vec3<f32>;
    var strength: vec2<f32>;
    var behind: f32;

    own = bevelClassicOwn(corner.edge);
    strength = (corner.strength * bevelClassicTilted(corner.smoothNormal, corner.sharpNormal));
    behind = (strength.y * bevelClassicTilted(corner.behind, corner.sharpNormal));
    return vec4<f32>(((strength.x * own.yzx) + (behind * own.zxy)).x, ((strength.x * own.yzx) + (behind * own.zxy)).y, ((strength.x * own.yzx) + (behind * own.zxy)).z, (strength.y - behind));
}

// The offset across the sharp normal that turns it to `normal`. The tilts of creases at right angles add up.
fn bevelClassicTilt(normal: vec3<f32>, sharpNormal: vec3<f32>) -> vec3<f32> {
    var cosine: f32;

    cosine = dot(normal, sharpNormal);
    return ((normal - (sharpNormal * cosine)) / vec3(max(cosine, BEVEL_CLASSIC_LEAST_COSINE)));
}

fn bevelClassicVaryings(corner: BevelClassicVertex) -> BevelClassicVaryings {
    var own: vec3<f32>;
    var ahead: vec3<f32>;
    var behind: vec3<f32>;

    own = bevelClassicOwn(corner.edge);
    ahead = bevelClassicTilt(corner.ahead, corner.sharpNormal);
    behind = bevelClassicTilt(corner.behind, corner.sharpNormal);
    return BevelClassicVaryings(corner.sharpNormal, (bevel_outerProduct(ahead, own.yzx) + bevel_outerProduct(behind, own.zxy)), ((bevelClassicTilt(corner.smoothNormal, corner.sharpNormal) - ahead) - behind), vec4<f32>((abs(corner.edge) * (vec3(1f) - own.yzx)).x, (abs(corner.edge) * (vec3(1f) - own.yzx)).y, (abs(corner.edge) * (vec3(1f) - own.yzx)).z, dot(corner.edge, own.yzx)), bevelClassicStrengths(corner));
}

// Blends a bevel that reaches half of `radius` into each face. `footprint` is a pixel's width, or 0
// for no filtering.
fn bevelClassicAt(at: BevelClassicVaryings, radius: f32, footprint: f32) -> BevelClassic {
    var width: f32;
    var nearest: vec2<f32>;
    var share: f32;
    var ramps: vec4<f32>;
    var weights: vec4<f32>;
    var corner: f32;
    var tilt: vec3<f32>;

    width = max(max((0.5f * radius), footprint), 0.000000000000000000000000000000000000012f);
    nearest = min(at.distances.xy, at.distances.zw);
    if (min(nearest.x, nearest.y) >= width) {
        return BevelClassic(normalize(at.sharpNormal), 0f, 0f);
    }
    share = ((0.5f * radius) / width);
    ramps = clamp((vec4(1f) - (at.distances / vec4(width))), vec4(0f), vec4(1f));
    weights = (ramps * (vec4(0.5f) + (0.5f * ramps)));
    corner = max(max((weights.x * max(weights.y, weights.z)), (weights.y * weights.z)), weights.w);
    tilt = ((at.tilts * weights.xyz) + (at.cornerTilt * corner));
    return BevelClassic(normalize((at.sharpNormal + (tilt * share))), (share * bevelClassicStrongest((weights * at.strengths))), ((share * (1f - share)) * min(dot(tilt, tilt), 1f)));
}

// The shortest rotation from `normal` to +z moves a vector across `normal` by this much of its -z.
// The floor keeps a normal of -z finite.
fn bevelClassicSwing(normal: vec3<f32>) -> vec2<f32> {
    return (normal.xy / vec2(max((1f + normal.z), 0.00001f)));
}

// Turns the sharp normal to +z, which leaves the tilts no z. That rotation twists around -z, so work in
// a space whose +z points at the eye, where only the backs of faces come near it.
fn bevelClassicLean(at: BevelClassicVaryings) -> BevelClassicLeanVaryings {
    var rows: mat3x3<f32>;
    var swing: vec2<f32>;
    var z: vec4<f32>;

    rows = transpose(at.tilts);
    swing = bevelClassicSwing(at.sharpNormal);
    z = vec4<f32>(rows[2].x, rows[2].y, rows[2].z, at.cornerTilt.z);
    return BevelClassicLeanVaryings(at.sharpNormal, (vec4<f32>(rows[0].x, rows[0].y, rows[0].z, at.cornerTilt.x) - (swing.x * z)), (vec4<f32>(rows[1].x, rows[1].y, rows[1].z, at.cornerTilt.y) - (swing.y * z)), at.distances, at.strengths);
}

// Blends around +z as bevelClassicAt() does, and turns the result back.
fn bevelClassicLeanAt(at: BevelClassicLeanVaryings, radius: f32, footprint: f32) -> BevelClassic {
    var tilts: mat3x3<f32>;
    var cornerTilt: vec3<f32>;
    var upright: BevelClassicVaryings;
    var bevel: BevelClassic;
    var z: f32;
    var across: vec3<f32>;

    tilts = transpose(mat3x3<f32>(vec3<f32>(at.tiltsX.xyz.x, at.tiltsX.xyz.y, at.tiltsX.xyz.z), vec3<f32>(at.tiltsY.xyz.x, at.tiltsY.xyz.y, at.tiltsY.xyz.z), vec3<f32>(0f, 0f, 0f)));
    cornerTilt = vec3<f32>(at.tiltsX.w, at.tiltsY.w, 0f);
    upright = BevelClassicVaryings(vec3<f32>(0f, 0f, 1f), tilts, cornerTilt, at.distances, at.strengths);
    bevel = bevelClassicAt(upright, radius, footprint);
    z = -(dot(bevel.normal.xy, at.sharpNormal.xy));
    let _e53 = bevel;
    let _e57 = bevelClassicSwing(at.sharpNormal);
    across = vec3<f32>((_e53.normal.xy + (_e57 * z)).x, (_e53.normal.xy + (_e57 * z)).y, z);
    bevel.normal = normalize(((at.sharpNormal * bevel.normal.z) + across));
    return bevel;
}

fn bevelArticleVaryings(corner: BevelClassicVertex) -> BevelArticleVaryings {
    var corner_5: BevelClassicVertex;
    var own: vec3<f32>;
    var slots: mat3x3<f32>;

    corner_5 = corner;
    own = bevelClassicOwn(corner_5.edge);
    slots = ((bevel_outerProduct(corner_5.sharpNormal, own) + bevel_outerProduct(corner_5.ahead, own.yzx)) + bevel_outerProduct(corner_5.behind, own.zxy));
    corner_5.strength.x = (corner_5.strength.x * bevelClassicTilted(corner_5.ahead, corner_5.sharpNormal));
    return BevelArticleVaryings(corner_5.sharpNormal, corner_5.smoothNormal, slots, corner_5.edge, bevelClassicStrengths(corner_5));
}

// The article's blend. Its width is 3.5% of the triangle's height.
fn bevelArticleAt(at: BevelArticleVaryings) -> BevelClassic {
    var w: vec3<f32>;
    var border: f32;
    var corner: f32;
    var normal: vec3<f32>;

    w = (BEVEL_ARTICLE_GAIN * max((at.edge - vec3(0.965f)), vec3(0f)));
    border = min(1f, ((w.x + w.y) + w.z));
    corner = min(1f, (2f * dot(w, w.yzx)));
    normal = mix(mix(at.sharpNormal, (at.slots * w), vec3(border)), at.smoothNormal, vec3(corner));
    return BevelClassic(normalize(normal), bevelClassicStrongest((vec4<f32>(w.x, w.y, w.z, 0f) * at.strengths)), 0f);
}
