// The body of every method's vertex shader. The includer defines ownNormal(), in object space, and
// passBevel(), which writes the method's own varyings.

#ifdef BENCHMARK

layout(location = 0) in vec3 position;

void main() {
    Instance instance = frame.instances.at[gl_InstanceIndex];
    viewPosition = vec4(position, 1.0) * instance.toView;
    gl_Position = project(viewPosition);
    passBevel(instance, rigidNormalMatrix(instance.toView));
#ifdef FIELD
    restPosition = position;
#endif
}

#else

#include "pose.glsl"

layout(location = 6) in vec4 inUvs;
layout(location = 7) in vec4 inColor;
layout(location = 8) in vec4 inTangent;
layout(location = 9) in vec4 inPaint;
layout(location = 10) in vec4 inSidesAndTile;

invariant gl_Position;

void main() {
    Instance instance = frame.instances.at[gl_InstanceIndex];
    viewPosition = posedPosition(instance);
    gl_Position = project(viewPosition);
    passBevel(instance, posedNormalMatrix(instance, ownNormal()));
    instanceIndex = gl_InstanceIndex;
    restPosition = position;
    if (DECORATED) {
        mat3 toView = linearPart(posedToView(instance)) * instance.perWorld;
        float handedness = determinant(toView) < 0.0 ? -inTangent.w : inTangent.w;
        viewTangent = vec4(toView * morphed(instance, inTangent.xyz, MORPH_TANGENT), handedness);
        uvs = inUvs;
        vertexColor = inColor;
        tile = uint(inSidesAndTile.w);
    }
    if (EFFECTS) {
        paint = inPaint;
        toSides = inSidesAndTile.xyz;
    }
}

#endif
