// A pipeline's variant. Whatever these turn off costs nothing. bevel-vk's render/variant.rs sets them.
layout(constant_id = 0) const bool ORTHOGRAPHIC = false;
layout(constant_id = 1) const bool STRETCHED = false;    // non-uniformly scaled
layout(constant_id = 2) const bool DEFORMED = false;     // skinned or morphed
layout(constant_id = 3) const bool FILTERED = false;
layout(constant_id = 4) const bool CUSTOM_STYLE = false;
layout(constant_id = 5) const bool DECORATED = false;    // has textures or vertex colours
layout(constant_id = 6) const bool EFFECTS = false;      // has painted widths or a bevel material
layout(constant_id = 7) const uint VIEW = 0u;
layout(constant_id = 8) const uint ALPHA = 0u;
layout(constant_id = 9) const uint RIMS = 0u;
layout(constant_id = 10) const uint ENCODING = 0u;
layout(constant_id = 11) const uint STAGE = 0u;
layout(constant_id = 12) const uint RANGE = 0u;

const uint RANGE_NEAR = 0u;
const uint RANGE_FAR = 2u;
const bool DISTANT = RANGE != RANGE_NEAR; // the bevel is about a pixel wide, or less

const uint VIEW_COLOR = 0u;
const uint VIEW_NORMAL = 1u;
const uint VIEW_POSITION = 2u;
const uint VIEW_MASK = 3u;
const uint VIEW_CREASES = 4u;
const uint VIEW_WIREFRAME = 5u;
const uint VIEW_COST = 6u;

const uint ALPHA_OPAQUE = 0u;
const uint ALPHA_MASK = 1u;
const uint ALPHA_BLEND = 2u;

const uint RIMS_BEND = 0u;
const uint RIMS_CLIP = 1u;
const uint RIMS_KEEP = 2u;

const uint ENCODING_RAW = 0u;
const uint ENCODING_HARDWARE = 1u; // the target applies the sRGB curve
const uint ENCODING_SHADER = 2u;

const uint STAGE_SHADOW = 0u;
const uint STAGE_LINES = 5u;
