// From shaded colours to what the target stores.

vec3 srgbToLinear(vec3 c) {
    return mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThanEqual(c, vec3(0.04045)));
}

vec3 linearToSrgb(vec3 c) {
    return mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, c * 12.92, lessThanEqual(c, vec3(0.0031308)));
}

// Linear light.
vec3 encodeLinear(vec3 color) {
    return ENCODING == ENCODING_SHADER ? linearToSrgb(color) : color;
}

// Values from 0 to 1 that should reach the picture's bytes as they are.
vec3 encodeBytes(vec3 values) {
    return ENCODING == ENCODING_HARDWARE ? srgbToLinear(clamp(values, 0.0, 1.0)) : values;
}

// Leaves midtones as they are, and rolls highlights off towards white without shifting their hue.
vec3 toneMap(vec3 color) {
    const float KNEE = 0.6;
    float peak = max(color.r, max(color.g, color.b));
    if (peak <= KNEE) return color;
    float excess = (peak - KNEE) / (1.0 - KNEE);
    float mapped = KNEE + (1.0 - KNEE) * excess / (1.0 + excess);
    float lost = peak - mapped;
    return mix(color * (mapped / peak), vec3(mapped), lost / (lost + 4.0));
}

// Light from the scene. Mapping it before MSAA resolves keeps bright edges smooth.
vec3 encodeLight(vec3 light) {
    return ENCODING == ENCODING_RAW ? light : encodeLinear(toneMap(light));
}
