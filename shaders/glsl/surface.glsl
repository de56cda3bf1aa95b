// What a pixel is made of: glTF's metallic-roughness material, then the bevel's own effects.

struct Surface {
    vec3 normal; // view space, before any back-face flip
    vec3 color;
    float opacity;
    float metallic;
    float roughness;
    float occlusion;
    vec3 emissive;
};

// The strength of the nearest crease among the triangle's sides.
float edgeStrength() {
    vec3 distances = max(toSides, 1e-30);
    vec3 weights = min(distances.x, min(distances.y, distances.z)) / distances;
    weights *= weights;
    weights *= weights;
    return dot(weights, paint.xyz) / dot(weights, vec3(1.0));
}

// How much of the vertex colour shows. The gain makes it solid over the seam, even on a blunt edge.
float coloredEdge(float mask) {
    return EFFECTS && has(FLAG_COLORED_EDGES) ? smoothstep(0.0, 0.7, abs(mask)) * edgeStrength() : 0.0;
}

// Applies the normal map in a frame squared up around the rounded normal.
vec3 bumped(vec3 normal, float amount) {
    if (!DECORATED || !has(TEXTURE_NORMAL)) return normal;
    vec3 bump = texel(normalTexture, TEXTURE_NORMAL, uvs, tile).xyz * 2.0 - 1.0;
    vec3 tangent = viewTangent.xyz - normal * dot(normal, viewTangent.xyz);
    // The floors cover a mesh without tangents, and a texel that is no normal.
    tangent *= inversesqrt(max(dot(tangent, tangent), 1e-12));
    vec3 bitangent = cross(normal, tangent) * (viewTangent.w < 0.0 ? -1.0 : 1.0);
    vec2 slope = bump.xy * (material.normalScale * amount);
    return normalize(tangent * slope.x + bitangent * slope.y + normal * max(bump.z, 1e-3));
}

// Four pseudo-random numbers from 0 to 1.
vec4 scrambled(uvec4 keys) {
    keys = (keys ^ (keys >> 15u)) * 0x85ebca6bu;
    keys = (keys ^ (keys >> 13u)) * 0xc2b2ae35u;
    return vec4(keys >> 8u) / 16777216.0;
}

float valueNoise(vec3 point) {
    const uvec3 STRIDES = uvec3(0x9e3779b1u, 0x7feb352du, 0x27d4eb2fu);
    uvec3 cell = uvec3(ivec3(floor(point))) * STRIDES;
    vec3 t = smoothstep(0.0, 1.0, fract(point));
    uvec4 keys = cell.x + cell.y + cell.z + uvec4(0u, STRIDES.x, STRIDES.y, STRIDES.x + STRIDES.y);
    vec4 square = mix(scrambled(keys), scrambled(keys + STRIDES.z), t.z);
    vec2 side = mix(square.xy, square.zw, t.y);
    return mix(side.x, side.y, t.x);
}

// Chips the paint off convex edges and gathers dirt in concave ones. `grain` is a pixel, in radii.
void weather(inout Surface surface, float mask, vec3 point, float grain) {
    // Detail finer than a pixel fades to its mean, and the chips' outline softens with it.
    float noise = 0.5 + 0.55 * (valueNoise(point * 0.7) - 0.5) * saturate(2.0 - 1.4 * grain)
        + 0.35 * (valueNoise(point * 2.9) - 0.5) * saturate(2.0 - 5.8 * grain)
        + 0.2 * (valueNoise(point * 9.1) - 0.5) * saturate(2.0 - 18.0 * grain);
    float exposed = sqrt(max(mask, 0.0)) * material.wear * 1.4;
    float softness = 0.02 + 0.4 * saturate(grain);
    float bare = smoothstep(-softness, softness, exposed - noise) * saturate(8.0 * exposed);
    surface.color = mix(surface.color, material.metalColor, bare);
    surface.metallic = mix(surface.metallic, 1.0, bare);
    surface.roughness = mix(surface.roughness, 0.35, bare);

    float grime = saturate(sqrt(max(-mask, 0.0)) * material.dirt * (0.9 + 1.4 * noise));
    surface.color = mix(surface.color, material.dirtColor, grime);
    surface.metallic *= 1.0 - grime;
    surface.roughness = mix(surface.roughness, 0.95, grime);
}

Surface describeSurface(Rounded rounded) {
    float edge = coloredEdge(rounded.mask);
    vec4 painted = DECORATED ? vertexColor : vec4(1.0);
    vec4 base = material.baseColor * texel(baseColorTexture, TEXTURE_BASE_COLOR, uvs, tile);
    vec4 finish = texel(metallicRoughnessTexture, TEXTURE_METALLIC_ROUGHNESS, uvs, tile);
    float occlusion = texel(occlusionTexture, TEXTURE_OCCLUSION, uvs, tile).r;
    Surface surface = Surface(
        bumped(rounded.normal, 1.0 - edge),
        base.rgb * painted.rgb,
        base.a * painted.a,
        material.metallic * finish.b,
        material.roughness * finish.g,
        mix(1.0, occlusion, material.occlusionStrength),
        material.emissive * texel(emissiveTexture, TEXTURE_EMISSIVE, uvs, tile).rgb);
    if (!EFFECTS) return surface;

    if (has(FLAG_COLORED_EDGES)) {
        surface.color = mix(base.rgb, painted.rgb, edge);
        surface.opacity = base.a;
    }
    if (has(FLAG_SMOOTHNESS_FROM_ALPHA)) {
        surface.roughness = 1.0 - mix(base.a, painted.a, edge);
        surface.opacity = 1.0;
    }
    if (has(FLAG_WORN_PAINT)) {
        Instance instance = frame.instances.at[instanceIndex];
        // The floor keeps a radius of zero, which the article's blend ignores, finite.
        float radius = max(instance.radius, 1e-12);
        float grain = bevelFootprint(dFdx(viewPosition), dFdy(viewPosition)) / radius;
        if (rounded.mask != 0.0) weather(surface, rounded.mask, restPosition / (radius * instance.perWorld), grain);
    }
    return surface;
}
