// The demo's built-in model, and the ones that people drop on it.

import { cornerNormals } from "bevel-web";
import * as THREE from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { PLYLoader } from "three/addons/loaders/PLYLoader.js";
import { STLLoader } from "three/addons/loaders/STLLoader.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

const steel = new THREE.MeshStandardMaterial({ color: 0x9aa3b2, metalness: 0.8, roughness: 0.4 });
const draco = new DRACOLoader();

/** A bracket of primitives pushed into each other, so it has joints as well as edges. */
export function builtIn(): THREE.Object3D {
  const bolts = [-1.15, 1.15].flatMap((x) => [-0.7, 0.7].map((z) => new THREE.Vector3(x, 0.22, z)));
  const pieces = [
    new THREE.BoxGeometry(3, 0.3, 2),
    new THREE.BoxGeometry(1.1, 1.2, 1.1).translate(0, 0.6, 0),
    new THREE.BoxGeometry(2.6, 0.5, 0.24).translate(0, 0.3, 0),
    new THREE.CylinderGeometry(0.34, 0.34, 1.7, 64).rotateX(Math.PI / 2).translate(0, 0.7, 0),
    new THREE.CylinderGeometry(0.38, 0.38, 0.4, 8).translate(0, 1.2, 0),
    ...bolts.map(({ x, y, z }) => new THREE.CylinderGeometry(0.2, 0.2, 0.2, 6).translate(x, y, z)),
  ];
  return withNormals(mergeGeometries(pieces));
}

export async function load(files: File[]): Promise<THREE.Object3D> {
  const file = files.find(({ name }) => /\.(glb|gltf|obj|stl|ply)$/i.test(name));
  if (!file) throw new Error("expected a GLB, glTF, OBJ, STL or PLY file");
  const bytes = await file.arrayBuffer();
  switch (file.name.toLowerCase().split(".").pop()) {
    case "stl":
      // STL has only facet normals, and its Z is up.
      return withNormals(new STLLoader().parse(bytes).rotateX(-Math.PI / 2));
    case "ply": {
      const geometry = new PLYLoader().parse(bytes);
      return geometry.hasAttribute("normal") ? new THREE.Mesh(geometry, steel) : withNormals(geometry);
    }
    case "obj":
      return loadObj(await file.text());
    default:
      return loadGltf(bytes, files);
  }
}

function loadObj(text: string): THREE.Object3D {
  // OBJLoader makes up facet normals where a file has none.
  const authored = /^\s*vn\s/m.test(text);
  const meshes = new OBJLoader().parse(text).children.filter((child) => child instanceof THREE.Mesh);
  const group = new THREE.Group();
  for (const { geometry } of meshes) group.add(authored ? new THREE.Mesh(geometry, steel) : withNormals(geometry));
  return group;
}

async function loadGltf(bytes: ArrayBuffer, files: File[]): Promise<THREE.Object3D> {
  const dropped = new Map(files.map((file) => [file.name, URL.createObjectURL(file)]));
  // A model may read only what was dropped with it, never the network.
  const manager = new THREE.LoadingManager().setURLModifier((url) => {
    if (/^(data|blob):/.test(url)) return url;
    const name = decodeURIComponent(url).split(/[/\\]/).pop() ?? url;
    return dropped.get(name) ?? `blob:missing/${name}`;
  });
  try {
    const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
    return (await loader.parseAsync(bytes, "")).scene;
  } finally {
    for (const url of dropped.values()) URL.revokeObjectURL(url);
  }
}

function withNormals(source: THREE.BufferGeometry): THREE.Mesh {
  const geometry = source.index ? source.toNonIndexed() : source;
  const normals = cornerNormals({ positions: geometry.attributes.position.array });
  return new THREE.Mesh(geometry.setAttribute("normal", new THREE.BufferAttribute(normals, 3)), steel);
}
