// Generated from bevel.glsl (b3afa4527ed6ef1d) by scripts/shaders. Do not edit.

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
static const uint BEVEL_COARSE_PIECES = 4u;
static const uint BEVEL_OPEN_LEFT = 1u; // in tilt.x: the next piece continues the same plane
static const uint BEVEL_OPEN_RIGHT = 2u;
static const uint BEVEL_CURVED = 4u;

struct BevelGrid
{
    float3 origin;
    float perUnit;
    float stepsPerRadius;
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
    uint3 slabs;
    uint entries;
    uint pageWords;
    uint pagesLeft;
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

static const BevelStyle bevel_222 = { 0u, 0u, 1.0f, true };
static const BevelCursor bevel_258 = { uint3(0u, 0u, 0u), 0u, 0u, 0u, 0u };
static const BevelSum bevel_1468 = { 0.0f.xxx, 0.0f, 0.0f, 0.0f.xx, 0u };
static const BevelSum bevel_1565 = { 0.0f.xxx, 0.0f, 1.0f, 0.0f.xx, 0u };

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
    BevelGrid _217 = { placement.xyz, placement.w, asfloat(quad2.x), quad2.yzw };
    return _217;
}

BevelStyle bevelDefaultStyle()
{
    return bevel_222;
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

uint bevelCandidates(uint3 slabs)
{
    return (bevelWord(slabs.x) & bevelWord(slabs.y)) & bevelWord(slabs.z);
}

// False where there is nothing to blend with. `point` is in radii from the grid's origin.
bool bevelFind(BevelGrid grid, float3 _point, inout BevelCursor cursor)
{
    cursor = bevel_258;
    uint3 steps = uint3(int3(_point * grid.stepsPerRadius));
    uint3 cell = steps >> uint3(12u, 12u, 12u);
    if (any(bool3(cell.x >= grid.cells.x, cell.y >= grid.cells.y, cell.z >= grid.cells.z)))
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
    uint slabCount = 1u << slabBits;
    uint leaf = (node >> 6u) * 4u;
    uint3 slab = (steps >> (bits - slabBits).xxx) & (slabCount - 1u).xxx;
    cursor.slabs = slab + uint3(leaf, leaf + slabCount, leaf + (2u * slabCount));
    cursor.entries = leaf + (3u * slabCount);
    cursor.pageWords = (3u * slabCount) + 32u;
    cursor.pagesLeft = (node >> 3u) & 7u;
    cursor.candidates = bevelCandidates(cursor.slabs);
    bool _396 = cursor.pagesLeft != 0u;
    bool _407;
    if (!_396)
    {
        _407 = (cursor.candidates & (cursor.candidates - 1u)) != 0u;
    }
    else
    {
        _407 = _396;
    }
    return _407;
}

// Moves to the first page that has a candidate left.
bool bevelHasNext(inout BevelCursor cursor)
{
    for (;;)
    {
        bool _417 = cursor.candidates == 0u;
        bool _423;
        if (_417)
        {
            _423 = cursor.pagesLeft != 0u;
        }
        else
        {
            _423 = _417;
        }
        if (_423)
        {
            cursor.pagesLeft--;
            cursor.slabs += cursor.pageWords.xxx;
            cursor.entries += cursor.pageWords;
            cursor.candidates = bevelCandidates(cursor.slabs);
            continue;
        }
        else
        {
            break;
        }
    }
    return cursor.candidates != 0u;
}

// An entry is a piece's number in its upper 24 bits and its smooth patch in the lower 8.
uint bevelNext(inout BevelCursor cursor)
{
    uint entry = bevelWord(cursor.entries + uint(int(firstbitlow(cursor.candidates))));
    cursor.candidates &= (cursor.candidates - 1u);
    return entry;
}

// Entries are sorted by patch, so the first and last candidates tell.
bool bevelOnOnePatch(BevelCursor cursor)
{
    if (cursor.pagesLeft != 0u)
    {
        return false;
    }
    uint first = bevelWord(cursor.entries + uint(int(firstbitlow(cursor.candidates))));
    uint last = bevelWord(cursor.entries + uint(int(firstbithigh(cursor.candidates))));
    return ((first ^ last) & 255u) == 0u;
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
    float3 _910;
    if (probe.stretched)
    {
        _910 = normalize(mul(normal, probe.normalStretch));
    }
    else
    {
        _910 = normal;
    }
    return _910;
}

float3 bevelShadingNormal(BevelPiece piece, float2 at)
{
    float x = (at.x - piece.left) * piece.toRest.x;
    float y = ((at.y - piece.lower.x) * piece.toRest.y) - (piece.toRest.z * x);
    float2 tilt = (bevel_spvUnpackHalf2x16(piece.tilt.x) + (bevel_spvUnpackHalf2x16(piece.tilt.y) * x)) + (bevel_spvUnpackHalf2x16(piece.tilt.z) * y);
    return ((piece.across * tilt.x) + (piece.up * tilt.y)) + (piece.normal * sqrt(max(1.0f - dot(tilt, tilt), 0.00999999977648258209228515625f)));
}

// 1 if the piece makes a convex edge with the pixel's surface, -1 if a concave one. The height
// decides, except on the edge itself, where the side that the piece lies on does.
float bevelConvexity(BevelProbe probe, BevelPiece piece)
{
    BevelPiece param = piece;
    float2 centre = bevelCentre(param);
    float3 offset = (piece.axisX * centre.x) + (piece.axisY * centre.y);
    return clamp((((-200.0f) * piece.height) - (16.0f * dot(offset, probe.normal))) - 1.0f, -1.0f, 1.0f);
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
    float q = bevelSaturate(1.0f - (abs(along) / 0.75f));
    float turn = along / ((abs(along) + ((depth * q) * q)) + 9.9999996826552253889678874634872e-21f);
    float size = abs(turn);
    return turn * (0.33190000057220458984375f + (size * (0.109499998390674591064453125f + (size * (1.242599964141845703125f + (size * ((-1.97339999675750732421875f) + (0.78939998149871826171875f * size))))))));
}

// The share of the plane's mass that a side hides from the foot; negative from outside it.
float bevelShadow(float3 side, bool inside)
{
    float q = 1.0f - (abs(side.x) / 0.75f);
    if (q <= 0.0f)
    {
        return 0.0f;
    }
    float beyond = ((q * q) * q) * (0.829999983310699462890625f - (0.3300000131130218505859375f * q));
    bool _1096 = side.y > (-0.75f);
    bool _1102;
    if (!_1096)
    {
        _1102 = side.z < 0.75f;
    }
    else
    {
        _1102 = _1096;
    }
    if (_1102)
    {
        float depth = abs(side.x) * q;
        beyond *= (bevelSweep(depth, side.z) - bevelSweep(depth, side.y));
    }
    float _1119;
    if (inside)
    {
        _1119 = beyond;
    }
    else
    {
        _1119 = -beyond;
    }
    return _1119;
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
    float _1164;
    if (inside.x && inside.y)
    {
        _1164 = (float(inside.z) + float(inside.w)) - 1.0f;
    }
    else
    {
        _1164 = 0.0f;
    }
    float coverage = _1164;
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
void bevelAdd(BevelProbe probe, BevelStyle style, float3 normal, float mass, float convexity, inout BevelSum sum)
{
    float cosine = dot(normal, probe.normal);
    float kept = 1.0f;
    if (style.edges != 0u)
    {
        kept = 0.5f + (((style.edges == 1u) ? 0.5f : (-0.5f)) * convexity);
    }
    if (style.minAngleCos < 1.0f)
    {
        kept *= bevelSaturate(((style.minAngleCos - cosine) * 50.0f) + 1.0f);
    }
    float3 _1379;
    if (kept < 1.0f)
    {
        _1379 = lerp(probe.normal, normal, kept.xxx);
    }
    else
    {
        _1379 = normal;
    }
    sum.normal += (_1379 * mass);
    sum.mass += mass;
    sum.edge += (float2(convexity, 1.0f) * ((mass * kept) * (1.0f - (cosine * cosine))));
}

// The part that the pixel is on: that of the piece nearest to it that faces the same way.
uint bevelOwnPart(BevelProbe probe, inout BevelCursor cursor)
{
    float best = 1000000015047466219876688855040.0f;
    uint part = 0u;
    for (;;)
    {
        BevelCursor _1419 = cursor;
        BevelCursor param = _1419;
        bool _1420 = bevelHasNext(param);
        BevelCursor _1421 = param;
        cursor = _1421;
        if (_1420)
        {
            BevelCursor param_1 = cursor;
            uint _1425 = bevelNext(param_1);
            cursor = param_1;
            uint entry = _1425;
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
    BevelSum sum = bevel_1468;
    uint previous = 0u;
    float earlierPatches = 0.0f;
    for (;;)
    {
        BevelCursor _1477 = cursor;
        BevelCursor param = _1477;
        bool _1478 = bevelHasNext(param);
        BevelCursor _1479 = param;
        cursor = _1479;
        if (_1478)
        {
            BevelCursor param_1 = cursor;
            uint _1483 = bevelNext(param_1);
            cursor = param_1;
            uint entry = _1483;
            bool _1486 = !style.joints;
            bool _1492;
            if (_1486)
            {
                _1492 = bevelPart(entry) != part;
            }
            else
            {
                _1492 = _1486;
            }
            if (_1492)
            {
                continue;
            }
            sum.cost++;
            BevelPiece piece = bevelPiece(probe, entry);
            if (abs(piece.height) >= 0.800000011920928955078125f)
            {
                continue;
            }
            BevelPiece param_2 = piece;
            float mass = bevelPlaneMass(piece.height) * bevelCoverage(param_2);
            float3 normal = piece.normal;
            if ((piece.tilt.x & 4u) != 0u)
            {
                BevelPiece param_3 = piece;
                BevelPiece param_4 = piece;
                normal = bevelShadingNormal(param_4, bevelCentre(param_3));
            }
            if (((entry ^ previous) & 255u) != 0u)
            {
                earlierPatches = sum.mass;
            }
            previous = entry;
            sum.mixed += (earlierPatches * mass);
            BevelPiece param_5 = piece;
            BevelSum param_6 = sum;
            bevelAdd(probe, style, bevelToWorld(probe, normal), mass, bevelConvexity(probe, param_5), param_6);
            sum = param_6;
            continue;
        }
        else
        {
            break;
        }
    }
    return sum;
}

// The soft profile at about a pixel's width: a few of the largest pieces, with their face normals.
// The pixel's own surface stands in for the rest.
BevelSum bevelIntegrateCoarsely(BevelProbe probe, BevelStyle style, inout BevelCursor cursor, uint part)
{
    BevelSum sum = bevel_1565;
    for (;;)
    {
        bool _1573 = cursor.candidates != 0u;
        bool _1579;
        if (_1573)
        {
            _1579 = sum.cost < 4u;
        }
        else
        {
            _1579 = _1573;
        }
        if (_1579)
        {
            BevelCursor param = cursor;
            uint _1583 = bevelNext(param);
            cursor = param;
            uint entry = _1583;
            bool _1586 = !style.joints;
            bool _1592;
            if (_1586)
            {
                _1592 = bevelPart(entry) != part;
            }
            else
            {
                _1592 = _1586;
            }
            if (_1592)
            {
                continue;
            }
            sum.cost++;
            BevelPiece piece = bevelPiece(probe, entry);
            float3 normal = bevelToWorld(probe, piece.normal);
            float foreign = float(abs(dot(normal, probe.normal)) < 0.89999997615814208984375f);
            BevelPiece param_1 = piece;
            float mass = (foreign * bevelSaturate(1.0f - (abs(piece.height) / 0.64999997615814208984375f))) * bevelCoarseCoverage(param_1);
            BevelPiece param_2 = piece;
            BevelSum param_3 = sum;
            bevelAdd(probe, style, normal, mass, bevelConvexity(probe, param_2), param_3);
            sum = param_3;
            continue;
        }
        else
        {
            break;
        }
    }
    sum.normal += (probe.normal * max(1.0f - sum.mass, 0.4000000059604644775390625f));
    return sum;
}

// The round and flat profiles: each patch within half a radius counts once, by its nearest point.
BevelSum bevelSumNearest(BevelProbe probe, BevelStyle style, inout BevelCursor cursor, uint part, float footprint)
{
    BevelSum sum = bevel_1468;
    BevelSum closed = sum;
    uint previous = 0u;
    float best = 1000000015047466219876688855040.0f;
    for (;;)
    {
        BevelCursor _1663 = cursor;
        BevelCursor param = _1663;
        bool _1664 = bevelHasNext(param);
        BevelCursor _1665 = param;
        cursor = _1665;
        if (_1664)
        {
            BevelCursor param_1 = cursor;
            uint _1669 = bevelNext(param_1);
            cursor = param_1;
            uint entry = _1669;
            bool _1672 = !style.joints;
            bool _1678;
            if (_1672)
            {
                _1678 = bevelPart(entry) != part;
            }
            else
            {
                _1678 = _1672;
            }
            if (_1678)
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
            bevelAdd(probe, style, normal, mass, bevelConvexity(probe, param_4), param_5);
            sum = param_5;
            continue;
        }
        else
        {
            break;
        }
    }
    return sum;
}

// Turns a sum into a normal, falling back smoothly to the pixel's own where the sum says little.
float3 bevelResolve(float3 own, BevelSum sum)
{
    float size = sqrt(dot(sum.normal, sum.normal) + 9.9999999600419720025001879548654e-13f);
    float weight = bevelSaturate((sum.mixed * 125.0f) - 0.125f);
    weight *= bevelSaturate((size / ((0.100000001490116119384765625f * abs(sum.mass)) + 9.9999999747524270787835121154785e-07f)) - 0.300000011920928955078125f);
    float facing = dot(sum.normal, own) / size;
    weight *= clamp((8.0f * facing) + 2.5f, -1.0f, 1.0f);
    return (sum.normal * (weight / size)) + (own * max(1.0f - abs(weight), 0.0199999995529651641845703125f - (weight * facing)));
}

Bevel bevelAt(BevelGrid grid, BevelQuery query, BevelStyle style)
{
    Bevel _1840 = { query.normal, 0.0f, 0.0f, 0u };
    Bevel bevel = _1840;
    if (query.footprint >= (4.5f * query.radius))
    {
        return bevel;
    }
    float3 _point = (query.position - grid.origin) * grid.perUnit;
    BevelCursor param;
    bool _1859 = bevelFind(grid, _point, param);
    BevelCursor cursor = param;
    if (!_1859)
    {
        return bevel;
    }
    BevelProbe probe;
    probe.scale = 1.0f / (query.radius * grid.perUnit);
    probe._point = (_point * probe.scale) + float3(7.0000001869630068540573120117188e-05f, 0.00011000000085914507508277893066406f, 0.00016999999934341758489608764648438f);
    probe.stretched = query.stretched;
    probe.stretch = query.stretch;
    float3x3 _1889;
    if (query.stretched)
    {
        _1889 = transpose(bevel_spvInverse(query.stretch));
    }
    else
    {
        _1889 = query.stretch;
    }
    probe.normalStretch = _1889;
    probe.normal = bevelToWorld(probe, query.normal);
    float footprint = query.footprint / query.radius;
    uint _1909;
    if (style.joints)
    {
        _1909 = 0u;
    }
    else
    {
        BevelCursor param_1 = cursor;
        uint _1916 = bevelOwnPart(probe, param_1);
        _1909 = _1916;
    }
    uint part = _1909;
    BevelSum sum;
    if ((style.profile == 0u) && (footprint > 0.60000002384185791015625f))
    {
        BevelCursor param_2 = cursor;
        BevelSum _1931 = bevelIntegrateCoarsely(probe, style, param_2, part);
        sum = _1931;
    }
    else
    {
        BevelCursor param_3 = cursor;
        if (bevelOnOnePatch(param_3))
        {
            return bevel;
        }
        else
        {
            if (style.profile == 0u)
            {
                BevelCursor param_4 = cursor;
                BevelSum _1949 = bevelIntegrate(probe, style, param_4, part);
                sum = _1949;
            }
            else
            {
                BevelCursor param_5 = cursor;
                BevelSum _1956 = bevelSumNearest(probe, style, param_5, part, footprint);
                sum = _1956;
            }
        }
    }
    BevelSum param_6 = sum;
    float3 normal = normalize(bevelResolve(probe.normal, param_6));
    float cosine = dot(normal, probe.normal);
    float tilt = bevelSaturate(1.0f - (cosine * cosine));
    float blur = max(footprint - 0.125f, 0.0f);
    float fade = bevelSaturate(1.2000000476837158203125f - (footprint * 0.2666666805744171142578125f));
    bevel.variance = (tilt * min(blur * blur, 0.25f)) * fade;
    bevel.mask = (sqrt(min(2.0f * tilt, 1.0f)) * clamp(sum.edge.x / (abs(sum.edge.y) + 9.999999717180685365747194737196e-10f), -1.0f, 1.0f)) * fade;
    normal = lerp(probe.normal, normal, fade.xxx);
    float3 _2020;
    if (query.stretched)
    {
        _2020 = mul(query.stretch, normal);
    }
    else
    {
        _2020 = normal;
    }
    bevel.normal = normalize(_2020);
    bevel.cost = sum.cost;
    return bevel;
}
