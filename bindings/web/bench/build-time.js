// Usage: npm run bench -- MODEL.stl...
// Times the field build in wasm beside native code, on one thread, at a radius of 0.5%.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { buildField, init } from "bevel-web";
import { Box3, Vector3 } from "three";
import { STLLoader } from "three/addons/loaders/STLLoader.js";

const RUNS = 40;
const native = ["run", "--quiet", "--release", "--package", "bevel-wasm", "--example", "native_time"];
// As scripts/web builds the wasm.
const env = { ...process.env, CARGO_PROFILE_RELEASE_LTO: "true", CARGO_PROFILE_RELEASE_CODEGEN_UNITS: "1" };

await init();
const rows = process.argv.slice(2).map((path) => {
  const bytes = new Uint8Array(readFileSync(resolve(process.env.INIT_CWD ?? "", path)));
  const positions = new STLLoader().parse(bytes.buffer).attributes.position.array;
  const radius = new Box3().setFromArray(positions).getSize(new Vector3()).length() / 200;
  const times = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    buildField({ positions }, radius);
    return performance.now() - start;
  });
  const wasmMs = Math.min(...times);
  const nativeMs = Number(execFileSync("cargo", [...native, `${radius}`, `${RUNS}`], { input: positions, env }));
  const rounded = (/** @type {number} */ value) => Number(value.toFixed(2));
  return {
    model: basename(path),
    wasmMs: rounded(wasmMs),
    nativeMs: rounded(nativeMs),
    ratio: rounded(wasmMs / nativeMs),
  };
});
console.table(rows);
