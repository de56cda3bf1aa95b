// The JavaScript side of wasm/src/lib.rs.

interface Exports {
  memory: WebAssembly.Memory;
  input(slot: number, words: number): number;
  output(): number;
  output_length(): number;
  text(): number;
  text_length(): number;
  glsl(): number;
  build_field(radius: number, creaseAngle: number, indexed: boolean): number;
  corner_normals(creaseAngle: number, indexed: boolean): number;
  blend(profile: number, edges: number, minAngle: number, joints: boolean): number;
}

/** Numbers, and the type to store them as. */
export type Input = [type: Float32ArrayConstructor | Uint32ArrayConstructor, values: ArrayLike<number>];

let loading: Promise<void> | undefined;
let wasm: Exports | undefined;

/** Loads the WebAssembly module, once. */
export async function init(): Promise<void> {
  loading ??= load();
  await loading;
}

async function load(): Promise<void> {
  const { gzipBase64 } = await import("./wasm-bytes.js");
  const gzip = new Blob([Uint8Array.from(atob(gzipBase64), (character) => character.charCodeAt(0))]);
  const bytes = await new Response(gzip.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  wasm = (await WebAssembly.instantiate(bytes)).instance.exports as unknown as Exports;
}

/** Runs one operation, and returns copies of what it produced. */
export function call(inputs: Input[], operation: (wasm: Exports) => number): { output: ArrayBuffer; text: string } {
  if (!wasm) throw new Error("bevel: await init() first");
  // Addresses come back signed, and any call may grow the memory and so replace its buffer.
  for (const [slot, [type, values]] of inputs.entries()) {
    const address = wasm.input(slot, values.length) >>> 0;
    new type(wasm.memory.buffer, address, values.length).set(values);
  }
  const succeeded = operation(wasm);
  const { buffer } = wasm.memory;
  const copy = (address: number, bytes: number) => buffer.slice(address >>> 0, (address >>> 0) + bytes);
  const text = new TextDecoder().decode(copy(wasm.text(), wasm.text_length()));
  if (!succeeded) throw new Error(`bevel: ${text}`);
  return { output: copy(wasm.output(), 4 * wasm.output_length()), text };
}
