// Generated from classic.glsl (63a2a64e2b9e594c) by scripts/shaders. Do not edit.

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
    var share: f32;
    var ramps: vec4<f32>;
    var weights: vec4<f32>;
    var corner: f32;
    var tilt: vec3<f32>;

    width = max(max((0.5f * radius), footprint), 0.000000000000000000000000000000000000012f);
    share = ((0.5f * radius) / width);
    ramps = clamp((vec4(1f) - (at.distances / vec4(width))), vec4(0f), vec4(1f));
    weights = (ramps * (vec4(0.5f) + (0.5f * ramps)));
    corner = bevelClassicStrongest(vec4<f32>((weights.xyz * weights.yzx).x, (weights.xyz * weights.yzx).y, (weights.xyz * weights.yzx).z, weights.w));
    tilt = ((at.tilts * weights.xyz) + (at.cornerTilt * corner));
    return BevelClassic(normalize((at.sharpNormal + (tilt * share))), (share * bevelClassicStrongest((weights * at.strengths))), ((share * (1f - share)) * min(dot(tilt, tilt), 1f)));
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
