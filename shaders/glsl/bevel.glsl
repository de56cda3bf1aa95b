// The bevel field: rounded-looking edges from one read-only buffer. Call bevelAt().
//
// Define these two reads of the field before including this file:
//     uint  bevelWord(uint index);   // words[index]
//     uvec4 bevelQuad(uint index);   // words[4 * index] and the three after it
//
// docs/field.md has the maths and docs/format.md the layout. bevel-core's field/blend/ is the
// same computation on the CPU, function for function.

const uint BEVEL_SOFT = 0u;  // the ray tracer's profile
const uint BEVEL_ROUND = 1u; // a circular fillet
const uint BEVEL_FLAT = 2u;  // a chamfer

const uint BEVEL_ALL = 0u;
const uint BEVEL_CONVEX = 1u;
const uint BEVEL_CONCAVE = 2u;

// Where the field lies in object space.
struct BevelGrid {
    vec3 origin;
    float radius; // the one it was built for
    float stepsPerUnit;
    uvec3 cells;
};

struct BevelQuery {
    vec3 position;   // object space, rest pose
    vec3 normal;     // the mesh's own, unit length, before any back-face flip
    float radius;    // at most the radius the field was built for
    float footprint; // from bevelFootprint(); 0 turns filtering off
    bool stretched;  // whether to apply `stretch`, for a non-uniformly scaled instance
    mat3 stretch;    // object to world; radius and footprint are then in world units
};

struct BevelStyle {
    uint profile;
    uint edges;
    float minAngleCos; // edges flatter than this stay sharp; 1 rounds them all
    bool joints;       // whether separate parts fuse where they meet
};

struct Bevel {
    vec3 normal;    // object space, unit length
    float mask;     // 0 away from edges, 1 on a square convex edge, -1 in a square concave one
    float variance; // of the normal within the pixel, for bevelRoughness()
    uint cost;      // pieces read
};

const uint BEVEL_GRID_START = 16u;
const uint BEVEL_PARTS_BIAS = 15u;
const uint BEVEL_CELL_BITS = 12u;

// In radii: how far the kernel reaches off a piece's plane, and along it.
const float BEVEL_REACH_OFF = 0.8;
const float BEVEL_REACH_ALONG = 0.63;

// In pixel footprints per radius: where filtering starts, where a cheaper integral takes over, where
// one piece is enough, and where the bevel has faded out and no lookup is made.
const float BEVEL_FILTER_FROM = 0.125;
const float BEVEL_COARSE_FROM = 0.75;
const float BEVEL_FAR_FROM = 2.5;
const float BEVEL_GONE_FROM = 6.0;

BevelGrid bevelGrid(uvec4 quad1, uvec4 quad2) {
    vec4 placement = uintBitsToFloat(quad1);
    return BevelGrid(placement.xyz, placement.w, uintBitsToFloat(quad2.x), quad2.yzw);
}

BevelStyle bevelDefaultStyle() {
    return BevelStyle(BEVEL_SOFT, BEVEL_ALL, 1.0, true);
}

// The size of a pixel on the surface, from the screen derivatives of the position.
float bevelFootprint(vec3 dPdx, vec3 dPdy) {
    return sqrt(0.5 * (dot(dPdx, dPdx) + dot(dPdy, dPdy)));
}

// GGX alpha, widened to hold the normals that a pixel covers.
float bevelRoughness(float alpha, float variance) {
    return sqrt(clamp(alpha * alpha + 2.0 * variance, 0.0, 1.0));
}

float bevelSaturate(float x) {
    return clamp(x, 0.0, 1.0);
}

// ---- The index: from a position to the pieces of surface within reach

struct BevelCursor {
    uint node;       // the leaf, counting down its pages
    uint page;       // where this page starts
    uvec3 slabs;     // the position's slab on each axis
    uint candidates; // a bit for each entry still to visit on this page
};

uint bevelCandidates(BevelCursor cursor) {
    uvec3 masks = cursor.page + 3u * cursor.slabs;
    return bevelWord(masks.x) & bevelWord(masks.y + 1u) & bevelWord(masks.z + 2u);
}

// Zero on the last page.
uint bevelLaterPages(BevelCursor cursor) {
    return cursor.node & 56u;
}

// The first half of bevelAt(). False where the pixel keeps its normal, as most do.
bool bevelFind(BevelGrid grid, vec3 position, out BevelCursor cursor) {
    // Adding 2^23 leaves a float's whole part in its low bits, faster than a conversion does.
    uvec3 steps = floatBitsToUint((position - grid.origin) * grid.stepsPerUnit + 8388607.5);
    uvec3 cell = (steps >> BEVEL_CELL_BITS) - (0x4b000000u >> BEVEL_CELL_BITS);
    uint node = 0u;
    if (all(lessThan(cell, grid.cells))) {
        node = bevelWord(BEVEL_GRID_START + (cell.z * grid.cells.y + cell.y) * grid.cells.x + cell.x);
    }
    uint bits = BEVEL_CELL_BITS;
    while (((node & 7u) == 0u) != (node == 0u)) {
        bits -= 1u;
        uvec3 octant = (steps >> bits) & 1u;
        node = bevelWord((node >> 4u) + octant.x + 2u * octant.y + 4u * octant.z);
    }

    // An empty node needs no branch: its masks are the header's first words, which share no bit.
    uint slabBits = node & 7u;
    cursor = BevelCursor(node, (node >> 6u) * 4u, (steps >> (bits - slabBits)) & ((1u << slabBits) - 1u), 0u);
    cursor.candidates = bevelCandidates(cursor);
    return ((cursor.candidates & (cursor.candidates - 1u)) | bevelLaterPages(cursor)) != 0u;
}

uint bevelEntries(BevelCursor cursor) {
    return cursor.page + (3u << (cursor.node & 7u));
}

void bevelTurnPage(inout BevelCursor cursor) {
    cursor.node -= 8u;
    cursor.page = bevelEntries(cursor) + 32u;
    cursor.candidates = bevelCandidates(cursor);
}

// Moves to the first page that has a candidate left.
bool bevelHasNext(inout BevelCursor cursor) {
    while (cursor.candidates == 0u && bevelLaterPages(cursor) != 0u) bevelTurnPage(cursor);
    return cursor.candidates != 0u;
}

// An entry has a piece's number in its upper 24 bits. The lower 8 name its smooth patch, by the
// place of that patch's last entry. With no candidate left this reads the word before the entries.
uint bevelNext(inout BevelCursor cursor) {
    uint entry = bevelWord(bevelEntries(cursor) + uint(findLSB(cursor.candidates)));
    cursor.candidates &= cursor.candidates - 1u;
    return entry;
}

// The candidates on the first page that come after this entry's patch.
uint bevelLaterPatches(BevelCursor cursor, uint entry) {
    return cursor.candidates & (0xfffffffeu << min(entry & 255u, 31u));
}

bool bevelOnLastPatch(BevelCursor cursor, uint entry) {
    return (bevelLaterPatches(cursor, entry) | bevelLaterPages(cursor)) == 0u;
}

bool bevelOnOnePatch(BevelCursor cursor) {
    uint first = bevelNext(cursor);
    return bevelOnLastPatch(cursor, first);
}

uint bevelPart(uint entry) {
    return bevelWord(bevelWord(BEVEL_PARTS_BIAS) + (entry >> 8u));
}

// ---- One piece: a trapezoid, seen from the pixel

// The pixel, with lengths in units of the query's radius.
struct BevelProbe {
    vec3 point;
    vec3 normal; // world space when stretched
    float scale; // from the field's units
    bool stretched;
    mat3 stretch;
    mat3 normalStretch;
};

// Coordinates are relative to the pixel's foot on the piece's plane.
struct BevelPiece {
    vec3 normal;
    vec3 across;
    vec3 up;
    vec3 axisX;   // in the probe's space
    vec3 axisY;
    float height; // of the pixel above the plane
    float left;
    float right;
    vec2 lower;   // y at the left side, and slope
    vec2 upper;
    uvec3 tilt;   // how the shading normal varies
    vec3 toRest;  // undoes the scale and stretch: x, y, and x's shear into y
};

const uint BEVEL_CURVED = 4u; // in tilt.x

// A linear map keeps a trapezoid a trapezoid: square its frame again around the parallel sides.
void bevelStretch(BevelProbe probe, inout BevelPiece piece) {
    vec3 across = probe.stretch * piece.across;
    vec3 up = probe.stretch * piece.up;
    vec3 outward = probe.stretch * piece.normal;
    float scaleY = length(up);
    vec3 y = up / scaleY;
    float shear = dot(across, y);
    float scaleX = length(across - shear * y);
    vec3 x = (across - shear * y) / scaleX;

    float lift = shear * piece.left - dot(outward, y) * piece.height;
    float slide = dot(outward, x) * piece.height;
    piece.lower = vec2(scaleY * piece.lower.x + lift, (scaleY * piece.lower.y + shear) / scaleX);
    piece.upper = vec2(scaleY * piece.upper.x + lift, (scaleY * piece.upper.y + shear) / scaleX);
    piece.left = scaleX * piece.left - slide;
    piece.right = scaleX * piece.right - slide;
    piece.height /= length(probe.normalStretch * piece.normal);
    piece.axisX = x;
    piece.axisY = y;
    piece.toRest = vec3(piece.toRest.xy / vec2(scaleX, scaleY), shear / scaleY);
}

BevelPiece bevelPiece(BevelProbe probe, uint entry) {
    uint quad = (entry >> 8u) * 4u;
    vec4 plane = uintBitsToFloat(bevelQuad(quad));
    vec4 side = uintBitsToFloat(bevelQuad(quad + 1u));
    vec4 lines = uintBitsToFloat(bevelQuad(quad + 2u));
    uvec4 rest = bevelQuad(quad + 3u);

    BevelPiece piece;
    piece.normal = plane.xyz;
    piece.across = side.xyz;
    piece.up = cross(plane.xyz, side.xyz);
    piece.axisX = piece.across;
    piece.axisY = piece.up;
    float x = dot(piece.across, probe.point);
    float y = dot(piece.up, probe.point);
    piece.height = dot(piece.normal, probe.point) - plane.w * probe.scale;
    piece.left = side.w * probe.scale - x;
    piece.right = uintBitsToFloat(rest.x) * probe.scale - x;
    piece.lower = vec2(lines.x * probe.scale - y, lines.y);
    piece.upper = vec2(lines.z * probe.scale - y, lines.w);
    piece.tilt = rest.yzw;
    piece.toRest = vec3(vec2(1.0 / probe.scale), 0.0);
    if (probe.stretched) bevelStretch(probe, piece);
    return piece;
}

// The y of the lower and upper sides at x.
vec2 bevelSpan(BevelPiece piece, float x) {
    return vec2(piece.lower.x, piece.upper.x) + vec2(piece.lower.y, piece.upper.y) * (x - piece.left);
}

// The kernel's mean over an interval.
float bevelMeanOver(float from, float to) {
    return min(max(0.4 * (bevelSaturate(1.25 * from + 0.5) + bevelSaturate(1.25 * to + 0.5)) - 0.4, from), to);
}

// Where on the piece its share of the kernel is centred.
vec2 bevelCentre(BevelPiece piece) {
    float x = bevelMeanOver(piece.left, piece.right);
    vec2 span = bevelSpan(piece, x);
    return vec2(x, bevelMeanOver(span.x, span.y));
}

vec3 bevelToWorld(BevelProbe probe, vec3 normal) {
    return probe.stretched ? normalize(probe.normalStretch * normal) : normal;
}

vec3 bevelShadingNormal(BevelPiece piece, vec2 at) {
    float x = (at.x - piece.left) * piece.toRest.x;
    float y = (at.y - piece.lower.x) * piece.toRest.y - piece.toRest.z * x;
    vec2 tilt = unpackHalf2x16(piece.tilt.x) + unpackHalf2x16(piece.tilt.y) * x + unpackHalf2x16(piece.tilt.z) * y;
    // Near enough to unit length, without a square root.
    return piece.across * tilt.x + piece.up * tilt.y + piece.normal * (1.0 - 0.55 * dot(tilt, tilt));
}

// How far the pixel is behind the piece, and the piece behind the pixel: positive on a convex edge.
vec2 bevelDepths(BevelProbe probe, BevelPiece piece) {
    vec2 centre = bevelCentre(piece);
    return -vec2(piece.height, dot(piece.axisX * centre.x + piece.axisY * centre.y, probe.normal));
}

// ---- The kernel (1 - r)^3, integrated

// Its mass on a whole plane at this height, lowered to reach zero at BEVEL_REACH_OFF.
float bevelPlaneMass(float height) {
    float q = bevelSaturate(1.0 - abs(height));
    return bevelSaturate((q * q) * (q * q) * (5.0338 - 4.027 * q) - 0.0068);
}

// 1 on a line, and 0 from where the kernel no longer reaches it.
float bevelCloseness(float offset) {
    return bevelSaturate(1.0 - abs(offset) * (1.0 / BEVEL_REACH_ALONG));
}

// A line's balance: the share of a plane's mass that lies before it, less the share after it.
float bevelBalance(float offset) {
    float q = bevelCloseness(offset);
    return uintBitsToFloat(floatBitsToUint(1.0 - q * q) | (floatBitsToUint(offset) & 0x80000000u));
}

// Twice the balance of a lower or upper side, counting only the mass between the upright ones.
float bevelBalanceBetween(BevelPiece piece, float y, float slope) {
    vec2 uprights = vec2(bevelBalance(piece.left), bevelBalance(piece.right));
    float between = bevelBalance(y) * (uprights.y - uprights.x);
    if (abs(slope) > 0.005 && abs(y) < BEVEL_REACH_ALONG * (1.0 + abs(slope))) {
        float cosine = inversesqrt(1.0 + slope * slope);
        float sine = abs(slope) * cosine;
        float balance = bevelBalance(y * cosine);
        vec3 q = vec3(bevelCloseness(piece.left), bevelCloseness(piece.right), bevelCloseness(y * cosine));
        q *= 2.0 - q;

        // Parallel sides would give `gaps`, and square ones a product. The small term is for far corners.
        vec2 gaps = abs(uprights + (slope < 0.0 ? -balance : balance));
        vec2 widths = (1.847 * cosine * q.z) * q.xy + 1e-9;
        vec2 within = clamp(1.0 - gaps / widths, 0.0, 1.0);
        gaps += (widths * within) * (within * within) * (1.0 / 3.0);
        float lean = sine * (1.791 - sine * (0.582 + 0.209 * sine));
        between = mix(balance * (uprights.y - uprights.x), slope < 0.0 ? gaps.x - gaps.y : gaps.y - gaps.x, lean);
    }
    return between;
}

// The share of the plane's mass on the piece. Sides between two pieces cancel.
float bevelCoverage(BevelPiece piece) {
    vec2 y = bevelSpan(piece, 0.0);
    return 0.25 * (bevelBalanceBetween(piece, y.y, piece.upper.y) - bevelBalanceBetween(piece, y.x, piece.lower.y));
}

// The same under a box kernel: enough for a bevel about a pixel wide.
float bevelCoarseCoverage(BevelPiece piece) {
    vec2 x = clamp(vec2(piece.left, piece.right) + 0.5, 0.0, 1.0);
    vec2 y = clamp(bevelSpan(piece, 0.5 * (x.x + x.y) - 0.5) + 0.5, 0.0, 1.0);
    return (x.y - x.x) * (y.y - y.x);
}

// The point of the piece that is nearest to the foot.
vec2 bevelNearest(BevelPiece piece) {
    vec2 span = bevelSpan(piece, 0.0);
    float x = clamp(0.0, piece.left, piece.right);
    vec2 ends = bevelSpan(piece, x);
    vec2 nearest = vec2(x, min(max(0.0, ends.x), ends.y));
    vec2 slopes = vec2(piece.lower.y, piece.upper.y);
    vec2 feet = clamp(-span * slopes / (1.0 + slopes * slopes), piece.left, piece.right);
    vec2 onLower = vec2(feet.x, bevelSpan(piece, feet.x).x);
    vec2 onUpper = vec2(feet.y, bevelSpan(piece, feet.y).y);
    if (dot(onLower, onLower) < dot(nearest, nearest)) nearest = onLower;
    if (dot(onUpper, onUpper) < dot(nearest, nearest)) nearest = onUpper;
    return nearest;
}

// ---- Sums over the pieces

struct BevelSum {
    vec3 normal;
    float mass;
    uint entry;    // the last one added
    float earlier; // the mass of the patches before its own
    float mixed;   // the sum of products of masses on different patches: zero away from creases
    vec2 edge;     // mass that tilts the normal: times its convexity, and alone
    vec3 onEdge;   // tilt from pieces that pass too near the pixel to be told convex or concave
    uint cost;
};

BevelSum bevelEmptySum() {
    return BevelSum(vec3(0.0), 0.0, 0u, 0.0, 0.0, vec2(0.0), vec3(0.0), 0u);
}

bool bevelStartsPatch(BevelSum sum, uint entry) {
    return ((entry ^ sum.entry) & 255u) != 0u;
}

// Notes a mass that is about to be added, against those on other patches.
void bevelMix(uint entry, float mass, inout BevelSum sum) {
    if (bevelStartsPatch(sum, entry)) sum.earlier = sum.mass;
    sum.entry = entry;
    sum.mixed += sum.earlier * mass;
}

// Adds a piece's normal, or the pixel's own where the style leaves that edge sharp.
void bevelAdd(BevelProbe probe, BevelStyle style, BevelPiece piece, vec3 normal, float mass, inout BevelSum sum) {

    vec2 depths = bevelDepths(probe, piece);
    float cosine = dot(normal, probe.normal);
    float kept = style.minAngleCos < 1.0 ? bevelSaturate((style.minAngleCos - cosine) * 50.0 + 1.0) : 1.0;
    sum.edge += vec2(dot(depths, vec2(20.0, 15.0)), 1.0) * (mass * kept * (1.0 - cosine * cosine));
    if (style.edges != BEVEL_ALL) {
        float sure = bevelSaturate(15.0 * abs(depths.x) - 0.75);
        sum.onEdge += (normal - probe.normal) * (mass * kept * (1.0 - sure));
        kept *= (depths.x > 0.0) == (style.edges == BEVEL_CONVEX) ? sure : 0.0;
    }
    sum.normal += mass * (kept < 1.0 ? mix(probe.normal, normal, kept) : normal);
    sum.mass += mass;
}

// The part that the pixel is on: that of the piece nearest to it that faces the same way.
uint bevelOwnPart(BevelProbe probe, BevelCursor cursor) {
    float best = 1e30;
    uint part = 0u;
    while (bevelHasNext(cursor)) {
        uint entry = bevelNext(cursor);
        BevelPiece piece = bevelPiece(probe, entry);
        vec2 nearest = bevelNearest(piece);
        float facing = dot(bevelToWorld(probe, bevelShadingNormal(piece, nearest)), probe.normal);
        float misfit = length(vec3(nearest, piece.height)) - 0.05 * facing;
        if (misfit < best) {
            best = misfit;
            part = bevelPart(entry);
        }
    }
    return part;
}

void bevelIntegratePage(BevelProbe probe, BevelStyle style, BevelCursor cursor, uint part, inout BevelSum sum) {
    while (cursor.candidates != 0u) {
        uint entry = bevelNext(cursor);
        sum.cost += 1u;
        BevelPiece piece = bevelPiece(probe, entry);
        bool reached = abs(piece.height) < BEVEL_REACH_OFF && max(piece.left, -piece.right) < BEVEL_REACH_ALONG;
        if (reached && (style.joints || bevelPart(entry) == part)) {
            float mass = bevelPlaneMass(piece.height) * bevelCoverage(piece);
            vec3 normal = piece.normal;
            if ((piece.tilt.x & BEVEL_CURVED) != 0u) normal = bevelShadingNormal(piece, bevelCentre(piece));
            bevelMix(entry, mass, sum);
            bevelAdd(probe, style, piece, bevelToWorld(probe, normal), mass, sum);
        }
    }
}

// The soft profile: the surface's normals, integrated under the kernel.
BevelSum bevelIntegrate(BevelProbe probe, BevelStyle style, BevelCursor cursor, uint part) {
    BevelSum sum = bevelEmptySum();
    // Nearly every leaf has one page, and a loop of its own compiles tighter.
    bevelIntegratePage(probe, style, cursor, part, sum);
    while (bevelLaterPages(cursor) != 0u) {
        bevelTurnPage(cursor);
        bevelIntegratePage(probe, style, cursor, part, sum);
    }
    // Where parts cross, the buried halves balance the depths and double the mass: that is concave.
    sum.edge.x -= 3.0 * max(sum.mass - 1.0, 0.0) * sum.edge.y;
    return sum;
}

// Whether the pixel's own normal stands in for a piece's patch, when the bevel is about a pixel wide.
bool bevelStandsIn(BevelProbe probe, BevelStyle style, uint entry, uint part) {
    bool parallel = abs(dot(bevelToWorld(probe, bevelPiece(probe, entry).normal), probe.normal)) > 0.9;
    return parallel || !style.joints && bevelPart(entry) != part;
}

void bevelAddCoarsely(BevelProbe probe, BevelStyle style, uint entry, float gain, inout BevelSum sum) {
    BevelPiece piece = bevelPiece(probe, entry);
    float mass = bevelSaturate(1.0 - abs(piece.height) * (1.0 / 0.65)) * bevelSaturate(gain * bevelCoarseCoverage(piece));
    bevelAdd(probe, style, piece, bevelToWorld(probe, piece.normal), mass, sum);
}

// The soft profile at about a pixel's width: a few of the largest pieces, with their face normals.
BevelSum bevelIntegrateCoarsely(BevelProbe probe, BevelStyle style, BevelCursor cursor, uint part) {
    BevelSum sum = bevelEmptySum();
    // A constant bound lets the loop unroll.
    for (uint turn = 0u; turn < 4u; turn++) {
        if (cursor.candidates == 0u) break;
        uint entry = bevelNext(cursor);
        sum.cost += 1u;
        bool alone = turn == 0u && bevelOnLastPatch(cursor, entry);
        if (bevelStandsIn(probe, style, entry, part) || alone) {
            cursor.candidates = bevelLaterPatches(cursor, entry);
        } else {
            bevelAddCoarsely(probe, style, entry, 1.0, sum);
        }
    }
    return sum;
}

// The same well under a pixel: one piece, with a gain for those left out.
BevelSum bevelTakeOne(BevelProbe probe, BevelStyle style, BevelCursor cursor, uint part) {
    BevelSum sum = bevelEmptySum();
    uint entry = bevelNext(cursor);
    cursor.candidates = bevelLaterPatches(cursor, entry);
    if (cursor.candidates != 0u) {
        sum.cost = 1u;
        if (bevelStandsIn(probe, style, entry, part)) entry = bevelNext(cursor);
        if (!bevelStandsIn(probe, style, entry, part)) bevelAddCoarsely(probe, style, entry, 1.25, sum);
    }
    return sum;
}

// The round and flat profiles: each patch within half a radius counts once, by its nearest point.
BevelSum bevelSumNearest(BevelProbe probe, BevelStyle style, BevelCursor cursor, uint part, float footprint) {
    BevelSum sum = bevelEmptySum();
    BevelSum closed = sum;
    float best = 1e30;
    while (bevelHasNext(cursor)) {
        uint entry = bevelNext(cursor);
        if (!style.joints && bevelPart(entry) != part) continue;
        sum.cost += 1u;
        if (bevelStartsPatch(sum, entry)) {
            closed = sum;
            best = 1e30;
        }
        BevelPiece piece = bevelPiece(probe, entry);
        vec2 nearest = bevelNearest(piece);
        float away = length(vec3(nearest, piece.height));
        if (away >= best) continue;
        best = away;

        vec3 normal = bevelToWorld(probe, bevelShadingNormal(piece, nearest));
        float mass = bevelSaturate((0.5 - away) / clamp(footprint, 0.02, 0.5) + 0.5);
        if (style.profile == BEVEL_ROUND) {
            // Makes the tangent of the tilt linear in the distance, as on a circle seen from its
            // centre. The floor keeps the far side of a thin wall from cancelling the near one.
            float depth = bevelSaturate(1.0 - 2.0 * away);
            mass = depth / (1.0 + max(dot(normal, probe.normal), -0.5) * (1.0 - depth));
        }
        closed.cost = sum.cost;
        sum = closed;
        bevelMix(entry, mass, sum);
        bevelAdd(probe, style, piece, normal, mass, sum);
    }
    // Where parts cross the depths balance: that is concave.
    sum.edge.x -= sum.edge.y;
    return sum;
}

// How far a sum's direction replaces the pixel's own normal; negative to turn it over.
float bevelTrust(BevelSum sum, float size, float facing) {
    // Only near a crease: smooth surfaces keep their normals.
    float trust = bevelSaturate(sum.mixed * 125.0 - 0.125);
    // Not where opposite faces cancel, as on cards and very thin walls.
    trust *= bevelSaturate(size / (0.1 * abs(sum.mass) + 1e-6) - 0.3);
    // A sum that points well behind the pixel means that its face is flipped.
    return trust * clamp(8.0 * facing + 2.5, -1.0, 1.0);
}

// The second half of bevelAt(), for a host that would rather not fill in a query for every pixel.
// The bevel must not have faded out, and the normal comes back at any length. `leastFootprint` is in radii:
// a constant BEVEL_COARSE_FROM or BEVEL_FAR_FROM makes a smaller shader, which needs no bevelOnOnePatch().
Bevel bevelBlend(BevelGrid grid, BevelQuery query, BevelStyle style, BevelCursor cursor, float leastFootprint) {
    float perRadius = 1.0 / query.radius;
    float footprint = query.footprint * perRadius;
    bool coarse = style.profile == BEVEL_SOFT && (leastFootprint >= BEVEL_COARSE_FROM || footprint > BEVEL_COARSE_FROM);
    bool far = leastFootprint >= BEVEL_FAR_FROM || footprint > BEVEL_FAR_FROM;

    // Filtering widens the kernel by the pixel, as far as the index reaches.
    float blur = bevelSaturate((footprint - BEVEL_FILTER_FROM) * (1.0 / (BEVEL_FAR_FROM - BEVEL_FILTER_FROM)));
    if (leastFootprint >= BEVEL_FAR_FROM) blur = 1.0;
    perRadius *= 1.0 - 0.39 * blur;

    BevelProbe probe;
    probe.scale = perRadius * grid.radius;
    probe.point = (query.position - grid.origin) * perRadius;
    probe.stretched = query.stretched;
    probe.stretch = query.stretch;
    probe.normalStretch = query.stretched ? transpose(inverse(query.stretch)) : query.stretch;
    probe.normal = bevelToWorld(probe, query.normal);

    uint part = style.joints ? 0u : bevelOwnPart(probe, cursor);
    BevelSum sum;
    if (coarse) {
        // WebGL has no ?: for structures.
        if (far) sum = bevelTakeOne(probe, style, cursor, part);
        else sum = bevelIntegrateCoarsely(probe, style, cursor, part);
        sum.normal += probe.normal * max(1.0 - 0.6 * sum.mass, 0.5);
    } else if (style.profile == BEVEL_SOFT) {
        sum = bevelIntegrate(probe, style, cursor, part);
    } else {
        sum = bevelSumNearest(probe, style, cursor, part, footprint);
    }
    float side = clamp(sum.edge.x / (abs(sum.edge.y) + 1e-9), -1.0, 1.0);
    if (style.edges != BEVEL_ALL) {
        float wanted = style.edges == BEVEL_CONVEX ? 1.0 : -1.0;
        sum.normal += sum.onEdge * bevelSaturate(0.5 + side * wanted);
        side = wanted;
    }
    float sizeSquared = dot(sum.normal, sum.normal) + 1e-12;
    float perSize = inversesqrt(sizeSquared);
    float facing = dot(sum.normal, probe.normal) * perSize;
    float weight = coarse ? 1.0 : bevelTrust(sum, sizeSquared * perSize, facing);

    // The tilt that a pixel cannot resolve also becomes roughness, and in the end it fades.
    if (coarse || style.profile != BEVEL_SOFT) {
        weight *= min(bevelSaturate(1.175 - 0.475 * blur), 0.25 * (BEVEL_GONE_FROM - footprint));
    }
    float tilt = bevelSaturate(1.0 - facing * facing) * abs(weight);

    // The floor keeps the normal in front of the surface.
    vec3 normal = sum.normal * (weight * perSize) + probe.normal * max(1.0 - abs(weight), 0.02 - weight * facing);
    return Bevel(
        query.stretched ? normal * query.stretch : normal,
        sqrt(min(2.0 * tilt * abs(weight), 1.0)) * side,
        2.3 * tilt * blur * blur,
        sum.cost);
}

Bevel bevelAt(BevelGrid grid, BevelQuery query, BevelStyle style) {
    Bevel bevel = Bevel(query.normal, 0.0, 0.0, 0u);
    BevelCursor cursor;
    // A radius of zero counts as faded out.
    if (query.footprint < BEVEL_GONE_FROM * query.radius) {
        if (bevelFind(grid, query.position, cursor)) {
            if (!bevelOnOnePatch(cursor)) {
                bevel = bevelBlend(grid, query, style, cursor, 0.0);
                bevel.normal = normalize(bevel.normal);
            }
        }
    }
    return bevel;
}
