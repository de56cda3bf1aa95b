// Generated from bevel.glsl (d76036ae98e3660f) by scripts/shaders. Do not edit.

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
constant uint BEVEL_CURVED = 4u; // in tilt.x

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
    uint entry;
    float earlier;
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
    return sqrt(fast::clamp((alpha * alpha) + (2.0 * variance), 0.0, 1.0));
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
    uint3 masks = uint3(cursor.page) + (uint3(3u) * cursor.slabs);
    return (bevelWord(masks.x, bevelField) & bevelWord(masks.y + 1u, bevelField)) & bevelWord(masks.z + 2u, bevelField);
}

// Zero on the last page.
static inline __attribute__((always_inline))
uint bevelLaterPages(thread const BevelCursor& cursor)
{
    return cursor.node & 56u;
}

// The first half of bevelAt(). False where the pixel keeps its normal, as most do.
static inline __attribute__((always_inline))
bool bevelFind(BevelGrid grid, float3 position, thread BevelCursor& cursor, const device BevelField& bevelField)
{
    uint3 steps = as_type<uint3>(((position - grid.origin) * grid.stepsPerUnit) + float3(8388607.5));
    uint3 cell = (steps >> uint3(12u)) - uint3(307200u);
    uint node = 0u;
    if (all(cell < grid.cells))
    {
        node = bevelWord((16u + (((cell.z * grid.cells.y) + cell.y) * grid.cells.x)) + cell.x, bevelField);
    }
    uint bits = 12u;
    while (((node & 7u) == 0u) != (node == 0u))
    {
        bits--;
        uint3 octant = (steps >> uint3(bits)) & uint3(1u);
        node = bevelWord((((node >> 4u) + octant.x) + (2u * octant.y)) + (4u * octant.z), bevelField);
    }
    uint slabBits = node & 7u;
    cursor = BevelCursor{ node, (node >> 6u) * 4u, (steps >> uint3(bits - slabBits)) & uint3((1u << slabBits) - 1u), 0u };
    BevelCursor param = cursor;
    cursor.candidates = bevelCandidates(param, bevelField);
    BevelCursor param_1 = cursor;
    return ((cursor.candidates & (cursor.candidates - 1u)) | bevelLaterPages(param_1)) != 0u;
}

static inline __attribute__((always_inline))
uint bevelEntries(thread const BevelCursor& cursor)
{
    return cursor.page + (3u << (cursor.node & 7u));
}

static inline __attribute__((always_inline))
void bevelTurnPage(thread BevelCursor& cursor, const device BevelField& bevelField)
{
    cursor.node -= 8u;
    BevelCursor param = cursor;
    cursor.page = bevelEntries(param) + 32u;
    BevelCursor param_1 = cursor;
    cursor.candidates = bevelCandidates(param_1, bevelField);
}

// Moves to the first page that has a candidate left.
static inline __attribute__((always_inline))
bool bevelHasNext(thread BevelCursor& cursor, const device BevelField& bevelField)
{
    for (;;)
    {
        bool _501 = cursor.candidates == 0u;
        bool _508;
        if (_501)
        {
            BevelCursor param = cursor;
            _508 = bevelLaterPages(param) != 0u;
        }
        else
        {
            _508 = _501;
        }
        if (_508)
        {
            BevelCursor param_1 = cursor;
            bevelTurnPage(param_1, bevelField);
            cursor = param_1;
            continue;
        }
        else
        {
            break;
        }
    }
    return cursor.candidates != 0u;
}

// An entry has a piece's number in its upper 24 bits. The lower 8 name its smooth patch, by the
// place of that patch's last entry. With no candidate left this reads the word before the entries.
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
bool bevelOnLastPatch(thread const BevelCursor& cursor, uint entry)
{
    BevelCursor param = cursor;
    BevelCursor param_1 = cursor;
    return (bevelLaterPatches(param, entry) | bevelLaterPages(param_1)) == 0u;
}

static inline __attribute__((always_inline))
bool bevelOnOnePatch(thread BevelCursor& cursor, const device BevelField& bevelField)
{
    BevelCursor param = cursor;
    uint _562 = bevelNext(param, bevelField);
    cursor = param;
    uint first = _562;
    BevelCursor param_1 = cursor;
    return bevelOnLastPatch(param_1, first);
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

// The kernel's mean over an interval.
static inline __attribute__((always_inline))
float bevelMeanOver(float from, float to)
{
    return fast::min(fast::max((0.4000000059604644775390625 * (bevelSaturate((1.25 * from) + 0.5) + bevelSaturate((1.25 * to) + 0.5))) - 0.4000000059604644775390625, from), to);
}

// Where on the piece its share of the kernel is centred.
static inline __attribute__((always_inline))
float2 bevelCentre(thread const BevelPiece& piece)
{
    float x = bevelMeanOver(piece.left, piece.right);
    BevelPiece param = piece;
    float2 span = bevelSpan(param, x);
    return float2(x, bevelMeanOver(span.x, span.y));
}

static inline __attribute__((always_inline))
float3 bevelToWorld(BevelProbe probe, float3 normal)
{
    float3 _891;
    if (probe.stretched)
    {
        _891 = fast::normalize(probe.normalStretch * normal);
    }
    else
    {
        _891 = normal;
    }
    return _891;
}

static inline __attribute__((always_inline))
float3 bevelShadingNormal(thread const BevelPiece& piece, float2 at)
{
    float x = (at.x - piece.left) * piece.toRest.x;
    float y = ((at.y - piece.lower.x) * piece.toRest.y) - (piece.toRest.z * x);
    float2 tilt = (float2(as_type<half2>(piece.tilt.x)) + (float2(as_type<half2>(piece.tilt.y)) * x)) + (float2(as_type<half2>(piece.tilt.z)) * y);
    return ((piece.across * tilt.x) + (piece.up * tilt.y)) + (piece.normal * (1.0 - (0.550000011920928955078125 * dot(tilt, tilt))));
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

// 1 on a line, and 0 from where the kernel no longer reaches it.
static inline __attribute__((always_inline))
float bevelCloseness(float offset)
{
    return bevelSaturate(1.0 - (abs(offset) * 1.58730161190032958984375));
}

// A line's balance: the share of a plane's mass that lies before it, less the share after it.
static inline __attribute__((always_inline))
float bevelBalance(float offset)
{
    float q = bevelCloseness(offset);
    return as_type<float>(as_type<uint>(1.0 - (q * q)) | (as_type<uint>(offset) & 2147483648u));
}

// Twice the balance of a lower or upper side, counting only the mass between the upright ones.
static inline __attribute__((always_inline))
float bevelBalanceBetween(thread const BevelPiece& piece, float y, float slope)
{
    float2 uprights = float2(bevelBalance(piece.left), bevelBalance(piece.right));
    float between = bevelBalance(y) * (uprights.y - uprights.x);
    bool _1045 = abs(slope) > 0.004999999888241291046142578125;
    bool _1054;
    if (_1045)
    {
        _1054 = abs(y) < (0.62999999523162841796875 * (1.0 + abs(slope)));
    }
    else
    {
        _1054 = _1045;
    }
    if (_1054)
    {
        float cosine = rsqrt(1.0 + (slope * slope));
        float sine = abs(slope) * cosine;
        float balance = bevelBalance(y * cosine);
        float3 q = float3(bevelCloseness(piece.left), bevelCloseness(piece.right), bevelCloseness(y * cosine));
        q *= (float3(2.0) - q);
        float _1088;
        if (slope < 0.0)
        {
            _1088 = -balance;
        }
        else
        {
            _1088 = balance;
        }
        float2 gaps = abs(uprights + float2(_1088));
        float2 widths = (q.xy * ((1.84700000286102294921875 * cosine) * q.z)) + float2(9.999999717180685365747194737196e-10);
        float2 within = fast::clamp(float2(1.0) - (gaps / widths), float2(0.0), float2(1.0));
        gaps += (((widths * within) * (within * within)) * 0.3333333432674407958984375);
        float lean = sine * (1.79100000858306884765625 - (sine * (0.5820000171661376953125 + (0.20900000631809234619140625 * sine))));
        float _1152;
        if (slope < 0.0)
        {
            _1152 = gaps.x - gaps.y;
        }
        else
        {
            _1152 = gaps.y - gaps.x;
        }
        between = mix(balance * (uprights.y - uprights.x), _1152, lean);
    }
    return between;
}

// The share of the plane's mass on the piece. Sides between two pieces cancel.
static inline __attribute__((always_inline))
float bevelCoverage(thread const BevelPiece& piece)
{
    BevelPiece param = piece;
    float2 y = bevelSpan(param, 0.0);
    BevelPiece param_1 = piece;
    BevelPiece param_2 = piece;
    return 0.25 * (bevelBalanceBetween(param_1, y.y, piece.upper.y) - bevelBalanceBetween(param_2, y.x, piece.lower.y));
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

static inline __attribute__((always_inline))
BevelSum bevelEmptySum()
{
    return BevelSum{ float3(0.0), 0.0, 0u, 0.0, 0.0, float2(0.0), float3(0.0), 0u };
}

static inline __attribute__((always_inline))
bool bevelStartsPatch(thread const BevelSum& sum, uint entry)
{
    return ((entry ^ sum.entry) & 255u) != 0u;
}

// Notes a mass that is about to be added, against those on other patches.
static inline __attribute__((always_inline))
void bevelMix(uint entry, float mass, thread BevelSum& sum)
{
    BevelSum param = sum;
    if (bevelStartsPatch(param, entry))
    {
        sum.earlier = sum.mass;
    }
    sum.entry = entry;
    sum.mixed += (sum.earlier * mass);
}

// Adds a piece's normal, or the pixel's own where the style leaves that edge sharp.
static inline __attribute__((always_inline))
void bevelAdd(BevelProbe probe, BevelStyle style, thread const BevelPiece& piece, float3 normal, float mass, thread BevelSum& sum)
{
    BevelPiece param = piece;
    float2 depths = bevelDepths(probe, param);
    float cosine = dot(normal, probe.normal);
    float _1364;
    if (style.minAngleCos < 1.0)
    {
        _1364 = bevelSaturate(((style.minAngleCos - cosine) * 50.0) + 1.0);
    }
    else
    {
        _1364 = 1.0;
    }
    float kept = _1364;
    sum.edge += (float2(dot(depths, float2(20.0, 15.0)), 1.0) * ((mass * kept) * (1.0 - (cosine * cosine))));
    if (style.edges != 0u)
    {
        float sure = bevelSaturate((15.0 * abs(depths.x)) - 0.75);
        sum.onEdge += ((normal - probe.normal) * ((mass * kept) * (1.0 - sure)));
        kept *= (((depths.x > 0.0) == (style.edges == 1u)) ? sure : 0.0);
    }
    float3 _1430;
    if (kept < 1.0)
    {
        _1430 = mix(probe.normal, normal, float3(kept));
    }
    else
    {
        _1430 = normal;
    }
    sum.normal += (_1430 * mass);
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
        BevelCursor _1457 = cursor;
        BevelCursor param = _1457;
        bool _1458 = bevelHasNext(param, bevelField);
        BevelCursor _1459 = param;
        cursor = _1459;
        if (_1458)
        {
            BevelCursor param_1 = cursor;
            uint _1463 = bevelNext(param_1, bevelField);
            cursor = param_1;
            uint entry = _1463;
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

static inline __attribute__((always_inline))
void bevelIntegratePage(BevelProbe probe, BevelStyle style, thread BevelCursor& cursor, uint part, thread BevelSum& sum, const device BevelField& bevelField)
{
    while (cursor.candidates != 0u)
    {
        BevelCursor param = cursor;
        uint _1514 = bevelNext(param, bevelField);
        cursor = param;
        uint entry = _1514;
        sum.cost++;
        BevelPiece piece = bevelPiece(probe, entry, bevelField);
        bool _1529 = abs(piece.height) < 0.800000011920928955078125;
        bool _1539;
        if (_1529)
        {
            _1539 = fast::max(piece.left, -piece.right) < 0.62999999523162841796875;
        }
        else
        {
            _1539 = _1529;
        }
        bool reached = _1539;
        bool _1551;
        if (reached)
        {
            bool _1550;
            if (!style.joints)
            {
                _1550 = bevelPart(entry, bevelField) == part;
            }
            else
            {
                _1550 = style.joints;
            }
            _1551 = _1550;
        }
        else
        {
            _1551 = reached;
        }
        if (_1551)
        {
            BevelPiece param_1 = piece;
            float mass = bevelPlaneMass(piece.height) * bevelCoverage(param_1);
            float3 normal = piece.normal;
            if ((piece.tilt.x & 4u) != 0u)
            {
                BevelPiece param_2 = piece;
                BevelPiece param_3 = piece;
                normal = bevelShadingNormal(param_3, bevelCentre(param_2));
            }
            BevelSum param_4 = sum;
            bevelMix(entry, mass, param_4);
            sum = param_4;
            BevelPiece param_5 = piece;
            BevelSum param_6 = sum;
            bevelAdd(probe, style, param_5, bevelToWorld(probe, normal), mass, param_6);
            sum = param_6;
        }
    }
}

// The soft profile: the surface's normals, integrated under the kernel.
static inline __attribute__((always_inline))
BevelSum bevelIntegrate(BevelProbe probe, BevelStyle style, thread BevelCursor& cursor, uint part, const device BevelField& bevelField)
{
    BevelSum sum = bevelEmptySum();
    BevelCursor param = cursor;
    BevelSum param_1 = sum;
    bevelIntegratePage(probe, style, param, part, param_1, bevelField);
    sum = param_1;
    for (;;)
    {
        BevelCursor param_2 = cursor;
        uint _1607 = bevelLaterPages(param_2);
        if (_1607 != 0u)
        {
            BevelCursor param_3 = cursor;
            bevelTurnPage(param_3, bevelField);
            cursor = param_3;
            BevelCursor param_4 = cursor;
            BevelSum param_5 = sum;
            bevelIntegratePage(probe, style, param_4, part, param_5, bevelField);
            sum = param_5;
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

// Whether the pixel's own normal stands in for a piece's patch, when the bevel is about a pixel wide.
static inline __attribute__((always_inline))
bool bevelStandsIn(BevelProbe probe, BevelStyle style, uint entry, uint part, const device BevelField& bevelField)
{
    bool parallel = abs(dot(bevelToWorld(probe, bevelPiece(probe, entry, bevelField).normal), probe.normal)) > 0.89999997615814208984375;
    bool _1655;
    if (!parallel)
    {
        bool _1649 = !style.joints;
        bool _1654;
        if (_1649)
        {
            _1654 = bevelPart(entry, bevelField) != part;
        }
        else
        {
            _1654 = _1649;
        }
        _1655 = _1654;
    }
    else
    {
        _1655 = parallel;
    }
    return _1655;
}

static inline __attribute__((always_inline))
void bevelAddCoarsely(BevelProbe probe, BevelStyle style, uint entry, float gain, thread BevelSum& sum, const device BevelField& bevelField)
{
    BevelPiece piece = bevelPiece(probe, entry, bevelField);
    BevelPiece param = piece;
    float mass = bevelSaturate(1.0 - (abs(piece.height) * 1.53846156597137451171875)) * bevelSaturate(gain * bevelCoarseCoverage(param));
    BevelPiece param_1 = piece;
    BevelSum param_2 = sum;
    bevelAdd(probe, style, param_1, bevelToWorld(probe, piece.normal), mass, param_2);
    sum = param_2;
}

// The soft profile at about a pixel's width: a few of the largest pieces, with their face normals.
static inline __attribute__((always_inline))
BevelSum bevelIntegrateCoarsely(BevelProbe probe, BevelStyle style, thread BevelCursor& cursor, uint part, const device BevelField& bevelField)
{
    BevelSum sum = bevelEmptySum();
    for (uint turn = 0u; turn < 4u; turn++)
    {
        if (cursor.candidates == 0u)
        {
            break;
        }
        BevelCursor param = cursor;
        uint _1703 = bevelNext(param, bevelField);
        cursor = param;
        uint entry = _1703;
        sum.cost++;
        bool _1711 = turn == 0u;
        bool _1718;
        if (_1711)
        {
            BevelCursor param_1 = cursor;
            _1718 = bevelOnLastPatch(param_1, entry);
        }
        else
        {
            _1718 = _1711;
        }
        bool alone = _1718;
        if (bevelStandsIn(probe, style, entry, part, bevelField) || alone)
        {
            BevelCursor param_2 = cursor;
            cursor.candidates = bevelLaterPatches(param_2, entry);
        }
        else
        {
            BevelSum param_3 = sum;
            bevelAddCoarsely(probe, style, entry, 1.0, param_3, bevelField);
            sum = param_3;
        }
    }
    return sum;
}

// The same well under a pixel: one piece, with a gain for those left out.
static inline __attribute__((always_inline))
BevelSum bevelTakeOne(BevelProbe probe, BevelStyle style, thread BevelCursor& cursor, uint part, const device BevelField& bevelField)
{
    BevelSum sum = bevelEmptySum();
    BevelCursor param = cursor;
    uint _1746 = bevelNext(param, bevelField);
    cursor = param;
    uint entry = _1746;
    BevelCursor param_1 = cursor;
    cursor.candidates = bevelLaterPatches(param_1, entry);
    if (cursor.candidates != 0u)
    {
        sum.cost = 1u;
        if (bevelStandsIn(probe, style, entry, part, bevelField))
        {
            BevelCursor param_2 = cursor;
            uint _1765 = bevelNext(param_2, bevelField);
            cursor = param_2;
            entry = _1765;
        }
        if (!bevelStandsIn(probe, style, entry, part, bevelField))
        {
            BevelSum param_3 = sum;
            bevelAddCoarsely(probe, style, entry, 1.25, param_3, bevelField);
            sum = param_3;
        }
    }
    return sum;
}

// The round and flat profiles: each patch within half a radius counts once, by its nearest point.
static inline __attribute__((always_inline))
BevelSum bevelSumNearest(BevelProbe probe, BevelStyle style, thread BevelCursor& cursor, uint part, float footprint, const device BevelField& bevelField)
{
    BevelSum sum = bevelEmptySum();
    BevelSum closed = sum;
    float best = 1000000015047466219876688855040.0;
    for (;;)
    {
        BevelCursor _1791 = cursor;
        BevelCursor param = _1791;
        bool _1792 = bevelHasNext(param, bevelField);
        BevelCursor _1793 = param;
        cursor = _1793;
        if (_1792)
        {
            BevelCursor param_1 = cursor;
            uint _1797 = bevelNext(param_1, bevelField);
            cursor = param_1;
            uint entry = _1797;
            bool _1800 = !style.joints;
            bool _1806;
            if (_1800)
            {
                _1806 = bevelPart(entry, bevelField) != part;
            }
            else
            {
                _1806 = _1800;
            }
            if (_1806)
            {
                continue;
            }
            sum.cost++;
            BevelSum param_2 = sum;
            if (bevelStartsPatch(param_2, entry))
            {
                closed = sum;
                best = 1000000015047466219876688855040.0;
            }
            BevelPiece piece = bevelPiece(probe, entry, bevelField);
            BevelPiece param_3 = piece;
            float2 nearest = bevelNearest(param_3);
            float away = length(float3(nearest, piece.height));
            if (away >= best)
            {
                continue;
            }
            best = away;
            BevelPiece param_4 = piece;
            float3 normal = bevelToWorld(probe, bevelShadingNormal(param_4, nearest));
            float mass = bevelSaturate(((0.5 - away) / fast::clamp(footprint, 0.0199999995529651641845703125, 0.5)) + 0.5);
            if (style.profile == 1u)
            {
                float depth = bevelSaturate(1.0 - (2.0 * away));
                mass = depth / (1.0 + (fast::max(dot(normal, probe.normal), -0.5) * (1.0 - depth)));
            }
            closed.cost = sum.cost;
            sum = closed;
            BevelSum param_5 = sum;
            bevelMix(entry, mass, param_5);
            sum = param_5;
            BevelPiece param_6 = piece;
            BevelSum param_7 = sum;
            bevelAdd(probe, style, param_6, normal, mass, param_7);
            sum = param_7;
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
// The bevel must not have faded out, and the normal comes back at any length. `leastFootprint` is in radii:
// a constant BEVEL_COARSE_FROM or BEVEL_FAR_FROM makes a smaller shader, which needs no bevelOnOnePatch().
static inline __attribute__((always_inline))
Bevel bevelBlend(BevelGrid grid, BevelQuery query, BevelStyle style, thread const BevelCursor& cursor, float leastFootprint, const device BevelField& bevelField)
{
    float perRadius = 1.0 / query.radius;
    float footprint = query.footprint * perRadius;
    bool _1944 = style.profile == 0u;
    bool _1951;
    if (_1944)
    {
        _1951 = (leastFootprint >= 0.75) || (footprint > 0.75);
    }
    else
    {
        _1951 = _1944;
    }
    bool coarse = _1951;
    bool far = (leastFootprint >= 2.5) || (footprint > 2.5);
    float blur = bevelSaturate((footprint - 0.125) * 0.421052634716033935546875);
    if (leastFootprint >= 2.5)
    {
        blur = 1.0;
    }
    perRadius *= (1.0 - (0.38999998569488525390625 * blur));
    BevelProbe probe;
    probe.scale = perRadius * grid.radius;
    probe.point = (query.position - grid.origin) * perRadius;
    probe.stretched = short(query.stretched);
    probe.stretch = query.stretch;
    float3x3 _1990;
    if (query.stretched)
    {
        _1990 = transpose(bevel_spvInverse3x3(query.stretch));
    }
    else
    {
        _1990 = query.stretch;
    }
    probe.normalStretch = _1990;
    probe.normal = bevelToWorld(probe, query.normal);
    uint _2006;
    if (style.joints)
    {
        _2006 = 0u;
    }
    else
    {
        BevelCursor param = cursor;
        uint _2013 = bevelOwnPart(probe, param, bevelField);
        _2006 = _2013;
    }
    uint part = _2006;
    BevelSum sum;
    if (coarse)
    {
        if (far)
        {
            BevelCursor param_1 = cursor;
            BevelSum _2026 = bevelTakeOne(probe, style, param_1, part, bevelField);
            sum = _2026;
        }
        else
        {
            BevelCursor param_2 = cursor;
            BevelSum _2032 = bevelIntegrateCoarsely(probe, style, param_2, part, bevelField);
            sum = _2032;
        }
        sum.normal += (probe.normal * fast::max(1.0 - (0.60000002384185791015625 * sum.mass), 0.5));
    }
    else
    {
        if (style.profile == 0u)
        {
            BevelCursor param_3 = cursor;
            BevelSum _2055 = bevelIntegrate(probe, style, param_3, part, bevelField);
            sum = _2055;
        }
        else
        {
            BevelCursor param_4 = cursor;
            BevelSum _2062 = bevelSumNearest(probe, style, param_4, part, footprint, bevelField);
            sum = _2062;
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
    float _2114;
    if (coarse)
    {
        _2114 = 1.0;
    }
    else
    {
        BevelSum param_5 = sum;
        _2114 = bevelTrust(param_5, sizeSquared * perSize, facing);
    }
    float weight = _2114;
    bool _2132;
    if (!coarse)
    {
        _2132 = style.profile != 0u;
    }
    else
    {
        _2132 = coarse;
    }
    if (_2132)
    {
        weight *= fast::min(bevelSaturate(1.1749999523162841796875 - (0.4749999940395355224609375 * blur)), 0.25 * (6.0 - footprint));
    }
    float tilt = bevelSaturate(1.0 - (facing * facing)) * abs(weight);
    float3 normal = (sum.normal * (weight * perSize)) + (probe.normal * fast::max(1.0 - abs(weight), 0.0199999995529651641845703125 - (weight * facing)));
    float3 _2177;
    if (query.stretched)
    {
        _2177 = normal * query.stretch;
    }
    else
    {
        _2177 = normal;
    }
    return Bevel{ _2177, sqrt(fast::min((2.0 * tilt) * abs(weight), 1.0)) * side, ((2.2999999523162841796875 * tilt) * blur) * blur, sum.cost };
}

static inline __attribute__((always_inline))
Bevel bevelAt(BevelGrid grid, BevelQuery query, BevelStyle style, const device BevelField& bevelField)
{
    Bevel bevel = Bevel{ query.normal, 0.0, 0.0, 0u };
    if (query.footprint < (6.0 * query.radius))
    {
        BevelCursor param;
        bool _2220 = bevelFind(grid, query.position, param, bevelField);
        BevelCursor cursor = param;
        if (_2220)
        {
            BevelCursor param_1 = cursor;
            bool _2226 = bevelOnOnePatch(param_1, bevelField);
            if (!_2226)
            {
                BevelCursor param_2 = cursor;
                bevel = bevelBlend(grid, query, style, param_2, 0.0, bevelField);
                bevel.normal = fast::normalize(bevel.normal);
            }
        }
    }
    return bevel;
}
