// Generated from bevel.glsl (7607b9689fda8857) by scripts/shaders. Do not edit.

// Define `fn bevelWord(index: u32) -> u32` and `fn bevelQuad(index: u32) -> vec4<u32>` to read the field.

struct BevelGrid {
    origin: vec3<f32>,
    radius: f32,
    stepsPerUnit: f32,
    cells: vec3<u32>,
}

struct BevelQuery {
    position: vec3<f32>,
    normal: vec3<f32>,
    radius: f32,
    footprint: f32,
    stretched: bool,
    stretch: mat3x3<f32>,
}

struct BevelStyle {
    profile: u32,
    edges: u32,
    minAngleCos: f32,
    joints: bool,
}

struct Bevel {
    normal: vec3<f32>,
    mask: f32,
    variance: f32,
    cost: u32,
}

struct BevelCursor {
    node: u32,
    page: u32,
    slabs: vec3<u32>,
    candidates: u32,
}

struct BevelProbe {
    point: vec3<f32>,
    normal: vec3<f32>,
    scale: f32,
    stretched: bool,
    stretch: mat3x3<f32>,
    normalStretch: mat3x3<f32>,
}

struct BevelPiece {
    normal: vec3<f32>,
    across: vec3<f32>,
    up: vec3<f32>,
    axisX: vec3<f32>,
    axisY: vec3<f32>,
    height: f32,
    left: f32,
    right: f32,
    lower: vec2<f32>,
    upper: vec2<f32>,
    tilt: vec3<u32>,
    toRest: vec3<f32>,
}

struct BevelSum {
    normal: vec3<f32>,
    mass: f32,
    mixed: f32,
    edge: vec2<f32>,
    onEdge: vec3<f32>,
    cost: u32,
}

const BEVEL_SOFT: u32 = 0u;
const BEVEL_ROUND: u32 = 1u;
const BEVEL_FLAT: u32 = 2u;
const BEVEL_ALL: u32 = 0u;
const BEVEL_CONVEX: u32 = 1u;
const BEVEL_CONCAVE: u32 = 2u;
const BEVEL_GRID_START: u32 = 16u;
const BEVEL_PARTS_BIAS: u32 = 15u;
const BEVEL_CELL_BITS: u32 = 12u;
const BEVEL_REACH_OFF: f32 = 0.8f;
const BEVEL_REACH_ALONG: f32 = 0.75f;
const BEVEL_FILTER_FROM: f32 = 0.125f;
const BEVEL_COARSE_FROM: f32 = 0.75f;
const BEVEL_GONE_FROM: f32 = 6f;
const BEVEL_OPEN_LEFT: u32 = 1u;
const BEVEL_OPEN_RIGHT: u32 = 2u;
const BEVEL_CURVED: u32 = 4u;

fn bevelGrid(quad1_: vec4<u32>, quad2_: vec4<u32>) -> BevelGrid {
    var placement: vec4<f32>;

    placement = bitcast<vec4<f32>>(quad1_);
    return BevelGrid(placement.xyz, placement.w, bitcast<f32>(quad2_.x), quad2_.yzw);
}

fn bevelDefaultStyle() -> BevelStyle {
    return BevelStyle(0u, 0u, 1f, true);
}

// The size of a pixel on the surface, from the screen derivatives of the position.
fn bevelFootprint(dPdx: vec3<f32>, dPdy: vec3<f32>) -> f32 {
    return sqrt((0.5f * (dot(dPdx, dPdx) + dot(dPdy, dPdy))));
}

// GGX alpha, widened to hold the normals that a pixel covers.
fn bevelRoughness(alpha: f32, variance: f32) -> f32 {
    return sqrt(min(((alpha * alpha) + (2f * variance)), 1f));
}

fn bevelSaturate(x: f32) -> f32 {
    return clamp(x, 0f, 1f);
}

fn bevelCandidates(cursor: BevelCursor) -> u32 {
    var cursor_1: BevelCursor;
    var masks: vec3<u32>;

    cursor_1 = cursor;
    masks = (vec3(cursor_1.page) + cursor_1.slabs);
    let _e25 = bevelWord(masks.x);
    let _e30 = bevelWord((masks.y + 1u));
    let _e36 = bevelWord((masks.z + 2u));
    return ((_e25 & _e30) & _e36);
}

fn bevelOnLastPage(cursor: BevelCursor) -> bool {
    var cursor_3: BevelCursor;

    cursor_3 = cursor;
    return ((cursor_3.node & 56u) == 0u);
}

// The first half of bevelAt(). False where the pixel keeps its normal, as most do.
fn bevelFind(grid: BevelGrid, position: vec3<f32>, radius: f32, footprint: f32, cursor: ptr<function, BevelCursor>) -> bool {
    var steps: vec3<u32>;
    var cell: vec3<u32>;
    var node: u32;
    var bits: u32 = BEVEL_CELL_BITS;
    var octant: vec3<u32>;
    var slabBits: u32;

    (*cursor) = BevelCursor(0u, 0u, vec3(0u), 0u);
    steps = vec3<u32>(vec3<i32>(((position - grid.origin) * grid.stepsPerUnit)));
    cell = (steps >> vec3(12u));
    if ((footprint >= (BEVEL_GONE_FROM * radius)) || any((cell >= grid.cells))) {
        return false;
    }
    node = bevelWord(((BEVEL_GRID_START + (((cell.z * grid.cells.y) + cell.y) * grid.cells.x)) + cell.x));
    loop {
        if !(((node & 7u) == 0u)) {
            break;
        }
        {
            if (node == 0u) {
                return false;
            }
            bits = (bits - 1u);
            octant = ((steps >> vec3(bits)) & vec3(1u));
            node = bevelWord(((((node >> 4u) + octant.x) + (2u * octant.y)) + (4u * octant.z)));
        }
    }
    slabBits = (node & 7u);
    (*cursor).node = node;
    (*cursor).page = ((node >> 6u) * 4u);
    (*cursor).slabs = (3u * ((steps >> vec3((bits - slabBits))) & vec3(((1u << slabBits) - 1u))));
    (*cursor).candidates = bevelCandidates((*cursor));
    let _e133 = bevelOnLastPage((*cursor));
    return (!(_e133) || (((*cursor).candidates & ((*cursor).candidates - 1u)) != 0u));
}

fn bevelEntries(cursor: BevelCursor) -> u32 {
    var cursor_6: BevelCursor;

    cursor_6 = cursor;
    return (cursor_6.page + (3u << (cursor_6.node & 7u)));
}

fn bevelTurnPage(cursor: ptr<function, BevelCursor>) -> bool {
    if bevelOnLastPage((*cursor)) {
        return false;
    }
    (*cursor).node = ((*cursor).node - 8u);
    (*cursor).page = (bevelEntries((*cursor)) + 32u);
    (*cursor).candidates = bevelCandidates((*cursor));
    return true;
}

// Moves to the first page that has a candidate left.
fn bevelHasNext(cursor: ptr<function, BevelCursor>) -> bool {
    loop {
        if !(((*cursor).candidates == 0u)) {
            break;
        }
        {
            if !(bevelTurnPage(cursor)) {
                return false;
            }
        }
    }
    return true;
}

// An entry has a piece's number in its upper 24 bits. The lower 8 name its smooth patch, by the
// place of that patch's last entry.
fn bevelNext(cursor: ptr<function, BevelCursor>) -> u32 {
    var entry: u32;

    entry = bevelWord((bevelEntries((*cursor)) + u32(i32(firstTrailingBit((*cursor).candidates)))));
    (*cursor).candidates = ((*cursor).candidates & ((*cursor).candidates - 1u));
    return entry;
}

// The candidates on the first page that come after this entry's patch.
fn bevelLaterPatches(cursor: BevelCursor, entry: u32) -> u32 {
    var cursor_11: BevelCursor;

    cursor_11 = cursor;
    return (cursor_11.candidates & (4294967294u << min((entry & 255u), 31u)));
}

fn bevelOnOnePatch(cursor: BevelCursor) -> bool {
    var cursor_13: BevelCursor;
    var first: u32;

    cursor_13 = cursor;
    if !(bevelOnLastPage(cursor_13)) {
        return false;
    }
    let _e22 = bevelNext((&cursor_13));
    first = _e22;
    return (bevelLaterPatches(cursor_13, first) == 0u);
}

fn bevelPart(entry: u32) -> u32 {
    return bevelWord((bevelWord(BEVEL_PARTS_BIAS) + (entry >> 8u)));
}

// A linear map keeps a trapezoid a trapezoid: square its frame again around the parallel sides.
fn bevelStretch(probe: BevelProbe, piece: ptr<function, BevelPiece>) {
    var across: vec3<f32>;
    var up: vec3<f32>;
    var outward: vec3<f32>;
    var scaleY: f32;
    var y: vec3<f32>;
    var shear: f32;
    var scaleX: f32;
    var x: vec3<f32>;
    var lift: f32;
    var slide: f32;

    across = (probe.stretch * (*piece).across);
    up = (probe.stretch * (*piece).up);
    outward = (probe.stretch * (*piece).normal);
    scaleY = length(up);
    y = (up / vec3(scaleY));
    shear = dot(across, y);
    scaleX = length((across - (shear * y)));
    x = ((across - (shear * y)) / vec3(scaleX));
    lift = ((shear * (*piece).left) - (dot(outward, y) * (*piece).height));
    slide = (dot(outward, x) * (*piece).height);
    (*piece).lower = vec2<f32>(((scaleY * (*piece).lower.x) + lift), (((scaleY * (*piece).lower.y) + shear) / scaleX));
    (*piece).upper = vec2<f32>(((scaleY * (*piece).upper.x) + lift), (((scaleY * (*piece).upper.y) + shear) / scaleX));
    (*piece).left = ((scaleX * (*piece).left) - slide);
    (*piece).right = ((scaleX * (*piece).right) - slide);
    (*piece).height = ((*piece).height / length((probe.normalStretch * (*piece).normal)));
    (*piece).axisX = x;
    (*piece).axisY = y;
    (*piece).toRest = vec3<f32>(((*piece).toRest.xy / vec2<f32>(scaleX, scaleY)).x, ((*piece).toRest.xy / vec2<f32>(scaleX, scaleY)).y, (shear / scaleY));
    return;
}

fn bevelPiece(probe: BevelProbe, entry: u32) -> BevelPiece {
    var quad: u32;
    var plane: vec4<f32>;
    var side: vec4<f32>;
    var lines: vec4<f32>;
    var rest: vec4<u32>;
    var piece: BevelPiece;
    var x: f32;
    var y: f32;

    quad = ((entry >> 8u) * 4u);
    plane = bitcast<vec4<f32>>(bevelQuad(quad));
    side = bitcast<vec4<f32>>(bevelQuad((quad + 1u)));
    lines = bitcast<vec4<f32>>(bevelQuad((quad + 2u)));
    rest = bevelQuad((quad + 3u));
    piece.normal = plane.xyz;
    piece.across = side.xyz;
    piece.up = cross(plane.xyz, side.xyz);
    piece.axisX = piece.across;
    piece.axisY = piece.up;
    x = dot(piece.across, probe.point);
    y = dot(piece.up, probe.point);
    piece.height = (dot(piece.normal, probe.point) - (plane.w * probe.scale));
    piece.left = ((side.w * probe.scale) - x);
    piece.right = ((bitcast<f32>(rest.x) * probe.scale) - x);
    piece.lower = vec2<f32>(((lines.x * probe.scale) - y), lines.y);
    piece.upper = vec2<f32>(((lines.z * probe.scale) - y), lines.w);
    piece.tilt = rest.yzw;
    piece.toRest = vec3<f32>(vec2((1f / probe.scale)).x, vec2((1f / probe.scale)).y, 0f);
    if probe.stretched {
        bevelStretch(probe, (&piece));
    }
    return piece;
}

// The y of the lower and upper sides at x.
fn bevelSpan(piece: BevelPiece, x: f32) -> vec2<f32> {
    var piece_3: BevelPiece;

    piece_3 = piece;
    return (vec2<f32>(piece_3.lower.x, piece_3.upper.x) + (vec2<f32>(piece_3.lower.y, piece_3.upper.y) * (x - piece_3.left)));
}

// A side is the foot's distance inside it, then where it starts and ends along its line.
fn bevelLeftSide(piece: BevelPiece) -> vec3<f32> {
    var piece_5: BevelPiece;

    piece_5 = piece;
    return vec3<f32>(-(piece_5.left), piece_5.lower.x, piece_5.upper.x);
}

fn bevelRightSide(piece: BevelPiece) -> vec3<f32> {
    var piece_7: BevelPiece;

    piece_7 = piece;
    let _e19 = piece_7;
    let _e24 = bevelSpan(piece_7, piece_7.right);
    return vec3<f32>(_e19.right, _e24.x, _e24.y);
}

fn bevelSlantedSide(piece: BevelPiece, line: vec2<f32>, inward: f32) -> vec3<f32> {
    var piece_9: BevelPiece;
    var secantSquared: f32;
    var start: f32;
    var end: f32;

    piece_9 = piece;
    secantSquared = (1f + (line.y * line.y));
    start = (piece_9.left + (line.y * line.x));
    end = (start + ((piece_9.right - piece_9.left) * secantSquared));
    return (vec3<f32>((inward * ((line.y * piece_9.left) - line.x)), start, end) * inverseSqrt(secantSquared));
}

// The kernel's mean over an interval.
fn bevelMeanOver(from_: f32, to: f32) -> f32 {
    var ends: vec2<f32>;
    var share: f32;

    ends = clamp(vec2<f32>(from_, to), vec2(-0.75f), vec2(0.75f));
    share = ((ends.y - ends.x) * 0.6666667f);
    return ((0.5f * (ends.x + ends.y)) * (1f - ((share * share) * (3f - (2f * share)))));
}

// Where on the piece its share of the kernel is centred.
fn bevelCentre(piece: BevelPiece) -> vec2<f32> {
    var piece_11: BevelPiece;
    var x: f32;
    var span: vec2<f32>;

    piece_11 = piece;
    x = clamp(bevelMeanOver(piece_11.left, piece_11.right), piece_11.left, piece_11.right);
    span = bevelSpan(piece_11, x);
    return vec2<f32>(x, min(max(bevelMeanOver(span.x, span.y), span.x), span.y));
}

fn bevelToWorld(probe: BevelProbe, normal: vec3<f32>) -> vec3<f32> {
    var local: vec3<f32>;

    if probe.stretched {
        local = normalize((probe.normalStretch * normal));
    } else {
        local = normal;
    }
    return local;
}

fn bevelShadingNormal(piece: BevelPiece, at: vec2<f32>) -> vec3<f32> {
    var piece_13: BevelPiece;
    var x: f32;
    var y: f32;
    var tilt: vec2<f32>;

    piece_13 = piece;
    x = ((at.x - piece_13.left) * piece_13.toRest.x);
    y = (((at.y - piece_13.lower.x) * piece_13.toRest.y) - (piece_13.toRest.z * x));
    tilt = ((unpack2x16float(piece_13.tilt.x) + (unpack2x16float(piece_13.tilt.y) * x)) + (unpack2x16float(piece_13.tilt.z) * y));
    return (((piece_13.across * tilt.x) + (piece_13.up * tilt.y)) + (piece_13.normal * sqrt(max((1f - dot(tilt, tilt)), 0.01f))));
}

// How far the pixel is behind the piece, and the piece behind the pixel: positive on a convex edge.
fn bevelDepths(probe: BevelProbe, piece: BevelPiece) -> vec2<f32> {
    var piece_15: BevelPiece;
    var centre: vec2<f32>;

    piece_15 = piece;
    centre = bevelCentre(piece_15);
    return -(vec2<f32>(piece_15.height, dot(((piece_15.axisX * centre.x) + (piece_15.axisY * centre.y)), probe.normal)));
}

// Its mass on a whole plane at this height, lowered to reach zero at BEVEL_REACH_OFF.
fn bevelPlaneMass(height: f32) -> f32 {
    var q: f32;

    q = bevelSaturate((1f - abs(height)));
    return bevelSaturate(((((q * q) * (q * q)) * (5.0338f - (4.027f * q))) - 0.0068f));
}

// How much of the mass beyond a line is within the angle from its nearest point to `along`.
fn bevelSweep(depth: f32, along: f32) -> f32 {
    var q: f32;
    var turn: f32;
    var size: f32;

    q = bevelSaturate((1f - (abs(along) * 1.3333334f)));
    turn = (along / ((abs(along) + ((depth * q) * q)) + 0.00000000000000000001f));
    size = abs(turn);
    return (turn * (0.3319f + (size * (0.1095f + (size * (1.2426f + (size * (-1.9734f + (0.7894f * size)))))))));
}

// The share of the plane's mass that a side hides from the foot; negative from outside it.
fn bevelShadow(side: vec3<f32>, inside: bool) -> f32 {
    var q: f32;
    var beyond: f32;
    var depth: f32;
    var local: f32;

    q = (1f - (abs(side.x) * 1.3333334f));
    if (q <= 0f) {
        return 0f;
    }
    beyond = (((q * q) * q) * (0.83f - (0.33f * q)));
    if ((side.y > -0.75f) || (side.z < BEVEL_REACH_ALONG)) {
        {
            depth = (abs(side.x) * q);
            beyond = (beyond * (bevelSweep(depth, side.z) - bevelSweep(depth, side.y)));
        }
    }
    if inside {
        local = beyond;
    } else {
        local = -(beyond);
    }
    return local;
}

// The share of the plane's mass on the piece. Sides between two pieces cancel exactly, so the
// sum does not depend on how the surface was cut up.
fn bevelCoverage(piece: BevelPiece) -> f32 {
    var piece_17: BevelPiece;
    var lower: vec3<f32>;
    var upper: vec3<f32>;
    var inside: vec4<bool>;
    var local: f32;
    var coverage: f32;

    piece_17 = piece;
    lower = bevelSlantedSide(piece_17, piece_17.lower, 1f);
    upper = bevelSlantedSide(piece_17, piece_17.upper, -1f);
    inside = vec4<bool>((piece_17.left <= 0f), (piece_17.right > 0f), (lower.x >= 0f), (upper.x > 0f));
    if (inside.x && inside.y) {
        local = ((select(0f, 1f, inside.z) + select(0f, 1f, inside.w)) - 1f);
    } else {
        local = 0f;
    }
    coverage = local;
    coverage = (coverage - (bevelShadow(lower, inside.z) + bevelShadow(upper, inside.w)));
    if ((piece_17.tilt.x & BEVEL_OPEN_LEFT) == 0u) {
        coverage = (coverage - bevelShadow(bevelLeftSide(piece_17), inside.x));
    }
    if ((piece_17.tilt.x & BEVEL_OPEN_RIGHT) == 0u) {
        coverage = (coverage - bevelShadow(bevelRightSide(piece_17), inside.y));
    }
    return coverage;
}

// The same under a box kernel: enough for a bevel about a pixel wide.
fn bevelCoarseCoverage(piece: BevelPiece) -> f32 {
    var piece_19: BevelPiece;
    var x: vec2<f32>;
    var y: vec2<f32>;

    piece_19 = piece;
    x = clamp((vec2<f32>(piece_19.left, piece_19.right) + vec2(0.5f)), vec2(0f), vec2(1f));
    y = clamp((bevelSpan(piece_19, ((0.5f * (x.x + x.y)) - 0.5f)) + vec2(0.5f)), vec2(0f), vec2(1f));
    return ((x.y - x.x) * (y.y - y.x));
}

// The point of the piece that is nearest to the foot.
fn bevelNearest(piece: BevelPiece) -> vec2<f32> {
    var piece_21: BevelPiece;
    var span: vec2<f32>;
    var x: f32;
    var ends: vec2<f32>;
    var nearest: vec2<f32>;
    var slopes: vec2<f32>;
    var feet: vec2<f32>;
    var onLower: vec2<f32>;
    var onUpper: vec2<f32>;

    piece_21 = piece;
    span = bevelSpan(piece_21, 0f);
    x = clamp(0f, piece_21.left, piece_21.right);
    ends = bevelSpan(piece_21, x);
    nearest = vec2<f32>(x, min(max(0f, ends.x), ends.y));
    slopes = vec2<f32>(piece_21.lower.y, piece_21.upper.y);
    feet = clamp(((-(span) * slopes) / (vec2(1f) + (slopes * slopes))), vec2(piece_21.left), vec2(piece_21.right));
    onLower = vec2<f32>(feet.x, bevelSpan(piece_21, feet.x).x);
    onUpper = vec2<f32>(feet.y, bevelSpan(piece_21, feet.y).y);
    if (dot(onLower, onLower) < dot(nearest, nearest)) {
        nearest = onLower;
    }
    if (dot(onUpper, onUpper) < dot(nearest, nearest)) {
        nearest = onUpper;
    }
    return nearest;
}

// Adds a piece's normal, or the pixel's own where the style leaves that edge sharp.
// `vote` is the piece's weight in deciding between convex and concave.
fn bevelAdd(probe: BevelProbe, style: BevelStyle, piece: BevelPiece, normal: vec3<f32>, mass: f32, vote: f32, sum: ptr<function, BevelSum>) {
    var piece_23: BevelPiece;
    var depths: vec2<f32>;
    var cosine: f32;
    var local: f32;
    var kept: f32;
    var sure: f32;
    var local_4: f32;
    var local_5: vec3<f32>;

    piece_23 = piece;
    depths = bevelDepths(probe, piece_23);
    cosine = dot(normal, probe.normal);
    if (style.minAngleCos < 1f) {
        local = bevelSaturate((((style.minAngleCos - cosine) * 50f) + 1f));
    } else {
        local = 1f;
    }
    kept = local;
    (*sum).edge = ((*sum).edge + (vec2<f32>(dot(depths, vec2<f32>(20f, 15f)), 1f) * ((vote * kept) * (1f - (cosine * cosine)))));
    if (style.edges != BEVEL_ALL) {
        {
            sure = bevelSaturate(((15f * abs(depths.x)) - 0.75f));
            (*sum).onEdge = ((*sum).onEdge + ((normal - probe.normal) * ((mass * kept) * (1f - sure))));
            let _e90 = kept;
            if ((depths.x > 0f) == (style.edges == BEVEL_CONVEX)) {
                local_4 = sure;
            } else {
                local_4 = 0f;
            }
            kept = (_e90 * local_4);
        }
    }
    let _e104 = (*sum);
    if (kept < 1f) {
        local_5 = mix(probe.normal, normal, vec3(kept));
    } else {
        local_5 = normal;
    }
    (*sum).normal = (_e104.normal + (mass * local_5));
    (*sum).mass = ((*sum).mass + mass);
    return;
}

// The part that the pixel is on: that of the piece nearest to it that faces the same way.
fn bevelOwnPart(probe: BevelProbe, cursor: BevelCursor) -> u32 {
    var cursor_15: BevelCursor;
    var best: f32 = 1000000000000000000000000000000f;
    var part: u32 = 0u;
    var entry: u32;
    var piece: BevelPiece;
    var nearest: vec2<f32>;
    var facing: f32;
    var misfit: f32;

    cursor_15 = cursor;
    loop {
        let _e26 = bevelHasNext((&cursor_15));
        if !(_e26) {
            break;
        }
        {
            let _e30 = bevelNext((&cursor_15));
            entry = _e30;
            piece = bevelPiece(probe, entry);
            nearest = bevelNearest(piece);
            facing = dot(bevelToWorld(probe, bevelShadingNormal(piece, nearest)), probe.normal);
            misfit = (length(vec3<f32>(nearest.x, nearest.y, piece.height)) - (0.05f * facing));
            if (misfit < best) {
                {
                    best = misfit;
                    part = bevelPart(entry);
                }
            }
        }
    }
    return part;
}

// The soft profile: the surface's normals, integrated under the kernel.
fn bevelIntegrate(probe: BevelProbe, style: BevelStyle, cursor: BevelCursor, part: u32) -> BevelSum {
    var cursor_17: BevelCursor;
    var sum: BevelSum = BevelSum(vec3(0f), 0f, 0f, vec2(0f), vec3(0f), 0u);
    var previous: u32 = 0u;
    var earlierPatches: f32 = 0f;
    var entry: u32;
    var piece: BevelPiece;
    var mass: f32;
    var normal: vec3<f32>;
    var vote: f32;

    cursor_17 = cursor;
    loop {
        {
            loop {
                if !((cursor_17.candidates != 0u)) {
                    break;
                }
                {
                    let _e44 = bevelNext((&cursor_17));
                    entry = _e44;
                    let _e49 = bevelPart(entry);
                    if (!(style.joints) && (_e49 != part)) {
                        continue;
                    }
                    sum.cost = (sum.cost + 1u);
                    piece = bevelPiece(probe, entry);
                    if (abs(piece.height) >= BEVEL_REACH_OFF) {
                        continue;
                    }
                    mass = (bevelPlaneMass(piece.height) * bevelCoverage(piece));
                    normal = piece.normal;
                    if ((piece.tilt.x & BEVEL_CURVED) != 0u) {
                        normal = bevelShadingNormal(piece, bevelCentre(piece));
                    }
                    if (((entry ^ previous) & 255u) != 0u) {
                        earlierPatches = sum.mass;
                    }
                    previous = entry;
                    sum.mixed = (sum.mixed + (earlierPatches * mass));
                    vote = (bevelPlaneMass(piece.height) * bevelCoarseCoverage(piece));
                    let _e108 = piece;
                    let _e110 = bevelToWorld(probe, normal);
                    bevelAdd(probe, style, _e108, _e110, mass, vote, (&sum));
                }
            }
        }
        let _e117 = bevelTurnPage((&cursor_17));
        if !(_e117) {
            break;
        }
    }
    sum.edge.x = (sum.edge.x - ((3f * max((sum.mass - 1f), 0f)) * sum.edge.y));
    return sum;
}

// The soft profile at about a pixel's width: a few of the largest pieces, with their face normals.
// The pixel's own normal stands in for the patches parallel to it.
fn bevelIntegrateCoarsely(probe: BevelProbe, style: BevelStyle, cursor: BevelCursor, part: u32, most: u32) -> BevelSum {
    var cursor_19: BevelCursor;
    var sum: BevelSum = BevelSum(vec3(0f), 0f, 0f, vec2(0f), vec3(0f), 0u);
    var entry: u32;
    var piece: BevelPiece;
    var normal: vec3<f32>;
    var mass: f32;

    cursor_19 = cursor;
    loop {
        if !(((cursor_19.candidates != 0u) && (sum.cost < most))) {
            break;
        }
        {
            let _e45 = bevelNext((&cursor_19));
            entry = _e45;
            sum.cost = (sum.cost + 1u);
            piece = bevelPiece(probe, entry);
            normal = bevelToWorld(probe, piece.normal);
            let _e59 = normal;
            let _e68 = bevelPart(entry);
            if ((abs(dot(_e59, probe.normal)) > 0.9f) || (!(style.joints) && (_e68 != part))) {
                {
                    cursor_19.candidates = bevelLaterPatches(cursor_19, entry);
                }
            } else {
                {
                    mass = (bevelSaturate((1f - (abs(piece.height) * 1.5384616f))) * bevelCoarseCoverage(piece));
                    bevelAdd(probe, style, piece, normal, mass, mass, (&sum));
                }
            }
        }
    }
    sum.normal = (sum.normal + (probe.normal * max((1f - (0.6f * sum.mass)), 0.5f)));
    return sum;
}

// The round and flat profiles: each patch within half a radius counts once, by its nearest point.
fn bevelSumNearest(probe: BevelProbe, style: BevelStyle, cursor: BevelCursor, part: u32, footprint: f32) -> BevelSum {
    var cursor_21: BevelCursor;
    var sum: BevelSum = BevelSum(vec3(0f), 0f, 0f, vec2(0f), vec3(0f), 0u);
    var closed: BevelSum;
    var previous: u32 = 0u;
    var best: f32 = 1000000000000000000000000000000f;
    var entry: u32;
    var piece: BevelPiece;
    var nearest: vec2<f32>;
    var away: f32;
    var normal: vec3<f32>;
    var mass: f32;
    var depth: f32;

    cursor_21 = cursor;
    closed = sum;
    loop {
        let _e42 = bevelHasNext((&cursor_21));
        if !(_e42) {
            break;
        }
        {
            let _e46 = bevelNext((&cursor_21));
            entry = _e46;
            let _e51 = bevelPart(entry);
            if (!(style.joints) && (_e51 != part)) {
                continue;
            }
            sum.cost = (sum.cost + 1u);
            if (((entry ^ previous) & 255u) != 0u) {
                {
                    closed = sum;
                    best = 1000000000000000000000000000000f;
                }
            }
            previous = entry;
            piece = bevelPiece(probe, entry);
            nearest = bevelNearest(piece);
            away = length(vec3<f32>(nearest.x, nearest.y, piece.height));
            if (away >= best) {
                continue;
            }
            best = away;
            normal = bevelToWorld(probe, bevelShadingNormal(piece, nearest));
            mass = bevelSaturate((((0.5f - away) / clamp(footprint, 0.02f, 0.5f)) + 0.5f));
            if (style.profile == BEVEL_ROUND) {
                {
                    depth = bevelSaturate((1f - (2f * away)));
                    mass = (depth / (1f + (max(dot(normal, probe.normal), -0.5f) * (1f - depth))));
                }
            }
            closed.cost = sum.cost;
            sum = closed;
            sum.mixed = (sum.mixed + (sum.mass * mass));
            bevelAdd(probe, style, piece, normal, mass, mass, (&sum));
        }
    }
    sum.edge.x = (sum.edge.x - sum.edge.y);
    return sum;
}

// How far a sum's direction replaces the pixel's own normal; negative to turn it over.
fn bevelTrust(sum: BevelSum, size: f32, facing: f32) -> f32 {
    var sum_5: BevelSum;
    var trust: f32;

    sum_5 = sum;
    trust = bevelSaturate(((sum_5.mixed * 125f) - 0.125f));
    trust = (trust * bevelSaturate(((size / ((0.1f * abs(sum_5.mass)) + 0.000001f)) - 0.3f)));
    return (trust * clamp(((8f * facing) + 2.5f), -1f, 1f));
}

// The second half of bevelAt(), for a host that would rather not fill in a query for every pixel.
// A constant `distant` promises a footprint past BEVEL_COARSE_FROM, and makes a smaller shader.
fn bevelBlend(grid: BevelGrid, query: BevelQuery, style: BevelStyle, cursor: BevelCursor, distant: bool) -> Bevel {
    var cursor_23: BevelCursor;
    var perRadius: f32;
    var footprint: f32;
    var coarse: bool;
    var blur: f32;
    var probe: BevelProbe;
    var local: mat3x3<f32>;
    var local_7: u32;
    var part: u32;
    var sum: BevelSum;
    var local_8: u32;
    var side: f32;
    var local_9: f32;
    var wanted: f32;
    var sizeSquared: f32;
    var perSize: f32;
    var facing: f32;
    var local_10: f32;
    var weight: f32;
    var tilt: f32;
    var normal: vec3<f32>;
    var local_11: vec3<f32>;

    cursor_23 = cursor;
    perRadius = (1f / query.radius);
    footprint = (query.footprint * perRadius);
    coarse = ((style.profile == BEVEL_SOFT) && (distant || (footprint > BEVEL_COARSE_FROM)));
    let _e38 = coarse;
    let _e41 = bevelOnOnePatch(cursor_23);
    if (!(_e38) && _e41) {
        return Bevel(query.normal, 0f, 0f, 0u);
    }
    blur = clamp((footprint - BEVEL_FILTER_FROM), 0f, 2.4f);
    perRadius = (perRadius * inverseSqrt((1f + ((0.3f * blur) * blur))));
    probe.scale = (perRadius * grid.radius);
    probe.point = (((query.position - grid.origin) * perRadius) + vec3<f32>(0.00007f, 0.00011f, 0.00017f));
    probe.stretched = query.stretched;
    probe.stretch = query.stretch;
    if query.stretched {
        local = transpose(bevel_naga_inverse_3x3_f32(query.stretch));
    } else {
        local = query.stretch;
    }
    probe.normalStretch = local;
    probe.normal = bevelToWorld(probe, query.normal);
    if style.joints {
        local_7 = 0u;
    } else {
        local_7 = bevelOwnPart(probe, cursor_23);
    }
    part = local_7;
    if coarse {
        {
            let _e106 = probe;
            let _e107 = cursor_23;
            let _e108 = part;
            if (footprint < 2f) {
                local_8 = 4u;
            } else {
                local_8 = 2u;
            }
            sum = bevelIntegrateCoarsely(_e106, style, _e107, _e108, local_8);
        }
    } else {
        if (style.profile == BEVEL_SOFT) {
            {
                sum = bevelIntegrate(probe, style, cursor_23, part);
            }
        } else {
            {
                sum = bevelSumNearest(probe, style, cursor_23, part, footprint);
            }
        }
    }
    side = clamp((sum.edge.x / (abs(sum.edge.y) + 0.000000001f)), -1f, 1f);
    if (style.edges != BEVEL_ALL) {
        {
            if (style.edges == BEVEL_CONVEX) {
                local_9 = 1f;
            } else {
                local_9 = -1f;
            }
            wanted = local_9;
            sum.normal = (sum.normal + (sum.onEdge * bevelSaturate((0.5f + (side * wanted)))));
            side = wanted;
        }
    }
    sizeSquared = (dot(sum.normal, sum.normal) + 0.000000000001f);
    perSize = inverseSqrt(sizeSquared);
    facing = (dot(sum.normal, probe.normal) * perSize);
    if coarse {
        local_10 = 1f;
    } else {
        local_10 = bevelTrust(sum, (sizeSquared * perSize), facing);
    }
    weight = local_10;
    weight = (weight * min(clamp((1.2f - (0.2f * footprint)), 0.7f, 1f), (0.28f * (BEVEL_GONE_FROM - footprint))));
    tilt = (bevelSaturate((1f - (facing * facing))) * abs(weight));
    normal = ((sum.normal * (weight * perSize)) + (probe.normal * max((1f - abs(weight)), (0.02f - (weight * facing)))));
    if query.stretched {
        local_11 = (normal * query.stretch);
    } else {
        local_11 = normal;
    }
    return Bevel(normalize(local_11), (sqrt(min(((2f * tilt) * abs(weight)), 1f)) * side), (((0.4f * tilt) * blur) * blur), sum.cost);
}

fn bevelAt(grid: BevelGrid, query: BevelQuery, style: BevelStyle) -> Bevel {
    var cursor: BevelCursor;

    let _e26 = bevelFind(grid, query.position, query.radius, query.footprint, (&cursor));
    if !(_e26) {
        return Bevel(query.normal, 0f, 0f, 0u);
    }
    return bevelBlend(grid, query, style, cursor, false);
}

fn bevel_naga_inverse_3x3_f32(m: mat3x3<f32>) -> mat3x3<f32> {
    var adj: mat3x3<f32>;

    adj[0][0] =   (m[1][1] * m[2][2] - m[2][1] * m[1][2]);
    adj[1][0] = - (m[1][0] * m[2][2] - m[2][0] * m[1][2]);
    adj[2][0] =   (m[1][0] * m[2][1] - m[2][0] * m[1][1]);
    adj[0][1] = - (m[0][1] * m[2][2] - m[2][1] * m[0][2]);
    adj[1][1] =   (m[0][0] * m[2][2] - m[2][0] * m[0][2]);
    adj[2][1] = - (m[0][0] * m[2][1] - m[2][0] * m[0][1]);
    adj[0][2] =   (m[0][1] * m[1][2] - m[1][1] * m[0][2]);
    adj[1][2] = - (m[0][0] * m[1][2] - m[1][0] * m[0][2]);
    adj[2][2] =   (m[0][0] * m[1][1] - m[1][0] * m[0][1]);

    let det: f32 = (m[0][0] * (m[1][1] * m[2][2] - m[1][2] * m[2][1])
    		- m[0][1] * (m[1][0] * m[2][2] - m[1][2] * m[2][0])
    		+ m[0][2] * (m[1][0] * m[2][1] - m[1][1] * m[2][0]));

    return adj * (1 / det);
}
