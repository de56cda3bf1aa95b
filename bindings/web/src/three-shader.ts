// What the bevel adds to the shaders of MeshStandardMaterial.

import type { WebGLProgramParametersWithUniforms } from "three";
import { glsl } from "./index.js";

/** In texels of four words. WebGL 2 promises no wider texture. */
export const TEXTURE_WIDTH = 2048;

// Centroid keeps a multisampled pixel's query on its triangle, but spoils derivatives.
const varyings = /* glsl */ `
centroid varying vec3 vBevelPosition;
#ifdef FLAT_SHADED
  varying vec3 vBevelCentre;
#else
  centroid varying vec3 vBevelNormal;
#endif
varying mat3 vBevelToWorld;
`;

const vertex = /* glsl */ `
vBevelPosition = position;
#ifdef FLAT_SHADED
  vBevelCentre = position;
#else
  vBevelNormal = normal;
#endif
vBevelToWorld = mat3(modelMatrix);
#ifdef USE_INSTANCING
  vBevelToWorld *= mat3(instanceMatrix);
#endif
#ifdef USE_SKINNING
  vBevelToWorld *= mat3(skinMatrix);
#endif
`;

const host = /* glsl */ `
uniform highp usampler2D bevelField;
uniform float bevelRadius;
uniform float bevelFilter;
uniform vec4 bevelStyle;

uvec4 bevelQuad(uint index) {
  return texelFetch(bevelField, ivec2(index % ${TEXTURE_WIDTH}u, index / ${TEXTURE_WIDTH}u), 0);
}

uint bevelWord(uint index) {
  return bevelQuad(index / 4u)[index % 4u];
}
`;

const fragment = /* glsl */ `
mat3 bevelToView = mat3(viewMatrix) * transpose(inverse(vBevelToWorld));
#ifdef FLAT_SHADED
  // Derivatives give the side that the camera sees, where the field wants the mesh's outside.
  vec3 bevelRest = normalize(cross(dFdx(vBevelCentre), dFdy(vBevelCentre)));
  bevelRest *= faceDirection * sign(determinant(vBevelToWorld));
  #ifdef FLIP_SIDED
    bevelRest = -bevelRest;
  #endif
#else
  vec3 bevelRest = normalize(vBevelNormal);
#endif
float bevelPixel = bevelFilter * bevelFootprint(dFdx(vViewPosition), dFdy(vViewPosition));
Bevel bevel = bevelAt(
  bevelGrid(bevelQuad(1u), bevelQuad(2u)),
  BevelQuery(vBevelPosition, bevelRest, bevelRadius, bevelPixel, true, vBevelToWorld),
  BevelStyle(uint(bevelStyle.x), uint(bevelStyle.y), bevelStyle.z, bevelStyle.w > 0.0));

// Adding the change, rather than replacing the normal, keeps three's morphing and its back faces.
vec3 bevelRestInView = bevelToView * bevelRest;
float bevelSide = dot(bevelRestInView, normal) < 0.0 ? -1.0 : 1.0;
normal = normalize(normal + bevelSide * bevelToView * (bevel.normal - bevelRest) / length(bevelRestInView));

// A rim that turns away from the camera would be lit from behind.
vec3 bevelToEye = isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(vViewPosition);
float bevelAway = min(dot(nonPerturbedNormal, bevelToEye), 0.02) - dot(normal, bevelToEye);
normal = normalize(normal + max(bevelAway, 0.0) * bevelToEye);

roughnessFactor = sqrt(bevelRoughness(roughnessFactor * roughnessFactor, bevel.variance));
#if defined(USE_NORMALMAP_TANGENTSPACE) || defined(USE_CLEARCOAT_NORMALMAP) || defined(USE_ANISOTROPY)
  tbn = bevelTurnFrame(tbn, normal);
#endif
#ifdef USE_CLEARCOAT_NORMALMAP
  tbn2 = bevelTurnFrame(tbn2, normal);
#endif
#ifdef USE_CLEARCOAT
  vec3 bevelCoatNormal = normal;
#endif
`;

const turnFrame = /* glsl */ `
// Turns a tangent frame by the shortest arc to a new normal.
mat3 bevelTurnFrame(mat3 frame, vec3 normal) {
  vec3 halfway = (frame[2] + normal) / max(1.0 + dot(frame[2], normal), 1e-4);
  return mat3(frame[0] - dot(frame[0], normal) * halfway, frame[1] - dot(frame[1], normal) * halfway, normal);
}
`;

const clearcoat = /* glsl */ `
#ifdef USE_CLEARCOAT
  clearcoatNormal = bevelCoatNormal;
#endif
`;

export function addBevelToShader(shader: WebGLProgramParametersWithUniforms): void {
  shader.vertexShader = insert(shader.vertexShader, { common: varyings, defaultnormal_vertex: vertex });
  shader.fragmentShader = insert(shader.fragmentShader, {
    common: varyings + host + glsl() + turnFrame,
    normal_fragment_begin: fragment,
    clearcoat_normal_fragment_begin: clearcoat,
  });
}

/** Puts each piece of code after the `#include` of the chunk that it is named for. */
function insert(source: string, additions: Record<string, string>): string {
  for (const [chunk, code] of Object.entries(additions)) {
    const include = `#include <${chunk}>`;
    if (!source.includes(include)) throw new Error(`bevel: the material's shader has no ${include}`);
    source = source.replace(include, () => `${include}\n${code}`);
  }
  return source;
}
