// Generated from bevel.glsl (d76036ae98e3660f) by scripts/shaders. Do not edit.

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
    entry: u32,
    earlier: f32,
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
const BEVEL_REACH_ALONG: f32 = 0.63f;
const BEVEL_FILTER_FROM: f32 = 0.125f;
const BEVEL_COARSE_FROM: f32 = 0.75f;
const BEVEL_FAR_FROM: f32 = 2.5f;
const BEVEL_GONE_FROM: f32 = 6f;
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
    return sqrt(clamp(((alpha * alpha) + (2f * variance)), 0f, 1f));
}

fn bevelSaturate(x: f32) -> f32 {
    return clamp(x, 0f, 1f);
}

fn bevelCandidates(cursor: BevelCursor) -> u32 {
    var cursor_1: BevelCursor;
    var masks: vec3<u32>;

    cursor_1 = cursor;
    masks = (vec3(cursor_1.page) + (3u * cursor_1.slabs));
    let _e28 = bevelWord(masks.x);
    let _e33 = bevelWord((masks.y + 1u));
    let _e39 = bevelWord((masks.z + 2u));
    return ((_e28 & _e33) & _e39);
}

// Zero on the last page.
fn bevelLaterPages(cursor: BevelCursor) -> u32 {
    var cursor_3: BevelCursor;

    cursor_3 = cursor;
    return (cursor_3.node & 56u);
}

// The first half of bevelAt(). False where the pixel keeps its normal, as most do.
fn bevelFind(grid: BevelGrid, position: vec3<f32>, cursor: ptr<function, BevelCursor>) -> bool {
    var steps: vec3<u32>;
    var cell: vec3<u32>;
    var node: u32 = 0u;
    var bits: u32 = BEVEL_CELL_BITS;
    var octant: vec3<u32>;
    var slabBits: u32;

    steps = bitcast<vec3<u32>>((((position - grid.origin) * grid.stepsPerUnit) + vec3(8388607.5f)));
    cell = ((steps >> vec3(12u)) - vec3(307200u));
    if all((cell < grid.cells)) {
        {
            node = bevelWord(((BEVEL_GRID_START + (((cell.z * grid.cells.y) + cell.y) * grid.cells.x)) + cell.x));
        }
    }
    loop {
        if !((((node & 7u) == 0u) != (node == 0u))) {
            break;
        }
        {
            bits = (bits - 1u);
            octant = ((steps >> vec3(bits)) & vec3(1u));
            node = bevelWord(((((node >> 4u) + octant.x) + (2u * octant.y)) + (4u * octant.z)));
        }
    }
    slabBits = (node & 7u);
    (*cursor) = BevelCursor(node, ((node >> 6u) * 4u), ((steps >> vec3((bits - slabBits))) & vec3(((1u << slabBits) - 1u))), 0u);
    (*cursor).candidates = bevelCandidates((*cursor));
    let _e126 = (*cursor);
    let _e128 = (*cursor);
    let _e134 = bevelLaterPages((*cursor));
    return (((_e126.candidates & (_e128.candidates - 1u)) | _e134) != 0u);
}

fn bevelEntries(cursor: BevelCursor) -> u32 {
    var cursor_6: BevelCursor;

    cursor_6 = cursor;
    return (cursor_6.page + (3u << (cursor_6.node & 7u)));
}

fn bevelTurnPage(cursor: ptr<function, BevelCursor>) {
    (*cursor).node = ((*cursor).node - 8u);
    (*cursor).page = (bevelEntries((*cursor)) + 32u);
    (*cursor).candidates = bevelCandidates((*cursor));
    return;
}

// Moves to the first page that has a candidate left.
fn bevelHasNext(cursor: ptr<function, BevelCursor>) -> bool {
    loop {
        let _e16 = (*cursor);
        let _e21 = bevelLaterPages((*cursor));
        if !(((_e16.candidates == 0u) && (_e21 != 0u))) {
            break;
        }
        bevelTurnPage(cursor);
    }
    return ((*cursor).candidates != 0u);
}

// An entry has a piece's number in its upper 24 bits. The lower 8 name its smooth patch, by the
// place of that patch's last entry. With no candidate left this reads the word before the entries.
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

fn bevelOnLastPatch(cursor: BevelCursor, entry: u32) -> bool {
    var cursor_13: BevelCursor;

    cursor_13 = cursor;
    let _e19 = bevelLaterPatches(cursor_13, entry);
    let _e21 = bevelLaterPages(cursor_13);
    return ((_e19 | _e21) == 0u);
}

fn bevelOnOnePatch(cursor: BevelCursor) -> bool {
    var cursor_15: BevelCursor;
    var first: u32;

    cursor_15 = cursor;
    let _e19 = bevelNext((&cursor_15));
    first = _e19;
    return bevelOnLastPatch(cursor_15, first);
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

// The kernel's mean over an interval.
fn bevelMeanOver(from_: f32, to: f32) -> f32 {
    return min(max(((0.4f * (bevelSaturate(((1.25f * from_) + 0.5f)) + bevelSaturate(((1.25f * to) + 0.5f)))) - 0.4f), from_), to);
}

// Where on the piece its share of the kernel is centred.
fn bevelCentre(piece: BevelPiece) -> vec2<f32> {
    var piece_5: BevelPiece;
    var x: f32;
    var span: vec2<f32>;

    piece_5 = piece;
    x = bevelMeanOver(piece_5.left, piece_5.right);
    span = bevelSpan(piece_5, x);
    return vec2<f32>(x, bevelMeanOver(span.x, span.y));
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
    var piece_7: BevelPiece;
    var x: f32;
    var y: f32;
    var tilt: vec2<f32>;

    piece_7 = piece;
    x = ((at.x - piece_7.left) * piece_7.toRest.x);
    y = (((at.y - piece_7.lower.x) * piece_7.toRest.y) - (piece_7.toRest.z * x));
    tilt = ((unpack2x16float(piece_7.tilt.x) + (unpack2x16float(piece_7.tilt.y) * x)) + (unpack2x16float(piece_7.tilt.z) * y));
    return (((piece_7.across * tilt.x) + (piece_7.up * tilt.y)) + (piece_7.normal * (1f - (0.55f * dot(tilt, tilt)))));
}

// How far the pixel is behind the piece, and the piece behind the pixel: positive on a convex edge.
fn bevelDepths(probe: BevelProbe, piece: BevelPiece) -> vec2<f32> {
    var piece_9: BevelPiece;
    var centre: vec2<f32>;

    piece_9 = piece;
    centre = bevelCentre(piece_9);
    return -(vec2<f32>(piece_9.height, dot(((piece_9.axisX * centre.x) + (piece_9.axisY * centre.y)), probe.normal)));
}

// Its mass on a whole plane at this height, lowered to reach zero at BEVEL_REACH_OFF.
fn bevelPlaneMass(height: f32) -> f32 {
    var q: f32;

    q = bevelSaturate((1f - abs(height)));
    return bevelSaturate(((((q * q) * (q * q)) * (5.0338f - (4.027f * q))) - 0.0068f));
}

// 1 on a line, and 0 from where the kernel no longer reaches it.
fn bevelCloseness(offset: f32) -> f32 {
    return bevelSaturate((1f - (abs(offset) * 1.5873016f)));
}

// A line's balance: the share of a plane's mass that lies before it, less the share after it.
fn bevelBalance(offset: f32) -> f32 {
    var q: f32;

    q = bevelCloseness(offset);
    return bitcast<f32>((bitcast<u32>((1f - (q * q))) | (bitcast<u32>(offset) & 2147483648u)));
}

// Twice the balance of a lower or upper side, counting only the mass between the upright ones.
fn bevelBalanceBetween(piece: BevelPiece, y: f32, slope: f32) -> f32 {
    var piece_11: BevelPiece;
    var uprights: vec2<f32>;
    var between: f32;
    var cosine: f32;
    var sine: f32;
    var balance: f32;
    var q: vec3<f32>;
    var local: f32;
    var gaps: vec2<f32>;
    var widths: vec2<f32>;
    var within: vec2<f32>;
    var lean: f32;
    var local_2: f32;

    piece_11 = piece;
    uprights = vec2<f32>(bevelBalance(piece_11.left), bevelBalance(piece_11.right));
    between = (bevelBalance(y) * (uprights.y - uprights.x));
    if ((abs(slope) > 0.005f) && (abs(y) < (BEVEL_REACH_ALONG * (1f + abs(slope))))) {
        {
            cosine = inverseSqrt((1f + (slope * slope)));
            sine = (abs(slope) * cosine);
            balance = bevelBalance((y * cosine));
            q = vec3<f32>(bevelCloseness(piece_11.left), bevelCloseness(piece_11.right), bevelCloseness((y * cosine)));
            q = (q * (vec3(2f) - q));
            let _e76 = uprights;
            if (slope < 0f) {
                local = -(balance);
            } else {
                local = balance;
            }
            gaps = abs((_e76 + vec2(local)));
            widths = ((((1.847f * cosine) * q.z) * q.xy) + vec2(0.000000001f));
            within = clamp((vec2(1f) - (gaps / widths)), vec2(0f), vec2(1f));
            gaps = (gaps + (((widths * within) * (within * within)) * 0.33333334f));
            lean = (sine * (1.791f - (sine * (0.582f + (0.209f * sine)))));
            let _e138 = balance;
            let _e139 = uprights;
            let _e141 = uprights;
            if (slope < 0f) {
                local_2 = (gaps.x - gaps.y);
            } else {
                local_2 = (gaps.y - gaps.x);
            }
            between = mix((_e138 * (_e139.y - _e141.x)), local_2, lean);
        }
    }
    return between;
}

// The share of the plane's mass on the piece. Sides between two pieces cancel.
fn bevelCoverage(piece: BevelPiece) -> f32 {
    var piece_13: BevelPiece;
    var y: vec2<f32>;

    piece_13 = piece;
    y = bevelSpan(piece_13, 0f);
    return (0.25f * (bevelBalanceBetween(piece_13, y.y, piece_13.upper.y) - bevelBalanceBetween(piece_13, y.x, piece_13.lower.y)));
}

// The same under a box kernel: enough for a bevel about a pixel wide.
fn bevelCoarseCoverage(piece: BevelPiece) -> f32 {
    var piece_15: BevelPiece;
    var x: vec2<f32>;
    var y: vec2<f32>;

    piece_15 = piece;
    x = clamp((vec2<f32>(piece_15.left, piece_15.right) + vec2(0.5f)), vec2(0f), vec2(1f));
    y = clamp((bevelSpan(piece_15, ((0.5f * (x.x + x.y)) - 0.5f)) + vec2(0.5f)), vec2(0f), vec2(1f));
    return ((x.y - x.x) * (y.y - y.x));
}

// The point of the piece that is nearest to the foot.
fn bevelNearest(piece: BevelPiece) -> vec2<f32> {
    var piece_17: BevelPiece;
    var span: vec2<f32>;
    var x: f32;
    var ends: vec2<f32>;
    var nearest: vec2<f32>;
    var slopes: vec2<f32>;
    var feet: vec2<f32>;
    var onLower: vec2<f32>;
    var onUpper: vec2<f32>;

    piece_17 = piece;
    span = bevelSpan(piece_17, 0f);
    x = clamp(0f, piece_17.left, piece_17.right);
    ends = bevelSpan(piece_17, x);
    nearest = vec2<f32>(x, min(max(0f, ends.x), ends.y));
    slopes = vec2<f32>(piece_17.lower.y, piece_17.upper.y);
    feet = clamp(((-(span) * slopes) / (vec2(1f) + (slopes * slopes))), vec2(piece_17.left), vec2(piece_17.right));
    onLower = vec2<f32>(feet.x, bevelSpan(piece_17, feet.x).x);
    onUpper = vec2<f32>(feet.y, bevelSpan(piece_17, feet.y).y);
    if (dot(onLower, onLower) < dot(nearest, nearest)) {
        nearest = onLower;
    }
    if (dot(onUpper, onUpper) < dot(nearest, nearest)) {
        nearest = onUpper;
    }
    return nearest;
}

fn bevelEmptySum() -> BevelSum {
    return BevelSum(vec3(0f), 0f, 0u, 0f, 0f, vec2(0f), vec3(0f), 0u);
}

fn bevelStartsPatch(sum: BevelSum, entry: u32) -> bool {
    var sum_1: BevelSum;

    sum_1 = sum;
    return (((entry ^ sum_1.entry) & 255u) != 0u);
}

// Notes a mass that is about to be added, against those on other patches.
fn bevelMix(entry: u32, mass: f32, sum: ptr<function, BevelSum>) {
    if bevelStartsPatch((*sum), entry) {
        (*sum).earlier = (*sum).mass;
    }
    (*sum).entry = entry;
    (*sum).mixed = ((*sum).mixed + ((*sum).earlier * mass));
    return;
}

// Adds a piece's normal, or the pixel's own where the style leaves that edge sharp.
fn bevelAdd(probe: BevelProbe, style: BevelStyle, piece: BevelPiece, normal: vec3<f32>, mass: f32, sum: ptr<function, BevelSum>) {
    var piece_19: BevelPiece;
    var depths: vec2<f32>;
    var cosine: f32;
    var local: f32;
    var kept: f32;
    var sure: f32;
    var local_4: f32;
    var local_5: vec3<f32>;

    piece_19 = piece;
    depths = bevelDepths(probe, piece_19);
    cosine = dot(normal, probe.normal);
    if (style.minAngleCos < 1f) {
        local = bevelSaturate((((style.minAngleCos - cosine) * 50f) + 1f));
    } else {
        local = 1f;
    }
    kept = local;
    (*sum).edge = ((*sum).edge + (vec2<f32>(dot(depths, vec2<f32>(20f, 15f)), 1f) * ((mass * kept) * (1f - (cosine * cosine)))));
    if (style.edges != BEVEL_ALL) {
        {
            sure = bevelSaturate(((15f * abs(depths.x)) - 0.75f));
            (*sum).onEdge = ((*sum).onEdge + ((normal - probe.normal) * ((mass * kept) * (1f - sure))));
            let _e88 = kept;
            if ((depths.x > 0f) == (style.edges == BEVEL_CONVEX)) {
                local_4 = sure;
            } else {
                local_4 = 0f;
            }
            kept = (_e88 * local_4);
        }
    }
    let _e102 = (*sum);
    if (kept < 1f) {
        local_5 = mix(probe.normal, normal, vec3(kept));
    } else {
        local_5 = normal;
    }
    (*sum).normal = (_e102.normal + (mass * local_5));
    (*sum).mass = ((*sum).mass + mass);
    return;
}

// The part that the pixel is on: that of the piece nearest to it that faces the same way.
fn bevelOwnPart(probe: BevelProbe, cursor: BevelCursor) -> u32 {
    var cursor_17: BevelCursor;
    var best: f32 = 1000000000000000000000000000000f;
    var part: u32 = 0u;
    var entry: u32;
    var piece: BevelPiece;
    var nearest: vec2<f32>;
    var facing: f32;
    var misfit: f32;

    cursor_17 = cursor;
    loop {
        let _e25 = bevelHasNext((&cursor_17));
        if !(_e25) {
            break;
        }
        {
            let _e29 = bevelNext((&cursor_17));
            entry = _e29;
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

fn bevelIntegratePage(probe: BevelProbe, style: BevelStyle, cursor: BevelCursor, part: u32, sum: ptr<function, BevelSum>) {
    var cursor_19: BevelCursor;
    var entry: u32;
    var piece: BevelPiece;
    var reached: bool;
    var mass: f32;
    var normal: vec3<f32>;

    cursor_19 = cursor;
    loop {
        if !((cursor_19.candidates != 0u)) {
            break;
        }
        {
            let _e29 = bevelNext((&cursor_19));
            entry = _e29;
            (*sum).cost = ((*sum).cost + 1u);
            piece = bevelPiece(probe, entry);
            reached = ((abs(piece.height) < BEVEL_REACH_OFF) && (max(piece.left, -(piece.right)) < BEVEL_REACH_ALONG));
            let _e52 = reached;
            let _e55 = bevelPart(entry);
            if (_e52 && (style.joints || (_e55 == part))) {
                {
                    mass = (bevelPlaneMass(piece.height) * bevelCoverage(piece));
                    normal = piece.normal;
                    if ((piece.tilt.x & BEVEL_CURVED) != 0u) {
                        normal = bevelShadingNormal(piece, bevelCentre(piece));
                    }
                    bevelMix(entry, mass, sum);
                    bevelAdd(probe, style, piece, bevelToWorld(probe, normal), mass, sum);
                }
            }
        }
    }
    return;
}

// The soft profile: the surface's normals, integrated under the kernel.
fn bevelIntegrate(probe: BevelProbe, style: BevelStyle, cursor: BevelCursor, part: u32) -> BevelSum {
    var cursor_21: BevelCursor;
    var sum: BevelSum;

    cursor_21 = cursor;
    sum = bevelEmptySum();
    bevelIntegratePage(probe, style, cursor_21, part, (&sum));
    loop {
        if !((bevelLaterPages(cursor_21) != 0u)) {
            break;
        }
        {
            bevelTurnPage((&cursor_21));
            bevelIntegratePage(probe, style, cursor_21, part, (&sum));
        }
    }
    sum.edge.x = (sum.edge.x - ((3f * max((sum.mass - 1f), 0f)) * sum.edge.y));
    return sum;
}

// Whether the pixel's own normal stands in for a piece's patch, when the bevel is about a pixel wide.
fn bevelStandsIn(probe: BevelProbe, style: BevelStyle, entry: u32, part: u32) -> bool {
    var parallel: bool;

    parallel = (abs(dot(bevelToWorld(probe, bevelPiece(probe, entry).normal), probe.normal)) > 0.9f);
    let _e29 = parallel;
    let _e32 = bevelPart(entry);
    return (_e29 || (!(style.joints) && (_e32 != part)));
}

fn bevelAddCoarsely(probe: BevelProbe, style: BevelStyle, entry: u32, gain: f32, sum: ptr<function, BevelSum>) {
    var piece: BevelPiece;
    var mass: f32;

    piece = bevelPiece(probe, entry);
    mass = (bevelSaturate((1f - (abs(piece.height) * 1.5384616f))) * bevelSaturate((gain * bevelCoarseCoverage(piece))));
    bevelAdd(probe, style, piece, bevelToWorld(probe, piece.normal), mass, sum);
    return;
}

// The soft profile at about a pixel's width: a few of the largest pieces, with their face normals.
fn bevelIntegrateCoarsely(probe: BevelProbe, style: BevelStyle, cursor: BevelCursor, part: u32) -> BevelSum {
    var cursor_23: BevelCursor;
    var sum: BevelSum;
    var turn: u32 = 0u;
    var entry: u32;
    var alone: bool;

    cursor_23 = cursor;
    sum = bevelEmptySum();
    loop {
        if !((turn < 4u)) {
            break;
        }
        {
            if (cursor_23.candidates == 0u) {
                break;
            }
            let _e38 = bevelNext((&cursor_23));
            entry = _e38;
            sum.cost = (sum.cost + 1u);
            let _e45 = turn;
            let _e50 = bevelOnLastPatch(cursor_23, entry);
            alone = ((_e45 == 0u) && _e50);
            let _e54 = bevelStandsIn(probe, style, entry, part);
            if (_e54 || alone) {
                {
                    cursor_23.candidates = bevelLaterPatches(cursor_23, entry);
                }
            } else {
                {
                    bevelAddCoarsely(probe, style, entry, 1f, (&sum));
                }
            }
        }
        continuing {
            turn = (turn + 1u);
        }
    }
    return sum;
}

// The same well under a pixel: one piece, with a gain for those left out.
fn bevelTakeOne(probe: BevelProbe, style: BevelStyle, cursor: BevelCursor, part: u32) -> BevelSum {
    var cursor_25: BevelCursor;
    var sum: BevelSum;
    var entry: u32;

    cursor_25 = cursor;
    sum = bevelEmptySum();
    let _e25 = bevelNext((&cursor_25));
    entry = _e25;
    cursor_25.candidates = bevelLaterPatches(cursor_25, entry);
    if (cursor_25.candidates != 0u) {
        {
            sum.cost = 1u;
            if bevelStandsIn(probe, style, entry, part) {
                let _e41 = bevelNext((&cursor_25));
                entry = _e41;
            }
            if !(bevelStandsIn(probe, style, entry, part)) {
                bevelAddCoarsely(probe, style, entry, 1.25f, (&sum));
            }
        }
    }
    return sum;
}

// The round and flat profiles: each patch within half a radius counts once, by its nearest point.
fn bevelSumNearest(probe: BevelProbe, style: BevelStyle, cursor: BevelCursor, part: u32, footprint: f32) -> BevelSum {
    var cursor_27: BevelCursor;
    var sum: BevelSum;
    var closed: BevelSum;
    var best: f32 = 1000000000000000000000000000000f;
    var entry: u32;
    var piece: BevelPiece;
    var nearest: vec2<f32>;
    var away: f32;
    var normal: vec3<f32>;
    var mass: f32;
    var depth: f32;

    cursor_27 = cursor;
    sum = bevelEmptySum();
    closed = sum;
    loop {
        let _e30 = bevelHasNext((&cursor_27));
        if !(_e30) {
            break;
        }
        {
            let _e34 = bevelNext((&cursor_27));
            entry = _e34;
            let _e39 = bevelPart(entry);
            if (!(style.joints) && (_e39 != part)) {
                continue;
            }
            sum.cost = (sum.cost + 1u);
            if bevelStartsPatch(sum, entry) {
                {
                    closed = sum;
                    best = 1000000000000000000000000000000f;
                }
            }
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
            bevelMix(entry, mass, (&sum));
            bevelAdd(probe, style, piece, normal, mass, (&sum));
        }
    }
    sum.edge.x = (sum.edge.x - sum.edge.y);
    return sum;
}

// How far a sum's direction replaces the pixel's own normal; negative to turn it over.
fn bevelTrust(sum: BevelSum, size: f32, facing: f32) -> f32 {
    var sum_11: BevelSum;
    var trust: f32;

    sum_11 = sum;
    trust = bevelSaturate(((sum_11.mixed * 125f) - 0.125f));
    trust = (trust * bevelSaturate(((size / ((0.1f * abs(sum_11.mass)) + 0.000001f)) - 0.3f)));
    return (trust * clamp(((8f * facing) + 2.5f), -1f, 1f));
}

// The second half of bevelAt(), for a host that would rather not fill in a query for every pixel.
// The bevel must not have faded out, and the normal comes back at any length. `leastFootprint` is in radii:
// a constant BEVEL_COARSE_FROM or BEVEL_FAR_FROM makes a smaller shader, which needs no bevelOnOnePatch().
fn bevelBlend(grid: BevelGrid, query: BevelQuery, style: BevelStyle, cursor: BevelCursor, leastFootprint: f32) -> Bevel {
    var cursor_29: BevelCursor;
    var perRadius: f32;
    var footprint: f32;
    var coarse: bool;
    var far: bool;
    var blur: f32;
    var probe: BevelProbe;
    var local: mat3x3<f32>;
    var local_7: u32;
    var part: u32;
    var sum: BevelSum;
    var side: f32;
    var local_8: f32;
    var wanted: f32;
    var sizeSquared: f32;
    var perSize: f32;
    var facing: f32;
    var local_9: f32;
    var weight: f32;
    var tilt: f32;
    var normal: vec3<f32>;
    var local_10: vec3<f32>;

    cursor_29 = cursor;
    perRadius = (1f / query.radius);
    footprint = (query.footprint * perRadius);
    coarse = ((style.profile == BEVEL_SOFT) && ((leastFootprint >= BEVEL_COARSE_FROM) || (footprint > BEVEL_COARSE_FROM)));
    far = ((leastFootprint >= BEVEL_FAR_FROM) || (footprint > BEVEL_FAR_FROM));
    blur = bevelSaturate(((footprint - BEVEL_FILTER_FROM) * 0.42105263f));
    if (leastFootprint >= BEVEL_FAR_FROM) {
        blur = 1f;
    }
    perRadius = (perRadius * (1f - (0.39f * blur)));
    probe.scale = (perRadius * grid.radius);
    probe.point = ((query.position - grid.origin) * perRadius);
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
        local_7 = bevelOwnPart(probe, cursor_29);
    }
    part = local_7;
    if coarse {
        {
            if far {
                sum = bevelTakeOne(probe, style, cursor_29, part);
            } else {
                sum = bevelIntegrateCoarsely(probe, style, cursor_29, part);
            }
            sum.normal = (sum.normal + (probe.normal * max((1f - (0.6f * sum.mass)), 0.5f)));
        }
    } else {
        if (style.profile == BEVEL_SOFT) {
            {
                sum = bevelIntegrate(probe, style, cursor_29, part);
            }
        } else {
            {
                sum = bevelSumNearest(probe, style, cursor_29, part, footprint);
            }
        }
    }
    side = clamp((sum.edge.x / (abs(sum.edge.y) + 0.000000001f)), -1f, 1f);
    if (style.edges != BEVEL_ALL) {
        {
            if (style.edges == BEVEL_CONVEX) {
                local_8 = 1f;
            } else {
                local_8 = -1f;
            }
            wanted = local_8;
            sum.normal = (sum.normal + (sum.onEdge * bevelSaturate((0.5f + (side * wanted)))));
            side = wanted;
        }
    }
    sizeSquared = (dot(sum.normal, sum.normal) + 0.000000000001f);
    perSize = inverseSqrt(sizeSquared);
    facing = (dot(sum.normal, probe.normal) * perSize);
    if coarse {
        local_9 = 1f;
    } else {
        local_9 = bevelTrust(sum, (sizeSquared * perSize), facing);
    }
    weight = local_9;
    if (coarse || (style.profile != BEVEL_SOFT)) {
        {
            weight = (weight * min(bevelSaturate((1.175f - (0.475f * blur))), (0.25f * (BEVEL_GONE_FROM - footprint))));
        }
    }
    tilt = (bevelSaturate((1f - (facing * facing))) * abs(weight));
    normal = ((sum.normal * (weight * perSize)) + (probe.normal * max((1f - abs(weight)), (0.02f - (weight * facing)))));
    if query.stretched {
        local_10 = (normal * query.stretch);
    } else {
        local_10 = normal;
    }
    return Bevel(local_10, (sqrt(min(((2f * tilt) * abs(weight)), 1f)) * side), (((2.3f * tilt) * blur) * blur), sum.cost);
}

fn bevelAt(grid: BevelGrid, query: BevelQuery, style: BevelStyle) -> Bevel {
    var bevel: Bevel;
    var cursor: BevelCursor;

    bevel = Bevel(query.normal, 0f, 0f, 0u);
    if (query.footprint < (BEVEL_GONE_FROM * query.radius)) {
        {
            let _e33 = bevelFind(grid, query.position, (&cursor));
            if _e33 {
                {
                    if !(bevelOnOnePatch(cursor)) {
                        {
                            bevel = bevelBlend(grid, query, style, cursor, 0f);
                            bevel.normal = normalize(bevel.normal);
                        }
                    }
                }
            }
        }
    }
    return bevel;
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
