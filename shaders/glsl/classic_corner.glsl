// What the classic method's vertex shaders share. The includer defines readCorner().

vec3 ownNormal() {
    return readCorner().sharpNormal;
}

vec3 turned(Instance instance, mat3 toView, vec3 normal) {
    return STRETCHED || DEFORMED ? normalize(toView * normal) : (toView * instance.perWorld) * normal;
}

// Blending in view space spares the fragment shader a matrix.
BevelClassicVertex viewCorner(Instance instance, mat3 toView) {
    BevelClassicVertex corner = readCorner();
    corner.sharpNormal = turned(instance, toView, corner.sharpNormal);
    corner.smoothNormal = turned(instance, toView, corner.smoothNormal);
    corner.ahead = turned(instance, toView, corner.ahead);
    corner.behind = turned(instance, toView, corner.behind);
    return corner;
}
