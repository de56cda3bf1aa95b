// Usage: npm run bench -- MODEL.stl...
// Times the field build in wasm beside native code, on one thread, at a radius of 0.5%.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { buildField, init } from "bevel-web";
import { Box3, Vector3 } from "three";
import { STLLoader } from "three/addons/loaders/STLLoader.js";

const SECONDS = 1;
const native = ["run", "--quiet", "--release", "--package", "bevel-core", "--example", "time_builds"];
// As scripts/web builds the wasm.
const env = { ...process.env, CARGO_PROFILE_RELEASE_LTO: "true", CARGO_PROFILE_RELEASE_CODEGEN_UNITS: "1" };

await init();
const rows = process.argv.slice(2).map((path) => {
  const bytes = new Uint8Array(readFileSync(resolve(process.env.INIT_CWD ?? "", path)));
  const positions = new STLLoader().parse(bytes.buffer).attributes.position.array;
  const radius = new Box3().setFromArray(positions).getSize(new Vector3()).length() / 200;
  let wasmMs = Infinity;
  for (const end = performance.now() + 1e3 * SECONDS; performance.now() < end; ) {
    const start = performance.now();
    buildField({ positions }, radius);
    wasmMs = Math.min(wasmMs, performance.now() - start);
  }
  const output = execFileSync("cargo", [...native, `${radius}`, `${SECONDS}`], { input: positions, env });
  const [, fieldSeconds] = output.toString().split(" ");
  const nativeMs = 1e3 * Number(fieldSeconds);
  const rounded = (/** @type {number} */ value) => Number(value.toFixed(2));
  return {
    model: basename(path),
    wasmMs: rounded(wasmMs),
    nativeMs: rounded(nativeMs),
    ratio: rounded(wasmMs / nativeMs),
  };
});
console.table(rows);
