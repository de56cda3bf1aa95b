// Generated from bevel.glsl (d76036ae98e3660f) by scripts/shaders. Do not edit.

// First define `uint bevelWord(uint index)` and `uint4 bevelQuad(uint index)` to read the field.
// Matrices are filled with GLSL's columns as rows: for mul(m, v) conventions, pass transpose(m).

static const uint BEVEL_SOFT = 0u;  // the ray tracer's profile
static const uint BEVEL_ROUND = 1u; // a circular fillet
static const uint BEVEL_FLAT = 2u;  // a chamfer
static const uint BEVEL_ALL = 0u;
static const uint BEVEL_CONVEX = 1u;
static const uint BEVEL_CONCAVE = 2u;
static const uint BEVEL_GRID_START = 16u;
static const uint BEVEL_PARTS_BIAS = 15u;
static const uint BEVEL_CELL_BITS = 12u;
static const uint BEVEL_CURVED = 4u; // in tilt.x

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
    bool joints;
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
    float3 _point;
    float3 normal;
    float scale;
    bool stretched;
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
    bool stretched;
    float3x3 stretch;
};

struct Bevel
{
    float3 normal;
    float mask;
    float variance;
    uint cost;
};

static const BevelStyle bevel_283 = { 0u, 0u, 1.0f, true };
static const BevelSum bevel_1317 = { 0.0f.xxx, 0.0f, 0u, 0.0f, 0.0f, 0.0f.xx, 0.0f.xxx, 0u };

uint bevel_spvPackHalf2x16(float2 value)
{
    uint2 Packed = f32tof16(value);
    return Packed.x | (Packed.y << 16);
}

float2 bevel_spvUnpackHalf2x16(uint value)
{
    return f16tof32(uint2(value & 0xffff, value >> 16));
}

// Returns the determinant of a 2x2 matrix.
float bevel_spvDet2x2(float a1, float a2, float b1, float b2)
{
    return a1 * b2 - b1 * a2;
}

// Returns the inverse of a matrix, by using the algorithm of calculating the classical
// adjoint and dividing by the determinant. The contents of the matrix are changed.
float3x3 bevel_spvInverse(float3x3 m)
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

BevelGrid bevelGrid(uint4 quad1, uint4 quad2)
{
    float4 placement = asfloat(quad1);
    BevelGrid _278 = { placement.xyz, placement.w, asfloat(quad2.x), quad2.yzw };
    return _278;
}

BevelStyle bevelDefaultStyle()
{
    return bevel_283;
}

// The size of a pixel on the surface, from the screen derivatives of the position.
float bevelFootprint(float3 dPdx, float3 dPdy)
{
    return sqrt(0.5f * (dot(dPdx, dPdx) + dot(dPdy, dPdy)));
}

// GGX alpha, widened to hold the normals that a pixel covers.
float bevelRoughness(float alpha, float variance)
{
    return sqrt(clamp((alpha * alpha) + (2.0f * variance), 0.0f, 1.0f));
}

float bevelSaturate(float x)
{
    return clamp(x, 0.0f, 1.0f);
}

uint bevelCandidates(BevelCursor cursor)
{
    uint3 masks = cursor.page.xxx + (uint3(3u, 3u, 3u) * cursor.slabs);
    return (bevelWord(masks.x) & bevelWord(masks.y + 1u)) & bevelWord(masks.z + 2u);
}

// Zero on the last page.
uint bevelLaterPages(BevelCursor cursor)
{
    return cursor.node & 56u;
}

// The first half of bevelAt(). False where the pixel keeps its normal, as most do.
bool bevelFind(BevelGrid grid, float3 position, inout BevelCursor cursor)
{
    uint3 steps = asuint(((position - grid.origin) * grid.stepsPerUnit) + 8388607.5f.xxx);
    uint3 cell = (steps >> uint3(12u, 12u, 12u)) - uint3(307200u, 307200u, 307200u);
    uint node = 0u;
    if (all(bool3(cell.x < grid.cells.x, cell.y < grid.cells.y, cell.z < grid.cells.z)))
    {
        node = bevelWord((16u + (((cell.z * grid.cells.y) + cell.y) * grid.cells.x)) + cell.x);
    }
    uint bits = 12u;
    while (((node & 7u) == 0u) != (node == 0u))
    {
        bits--;
        uint3 octant = (steps >> bits.xxx) & uint3(1u, 1u, 1u);
        node = bevelWord((((node >> 4u) + octant.x) + (2u * octant.y)) + (4u * octant.z));
    }
    uint slabBits = node & 7u;
    BevelCursor _441 = { node, (node >> 6u) * 4u, (steps >> (bits - slabBits).xxx) & ((1u << slabBits) - 1u).xxx, 0u };
    cursor = _441;
    BevelCursor param = cursor;
    cursor.candidates = bevelCandidates(param);
    BevelCursor param_1 = cursor;
    return ((cursor.candidates & (cursor.candidates - 1u)) | bevelLaterPages(param_1)) != 0u;
}

uint bevelEntries(BevelCursor cursor)
{
    return cursor.page + (3u << (cursor.node & 7u));
}

void bevelTurnPage(inout BevelCursor cursor)
{
    cursor.node -= 8u;
    BevelCursor param = cursor;
    cursor.page = bevelEntries(param) + 32u;
    BevelCursor param_1 = cursor;
    cursor.candidates = bevelCandidates(param_1);
}

// Moves to the first page that has a candidate left.
bool bevelHasNext(inout BevelCursor cursor)
{
    for (;;)
    {
        bool _490 = cursor.candidates == 0u;
        bool _497;
        if (_490)
        {
            BevelCursor param = cursor;
            _497 = bevelLaterPages(param) != 0u;
        }
        else
        {
            _497 = _490;
        }
        if (_497)
        {
            BevelCursor param_1 = cursor;
            bevelTurnPage(param_1);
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
uint bevelNext(inout BevelCursor cursor)
{
    BevelCursor param = cursor;
    uint entry = bevelWord(bevelEntries(param) + uint(int(firstbitlow(cursor.candidates))));
    cursor.candidates &= (cursor.candidates - 1u);
    return entry;
}

// The candidates on the first page that come after this entry's patch.
uint bevelLaterPatches(BevelCursor cursor, uint entry)
{
    return cursor.candidates & (4294967294u << min((entry & 255u), 31u));
}

bool bevelOnLastPatch(BevelCursor cursor, uint entry)
{
    BevelCursor param = cursor;
    BevelCursor param_1 = cursor;
    return (bevelLaterPatches(param, entry) | bevelLaterPages(param_1)) == 0u;
}

bool bevelOnOnePatch(inout BevelCursor cursor)
{
    BevelCursor param = cursor;
    uint _551 = bevelNext(param);
    cursor = param;
    uint first = _551;
    BevelCursor param_1 = cursor;
    return bevelOnLastPatch(param_1, first);
}

uint bevelPart(uint entry)
{
    return bevelWord(bevelWord(15u) + (entry >> 8u));
}

// A linear map keeps a trapezoid a trapezoid: square its frame again around the parallel sides.
void bevelStretch(BevelProbe probe, inout BevelPiece piece)
{
    float3 across = mul(piece.across, probe.stretch);
    float3 up = mul(piece.up, probe.stretch);
    float3 outward = mul(piece.normal, probe.stretch);
    float scaleY = length(up);
    float3 y = up / scaleY.xxx;
    float shear = dot(across, y);
    float scaleX = length(across - (y * shear));
    float3 x = (across - (y * shear)) / scaleX.xxx;
    float lift = (shear * piece.left) - (dot(outward, y) * piece.height);
    float slide = dot(outward, x) * piece.height;
    piece.lower = float2((scaleY * piece.lower.x) + lift, ((scaleY * piece.lower.y) + shear) / scaleX);
    piece.upper = float2((scaleY * piece.upper.x) + lift, ((scaleY * piece.upper.y) + shear) / scaleX);
    piece.left = (scaleX * piece.left) - slide;
    piece.right = (scaleX * piece.right) - slide;
    piece.height /= length(mul(piece.normal, probe.normalStretch));
    piece.axisX = x;
    piece.axisY = y;
    piece.toRest = float3(piece.toRest.xy / float2(scaleX, scaleY), shear / scaleY);
}

BevelPiece bevelPiece(BevelProbe probe, uint entry)
{
    uint quad = (entry >> 8u) * 4u;
    float4 plane = asfloat(bevelQuad(quad));
    float4 side = asfloat(bevelQuad(quad + 1u));
    float4 lines = asfloat(bevelQuad(quad + 2u));
    uint4 rest = bevelQuad(quad + 3u);
    BevelPiece piece;
    piece.normal = plane.xyz;
    piece.across = side.xyz;
    piece.up = cross(plane.xyz, side.xyz);
    piece.axisX = piece.across;
    piece.axisY = piece.up;
    float x = dot(piece.across, probe._point);
    float y = dot(piece.up, probe._point);
    piece.height = dot(piece.normal, probe._point) - (plane.w * probe.scale);
    piece.left = (side.w * probe.scale) - x;
    piece.right = (asfloat(rest.x) * probe.scale) - x;
    piece.lower = float2((lines.x * probe.scale) - y, lines.y);
    piece.upper = float2((lines.z * probe.scale) - y, lines.w);
    piece.tilt = rest.yzw;
    piece.toRest = float3((1.0f / probe.scale).xx, 0.0f);
    if (probe.stretched)
    {
        BevelPiece param = piece;
        bevelStretch(probe, param);
        piece = param;
    }
    return piece;
}

// The y of the lower and upper sides at x.
float2 bevelSpan(BevelPiece piece, float x)
{
    return float2(piece.lower.x, piece.upper.x) + (float2(piece.lower.y, piece.upper.y) * (x - piece.left));
}

// The kernel's mean over an interval.
float bevelMeanOver(float from, float to)
{
    return min(max((0.4000000059604644775390625f * (bevelSaturate((1.25f * from) + 0.5f) + bevelSaturate((1.25f * to) + 0.5f))) - 0.4000000059604644775390625f, from), to);
}

// Where on the piece its share of the kernel is centred.
float2 bevelCentre(BevelPiece piece)
{
    float x = bevelMeanOver(piece.left, piece.right);
    BevelPiece param = piece;
    float2 span = bevelSpan(param, x);
    return float2(x, bevelMeanOver(span.x, span.y));
}

float3 bevelToWorld(BevelProbe probe, float3 normal)
{
    float3 _880;
    if (probe.stretched)
    {
        _880 = normalize(mul(normal, probe.normalStretch));
    }
    else
    {
        _880 = normal;
    }
    return _880;
}

float3 bevelShadingNormal(BevelPiece piece, float2 at)
{
    float x = (at.x - piece.left) * piece.toRest.x;
    float y = ((at.y - piece.lower.x) * piece.toRest.y) - (piece.toRest.z * x);
    float2 tilt = (bevel_spvUnpackHalf2x16(piece.tilt.x) + (bevel_spvUnpackHalf2x16(piece.tilt.y) * x)) + (bevel_spvUnpackHalf2x16(piece.tilt.z) * y);
    return ((piece.across * tilt.x) + (piece.up * tilt.y)) + (piece.normal * (1.0f - (0.550000011920928955078125f * dot(tilt, tilt))));
}

// How far the pixel is behind the piece, and the piece behind the pixel: positive on a convex edge.
float2 bevelDepths(BevelProbe probe, BevelPiece piece)
{
    BevelPiece param = piece;
    float2 centre = bevelCentre(param);
    return -float2(piece.height, dot((piece.axisX * centre.x) + (piece.axisY * centre.y), probe.normal));
}

// Its mass on a whole plane at this height, lowered to reach zero at BEVEL_REACH_OFF.
float bevelPlaneMass(float height)
{
    float q = bevelSaturate(1.0f - abs(height));
    return bevelSaturate((((q * q) * (q * q)) * (5.0338001251220703125f - (4.026999950408935546875f * q))) - 0.0068000000901520252227783203125f);
}

// 1 on a line, and 0 from where the kernel no longer reaches it.
float bevelCloseness(float offset)
{
    return bevelSaturate(1.0f - (abs(offset) * 1.58730161190032958984375f));
}

// A line's balance: the share of a plane's mass that lies before it, less the share after it.
float bevelBalance(float offset)
{
    float q = bevelCloseness(offset);
    return asfloat(asuint(1.0f - (q * q)) | (asuint(offset) & 2147483648u));
}

// Twice the balance of a lower or upper side, counting only the mass between the upright ones.
float bevelBalanceBetween(BevelPiece piece, float y, float slope)
{
    float2 uprights = float2(bevelBalance(piece.left), bevelBalance(piece.right));
    float between = bevelBalance(y) * (uprights.y - uprights.x);
    bool _1034 = abs(slope) > 0.004999999888241291046142578125f;
    bool _1043;
    if (_1034)
    {
        _1043 = abs(y) < (0.62999999523162841796875f * (1.0f + abs(slope)));
    }
    else
    {
        _1043 = _1034;
    }
    if (_1043)
    {
        float cosine = rsqrt(1.0f + (slope * slope));
        float sine = abs(slope) * cosine;
        float balance = bevelBalance(y * cosine);
        float3 q = float3(bevelCloseness(piece.left), bevelCloseness(piece.right), bevelCloseness(y * cosine));
        q *= (2.0f.xxx - q);
        float _1077;
        if (slope < 0.0f)
        {
            _1077 = -balance;
        }
        else
        {
            _1077 = balance;
        }
        float2 gaps = abs(uprights + _1077.xx);
        float2 widths = (q.xy * ((1.84700000286102294921875f * cosine) * q.z)) + 9.999999717180685365747194737196e-10f.xx;
        float2 within = clamp(1.0f.xx - (gaps / widths), 0.0f.xx, 1.0f.xx);
        gaps += (((widths * within) * (within * within)) * 0.3333333432674407958984375f);
        float lean = sine * (1.79100000858306884765625f - (sine * (0.5820000171661376953125f + (0.20900000631809234619140625f * sine))));
        float _1141;
        if (slope < 0.0f)
        {
            _1141 = gaps.x - gaps.y;
        }
        else
        {
            _1141 = gaps.y - gaps.x;
        }
        between = lerp(balance * (uprights.y - uprights.x), _1141, lean);
    }
    return between;
}

// The share of the plane's mass on the piece. Sides between two pieces cancel.
float bevelCoverage(BevelPiece piece)
{
    BevelPiece param = piece;
    float2 y = bevelSpan(param, 0.0f);
    BevelPiece param_1 = piece;
    BevelPiece param_2 = piece;
    return 0.25f * (bevelBalanceBetween(param_1, y.y, piece.upper.y) - bevelBalanceBetween(param_2, y.x, piece.lower.y));
}

// The same under a box kernel: enough for a bevel about a pixel wide.
float bevelCoarseCoverage(BevelPiece piece)
{
    float2 x = clamp(float2(piece.left, piece.right) + 0.5f.xx, 0.0f.xx, 1.0f.xx);
    BevelPiece param = piece;
    float2 y = clamp(bevelSpan(param, (0.5f * (x.x + x.y)) - 0.5f) + 0.5f.xx, 0.0f.xx, 1.0f.xx);
    return (x.y - x.x) * (y.y - y.x);
}

// The point of the piece that is nearest to the foot.
float2 bevelNearest(BevelPiece piece)
{
    BevelPiece param = piece;
    float2 span = bevelSpan(param, 0.0f);
    float x = clamp(0.0f, piece.left, piece.right);
    BevelPiece param_1 = piece;
    float2 ends = bevelSpan(param_1, x);
    float2 nearest = float2(x, min(max(0.0f, ends.x), ends.y));
    float2 slopes = float2(piece.lower.y, piece.upper.y);
    float2 feet = clamp(((-span) * slopes) / (1.0f.xx + (slopes * slopes)), piece.left.xx, piece.right.xx);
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

BevelSum bevelEmptySum()
{
    return bevel_1317;
}

bool bevelStartsPatch(BevelSum sum, uint entry)
{
    return ((entry ^ sum.entry) & 255u) != 0u;
}

// Notes a mass that is about to be added, against those on other patches.
void bevelMix(uint entry, float mass, inout BevelSum sum)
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
void bevelAdd(BevelProbe probe, BevelStyle style, BevelPiece piece, float3 normal, float mass, inout BevelSum sum)
{
    BevelPiece param = piece;
    float2 depths = bevelDepths(probe, param);
    float cosine = dot(normal, probe.normal);
    float _1353;
    if (style.minAngleCos < 1.0f)
    {
        _1353 = bevelSaturate(((style.minAngleCos - cosine) * 50.0f) + 1.0f);
    }
    else
    {
        _1353 = 1.0f;
    }
    float kept = _1353;
    sum.edge += (float2(dot(depths, float2(20.0f, 15.0f)), 1.0f) * ((mass * kept) * (1.0f - (cosine * cosine))));
    if (style.edges != 0u)
    {
        float sure = bevelSaturate((15.0f * abs(depths.x)) - 0.75f);
        sum.onEdge += ((normal - probe.normal) * ((mass * kept) * (1.0f - sure)));
        kept *= (((depths.x > 0.0f) == (style.edges == 1u)) ? sure : 0.0f);
    }
    float3 _1419;
    if (kept < 1.0f)
    {
        _1419 = lerp(probe.normal, normal, kept.xxx);
    }
    else
    {
        _1419 = normal;
    }
    sum.normal += (_1419 * mass);
    sum.mass += mass;
}

// The part that the pixel is on: that of the piece nearest to it that faces the same way.
uint bevelOwnPart(BevelProbe probe, inout BevelCursor cursor)
{
    float best = 1000000015047466219876688855040.0f;
    uint part = 0u;
    for (;;)
    {
        BevelCursor _1446 = cursor;
        BevelCursor param = _1446;
        bool _1447 = bevelHasNext(param);
        BevelCursor _1448 = param;
        cursor = _1448;
        if (_1447)
        {
            BevelCursor param_1 = cursor;
            uint _1452 = bevelNext(param_1);
            cursor = param_1;
            uint entry = _1452;
            BevelPiece piece = bevelPiece(probe, entry);
            BevelPiece param_2 = piece;
            float2 nearest = bevelNearest(param_2);
            BevelPiece param_3 = piece;
            float facing = dot(bevelToWorld(probe, bevelShadingNormal(param_3, nearest)), probe.normal);
            float misfit = length(float3(nearest, piece.height)) - (0.0500000007450580596923828125f * facing);
            if (misfit < best)
            {
                best = misfit;
                part = bevelPart(entry);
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

void bevelIntegratePage(BevelProbe probe, BevelStyle style, inout BevelCursor cursor, uint part, inout BevelSum sum)
{
    while (cursor.candidates != 0u)
    {
        BevelCursor param = cursor;
        uint _1503 = bevelNext(param);
        cursor = param;
        uint entry = _1503;
        sum.cost++;
        BevelPiece piece = bevelPiece(probe, entry);
        bool _1518 = abs(piece.height) < 0.800000011920928955078125f;
        bool _1528;
        if (_1518)
        {
            _1528 = max(piece.left, -piece.right) < 0.62999999523162841796875f;
        }
        else
        {
            _1528 = _1518;
        }
        bool reached = _1528;
        bool _1540;
        if (reached)
        {
            bool _1539;
            if (!style.joints)
            {
                _1539 = bevelPart(entry) == part;
            }
            else
            {
                _1539 = style.joints;
            }
            _1540 = _1539;
        }
        else
        {
            _1540 = reached;
        }
        if (_1540)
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
BevelSum bevelIntegrate(BevelProbe probe, BevelStyle style, inout BevelCursor cursor, uint part)
{
    BevelSum sum = bevelEmptySum();
    BevelCursor param = cursor;
    BevelSum param_1 = sum;
    bevelIntegratePage(probe, style, param, part, param_1);
    sum = param_1;
    for (;;)
    {
        BevelCursor param_2 = cursor;
        uint _1596 = bevelLaterPages(param_2);
        if (_1596 != 0u)
        {
            BevelCursor param_3 = cursor;
            bevelTurnPage(param_3);
            cursor = param_3;
            BevelCursor param_4 = cursor;
            BevelSum param_5 = sum;
            bevelIntegratePage(probe, style, param_4, part, param_5);
            sum = param_5;
            continue;
        }
        else
        {
            break;
        }
    }
    sum.edge.x -= ((3.0f * max(sum.mass - 1.0f, 0.0f)) * sum.edge.y);
    return sum;
}

// Whether the pixel's own normal stands in for a piece's patch, when the bevel is about a pixel wide.
bool bevelStandsIn(BevelProbe probe, BevelStyle style, uint entry, uint part)
{
    bool parallel = abs(dot(bevelToWorld(probe, bevelPiece(probe, entry).normal), probe.normal)) > 0.89999997615814208984375f;
    bool _1644;
    if (!parallel)
    {
        bool _1638 = !style.joints;
        bool _1643;
        if (_1638)
        {
            _1643 = bevelPart(entry) != part;
        }
        else
        {
            _1643 = _1638;
        }
        _1644 = _1643;
    }
    else
    {
        _1644 = parallel;
    }
    return _1644;
}

void bevelAddCoarsely(BevelProbe probe, BevelStyle style, uint entry, float gain, inout BevelSum sum)
{
    BevelPiece piece = bevelPiece(probe, entry);
    BevelPiece param = piece;
    float mass = bevelSaturate(1.0f - (abs(piece.height) * 1.53846156597137451171875f)) * bevelSaturate(gain * bevelCoarseCoverage(param));
    BevelPiece param_1 = piece;
    BevelSum param_2 = sum;
    bevelAdd(probe, style, param_1, bevelToWorld(probe, piece.normal), mass, param_2);
    sum = param_2;
}

// The soft profile at about a pixel's width: a few of the largest pieces, with their face normals.
BevelSum bevelIntegrateCoarsely(BevelProbe probe, BevelStyle style, inout BevelCursor cursor, uint part)
{
    BevelSum sum = bevelEmptySum();
    for (uint turn = 0u; turn < 4u; turn++)
    {
        if (cursor.candidates == 0u)
        {
            break;
        }
        BevelCursor param = cursor;
        uint _1692 = bevelNext(param);
        cursor = param;
        uint entry = _1692;
        sum.cost++;
        bool _1700 = turn == 0u;
        bool _1707;
        if (_1700)
        {
            BevelCursor param_1 = cursor;
            _1707 = bevelOnLastPatch(param_1, entry);
        }
        else
        {
            _1707 = _1700;
        }
        bool alone = _1707;
        if (bevelStandsIn(probe, style, entry, part) || alone)
        {
            BevelCursor param_2 = cursor;
            cursor.candidates = bevelLaterPatches(param_2, entry);
        }
        else
        {
            BevelSum param_3 = sum;
            bevelAddCoarsely(probe, style, entry, 1.0f, param_3);
            sum = param_3;
        }
    }
    return sum;
}

// The same well under a pixel: one piece, with a gain for those left out.
BevelSum bevelTakeOne(BevelProbe probe, BevelStyle style, inout BevelCursor cursor, uint part)
{
    BevelSum sum = bevelEmptySum();
    BevelCursor param = cursor;
    uint _1735 = bevelNext(param);
    cursor = param;
    uint entry = _1735;
    BevelCursor param_1 = cursor;
    cursor.candidates = bevelLaterPatches(param_1, entry);
    if (cursor.candidates != 0u)
    {
        sum.cost = 1u;
        if (bevelStandsIn(probe, style, entry, part))
        {
            BevelCursor param_2 = cursor;
            uint _1754 = bevelNext(param_2);
            cursor = param_2;
            entry = _1754;
        }
        if (!bevelStandsIn(probe, style, entry, part))
        {
            BevelSum param_3 = sum;
            bevelAddCoarsely(probe, style, entry, 1.25f, param_3);
            sum = param_3;
        }
    }
    return sum;
}

// The round and flat profiles: each patch within half a radius counts once, by its nearest point.
BevelSum bevelSumNearest(BevelProbe probe, BevelStyle style, inout BevelCursor cursor, uint part, float footprint)
{
    BevelSum sum = bevelEmptySum();
    BevelSum closed = sum;
    float best = 1000000015047466219876688855040.0f;
    for (;;)
    {
        BevelCursor _1780 = cursor;
        BevelCursor param = _1780;
        bool _1781 = bevelHasNext(param);
        BevelCursor _1782 = param;
        cursor = _1782;
        if (_1781)
        {
            BevelCursor param_1 = cursor;
            uint _1786 = bevelNext(param_1);
            cursor = param_1;
            uint entry = _1786;
            bool _1789 = !style.joints;
            bool _1795;
            if (_1789)
            {
                _1795 = bevelPart(entry) != part;
            }
            else
            {
                _1795 = _1789;
            }
            if (_1795)
            {
                continue;
            }
            sum.cost++;
            BevelSum param_2 = sum;
            if (bevelStartsPatch(param_2, entry))
            {
                closed = sum;
                best = 1000000015047466219876688855040.0f;
            }
            BevelPiece piece = bevelPiece(probe, entry);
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
            float mass = bevelSaturate(((0.5f - away) / clamp(footprint, 0.0199999995529651641845703125f, 0.5f)) + 0.5f);
            if (style.profile == 1u)
            {
                float depth = bevelSaturate(1.0f - (2.0f * away));
                mass = depth / (1.0f + (max(dot(normal, probe.normal), -0.5f) * (1.0f - depth)));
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
float bevelTrust(BevelSum sum, float size, float facing)
{
    float trust = bevelSaturate((sum.mixed * 125.0f) - 0.125f);
    trust *= bevelSaturate((size / ((0.100000001490116119384765625f * abs(sum.mass)) + 9.9999999747524270787835121154785e-07f)) - 0.300000011920928955078125f);
    return trust * clamp((8.0f * facing) + 2.5f, -1.0f, 1.0f);
}

// The second half of bevelAt(), for a host that would rather not fill in a query for every pixel.
// The bevel must not have faded out, and the normal comes back at any length. `leastFootprint` is in radii:
// a constant BEVEL_COARSE_FROM or BEVEL_FAR_FROM makes a smaller shader, which needs no bevelOnOnePatch().
Bevel bevelBlend(BevelGrid grid, BevelQuery query, BevelStyle style, BevelCursor cursor, float leastFootprint)
{
    float perRadius = 1.0f / query.radius;
    float footprint = query.footprint * perRadius;
    bool _1933 = style.profile == 0u;
    bool _1940;
    if (_1933)
    {
        _1940 = (leastFootprint >= 0.75f) || (footprint > 0.75f);
    }
    else
    {
        _1940 = _1933;
    }
    bool coarse = _1940;
    bool far = (leastFootprint >= 2.5f) || (footprint > 2.5f);
    float blur = bevelSaturate((footprint - 0.125f) * 0.421052634716033935546875f);
    if (leastFootprint >= 2.5f)
    {
        blur = 1.0f;
    }
    perRadius *= (1.0f - (0.38999998569488525390625f * blur));
    BevelProbe probe;
    probe.scale = perRadius * grid.radius;
    probe._point = (query.position - grid.origin) * perRadius;
    probe.stretched = query.stretched;
    probe.stretch = query.stretch;
    float3x3 _1979;
    if (query.stretched)
    {
        _1979 = transpose(bevel_spvInverse(query.stretch));
    }
    else
    {
        _1979 = query.stretch;
    }
    probe.normalStretch = _1979;
    probe.normal = bevelToWorld(probe, query.normal);
    uint _1995;
    if (style.joints)
    {
        _1995 = 0u;
    }
    else
    {
        BevelCursor param = cursor;
        uint _2002 = bevelOwnPart(probe, param);
        _1995 = _2002;
    }
    uint part = _1995;
    BevelSum sum;
    if (coarse)
    {
        if (far)
        {
            BevelCursor param_1 = cursor;
            BevelSum _2015 = bevelTakeOne(probe, style, param_1, part);
            sum = _2015;
        }
        else
        {
            BevelCursor param_2 = cursor;
            BevelSum _2021 = bevelIntegrateCoarsely(probe, style, param_2, part);
            sum = _2021;
        }
        sum.normal += (probe.normal * max(1.0f - (0.60000002384185791015625f * sum.mass), 0.5f));
    }
    else
    {
        if (style.profile == 0u)
        {
            BevelCursor param_3 = cursor;
            BevelSum _2044 = bevelIntegrate(probe, style, param_3, part);
            sum = _2044;
        }
        else
        {
            BevelCursor param_4 = cursor;
            BevelSum _2051 = bevelSumNearest(probe, style, param_4, part, footprint);
            sum = _2051;
        }
    }
    float side = clamp(sum.edge.x / (abs(sum.edge.y) + 9.999999717180685365747194737196e-10f), -1.0f, 1.0f);
    if (style.edges != 0u)
    {
        float wanted = (style.edges == 1u) ? 1.0f : (-1.0f);
        sum.normal += (sum.onEdge * bevelSaturate(0.5f + (side * wanted)));
        side = wanted;
    }
    float sizeSquared = dot(sum.normal, sum.normal) + 9.9999999600419720025001879548654e-13f;
    float perSize = rsqrt(sizeSquared);
    float facing = dot(sum.normal, probe.normal) * perSize;
    float _2103;
    if (coarse)
    {
        _2103 = 1.0f;
    }
    else
    {
        BevelSum param_5 = sum;
        _2103 = bevelTrust(param_5, sizeSquared * perSize, facing);
    }
    float weight = _2103;
    bool _2121;
    if (!coarse)
    {
        _2121 = style.profile != 0u;
    }
    else
    {
        _2121 = coarse;
    }
    if (_2121)
    {
        weight *= min(bevelSaturate(1.1749999523162841796875f - (0.4749999940395355224609375f * blur)), 0.25f * (6.0f - footprint));
    }
    float tilt = bevelSaturate(1.0f - (facing * facing)) * abs(weight);
    float3 normal = (sum.normal * (weight * perSize)) + (probe.normal * max(1.0f - abs(weight), 0.0199999995529651641845703125f - (weight * facing)));
    float3 _2166;
    if (query.stretched)
    {
        _2166 = mul(query.stretch, normal);
    }
    else
    {
        _2166 = normal;
    }
    Bevel _2193 = { _2166, sqrt(min((2.0f * tilt) * abs(weight), 1.0f)) * side, ((2.2999999523162841796875f * tilt) * blur) * blur, sum.cost };
    return _2193;
}

Bevel bevelAt(BevelGrid grid, BevelQuery query, BevelStyle style)
{
    Bevel _2199 = { query.normal, 0.0f, 0.0f, 0u };
    Bevel bevel = _2199;
    if (query.footprint < (6.0f * query.radius))
    {
        BevelCursor param;
        bool _2209 = bevelFind(grid, query.position, param);
        BevelCursor cursor = param;
        if (_2209)
        {
            BevelCursor param_1 = cursor;
            bool _2215 = bevelOnOnePatch(param_1);
            if (!_2215)
            {
                BevelCursor param_2 = cursor;
                bevel = bevelBlend(grid, query, style, param_2, 0.0f);
                bevel.normal = normalize(bevel.normal);
            }
        }
    }
    return bevel;
}
