// Rounded edges for three.js's WebGLRenderer.

import {
  Box3,
  DataTexture,
  type Material,
  MathUtils,
  type Mesh,
  type Object3D,
  RGBAIntegerFormat,
  Uniform,
  UnsignedIntType,
  Vector3,
  Vector4,
} from "three";
import { buildField, defaultStyle, edgeChoices, type Field, init, profiles, type Style } from "./index.js";
import { findShapes, isStandard, type Shape, smallestScale, triangles } from "./three-meshes.js";
import { addBevelToShader, TEXTURE_WIDTH } from "./three-shader.js";

export interface BevelOptions extends Style {
  /** In world units. By default, 1% of the diagonal of the object's box. */
  radius: number;
  /** Whether bevels narrower than a few pixels are filtered, so that they do not shimmer. On by default. */
  filter: boolean;
}

/** The meshes that have a bevel now. */
const owners = new WeakMap<Mesh, Bevelled>();

/**
 * Rounds the edges of every mesh in `object` that has a MeshStandardMaterial or MeshPhysicalMaterial.
 * Their geometry is untouched, and each `mesh.material` becomes a copy with the bevel in it.
 * A bevel that any of the meshes had before is removed.
 */
export async function addBevel(object: Object3D, options: Partial<BevelOptions> = {}): Promise<Bevelled> {
  await init();
  return new Bevelled(object, options);
}

interface Built extends Shape {
  field?: Field;
  /** What the field was built for, in object units. */
  radius: number;
  texture: Uniform<DataTexture | null>;
}

/** A bevel that has been added, to adjust or remove. */
class Bevelled {
  #options: BevelOptions;
  #shapes: Built[];
  #originals = new Map<Mesh, Material | Material[]>();
  #copies: Material[] = [];
  #uniforms = { bevelRadius: new Uniform(0), bevelFilter: new Uniform(1), bevelStyle: new Uniform(new Vector4()) };

  constructor(object: Object3D, options: Partial<BevelOptions>) {
    object.updateWorldMatrix(true, false);
    object.updateMatrixWorld();
    this.#shapes = findShapes(object).map((shape) => ({ ...shape, radius: 0, texture: new Uniform(null) }));
    if (!this.#shapes.length) throw new Error("bevel: the object has no mesh with a MeshStandardMaterial");
    const radius = options.radius ?? new Box3().setFromObject(object).getSize(new Vector3()).length() / 100;
    this.#options = { ...defaultStyle, filter: true, radius };
    this.update(options);
    for (const shape of this.#shapes) this.#replaceMaterials(shape);
  }

  get options(): Readonly<BevelOptions> {
    return this.#options;
  }

  /** One for each distinct geometry. */
  get fields(): Field[] {
    return this.#shapes.flatMap(({ field }) => field ?? []);
  }

  /**
   * Changes options. A field is rebuilt only when the radius outgrows it or falls to under half.
   * Call this too after scaling the object.
   */
  update(changes: Partial<BevelOptions> = {}): void {
    const given = Object.entries(changes).filter(([, value]) => value !== undefined);
    const options: BevelOptions = { ...this.#options, ...Object.fromEntries(given) };
    const { radius, filter, minAngle, joints } = options;
    if (!(radius > 0 && radius < Infinity)) throw new Error(`bevel: the radius must be positive, not ${radius}`);
    if (!(minAngle >= 0 && minAngle <= 180)) throw new Error(`bevel: minAngle must be 0 to 180, not ${minAngle}`);
    const profile = choose(profiles, options.profile);
    const edges = choose(edgeChoices, options.edges);
    for (const shape of this.#shapes) fitField(shape, radius);
    this.#options = options;
    this.#uniforms.bevelRadius.value = radius;
    this.#uniforms.bevelFilter.value = Number(filter);
    this.#uniforms.bevelStyle.value.set(profile, edges, Math.cos(MathUtils.degToRad(minAngle)), Number(joints));
  }

  /** Gives the meshes their own materials back, and frees the fields. */
  dispose(): void {
    for (const [mesh, material] of this.#originals) {
      mesh.material = material;
      owners.delete(mesh);
    }
    for (const copy of this.#copies) copy.dispose();
    for (const { texture } of this.#shapes) texture.value?.dispose();
    this.#originals.clear();
    this.#copies = [];
    this.#shapes = [];
  }

  #replaceMaterials({ meshes, texture }: Built): void {
    const copies = new Map<Material, Material>();
    const replace = (material: Material) => {
      if (!isStandard(material)) return material;
      const copy = copies.get(material) ?? bevelledCopy(material, { ...this.#uniforms, bevelField: texture });
      copies.set(material, copy);
      return copy;
    };
    for (const mesh of meshes) {
      owners.get(mesh)?.dispose();
      owners.set(mesh, this);
      this.#originals.set(mesh, mesh.material);
      mesh.material = Array.isArray(mesh.material) ? mesh.material.map(replace) : replace(mesh.material);
    }
    this.#copies.push(...copies.values());
  }
}

export type { Bevelled };

function choose(choices: readonly string[], choice: string): number {
  if (!choices.includes(choice)) throw new Error(`bevel: expected one of ${choices.join(", ")}, not ${choice}`);
  return choices.indexOf(choice);
}

function fitField(shape: Built, worldRadius: number): void {
  for (const mesh of shape.meshes) mesh.updateWorldMatrix(true, false);
  const radius = worldRadius / smallestScale(shape.meshes);
  if (radius <= shape.radius && radius >= shape.radius / 2) return;
  shape.field = buildField(triangles(shape.parts), radius);
  shape.radius = radius;
  shape.texture.value?.dispose();
  shape.texture.value = fieldTexture(shape.field.words);
}

function fieldTexture(words: Uint32Array): DataTexture {
  const rows = Math.ceil(words.length / (4 * TEXTURE_WIDTH));
  const texels = new Uint32Array(4 * TEXTURE_WIDTH * rows);
  texels.set(words);
  const texture = new DataTexture(texels, TEXTURE_WIDTH, rows, RGBAIntegerFormat, UnsignedIntType);
  texture.needsUpdate = true;
  return texture;
}

/** A copy, because three uploads uniforms by material and each field needs its own. */
function bevelledCopy(material: Material, uniforms: Record<string, Uniform>): Material {
  const copy = material.clone();
  copy.defines = { ...material.defines };
  copy.onBeforeCompile = (shader, renderer) => {
    material.onBeforeCompile(shader, renderer);
    Object.assign(shader.uniforms, uniforms);
    addBevelToShader(shader);
  };
  copy.customProgramCacheKey = () => `${material.customProgramCacheKey()} bevel`;
  return copy;
}
