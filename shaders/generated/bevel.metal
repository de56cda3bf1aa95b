// Generated from bevel.glsl (7607b9689fda8857) by scripts/shaders. Do not edit.

// Bind the field as a `const device BevelField&`, and pass it as the last argument.

#pragma clang diagnostic ignored "-Wmissing-prototypes"

#include <metal_stdlib>
#include <simd/simd.h>

using namespace metal;

constant uint BEVEL_SOFT = 0u;  // the ray tracer's profile
constant uint BEVEL_ROUND = 1u; // a circular fillet
constant uint BEVEL_FLAT = 2u;  // a chamfer
constant uint BEVEL_ALL = 0u;
constant uint BEVEL_CONVEX = 1u;
constant uint BEVEL_CONCAVE = 2u;
constant uint BEVEL_GRID_START = 16u;
constant uint BEVEL_PARTS_BIAS = 15u;
constant uint BEVEL_CELL_BITS = 12u;
constant uint BEVEL_OPEN_LEFT = 1u; // in tilt.x: the next piece continues the same plane
constant uint BEVEL_OPEN_RIGHT = 2u;
constant uint BEVEL_CURVED = 4u;

// Implementation of the GLSL findLSB() function
template<typename T>
inline T bevel_spvFindLSB(T x)
{
    return select(ctz(x), T(-1), x == T(0));
}

// Returns the determinant of a 2x2 matrix.
static inline __attribute__((always_inline))
float bevel_spvDet2x2(float a1, float a2, float b1, float b2)
{
    return a1 * b2 - b1 * a2;
}

// Returns the inverse of a matrix, by using the algorithm of calculating the classical
// adjoint and dividing by the determinant. The contents of the matrix are changed.
static inline __attribute__((always_inline))
float3x3 bevel_spvInverse3x3(float3x3 m)
{
    float3x3 adj;	// The adjoint matrix (inverse after dividing by determinant)

    // Create the transpose of the cofactors, as the classical adjoint of the matrix.
    adj[0][0] =  bevel_spvDet2x2(m[1][1], m[1][2], m[2][1], m[2][2]);
    adj[0][1] = -bevel_spvDet2x2(m[0][1], m[0][2], m[2][1], m[2][2]);
    adj[0][2] =  bevel_spvDet2x2(m[0][1], m[0][2], m[1][1], m[1][2]);

    adj[1][0] = -bevel_spvDet2x2(m[1][0], m[1][2], m[2][0], m[2][2]);
    adj[1][1] =  bevel_spvDet2x2(m[0][0], m[0][2], m[2][0], m[2][2]);
    adj[1][2] = -bevel_spvDet2x2(m[0][0], m[0][2], m[1][0], m[1][2]);

    adj[2][0] =  bevel_spvDet2x2(m[1][0], m[1][1], m[2][0], m[2][1]);
    adj[2][1] = -bevel_spvDet2x2(m[0][0], m[0][1], m[2][0], m[2][1]);
    adj[2][2] =  bevel_spvDet2x2(m[0][0], m[0][1], m[1][0], m[1][1]);

    // Calculate the determinant as a combination of the cofactors of the first row.
    float det = (adj[0][0] * m[0][0]) + (adj[0][1] * m[1][0]) + (adj[0][2] * m[2][0]);

    // Divide the classical adjoint matrix by the determinant.
    // If determinant is zero, matrix is not invertable, so leave it unchanged.
    return (det != 0.0f) ? (adj * (1.0f / det)) : m;
}

struct BevelGrid
{
    float3 origin;
    float radius;
    float stepsPerUnit;
    uint3 cells;
};

struct BevelStyle
{
    uint profile;
    uint edges;
    float minAngleCos;
    short joints;
};

struct BevelCursor
{
    uint node;
    uint page;
    uint3 slabs;
    uint candidates;
};

struct BevelProbe
{
    float3 point;
    float3 normal;
    float scale;
    short stretched;
    float3x3 stretch;
    float3x3 normalStretch;
};

struct BevelPiece
{
    float3 normal;
    float3 across;
    float3 up;
    float3 axisX;
    float3 axisY;
    float height;
    float left;
    float right;
    float2 lower;
    float2 upper;
    uint3 tilt;
    float3 toRest;
};

struct BevelSum
{
    float3 normal;
    float mass;
    float mixed;
    float2 edge;
    float3 onEdge;
    uint cost;
};

struct BevelQuery
{
    float3 position;
    float3 normal;
    float radius;
    float footprint;
    short stretched;
    float3x3 stretch;
};

struct Bevel
{
    float3 normal;
    float mask;
    float variance;
    uint cost;
};

struct BevelField
{
    uint4 quads[1];
};

static inline __attribute__((always_inline))
BevelGrid bevelGrid(uint4 quad1, uint4 quad2)
{
    float4 placement = as_type<float4>(quad1);
    return BevelGrid{ placement.xyz, placement.w, as_type<float>(quad2.x), quad2.yzw };
}

static inline __attribute__((always_inline))
BevelStyle bevelDefaultStyle()
{
    return BevelStyle{ 0u, 0u, 1.0, true };
}

// The size of a pixel on the surface, from the screen derivatives of the position.
static inline __attribute__((always_inline))
float bevelFootprint(float3 dPdx, float3 dPdy)
{
    return sqrt(0.5 * (dot(dPdx, dPdx) + dot(dPdy, dPdy)));
}

// GGX alpha, widened to hold the normals that a pixel covers.
static inline __attribute__((always_inline))
float bevelRoughness(float alpha, float variance)
{
    return sqrt(fast::min((alpha * alpha) + (2.0 * variance), 1.0));
}

static inline __attribute__((always_inline))
float bevelSaturate(float x)
{
    return fast::clamp(x, 0.0, 1.0);
}

static inline __attribute__((always_inline))
uint bevelWord(uint index, const device BevelField& bevelField)
{
    return ((device uint*)&bevelField.quads[index / 4u])[index % 4u];
}

static inline __attribute__((always_inline))
uint bevelCandidates(thread const BevelCursor& cursor, const device BevelField& bevelField)
{
    uint3 masks = uint3(cursor.page) + cursor.slabs;
    return (bevelWord(masks.x, bevelField) & bevelWord(masks.y + 1u, bevelField)) & bevelWord(masks.z + 2u, bevelField);
}

static inline __attribute__((always_inline))
bool bevelOnLastPage(thread const BevelCursor& cursor)
{
    return (cursor.node & 56u) == 0u;
}

// The first half of bevelAt(). False where the pixel keeps its normal, as most do.
static inline __attribute__((always_inline))
bool bevelFind(BevelGrid grid, float3 position, float radius, float footprint, thread BevelCursor& cursor, const device BevelField& bevelField)
{
    cursor = BevelCursor{ 0u, 0u, uint3(0u), 0u };
    uint3 steps = uint3(int3((position - grid.origin) * grid.stepsPerUnit));
    uint3 cell = steps >> uint3(12u);
    bool _338 = footprint >= (6.0 * radius);
    bool _348;
    if (!_338)
    {
        _348 = any(cell >= grid.cells);
    }
    else
    {
        _348 = _338;
    }
    if (_348)
    {
        return false;
    }
    uint node = bevelWord((16u + (((cell.z * grid.cells.y) + cell.y) * grid.cells.x)) + cell.x, bevelField);
    uint bits = 12u;
    while ((node & 7u) == 0u)
    {
        if (node == 0u)
        {
            return false;
        }
        bits--;
        uint3 octant = (steps >> uint3(bits)) & uint3(1u);
        node = bevelWord((((node >> 4u) + octant.x) + (2u * octant.y)) + (4u * octant.z), bevelField);
    }
    uint slabBits = node & 7u;
    cursor.node = node;
    cursor.page = (node >> 6u) * 4u;
    cursor.slabs = uint3(3u) * ((steps >> uint3(bits - slabBits)) & uint3((1u << slabBits) - 1u));
    BevelCursor param = cursor;
    cursor.candidates = bevelCandidates(param, bevelField);
    BevelCursor param_1 = cursor;
    bool _438 = !bevelOnLastPage(param_1);
    bool _449;
    if (!_438)
    {
        _449 = (cursor.candidates & (cursor.candidates - 1u)) != 0u;
    }
    else
    {
        _449 = _438;
    }
    return _449;
}

static inline __attribute__((always_inline))
uint bevelEntries(thread const BevelCursor& cursor)
{
    return cursor.page + (3u << (cursor.node & 7u));
}

static inline __attribute__((always_inline))
bool bevelTurnPage(thread BevelCursor& cursor, const device BevelField& bevelField)
{
    BevelCursor param = cursor;
    if (bevelOnLastPage(param))
    {
        return false;
    }
    cursor.node -= 8u;
    BevelCursor param_1 = cursor;
    cursor.page = bevelEntries(param_1) + 32u;
    BevelCursor param_2 = cursor;
    cursor.candidates = bevelCandidates(param_2, bevelField);
    return true;
}

// Moves to the first page that has a candidate left.
static inline __attribute__((always_inline))
bool bevelHasNext(thread BevelCursor& cursor, const device BevelField& bevelField)
{
    while (cursor.candidates == 0u)
    {
        BevelCursor param = cursor;
        bool _494 = bevelTurnPage(param, bevelField);
        cursor = param;
        if (!_494)
        {
            return false;
        }
    }
    return true;
}

// An entry has a piece's number in its upper 24 bits. The lower 8 name its smooth patch, by the
// place of that patch's last entry.
static inline __attribute__((always_inline))
uint bevelNext(thread BevelCursor& cursor, const device BevelField& bevelField)
{
    BevelCursor param = cursor;
    uint entry = bevelWord(bevelEntries(param) + uint(int(bevel_spvFindLSB(cursor.candidates))), bevelField);
    cursor.candidates &= (cursor.candidates - 1u);
    return entry;
}

// The candidates on the first page that come after this entry's patch.
static inline __attribute__((always_inline))
uint bevelLaterPatches(thread const BevelCursor& cursor, uint entry)
{
    return cursor.candidates & (4294967294u << min((entry & 255u), 31u));
}

static inline __attribute__((always_inline))
bool bevelOnOnePatch(thread BevelCursor& cursor, const device BevelField& bevelField)
{
    BevelCursor param = cursor;
    if (!bevelOnLastPage(param))
    {
        return false;
    }
    BevelCursor param_1 = cursor;
    uint _543 = bevelNext(param_1, bevelField);
    cursor = param_1;
    uint first = _543;
    BevelCursor param_2 = cursor;
    return bevelLaterPatches(param_2, first) == 0u;
}

static inline __attribute__((always_inline))
uint bevelPart(uint entry, const device BevelField& bevelField)
{
    return bevelWord(bevelWord(15u, bevelField) + (entry >> 8u), bevelField);
}

// A linear map keeps a trapezoid a trapezoid: square its frame again around the parallel sides.
static inline __attribute__((always_inline))
void bevelStretch(BevelProbe probe, thread BevelPiece& piece)
{
    float3 across = probe.stretch * piece.across;
    float3 up = probe.stretch * piece.up;
    float3 outward = probe.stretch * piece.normal;
    float scaleY = length(up);
    float3 y = up / float3(scaleY);
    float shear = dot(across, y);
    float scaleX = length(across - (y * shear));
    float3 x = (across - (y * shear)) / float3(scaleX);
    float lift = (shear * piece.left) - (dot(outward, y) * piece.height);
    float slide = dot(outward, x) * piece.height;
    piece.lower = float2((scaleY * piece.lower.x) + lift, ((scaleY * piece.lower.y) + shear) / scaleX);
    piece.upper = float2((scaleY * piece.upper.x) + lift, ((scaleY * piece.upper.y) + shear) / scaleX);
    piece.left = (scaleX * piece.left) - slide;
    piece.right = (scaleX * piece.right) - slide;
    piece.height /= length(probe.normalStretch * piece.normal);
    piece.axisX = x;
    piece.axisY = y;
    piece.toRest = float3(piece.toRest.xy / float2(scaleX, scaleY), shear / scaleY);
}

static inline __attribute__((always_inline))
uint4 bevelQuad(uint index, const device BevelField& bevelField)
{
    return bevelField.quads[index];
}

static inline __attribute__((always_inline))
BevelPiece bevelPiece(BevelProbe probe, uint entry, const device BevelField& bevelField)
{
    uint quad = (entry >> 8u) * 4u;
    float4 plane = as_type<float4>(bevelQuad(quad, bevelField));
    float4 side = as_type<float4>(bevelQuad(quad + 1u, bevelField));
    float4 lines = as_type<float4>(bevelQuad(quad + 2u, bevelField));
    uint4 rest = bevelQuad(quad + 3u, bevelField);
    BevelPiece piece;
    piece.normal = plane.xyz;
    piece.across = side.xyz;
    piece.up = cross(plane.xyz, side.xyz);
    piece.axisX = piece.across;
    piece.axisY = piece.up;
    float x = dot(piece.across, probe.point);
    float y = dot(piece.up, probe.point);
    piece.height = dot(piece.normal, probe.point) - (plane.w * probe.scale);
    piece.left = (side.w * probe.scale) - x;
    piece.right = (as_type<float>(rest.x) * probe.scale) - x;
    piece.lower = float2((lines.x * probe.scale) - y, lines.y);
    piece.upper = float2((lines.z * probe.scale) - y, lines.w);
    piece.tilt = rest.yzw;
    piece.toRest = float3(float2(1.0 / probe.scale), 0.0);
    if (probe.stretched)
    {
        BevelPiece param = piece;
        bevelStretch(probe, param);
        piece = param;
    }
    return piece;
}

// The y of the lower and upper sides at x.
static inline __attribute__((always_inline))
float2 bevelSpan(thread const BevelPiece& piece, float x)
{
    return float2(piece.lower.x, piece.upper.x) + (float2(piece.lower.y, piece.upper.y) * (x - piece.left));
}

// A side is the foot's distance inside it, then where it starts and ends along its line.
static inline __attribute__((always_inline))
float3 bevelLeftSide(thread const BevelPiece& piece)
{
    return float3(-piece.left, piece.lower.x, piece.upper.x);
}

static inline __attribute__((always_inline))
float3 bevelRightSide(thread const BevelPiece& piece)
{
    BevelPiece param = piece;
    return float3(piece.right, bevelSpan(param, piece.right));
}

static inline __attribute__((always_inline))
float3 bevelSlantedSide(thread const BevelPiece& piece, float2 line, float inward)
{
    float secantSquared = 1.0 + (line.y * line.y);
    float start = piece.left + (line.y * line.x);
    float end = start + ((piece.right - piece.left) * secantSquared);
    return float3(inward * ((line.y * piece.left) - line.x), start, end) * rsqrt(secantSquared);
}

// The kernel's mean over an interval.
static inline __attribute__((always_inline))
float bevelMeanOver(float from, float to)
{
    float2 ends = fast::clamp(float2(from, to), float2(-0.75), float2(0.75));
    float share = (ends.y - ends.x) * 0.666666686534881591796875;
    return (0.5 * (ends.x + ends.y)) * (1.0 - ((share * share) * (3.0 - (2.0 * share))));
}

// Where on the piece its share of the kernel is centred.
static inline __attribute__((always_inline))
float2 bevelCentre(thread const BevelPiece& piece)
{
    float x = fast::clamp(bevelMeanOver(piece.left, piece.right), piece.left, piece.right);
    BevelPiece param = piece;
    float2 span = bevelSpan(param, x);
    return float2(x, fast::min(fast::max(bevelMeanOver(span.x, span.y), span.x), span.y));
}

static inline __attribute__((always_inline))
float3 bevelToWorld(BevelProbe probe, float3 normal)
{
    float3 _961;
    if (probe.stretched)
    {
        _961 = fast::normalize(probe.normalStretch * normal);
    }
    else
    {
        _961 = normal;
    }
    return _961;
}

static inline __attribute__((always_inline))
float3 bevelShadingNormal(thread const BevelPiece& piece, float2 at)
{
    float x = (at.x - piece.left) * piece.toRest.x;
    float y = ((at.y - piece.lower.x) * piece.toRest.y) - (piece.toRest.z * x);
    float2 tilt = (float2(as_type<half2>(piece.tilt.x)) + (float2(as_type<half2>(piece.tilt.y)) * x)) + (float2(as_type<half2>(piece.tilt.z)) * y);
    return ((piece.across * tilt.x) + (piece.up * tilt.y)) + (piece.normal * sqrt(fast::max(1.0 - dot(tilt, tilt), 0.00999999977648258209228515625)));
}

// How far the pixel is behind the piece, and the piece behind the pixel: positive on a convex edge.
static inline __attribute__((always_inline))
float2 bevelDepths(BevelProbe probe, thread const BevelPiece& piece)
{
    BevelPiece param = piece;
    float2 centre = bevelCentre(param);
    return -float2(piece.height, dot((piece.axisX * centre.x) + (piece.axisY * centre.y), probe.normal));
}

// Its mass on a whole plane at this height, lowered to reach zero at BEVEL_REACH_OFF.
static inline __attribute__((always_inline))
float bevelPlaneMass(float height)
{
    float q = bevelSaturate(1.0 - abs(height));
    return bevelSaturate((((q * q) * (q * q)) * (5.0338001251220703125 - (4.026999950408935546875 * q))) - 0.0068000000901520252227783203125);
}

// How much of the mass beyond a line is within the angle from its nearest point to `along`.
static inline __attribute__((always_inline))
float bevelSweep(float depth, float along)
{
    float q = bevelSaturate(1.0 - (abs(along) * 1.33333337306976318359375));
    float turn = along / ((abs(along) + ((depth * q) * q)) + 9.9999996826552253889678874634872e-21);
    float size = abs(turn);
    return turn * (0.33190000057220458984375 + (size * (0.109499998390674591064453125 + (size * (1.242599964141845703125 + (size * ((-1.97339999675750732421875) + (0.78939998149871826171875 * size))))))));
}

// The share of the plane's mass that a side hides from the foot; negative from outside it.
static inline __attribute__((always_inline))
float bevelShadow(float3 side, bool inside)
{
    float q = 1.0 - (abs(side.x) * 1.33333337306976318359375);
    if (q <= 0.0)
    {
        return 0.0;
    }
    float beyond = ((q * q) * q) * (0.829999983310699462890625 - (0.3300000131130218505859375 * q));
    bool _1140 = side.y > (-0.75);
    bool _1146;
    if (!_1140)
    {
        _1146 = side.z < 0.75;
    }
    else
    {
        _1146 = _1140;
    }
    if (_1146)
    {
        float depth = abs(side.x) * q;
        beyond *= (bevelSweep(depth, side.z) - bevelSweep(depth, side.y));
    }
    float _1163;
    if (inside)
    {
        _1163 = beyond;
    }
    else
    {
        _1163 = -beyond;
    }
    return _1163;
}

// The share of the plane's mass on the piece. Sides between two pieces cancel exactly, so the
// sum does not depend on how the surface was cut up.
static inline __attribute__((always_inline))
float bevelCoverage(thread const BevelPiece& piece)
{
    BevelPiece param = piece;
    float3 lower = bevelSlantedSide(param, piece.lower, 1.0);
    BevelPiece param_1 = piece;
    float3 upper = bevelSlantedSide(param_1, piece.upper, -1.0);
    bool4 inside = bool4(piece.left <= 0.0, piece.right > 0.0, lower.x >= 0.0, upper.x > 0.0);
    float _1209;
    if (inside.x && inside.y)
    {
        _1209 = (float(inside.z) + float(inside.w)) - 1.0;
    }
    else
    {
        _1209 = 0.0;
    }
    float coverage = _1209;
    coverage -= (bevelShadow(lower, inside.z) + bevelShadow(upper, inside.w));
    if ((piece.tilt.x & 1u) == 0u)
    {
        BevelPiece param_2 = piece;
        coverage -= bevelShadow(bevelLeftSide(param_2), inside.x);
    }
    if ((piece.tilt.x & 2u) == 0u)
    {
        BevelPiece param_3 = piece;
        coverage -= bevelShadow(bevelRightSide(param_3), inside.y);
    }
    return coverage;
}

// The same under a box kernel: enough for a bevel about a pixel wide.
static inline __attribute__((always_inline))
float bevelCoarseCoverage(thread const BevelPiece& piece)
{
    float2 x = fast::clamp(float2(piece.left, piece.right) + float2(0.5), float2(0.0), float2(1.0));
    BevelPiece param = piece;
    float2 y = fast::clamp(bevelSpan(param, (0.5 * (x.x + x.y)) - 0.5) + float2(0.5), float2(0.0), float2(1.0));
    return (x.y - x.x) * (y.y - y.x);
}

// The point of the piece that is nearest to the foot.
static inline __attribute__((always_inline))
float2 bevelNearest(thread const BevelPiece& piece)
{
    BevelPiece param = piece;
    float2 span = bevelSpan(param, 0.0);
    float x = fast::clamp(0.0, piece.left, piece.right);
    BevelPiece param_1 = piece;
    float2 ends = bevelSpan(param_1, x);
    float2 nearest = float2(x, fast::min(fast::max(0.0, ends.x), ends.y));
    float2 slopes = float2(piece.lower.y, piece.upper.y);
    float2 feet = fast::clamp(((-span) * slopes) / (float2(1.0) + (slopes * slopes)), float2(piece.left), float2(piece.right));
    BevelPiece param_2 = piece;
    float2 onLower = float2(feet.x, bevelSpan(param_2, feet.x).x);
    BevelPiece param_3 = piece;
    float2 onUpper = float2(feet.y, bevelSpan(param_3, feet.y).y);
    if (dot(onLower, onLower) < dot(nearest, nearest))
    {
        nearest = onLower;
    }
    if (dot(onUpper, onUpper) < dot(nearest, nearest))
    {
        nearest = onUpper;
    }
    return nearest;
}

// Adds a piece's normal, or the pixel's own where the style leaves that edge sharp.
// `vote` is the piece's weight in deciding between convex and concave.
static inline __attribute__((always_inline))
void bevelAdd(BevelProbe probe, BevelStyle style, thread const BevelPiece& piece, float3 normal, float mass, float vote, thread BevelSum& sum)
{
    BevelPiece param = piece;
    float2 depths = bevelDepths(probe, param);
    float cosine = dot(normal, probe.normal);
    float _1405;
    if (style.minAngleCos < 1.0)
    {
        _1405 = bevelSaturate(((style.minAngleCos - cosine) * 50.0) + 1.0);
    }
    else
    {
        _1405 = 1.0;
    }
    float kept = _1405;
    sum.edge += (float2(dot(depths, float2(20.0, 15.0)), 1.0) * ((vote * kept) * (1.0 - (cosine * cosine))));
    if (style.edges != 0u)
    {
        float sure = bevelSaturate((15.0 * abs(depths.x)) - 0.75);
        sum.onEdge += ((normal - probe.normal) * ((mass * kept) * (1.0 - sure)));
        kept *= (((depths.x > 0.0) == (style.edges == 1u)) ? sure : 0.0);
    }
    float3 _1470;
    if (kept < 1.0)
    {
        _1470 = mix(probe.normal, normal, float3(kept));
    }
    else
    {
        _1470 = normal;
    }
    sum.normal += (_1470 * mass);
    sum.mass += mass;
}

// The part that the pixel is on: that of the piece nearest to it that faces the same way.
static inline __attribute__((always_inline))
uint bevelOwnPart(BevelProbe probe, thread BevelCursor& cursor, const device BevelField& bevelField)
{
    float best = 1000000015047466219876688855040.0;
    uint part = 0u;
    for (;;)
    {
        BevelCursor _1497 = cursor;
        BevelCursor param = _1497;
        bool _1498 = bevelHasNext(param, bevelField);
        BevelCursor _1499 = param;
        cursor = _1499;
        if (_1498)
        {
            BevelCursor param_1 = cursor;
            uint _1503 = bevelNext(param_1, bevelField);
            cursor = param_1;
            uint entry = _1503;
            BevelPiece piece = bevelPiece(probe, entry, bevelField);
            BevelPiece param_2 = piece;
            float2 nearest = bevelNearest(param_2);
            BevelPiece param_3 = piece;
            float facing = dot(bevelToWorld(probe, bevelShadingNormal(param_3, nearest)), probe.normal);
            float misfit = length(float3(nearest, piece.height)) - (0.0500000007450580596923828125 * facing);
            if (misfit < best)
            {
                best = misfit;
                part = bevelPart(entry, bevelField);
            }
            continue;
        }
        else
        {
            break;
        }
    }
    return part;
}

// The soft profile: the surface's normals, integrated under the kernel.
static inline __attribute__((always_inline))
BevelSum bevelIntegrate(BevelProbe probe, BevelStyle style, thread BevelCursor& cursor, uint part, const device BevelField& bevelField)
{
    BevelSum sum = BevelSum{ float3(0.0), 0.0, 0.0, float2(0.0), float3(0.0), 0u };
    uint previous = 0u;
    float earlierPatches = 0.0;
    bool _1652;
    BevelCursor param_7;
    for (;;)
    {
        while (cursor.candidates != 0u)
        {
            BevelCursor param = cursor;
            uint _1564 = bevelNext(param, bevelField);
            cursor = param;
            uint entry = _1564;
            bool _1567 = !style.joints;
            bool _1573;
            if (_1567)
            {
                _1573 = bevelPart(entry, bevelField) != part;
            }
            else
            {
                _1573 = _1567;
            }
            if (_1573)
            {
                continue;
            }
            sum.cost++;
            BevelPiece piece = bevelPiece(probe, entry, bevelField);
            if (abs(piece.height) >= 0.800000011920928955078125)
            {
                continue;
            }
            BevelPiece param_1 = piece;
            float mass = bevelPlaneMass(piece.height) * bevelCoverage(param_1);
            float3 normal = piece.normal;
            if ((piece.tilt.x & 4u) != 0u)
            {
                BevelPiece param_2 = piece;
                BevelPiece param_3 = piece;
                normal = bevelShadingNormal(param_3, bevelCentre(param_2));
            }
            if (((entry ^ previous) & 255u) != 0u)
            {
                earlierPatches = sum.mass;
            }
            previous = entry;
            sum.mixed += (earlierPatches * mass);
            BevelPiece param_4 = piece;
            float vote = bevelPlaneMass(piece.height) * bevelCoarseCoverage(param_4);
            BevelPiece param_5 = piece;
            BevelSum param_6 = sum;
            bevelAdd(probe, style, param_5, bevelToWorld(probe, normal), mass, vote, param_6);
            sum = param_6;
        }
        param_7 = cursor;
        _1652 = bevelTurnPage(param_7, bevelField);
        cursor = param_7;
        if (_1652)
        {
            continue;
        }
        else
        {
            break;
        }
    }
    sum.edge.x -= ((3.0 * fast::max(sum.mass - 1.0, 0.0)) * sum.edge.y);
    return sum;
}

// The soft profile at about a pixel's width: a few of the largest pieces, with their face normals.
// The pixel's own normal stands in for the patches parallel to it.
static inline __attribute__((always_inline))
BevelSum bevelIntegrateCoarsely(BevelProbe probe, BevelStyle style, thread BevelCursor& cursor, uint part, uint most, const device BevelField& bevelField)
{
    BevelSum sum = BevelSum{ float3(0.0), 0.0, 0.0, float2(0.0), float3(0.0), 0u };
    for (;;)
    {
        bool _1677 = cursor.candidates != 0u;
        bool _1683;
        if (_1677)
        {
            _1683 = sum.cost < most;
        }
        else
        {
            _1683 = _1677;
        }
        if (_1683)
        {
            BevelCursor param = cursor;
            uint _1687 = bevelNext(param, bevelField);
            cursor = param;
            uint entry = _1687;
            sum.cost++;
            BevelPiece piece = bevelPiece(probe, entry, bevelField);
            float3 normal = bevelToWorld(probe, piece.normal);
            bool _1705 = abs(dot(normal, probe.normal)) > 0.89999997615814208984375;
            bool _1717;
            if (!_1705)
            {
                bool _1710 = !style.joints;
                bool _1716;
                if (_1710)
                {
                    _1716 = bevelPart(entry, bevelField) != part;
                }
                else
                {
                    _1716 = _1710;
                }
                _1717 = _1716;
            }
            else
            {
                _1717 = _1705;
            }
            if (_1717)
            {
                BevelCursor param_1 = cursor;
                cursor.candidates = bevelLaterPatches(param_1, entry);
            }
            else
            {
                BevelPiece param_2 = piece;
                float mass = bevelSaturate(1.0 - (abs(piece.height) * 1.53846156597137451171875)) * bevelCoarseCoverage(param_2);
                BevelPiece param_3 = piece;
                BevelSum param_4 = sum;
                bevelAdd(probe, style, param_3, normal, mass, mass, param_4);
                sum = param_4;
            }
            continue;
        }
        else
        {
            break;
        }
    }
    sum.normal += (probe.normal * fast::max(1.0 - (0.60000002384185791015625 * sum.mass), 0.5));
    return sum;
}

// The round and flat profiles: each patch within half a radius counts once, by its nearest point.
static inline __attribute__((always_inline))
BevelSum bevelSumNearest(BevelProbe probe, BevelStyle style, thread BevelCursor& cursor, uint part, float footprint, const device BevelField& bevelField)
{
    BevelSum sum = BevelSum{ float3(0.0), 0.0, 0.0, float2(0.0), float3(0.0), 0u };
    BevelSum closed = sum;
    uint previous = 0u;
    float best = 1000000015047466219876688855040.0;
    for (;;)
    {
        BevelCursor _1773 = cursor;
        BevelCursor param = _1773;
        bool _1774 = bevelHasNext(param, bevelField);
        BevelCursor _1775 = param;
        cursor = _1775;
        if (_1774)
        {
            BevelCursor param_1 = cursor;
            uint _1779 = bevelNext(param_1, bevelField);
            cursor = param_1;
            uint entry = _1779;
            bool _1782 = !style.joints;
            bool _1788;
            if (_1782)
            {
                _1788 = bevelPart(entry, bevelField) != part;
            }
            else
            {
                _1788 = _1782;
            }
            if (_1788)
            {
                continue;
            }
            sum.cost++;
            if (((entry ^ previous) & 255u) != 0u)
            {
                closed = sum;
                best = 1000000015047466219876688855040.0;
            }
            previous = entry;
            BevelPiece piece = bevelPiece(probe, entry, bevelField);
            BevelPiece param_2 = piece;
            float2 nearest = bevelNearest(param_2);
            float away = length(float3(nearest, piece.height));
            if (away >= best)
            {
                continue;
            }
            best = away;
            BevelPiece param_3 = piece;
            float3 normal = bevelToWorld(probe, bevelShadingNormal(param_3, nearest));
            float mass = bevelSaturate(((0.5 - away) / fast::clamp(footprint, 0.0199999995529651641845703125, 0.5)) + 0.5);
            if (style.profile == 1u)
            {
                float depth = bevelSaturate(1.0 - (2.0 * away));
                mass = depth / (1.0 + (fast::max(dot(normal, probe.normal), -0.5) * (1.0 - depth)));
            }
            closed.cost = sum.cost;
            sum = closed;
            sum.mixed += (sum.mass * mass);
            BevelPiece param_4 = piece;
            BevelSum param_5 = sum;
            bevelAdd(probe, style, param_4, normal, mass, mass, param_5);
            sum = param_5;
            continue;
        }
        else
        {
            break;
        }
    }
    sum.edge.x -= sum.edge.y;
    return sum;
}

// How far a sum's direction replaces the pixel's own normal; negative to turn it over.
static inline __attribute__((always_inline))
float bevelTrust(thread const BevelSum& sum, float size, float facing)
{
    float trust = bevelSaturate((sum.mixed * 125.0) - 0.125);
    trust *= bevelSaturate((size / ((0.100000001490116119384765625 * abs(sum.mass)) + 9.9999999747524270787835121154785e-07)) - 0.300000011920928955078125);
    return trust * fast::clamp((8.0 * facing) + 2.5, -1.0, 1.0);
}

// The second half of bevelAt(), for a host that would rather not fill in a query for every pixel.
// A constant `distant` promises a footprint past BEVEL_COARSE_FROM, and makes a smaller shader.
static inline __attribute__((always_inline))
Bevel bevelBlend(BevelGrid grid, BevelQuery query, BevelStyle style, thread const BevelCursor& cursor, bool distant, const device BevelField& bevelField)
{
    float perRadius = 1.0 / query.radius;
    float footprint = query.footprint * perRadius;
    bool _1930 = style.profile == 0u;
    bool _1936;
    if (_1930)
    {
        _1936 = distant || (footprint > 0.75);
    }
    else
    {
        _1936 = _1930;
    }
    bool coarse = _1936;
    bool _1938 = !coarse;
    bool _1944;
    if (_1938)
    {
        BevelCursor param = cursor;
        bool _1943 = bevelOnOnePatch(param, bevelField);
        _1944 = _1943;
    }
    else
    {
        _1944 = _1938;
    }
    if (_1944)
    {
        return Bevel{ query.normal, 0.0, 0.0, 0u };
    }
    float blur = fast::clamp(footprint - 0.125, 0.0, 2.400000095367431640625);
    perRadius *= rsqrt(1.0 + ((0.300000011920928955078125 * blur) * blur));
    BevelProbe probe;
    probe.scale = perRadius * grid.radius;
    probe.point = ((query.position - grid.origin) * perRadius) + float3(7.0000001869630068540573120117188e-05, 0.00011000000085914507508277893066406, 0.00016999999934341758489608764648438);
    probe.stretched = short(query.stretched);
    probe.stretch = query.stretch;
    float3x3 _1986;
    if (query.stretched)
    {
        _1986 = transpose(bevel_spvInverse3x3(query.stretch));
    }
    else
    {
        _1986 = query.stretch;
    }
    probe.normalStretch = _1986;
    probe.normal = bevelToWorld(probe, query.normal);
    uint _2002;
    if (style.joints)
    {
        _2002 = 0u;
    }
    else
    {
        BevelCursor param_1 = cursor;
        uint _2009 = bevelOwnPart(probe, param_1, bevelField);
        _2002 = _2009;
    }
    uint part = _2002;
    BevelSum sum;
    if (coarse)
    {
        BevelCursor param_2 = cursor;
        BevelSum _2022 = bevelIntegrateCoarsely(probe, style, param_2, part, (footprint < 2.0) ? 4u : 2u, bevelField);
        sum = _2022;
    }
    else
    {
        if (style.profile == 0u)
        {
            BevelCursor param_3 = cursor;
            BevelSum _2032 = bevelIntegrate(probe, style, param_3, part, bevelField);
            sum = _2032;
        }
        else
        {
            BevelCursor param_4 = cursor;
            BevelSum _2039 = bevelSumNearest(probe, style, param_4, part, footprint, bevelField);
            sum = _2039;
        }
    }
    float side = fast::clamp(sum.edge.x / (abs(sum.edge.y) + 9.999999717180685365747194737196e-10), -1.0, 1.0);
    if (style.edges != 0u)
    {
        float wanted = (style.edges == 1u) ? 1.0 : (-1.0);
        sum.normal += (sum.onEdge * bevelSaturate(0.5 + (side * wanted)));
        side = wanted;
    }
    float sizeSquared = dot(sum.normal, sum.normal) + 9.9999999600419720025001879548654e-13;
    float perSize = rsqrt(sizeSquared);
    float facing = dot(sum.normal, probe.normal) * perSize;
    float _2092;
    if (coarse)
    {
        _2092 = 1.0;
    }
    else
    {
        BevelSum param_5 = sum;
        _2092 = bevelTrust(param_5, sizeSquared * perSize, facing);
    }
    float weight = _2092;
    weight *= fast::min(fast::clamp(1.2000000476837158203125 - (0.20000000298023223876953125 * footprint), 0.699999988079071044921875, 1.0), 0.2800000011920928955078125 * (6.0 - footprint));
    float tilt = bevelSaturate(1.0 - (facing * facing)) * abs(weight);
    float3 normal = (sum.normal * (weight * perSize)) + (probe.normal * fast::max(1.0 - abs(weight), 0.0199999995529651641845703125 - (weight * facing)));
    float3 _2147;
    if (query.stretched)
    {
        _2147 = normal * query.stretch;
    }
    else
    {
        _2147 = normal;
    }
    return Bevel{ fast::normalize(_2147), sqrt(fast::min((2.0 * tilt) * abs(weight), 1.0)) * side, ((0.4000000059604644775390625 * tilt) * blur) * blur, sum.cost };
}

static inline __attribute__((always_inline))
Bevel bevelAt(BevelGrid grid, BevelQuery query, BevelStyle style, const device BevelField& bevelField)
{
    BevelCursor param;
    bool _2183 = bevelFind(grid, query.position, query.radius, query.footprint, param, bevelField);
    BevelCursor cursor = param;
    if (!_2183)
    {
        return Bevel{ query.normal, 0.0, 0.0, 0u };
    }
    BevelCursor param_1 = cursor;
    return bevelBlend(grid, query, style, param_1, false, bevelField);
}
