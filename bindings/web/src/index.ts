// bevel-core for any engine on the web. Everything here needs `await init()` first, and throws on bad input.

import { call, type Input } from "./wasm.js";

export { init } from "./wasm.js";

/** Triangles. Positions and normals have three numbers a vertex. */
export interface Mesh {
  positions: ArrayLike<number>;
  /** Where these jump, there is a crease. */
  normals?: ArrayLike<number>;
  indices?: ArrayLike<number>;
  /** For a mesh without normals: faces that meet at more degrees than this make a crease. 30 by default. */
  creaseAngle?: number;
}

export interface Field {
  /** The stored format, to upload as it is. */
  words: Uint32Array;
  report: {
    triangles: number;
    creases: number;
    parts: number;
    pieces: number;
    /** Left out where creases are too dense for the radius. */
    droppedPieces: number;
  };
}

/** In the order of the shader's `BEVEL_SOFT`, `BEVEL_ROUND` and `BEVEL_FLAT`. */
export const profiles = ["soft", "round", "flat"] as const;
/** In the order of the shader's `BEVEL_ALL`, `BEVEL_CONVEX` and `BEVEL_CONCAVE`. */
export const edgeChoices = ["all", "convex", "concave"] as const;

export interface Style {
  profile: (typeof profiles)[number];
  edges: (typeof edgeChoices)[number];
  /** Edges that turn by fewer degrees stay sharp. */
  minAngle: number;
  /** Whether parts that cross or touch get a rounded joint. */
  joints: boolean;
}

export const defaultStyle: Readonly<Style> = { profile: "soft", edges: "all", minAngle: 0, joints: true };

export type Vector = [number, number, number];

/** A point on the surface, in object space. */
export interface Query {
  position: Vector;
  normal: Vector;
  radius: number;
  /** The size of a pixel. Without it nothing is filtered. */
  footprint?: number;
  /** The columns of the object-to-world 3x3. With it, radius and footprint are in world units. */
  stretch?: [...Vector, ...Vector, ...Vector];
}

export interface Bevel {
  normal: Vector;
  /** From -1 on concave edges to 1 on convex ones. */
  mask: number;
  /** How much the normal varies inside the pixel. */
  variance: number;
}

/** The shader library for these fields, in GLSL ES 3.00. */
export function glsl(): string {
  return call([], (wasm) => wasm.glsl()).text;
}

/** Builds the field for radii up to `radius`, in the mesh's units. */
export function buildField(mesh: Mesh, radius: number): Field {
  const { output, text } = call(inputs(mesh), (wasm) => wasm.build_field(radius, ...settings(mesh)));
  return { words: new Uint32Array(output), report: JSON.parse(text) };
}

/** Three normals a triangle: the ones to draw a mesh with when it has none of its own. */
export function cornerNormals(mesh: Mesh): Float32Array {
  return new Float32Array(call(inputs(mesh), (wasm) => wasm.corner_normals(...settings(mesh))).output);
}

/** What the shader computes, on the CPU. Each call checks the whole field, so pass many queries at once. */
export function blend(words: Uint32Array, queries: Query[], style: Partial<Style> = {}): Bevel[] {
  const { profile, edges, minAngle, joints } = { ...defaultStyle, ...style };
  const packed = queries.flatMap(({ position, normal, radius, footprint = 0, stretch = Array(9).fill(0) }) => [
    ...position,
    ...normal,
    radius,
    footprint,
    ...stretch,
  ]);
  if (packed.length !== 17 * queries.length) throw new Error("bevel: a query has a vector of the wrong length");
  const { output } = call(
    [
      [Uint32Array, words],
      [Float32Array, packed],
    ],
    (wasm) => wasm.blend(profiles.indexOf(profile), edgeChoices.indexOf(edges), minAngle, joints),
  );
  return queries.map((_, index) => {
    const [x, y, z, mask, variance] = new Float32Array(output, 20 * index, 5);
    return { normal: [x, y, z], mask, variance };
  });
}

function inputs({ positions, normals = [], indices = [] }: Mesh): Input[] {
  return [
    [Float32Array, positions],
    [Float32Array, normals],
    [Uint32Array, indices],
  ];
}

function settings({ creaseAngle = 30, indices }: Mesh): [creaseAngle: number, indexed: boolean] {
  return [creaseAngle, indices !== undefined];
}
