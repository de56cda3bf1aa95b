// Reading three.js meshes: which belong together, their triangles and their scale.

import {
  type BufferAttribute,
  type InstancedMesh,
  type InterleavedBufferAttribute,
  type Material,
  Matrix3,
  Matrix4,
  type Mesh,
  type MeshStandardMaterial,
  type Object3D,
  type SkinnedMesh,
} from "three";
import { cornerNormals, type Mesh as Triangles } from "./index.js";

/** Meshes that can share a field. */
export interface Shape {
  /** One copy of the shape: a mesh for each of its materials. */
  parts: Mesh[];
  /** The parts of all its copies. */
  meshes: Mesh[];
}

export function isStandard(material: Material): material is MeshStandardMaterial {
  return "isMeshStandardMaterial" in material;
}

export function findShapes(root: Object3D): Shape[] {
  const objects = new Map<string, Mesh[]>();
  root.traverse((node) => {
    const mesh = node as Mesh;
    if (!mesh.isMesh || "isBatchedMesh" in mesh || ![mesh.material].flat().some(isStandard)) return;
    const key = objectKey(mesh);
    objects.set(key, [...(objects.get(key) ?? []), mesh]);
  });
  const shapes = new Map<string, Shape>();
  for (const parts of objects.values()) {
    const key = parts.map((mesh) => `${mesh.geometry.uuid} ${isFaceted(mesh)}`).join();
    const shape = shapes.get(key) ?? { parts, meshes: [] };
    shape.meshes.push(...parts);
    shapes.set(key, shape);
  }
  return [...shapes.values()];
}

/** GLTFLoader splits a mesh by material into untransformed siblings: "Crate_1", "Crate_2". Creases run between them. */
function objectKey(mesh: Mesh): string {
  const isNode = "name" in mesh.userData;
  const split = mesh.name !== "" && !isNode && mesh.parent?.type === "Group" && mesh.matrix.equals(new Matrix4());
  return split ? `${mesh.parent?.uuid} ${mesh.name.replace(/_\d+$/, "")}` : mesh.uuid;
}

function isFaceted({ geometry, material }: Mesh): boolean {
  return !geometry.hasAttribute("normal") || [material].flat().every((each) => isStandard(each) && each.flatShading);
}

/** The parts as one mesh, with the normals that three draws them with. */
export function triangles(parts: Mesh[]): Triangles {
  const corners = parts.map(cornersOf);
  return {
    positions: concatenate(corners.map(({ positions }) => positions)),
    normals: concatenate(corners.map(({ normals }) => normals)),
  };
}

function cornersOf(mesh: Mesh): { positions: Float32Array; normals: Float32Array } {
  const { attributes, index } = mesh.geometry;
  // getX and its kin undo interleaving and quantization.
  const read = (attribute: BufferAttribute | InterleavedBufferAttribute) => {
    const count = (index ?? attribute).count;
    const values = new Float32Array(3 * (count - (count % 3)));
    for (let corner = 0; 3 * corner < values.length; corner++) {
      const vertex = index ? index.getX(corner) : corner;
      values[3 * corner] = attribute.getX(vertex);
      values[3 * corner + 1] = attribute.getY(vertex);
      values[3 * corner + 2] = attribute.getZ(vertex);
    }
    return values;
  };
  const positions = attributes.position ? read(attributes.position) : new Float32Array();
  const normals = isFaceted(mesh) ? cornerNormals({ positions, creaseAngle: 0 }) : read(attributes.normal);
  return { positions, normals };
}

function concatenate(arrays: Float32Array[]): Float32Array {
  const all = new Float32Array(arrays.reduce((length, array) => length + array.length, 0));
  let offset = 0;
  for (const array of arrays) {
    all.set(array, offset);
    offset += array.length;
  }
  return all;
}

/** The least that any of the meshes, or their instances, scales any direction by. */
export function smallestScale(meshes: Mesh[]): number {
  // An instance scaled to nothing is hidden, and needs no field.
  const scales = meshes.flatMap(objectToWorld).map(leastStretch).filter(Number.isFinite);
  return scales.length ? scales.reduce((least, scale) => Math.min(least, scale)) : 1;
}

function objectToWorld(mesh: Mesh): Matrix4[] {
  if ("isInstancedMesh" in mesh) {
    const { count, instanceMatrix } = mesh as InstancedMesh;
    const instance = (index: number) => new Matrix4().fromArray(instanceMatrix.array, 16 * index);
    return Array.from({ length: count }, (_, index) => instance(index).premultiply(mesh.matrixWorld));
  }
  if ("isSkinnedMesh" in mesh) {
    const { skeleton, bindMatrix, bindMatrixInverse } = mesh as SkinnedMesh;
    return skeleton.bones.map((bone, index) =>
      [bindMatrixInverse, bone.matrixWorld, skeleton.boneInverses[index], bindMatrix].reduce(
        (product, factor) => product.multiply(factor),
        mesh.matrixWorld.clone(),
      ),
    );
  }
  return [mesh.matrixWorld];
}

/** Gershgorin's lower bound on the smallest singular value, which is exact without shear. Infinite if singular. */
function leastStretch(matrix: Matrix4): number {
  const inverse = new Matrix3().setFromMatrix4(matrix).invert();
  const gram = inverse.clone().multiply(inverse.transpose()).elements.map(Math.abs);
  return 1 / Math.sqrt(Math.max(...[0, 3, 6].map((row) => gram[row] + gram[row + 1] + gram[row + 2])));
}
