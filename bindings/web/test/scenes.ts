// Runs in the browser: draws scenes through addBevel, and measures their normals against the CPU blend.

import { blend, buildField, init, type Query, type Style } from "bevel-web";
import { addBevel } from "bevel-web/three";
import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

const SIZE = 128;
const RADIUS = 0.25;

/** A slab through a block: convex edges, corners and concave joints. */
function shape(): THREE.BufferGeometry {
  const slab = new THREE.BoxGeometry(1.6, 0.4, 0.6).rotateY(0.3).translate(0, 0.1, 0.1);
  return mergeGeometries([new THREE.BoxGeometry(), slab]).toNonIndexed();
}

/** Makes a material write its view-space normal, in place of its colour. */
function showingNormals<T extends THREE.Material>(material: T): T {
  material.onBeforeCompile = (shader) => {
    shader.fragmentShader = shader.fragmentShader.replace(
      "#include <dithering_fragment>",
      "gl_FragColor = vec4(normal, 1.0);",
    );
  };
  return material;
}

const standard = (parameters = {}) => showingNormals(new THREE.MeshStandardMaterial(parameters));
const turn = new THREE.Matrix4().makeRotationFromEuler(new THREE.Euler(0.5, 0.7, 0.1));
const stretch = turn.clone().scale(new THREE.Vector3(1.3, 0.6, 0.9));

interface Scene {
  object: THREE.Object3D;
  /** Where the object draws the shape. */
  toWorld: THREE.Matrix4;
  style?: Partial<Style>;
}

function placed(object: THREE.Object3D, toWorld: THREE.Matrix4, style?: Partial<Style>): Scene {
  object.applyMatrix4(toWorld);
  return { object, toWorld, style };
}

const scenes: Record<string, () => Scene> = {
  plain: () => placed(new THREE.Mesh(shape(), standard()), turn),
  stretched: () => placed(new THREE.Mesh(shape(), standard()), stretch),
  styled: () => placed(new THREE.Mesh(shape(), standard()), turn, { profile: "round", edges: "convex", joints: false }),
  "mirrored without normals": () =>
    placed(
      new THREE.Mesh(shape().deleteAttribute("normal"), standard()),
      turn.clone().scale(new THREE.Vector3(-1, 1, 1)),
    ),
  "normal-mapped with a clear coat": () => {
    const normalMap = new THREE.DataTexture(
      new Float32Array([0.5, 0.5, 1, 1]),
      1,
      1,
      THREE.RGBAFormat,
      THREE.FloatType,
    );
    normalMap.needsUpdate = true;
    const material = new THREE.MeshPhysicalMaterial({ normalMap, clearcoat: 1, clearcoatNormalMap: normalMap });
    return placed(new THREE.Mesh(shape(), showingNormals(material)), turn);
  },
  instanced: () => {
    const object = new THREE.InstancedMesh(shape(), standard(), 1);
    object.setMatrixAt(0, stretch);
    return { object, toWorld: stretch };
  },
  skinned: () => {
    const geometry = shape();
    const { count } = geometry.attributes.position;
    const weights = Array.from({ length: count }, () => [1, 0, 0, 0]).flat();
    geometry.setAttribute("skinIndex", new THREE.Uint16BufferAttribute(new Uint16Array(4 * count), 4));
    geometry.setAttribute("skinWeight", new THREE.Float32BufferAttribute(weights, 4));
    const bone = new THREE.Bone();
    const object = new THREE.SkinnedMesh(geometry, standard()).add(bone);
    object.bind(new THREE.Skeleton([bone]));
    const toWorld = turn.clone().scale(new THREE.Vector3(0.8, 0.8, 0.8));
    bone.applyMatrix4(toWorld);
    return { object, toWorld };
  },
  "split by material": () => {
    const group = new THREE.Group();
    const whole = shape();
    for (const [start, end] of [
      [0, 12],
      [12, whole.attributes.position.count],
    ]) {
      const part = new THREE.Mesh(whole.clone(), standard());
      part.geometry.setIndex(Array.from({ length: end - start }, (_, corner) => start + corner));
      part.name = `Crate_${start}`;
      group.add(part);
    }
    return placed(group, turn);
  },
};

const renderer = new THREE.WebGLRenderer();
const camera = new THREE.OrthographicCamera(-1.1, 1.1, 1.1, -1.1, -5, 5);
const target = new THREE.WebGLRenderTarget(SIZE, SIZE, { type: THREE.FloatType });

/** The vector drawn at each pixel, where there is one. */
function draw(object: THREE.Object3D): (THREE.Vector3 | undefined)[] {
  const pixels = new Float32Array(4 * SIZE * SIZE);
  renderer.setRenderTarget(target);
  renderer.setClearAlpha(0);
  renderer.render(object, camera);
  renderer.readRenderTargetPixels(target, 0, 0, SIZE, SIZE, pixels);
  return Array.from({ length: SIZE * SIZE }, (_, pixel) =>
    pixels[4 * pixel + 3] ? new THREE.Vector3().fromArray(pixels, 4 * pixel) : undefined,
  );
}

/** Draws one of the shape's attributes, sharing no shader code with the package. */
function drawAttribute(name: string, toWorld: THREE.Matrix4): (THREE.Vector3 | undefined)[] {
  const material = new THREE.ShaderMaterial({
    vertexShader: `varying vec3 v; void main() { v = ${name}; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }`,
    fragmentShader: "varying vec3 v; void main() { gl_FragColor = vec4(v, 1.0); }",
  });
  return draw(placed(new THREE.Mesh(shape(), material), toWorld).object);
}

export interface Comparison {
  /** How many pixels the CPU tilts by over 5 degrees. */
  bevelled: number;
  /** The largest difference from the CPU. */
  worstDegrees: number;
  /** The most that any drawn normal faces away from the camera, as a cosine. */
  facingAway: number;
  /** The largest difference from the sharp normals after `dispose`. */
  degreesLeft: number;
}

export async function compare(name: string): Promise<Comparison> {
  await init();
  const { object, toWorld, style } = scenes[name]();
  // Starting small makes the update rebuild the field.
  const bevel = await addBevel(object, { radius: RADIUS / 10, filter: false });
  draw(object);
  bevel.update({ radius: RADIUS, ...style });
  const drawn = draw(object);
  bevel.dispose();
  const restored = draw(object);

  const [positions, normals] = ["position", "normal"].map((attribute) => drawAttribute(attribute, toWorld));
  const columns = new THREE.Matrix3().setFromMatrix4(toWorld).toArray() as Query["stretch"];
  const samples = positions.flatMap((position, pixel) => {
    const [normal, gpu, sharp] = [normals[pixel], drawn[pixel], restored[pixel]];
    return position && normal && gpu && sharp ? [{ position, normal, gpu, sharp }] : [];
  });
  const { position, normal } = shape().attributes;
  const leastScale = Math.min(...new THREE.Vector3().setFromMatrixScale(toWorld));
  const { words } = buildField({ positions: position.array, normals: normal.array }, RADIUS / leastScale);
  const queries = samples.map((sample) => ({
    position: sample.position.toArray(),
    normal: sample.normal.toArray(),
    radius: RADIUS,
    stretch: columns,
  }));

  const toView = new THREE.Matrix3().getNormalMatrix(toWorld);
  const degrees = (a: THREE.Vector3, b: THREE.Vector3) => THREE.MathUtils.radToDeg(a.angleTo(b));
  const result = { bevelled: 0, worstDegrees: 0, facingAway: 0, degreesLeft: 0 };
  for (const [index, expected] of blend(words, queries, style).entries()) {
    const { gpu, sharp } = samples[index];
    const cpu = new THREE.Vector3(...expected.normal).applyNormalMatrix(toView);
    const own = samples[index].normal.applyNormalMatrix(toView);
    result.facingAway = Math.max(result.facingAway, -gpu.z);
    result.degreesLeft = Math.max(result.degreesLeft, degrees(sharp, own));
    // Rims are bent towards the camera on purpose.
    if (cpu.z < 0.03) continue;
    result.bevelled += Number(degrees(cpu, own) > 5);
    result.worstDegrees = Math.max(result.worstDegrees, degrees(cpu, gpu));
  }
  return result;
}
