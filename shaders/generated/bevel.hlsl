// Generated from bevel.glsl (7607b9689fda8857) by scripts/shaders. Do not edit.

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
static const uint BEVEL_OPEN_LEFT = 1u; // in tilt.x: the next piece continues the same plane
static const uint BEVEL_OPEN_RIGHT = 2u;
static const uint BEVEL_CURVED = 4u;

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

static const BevelStyle bevel_249 = { 0u, 0u, 1.0f, true };
static const BevelCursor bevel_310 = { 0u, 0u, uint3(0u, 0u, 0u), 0u };
static const BevelSum bevel_1535 = { 0.0f.xxx, 0.0f, 0.0f, 0.0f.xx, 0.0f.xxx, 0u };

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
    BevelGrid _244 = { placement.xyz, placement.w, asfloat(quad2.x), quad2.yzw };
    return _244;
}

BevelStyle bevelDefaultStyle()
{
    return bevel_249;
}

// The size of a pixel on the surface, from the screen derivatives of the position.
float bevelFootprint(float3 dPdx, float3 dPdy)
{
    return sqrt(0.5f * (dot(dPdx, dPdx) + dot(dPdy, dPdy)));
}

// GGX alpha, widened to hold the normals that a pixel covers.
float bevelRoughness(float alpha, float variance)
{
    return sqrt(min((alpha * alpha) + (2.0f * variance), 1.0f));
}

float bevelSaturate(float x)
{
    return clamp(x, 0.0f, 1.0f);
}

uint bevelCandidates(BevelCursor cursor)
{
    uint3 masks = cursor.page.xxx + cursor.slabs;
    return (bevelWord(masks.x) & bevelWord(masks.y + 1u)) & bevelWord(masks.z + 2u);
}

bool bevelOnLastPage(BevelCursor cursor)
{
    return (cursor.node & 56u) == 0u;
}

// The first half of bevelAt(). False where the pixel keeps its normal, as most do.
bool bevelFind(BevelGrid grid, float3 position, float radius, float footprint, inout BevelCursor cursor)
{
    cursor = bevel_310;
    uint3 steps = uint3(int3((position - grid.origin) * grid.stepsPerUnit));
    uint3 cell = steps >> uint3(12u, 12u, 12u);
    bool _326 = footprint >= (6.0f * radius);
    bool _336;
    if (!_326)
    {
        _336 = any(bool3(cell.x >= grid.cells.x, cell.y >= grid.cells.y, cell.z >= grid.cells.z));
    }
    else
    {
        _336 = _326;
    }
    if (_336)
    {
        return false;
    }
    uint node = bevelWord((16u + (((cell.z * grid.cells.y) + cell.y) * grid.cells.x)) + cell.x);
    uint bits = 12u;
    while ((node & 7u) == 0u)
    {
        if (node == 0u)
        {
            return false;
        }
        bits--;
        uint3 octant = (steps >> bits.xxx) & uint3(1u, 1u, 1u);
        node = bevelWord((((node >> 4u) + octant.x) + (2u * octant.y)) + (4u * octant.z));
    }
    uint slabBits = node & 7u;
    cursor.node = node;
    cursor.page = (node >> 6u) * 4u;
    cursor.slabs = uint3(3u, 3u, 3u) * ((steps >> (bits - slabBits).xxx) & ((1u << slabBits) - 1u).xxx);
    BevelCursor param = cursor;
    cursor.candidates = bevelCandidates(param);
    BevelCursor param_1 = cursor;
    bool _427 = !bevelOnLastPage(param_1);
    bool _438;
    if (!_427)
    {
        _438 = (cursor.candidates & (cursor.candidates - 1u)) != 0u;
    }
    else
    {
        _438 = _427;
    }
    return _438;
}

uint bevelEntries(BevelCursor cursor)
{
    return cursor.page + (3u << (cursor.node & 7u));
}

bool bevelTurnPage(inout BevelCursor cursor)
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
    cursor.candidates = bevelCandidates(param_2);
    return true;
}

// Moves to the first page that has a candidate left.
bool bevelHasNext(inout BevelCursor cursor)
{
    while (cursor.candidates == 0u)
    {
        BevelCursor param = cursor;
        bool _483 = bevelTurnPage(param);
        cursor = param;
        if (!_483)
        {
            return false;
        }
    }
    return true;
}

// An entry has a piece's number in its upper 24 bits. The lower 8 name its smooth patch, by the
// place of that patch's last entry.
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

bool bevelOnOnePatch(inout BevelCursor cursor)
{
    BevelCursor param = cursor;
    if (!bevelOnLastPage(param))
    {
        return false;
    }
    BevelCursor param_1 = cursor;
    uint _532 = bevelNext(param_1);
    cursor = param_1;
    uint first = _532;
    BevelCursor param_2 = cursor;
    return bevelLaterPatches(param_2, first) == 0u;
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

// A side is the foot's distance inside it, then where it starts and ends along its line.
float3 bevelLeftSide(BevelPiece piece)
{
    return float3(-piece.left, piece.lower.x, piece.upper.x);
}

float3 bevelRightSide(BevelPiece piece)
{
    BevelPiece param = piece;
    return float3(piece.right, bevelSpan(param, piece.right));
}

float3 bevelSlantedSide(BevelPiece piece, float2 _line, float inward)
{
    float secantSquared = 1.0f + (_line.y * _line.y);
    float start = piece.left + (_line.y * _line.x);
    float end = start + ((piece.right - piece.left) * secantSquared);
    return float3(inward * ((_line.y * piece.left) - _line.x), start, end) * rsqrt(secantSquared);
}

// The kernel's mean over an interval.
float bevelMeanOver(float from, float to)
{
    float2 ends = clamp(float2(from, to), (-0.75f).xx, 0.75f.xx);
    float share = (ends.y - ends.x) * 0.666666686534881591796875f;
    return (0.5f * (ends.x + ends.y)) * (1.0f - ((share * share) * (3.0f - (2.0f * share))));
}

// Where on the piece its share of the kernel is centred.
float2 bevelCentre(BevelPiece piece)
{
    float x = clamp(bevelMeanOver(piece.left, piece.right), piece.left, piece.right);
    BevelPiece param = piece;
    float2 span = bevelSpan(param, x);
    return float2(x, min(max(bevelMeanOver(span.x, span.y), span.x), span.y));
}

float3 bevelToWorld(BevelProbe probe, float3 normal)
{
    float3 _950;
    if (probe.stretched)
    {
        _950 = normalize(mul(normal, probe.normalStretch));
    }
    else
    {
        _950 = normal;
    }
    return _950;
}

float3 bevelShadingNormal(BevelPiece piece, float2 at)
{
    float x = (at.x - piece.left) * piece.toRest.x;
    float y = ((at.y - piece.lower.x) * piece.toRest.y) - (piece.toRest.z * x);
    float2 tilt = (bevel_spvUnpackHalf2x16(piece.tilt.x) + (bevel_spvUnpackHalf2x16(piece.tilt.y) * x)) + (bevel_spvUnpackHalf2x16(piece.tilt.z) * y);
    return ((piece.across * tilt.x) + (piece.up * tilt.y)) + (piece.normal * sqrt(max(1.0f - dot(tilt, tilt), 0.00999999977648258209228515625f)));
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

// How much of the mass beyond a line is within the angle from its nearest point to `along`.
float bevelSweep(float depth, float along)
{
    float q = bevelSaturate(1.0f - (abs(along) * 1.33333337306976318359375f));
    float turn = along / ((abs(along) + ((depth * q) * q)) + 9.9999996826552253889678874634872e-21f);
    float size = abs(turn);
    return turn * (0.33190000057220458984375f + (size * (0.109499998390674591064453125f + (size * (1.242599964141845703125f + (size * ((-1.97339999675750732421875f) + (0.78939998149871826171875f * size))))))));
}

// The share of the plane's mass that a side hides from the foot; negative from outside it.
float bevelShadow(float3 side, bool inside)
{
    float q = 1.0f - (abs(side.x) * 1.33333337306976318359375f);
    if (q <= 0.0f)
    {
        return 0.0f;
    }
    float beyond = ((q * q) * q) * (0.829999983310699462890625f - (0.3300000131130218505859375f * q));
    bool _1129 = side.y > (-0.75f);
    bool _1135;
    if (!_1129)
    {
        _1135 = side.z < 0.75f;
    }
    else
    {
        _1135 = _1129;
    }
    if (_1135)
    {
        float depth = abs(side.x) * q;
        beyond *= (bevelSweep(depth, side.z) - bevelSweep(depth, side.y));
    }
    float _1152;
    if (inside)
    {
        _1152 = beyond;
    }
    else
    {
        _1152 = -beyond;
    }
    return _1152;
}

// The share of the plane's mass on the piece. Sides between two pieces cancel exactly, so the
// sum does not depend on how the surface was cut up.
float bevelCoverage(BevelPiece piece)
{
    BevelPiece param = piece;
    float3 lower = bevelSlantedSide(param, piece.lower, 1.0f);
    BevelPiece param_1 = piece;
    float3 upper = bevelSlantedSide(param_1, piece.upper, -1.0f);
    bool4 inside = bool4(piece.left <= 0.0f, piece.right > 0.0f, lower.x >= 0.0f, upper.x > 0.0f);
    float _1198;
    if (inside.x && inside.y)
    {
        _1198 = (float(inside.z) + float(inside.w)) - 1.0f;
    }
    else
    {
        _1198 = 0.0f;
    }
    float coverage = _1198;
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

// Adds a piece's normal, or the pixel's own where the style leaves that edge sharp.
// `vote` is the piece's weight in deciding between convex and concave.
void bevelAdd(BevelProbe probe, BevelStyle style, BevelPiece piece, float3 normal, float mass, float vote, inout BevelSum sum)
{
    BevelPiece param = piece;
    float2 depths = bevelDepths(probe, param);
    float cosine = dot(normal, probe.normal);
    float _1394;
    if (style.minAngleCos < 1.0f)
    {
        _1394 = bevelSaturate(((style.minAngleCos - cosine) * 50.0f) + 1.0f);
    }
    else
    {
        _1394 = 1.0f;
    }
    float kept = _1394;
    sum.edge += (float2(dot(depths, float2(20.0f, 15.0f)), 1.0f) * ((vote * kept) * (1.0f - (cosine * cosine))));
    if (style.edges != 0u)
    {
        float sure = bevelSaturate((15.0f * abs(depths.x)) - 0.75f);
        sum.onEdge += ((normal - probe.normal) * ((mass * kept) * (1.0f - sure)));
        kept *= (((depths.x > 0.0f) == (style.edges == 1u)) ? sure : 0.0f);
    }
    float3 _1459;
    if (kept < 1.0f)
    {
        _1459 = lerp(probe.normal, normal, kept.xxx);
    }
    else
    {
        _1459 = normal;
    }
    sum.normal += (_1459 * mass);
    sum.mass += mass;
}

// The part that the pixel is on: that of the piece nearest to it that faces the same way.
uint bevelOwnPart(BevelProbe probe, inout BevelCursor cursor)
{
    float best = 1000000015047466219876688855040.0f;
    uint part = 0u;
    for (;;)
    {
        BevelCursor _1486 = cursor;
        BevelCursor param = _1486;
        bool _1487 = bevelHasNext(param);
        BevelCursor _1488 = param;
        cursor = _1488;
        if (_1487)
        {
            BevelCursor param_1 = cursor;
            uint _1492 = bevelNext(param_1);
            cursor = param_1;
            uint entry = _1492;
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

// The soft profile: the surface's normals, integrated under the kernel.
BevelSum bevelIntegrate(BevelProbe probe, BevelStyle style, inout BevelCursor cursor, uint part)
{
    BevelSum sum = bevel_1535;
    uint previous = 0u;
    float earlierPatches = 0.0f;
    bool _1641;
    BevelCursor param_7;
    for (;;)
    {
        while (cursor.candidates != 0u)
        {
            BevelCursor param = cursor;
            uint _1553 = bevelNext(param);
            cursor = param;
            uint entry = _1553;
            bool _1556 = !style.joints;
            bool _1562;
            if (_1556)
            {
                _1562 = bevelPart(entry) != part;
            }
            else
            {
                _1562 = _1556;
            }
            if (_1562)
            {
                continue;
            }
            sum.cost++;
            BevelPiece piece = bevelPiece(probe, entry);
            if (abs(piece.height) >= 0.800000011920928955078125f)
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
        _1641 = bevelTurnPage(param_7);
        cursor = param_7;
        if (_1641)
        {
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

// The soft profile at about a pixel's width: a few of the largest pieces, with their face normals.
// The pixel's own normal stands in for the patches parallel to it.
BevelSum bevelIntegrateCoarsely(BevelProbe probe, BevelStyle style, inout BevelCursor cursor, uint part, uint most)
{
    BevelSum sum = bevel_1535;
    for (;;)
    {
        bool _1666 = cursor.candidates != 0u;
        bool _1672;
        if (_1666)
        {
            _1672 = sum.cost < most;
        }
        else
        {
            _1672 = _1666;
        }
        if (_1672)
        {
            BevelCursor param = cursor;
            uint _1676 = bevelNext(param);
            cursor = param;
            uint entry = _1676;
            sum.cost++;
            BevelPiece piece = bevelPiece(probe, entry);
            float3 normal = bevelToWorld(probe, piece.normal);
            bool _1694 = abs(dot(normal, probe.normal)) > 0.89999997615814208984375f;
            bool _1706;
            if (!_1694)
            {
                bool _1699 = !style.joints;
                bool _1705;
                if (_1699)
                {
                    _1705 = bevelPart(entry) != part;
                }
                else
                {
                    _1705 = _1699;
                }
                _1706 = _1705;
            }
            else
            {
                _1706 = _1694;
            }
            if (_1706)
            {
                BevelCursor param_1 = cursor;
                cursor.candidates = bevelLaterPatches(param_1, entry);
            }
            else
            {
                BevelPiece param_2 = piece;
                float mass = bevelSaturate(1.0f - (abs(piece.height) * 1.53846156597137451171875f)) * bevelCoarseCoverage(param_2);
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
    sum.normal += (probe.normal * max(1.0f - (0.60000002384185791015625f * sum.mass), 0.5f));
    return sum;
}

// The round and flat profiles: each patch within half a radius counts once, by its nearest point.
BevelSum bevelSumNearest(BevelProbe probe, BevelStyle style, inout BevelCursor cursor, uint part, float footprint)
{
    BevelSum sum = bevel_1535;
    BevelSum closed = sum;
    uint previous = 0u;
    float best = 1000000015047466219876688855040.0f;
    for (;;)
    {
        BevelCursor _1762 = cursor;
        BevelCursor param = _1762;
        bool _1763 = bevelHasNext(param);
        BevelCursor _1764 = param;
        cursor = _1764;
        if (_1763)
        {
            BevelCursor param_1 = cursor;
            uint _1768 = bevelNext(param_1);
            cursor = param_1;
            uint entry = _1768;
            bool _1771 = !style.joints;
            bool _1777;
            if (_1771)
            {
                _1777 = bevelPart(entry) != part;
            }
            else
            {
                _1777 = _1771;
            }
            if (_1777)
            {
                continue;
            }
            sum.cost++;
            if (((entry ^ previous) & 255u) != 0u)
            {
                closed = sum;
                best = 1000000015047466219876688855040.0f;
            }
            previous = entry;
            BevelPiece piece = bevelPiece(probe, entry);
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
            float mass = bevelSaturate(((0.5f - away) / clamp(footprint, 0.0199999995529651641845703125f, 0.5f)) + 0.5f);
            if (style.profile == 1u)
            {
                float depth = bevelSaturate(1.0f - (2.0f * away));
                mass = depth / (1.0f + (max(dot(normal, probe.normal), -0.5f) * (1.0f - depth)));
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
float bevelTrust(BevelSum sum, float size, float facing)
{
    float trust = bevelSaturate((sum.mixed * 125.0f) - 0.125f);
    trust *= bevelSaturate((size / ((0.100000001490116119384765625f * abs(sum.mass)) + 9.9999999747524270787835121154785e-07f)) - 0.300000011920928955078125f);
    return trust * clamp((8.0f * facing) + 2.5f, -1.0f, 1.0f);
}

// The second half of bevelAt(), for a host that would rather not fill in a query for every pixel.
// A constant `distant` promises a footprint past BEVEL_COARSE_FROM, and makes a smaller shader.
Bevel bevelBlend(BevelGrid grid, BevelQuery query, BevelStyle style, BevelCursor cursor, bool distant)
{
    float perRadius = 1.0f / query.radius;
    float footprint = query.footprint * perRadius;
    bool _1919 = style.profile == 0u;
    bool _1925;
    if (_1919)
    {
        _1925 = distant || (footprint > 0.75f);
    }
    else
    {
        _1925 = _1919;
    }
    bool coarse = _1925;
    bool _1927 = !coarse;
    bool _1933;
    if (_1927)
    {
        BevelCursor param = cursor;
        bool _1932 = bevelOnOnePatch(param);
        _1933 = _1932;
    }
    else
    {
        _1933 = _1927;
    }
    if (_1933)
    {
        Bevel _1937 = { query.normal, 0.0f, 0.0f, 0u };
        return _1937;
    }
    float blur = clamp(footprint - 0.125f, 0.0f, 2.400000095367431640625f);
    perRadius *= rsqrt(1.0f + ((0.300000011920928955078125f * blur) * blur));
    BevelProbe probe;
    probe.scale = perRadius * grid.radius;
    probe._point = ((query.position - grid.origin) * perRadius) + float3(7.0000001869630068540573120117188e-05f, 0.00011000000085914507508277893066406f, 0.00016999999934341758489608764648438f);
    probe.stretched = query.stretched;
    probe.stretch = query.stretch;
    float3x3 _1975;
    if (query.stretched)
    {
        _1975 = transpose(bevel_spvInverse(query.stretch));
    }
    else
    {
        _1975 = query.stretch;
    }
    probe.normalStretch = _1975;
    probe.normal = bevelToWorld(probe, query.normal);
    uint _1991;
    if (style.joints)
    {
        _1991 = 0u;
    }
    else
    {
        BevelCursor param_1 = cursor;
        uint _1998 = bevelOwnPart(probe, param_1);
        _1991 = _1998;
    }
    uint part = _1991;
    BevelSum sum;
    if (coarse)
    {
        BevelCursor param_2 = cursor;
        BevelSum _2011 = bevelIntegrateCoarsely(probe, style, param_2, part, (footprint < 2.0f) ? 4u : 2u);
        sum = _2011;
    }
    else
    {
        if (style.profile == 0u)
        {
            BevelCursor param_3 = cursor;
            BevelSum _2021 = bevelIntegrate(probe, style, param_3, part);
            sum = _2021;
        }
        else
        {
            BevelCursor param_4 = cursor;
            BevelSum _2028 = bevelSumNearest(probe, style, param_4, part, footprint);
            sum = _2028;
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
    float _2081;
    if (coarse)
    {
        _2081 = 1.0f;
    }
    else
    {
        BevelSum param_5 = sum;
        _2081 = bevelTrust(param_5, sizeSquared * perSize, facing);
    }
    float weight = _2081;
    weight *= min(clamp(1.2000000476837158203125f - (0.20000000298023223876953125f * footprint), 0.699999988079071044921875f, 1.0f), 0.2800000011920928955078125f * (6.0f - footprint));
    float tilt = bevelSaturate(1.0f - (facing * facing)) * abs(weight);
    float3 normal = (sum.normal * (weight * perSize)) + (probe.normal * max(1.0f - abs(weight), 0.0199999995529651641845703125f - (weight * facing)));
    float3 _2136;
    if (query.stretched)
    {
        _2136 = mul(query.stretch, normal);
    }
    else
    {
        _2136 = normal;
    }
    Bevel _2164 = { normalize(_2136), sqrt(min((2.0f * tilt) * abs(weight), 1.0f)) * side, ((0.4000000059604644775390625f * tilt) * blur) * blur, sum.cost };
    return _2164;
}

Bevel bevelAt(BevelGrid grid, BevelQuery query, BevelStyle style)
{
    BevelCursor param;
    bool _2172 = bevelFind(grid, query.position, query.radius, query.footprint, param);
    BevelCursor cursor = param;
    if (!_2172)
    {
        Bevel _2178 = { query.normal, 0.0f, 0.0f, 0u };
        return _2178;
    }
    BevelCursor param_1 = cursor;
    return bevelBlend(grid, query, style, param_1, false);
}
