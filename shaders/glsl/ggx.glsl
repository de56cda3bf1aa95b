// A diffuse term plus GGX, with Smith's height-correlated masking in Hammon's approximation.

struct Reflector {
    vec3 normal;
    vec3 toEye;
    vec3 diffuse;
    vec3 f0;
    float alpha;
};

// What reaches the eye from a light that would make a white, matt surface facing it show 1.
vec3 reflected(Reflector surface, vec3 toLight) {
    // The floors keep grazing angles and a light opposite the eye finite.
    float nv = max(dot(surface.normal, surface.toEye), 1e-4);
    float nl = saturate(dot(surface.normal, toLight));
    float vhSquared = max(0.5 + 0.5 * dot(surface.toEye, toLight), 1e-6);
    float perVh = inversesqrt(vhSquared);
    float nh = saturate(0.5 * (nl + nv) * perVh);

    float alphaSquared = surface.alpha * surface.alpha;
    float spread = nh * nh * (alphaSquared - 1.0) + 1.0;
    float masking = mix(2.0 * nl * nv, nl + nv, surface.alpha);
    float grazing = 1.0 - vhSquared * perVh;
    float squared = grazing * grazing;
    vec3 fresnel = mix(surface.f0, vec3(1.0), squared * squared * grazing);
    return nl * (surface.diffuse + fresnel * (0.5 * alphaSquared / (spread * spread * masking)));
}
