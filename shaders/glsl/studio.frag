#version 460
// The full look, and the views that show data instead.

#include "frame.glsl"
#include "encoding.glsl"
#include "ggx.glsl"
#include "lights.glsl"
#include "material.glsl"
#include "method.glsl"
#include "surface.glsl"

layout(location = 0) out vec4 color;

// A rounded normal can face away from the eye, where no real surface would be seen. This turns it
// just far enough to face the eye, and changes nothing that already does.
vec3 bendTowards(vec3 normal, vec3 toEye) {
    const float LEAST_COSINE = 0.05;
    return normalize(normal + toEye * max(LEAST_COSINE - dot(normal, toEye), 0.0));
}

// Karis's fit of GGX's integral over a uniform sky.
vec3 skyReflectance(vec3 f0, float roughness, float nv) {
    vec4 r = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float grazing = min(r.x * r.x, exp2(-9.28 * nv)) * r.x + r.y;
    return max(f0 * (r.z - 1.04 * grazing) + (r.w + 1.04 * grazing), 0.0);
}

vec3 environmentLight(Reflector surface) {
    float nv = saturate(dot(surface.normal, surface.toEye));
    vec3 reflectance = skyReflectance(surface.f0, sqrt(surface.alpha), nv);
    // A rough lobe leans from the mirror direction towards the normal.
    vec3 lobe = mix(reflect(-surface.toEye, surface.normal), surface.normal, surface.alpha * surface.alpha);
    vec3 specular = textureLod(radiance, inLighting(lobe), frame.environmentLevel + log2(surface.alpha)).rgb;
    vec3 diffuse = textureLod(irradiance, inLighting(surface.normal), 0.0).rgb;
    return specular * reflectance + diffuse * surface.diffuse * (1.0 - reflectance);
}

vec3 keyLight(Reflector surface, vec3 meshNormal) {
    if (dot(surface.normal, frame.keyDirection) <= 0.0) return vec3(0.0);
    // The key has a size, so even a mirror's highlight is no smaller than this.
    surface.alpha = max(surface.alpha, 0.03);
    float lit = surfaceVisibility(keyShadow, KEY, viewPosition, meshNormal);
    return frame.keyColor * lit * reflected(surface, frame.keyDirection);
}

// Never black, since light also comes from the sides.
float skyOcclusion(vec3 meshNormal) {
    float open = surfaceVisibility(skyShadow, SKY, viewPosition, meshNormal);
    return mix(0.4, 1.0, open);
}

vec3 shade(Surface surface, Rounded rounded, vec3 meshNormal, vec3 toEye) {
    if (has(FLAG_UNLIT)) return encodeLinear(surface.color);
    // The floor keeps a perfect mirror's lobe from vanishing.
    float alpha = max(surface.roughness * surface.roughness, 0.002);
    Reflector reflector = Reflector(
        RIMS == RIMS_BEND ? bendTowards(surface.normal, toEye) : surface.normal,
        toEye,
        surface.color * (1.0 - surface.metallic),
        mix(vec3(0.04), surface.color, surface.metallic),
        filteredAlpha(alpha, rounded));
    float occlusion = surface.occlusion * skyOcclusion(meshNormal);
    vec3 light = environmentLight(reflector) * occlusion + keyLight(reflector, meshNormal);
    return encodeLight(frame.exposure * (light + surface.emissive));
}

// Floats hold each view's numbers. Bytes hold a picture of them.
vec3 showData(Rounded rounded, vec3 normal, vec3 toEye) {
    const bool raw = ENCODING == ENCODING_RAW;
    vec3 clay = vec3(0.2 + 0.25 * saturate(dot(normal, toEye)) + 0.2 * saturate(dot(normal, frame.keyDirection)));
    if (VIEW == VIEW_NORMAL) {
        vec3 world = normalize(normal * mat3(frame.viewToWorld));
        return raw ? world : world * 0.5 + 0.5;
    }
    if (VIEW == VIEW_POSITION) {
        vec3 covered = DEFORMED ? viewPosition : vec4(restPosition, 1.0) * frame.instances.at[instanceIndex].toView;
        precise vec3 near = vec4(covered, 1.0) * frame.viewToWorld;
        precise vec3 world = near + frame.worldOffset.xyz;
        return world;
    }
    if (VIEW == VIEW_MASK) {
        vec3 hue = rounded.mask > 0.0 ? vec3(1.0, 0.62, 0.15) : vec3(0.2, 0.6, 1.0);
        return raw ? vec3(rounded.mask) : mix(0.5 * clay, hue, abs(rounded.mask));
    }
    if (VIEW == VIEW_COST) {
        // Blue, green, yellow and red at 2, 8, 16 and 32 pieces.
        float heat = log2(float(max(rounded.cost, 1u)));
        vec3 hue = clamp(vec3(heat - 3.0, min(0.5 * heat - 0.5, 5.0 - heat), 3.0 - heat), 0.1, 1.0);
        return raw ? vec3(rounded.cost) : rounded.cost == 0u ? 0.5 * clay : hue;
    }
    return clay;
}

void main() {
    Rounded rounded = roundEdges(EFFECTS ? paint.w * material.radiusScale : 1.0);
    Surface surface = describeSurface(rounded);
    vec3 eye = toEye(viewPosition);
    float side = gl_FrontFacing ? 1.0 : -1.0;
    surface.normal *= side;

    if (ALPHA == ALPHA_MASK && surface.opacity < material.alphaCutoff) discard;
    if (RIMS == RIMS_CLIP && side * dot(rounded.normal, eye) < 0.0) discard;

    if (VIEW == VIEW_COLOR) {
        float opacity = ALPHA == ALPHA_BLEND ? saturate(surface.opacity) : 1.0;
        color = vec4(shade(surface, rounded, side * normalize(viewNormal), eye), 1.0) * opacity;
    } else {
        color = vec4(encodeBytes(showData(rounded, surface.normal, eye)), 1.0);
    }
}
