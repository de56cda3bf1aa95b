import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { blend, buildField, cornerNormals, init } from "bevel-web";
import { addBevel } from "bevel-web/three";
import { BoxGeometry, Group, Mesh, MeshBasicMaterial, MeshStandardMaterial } from "three";
import manifest from "../package.json" with { type: "json" };

await init();

const box = new BoxGeometry(2, 2, 2);
const cube = { positions: box.attributes.position.array, indices: box.index?.array };

test("the wasm is under 150 kB gzipped", (t) => {
  const { length } = gzipSync(readFileSync(new URL("../dist/wasm-bytes.js", import.meta.url)));
  t.diagnostic(`${length} bytes`);
  assert.ok(length < 150_000);
});

test("the package has the version of the crates", () => {
  const workspace = readFileSync(new URL("../../../Cargo.toml", import.meta.url), "utf8");
  assert.equal(manifest.version, workspace.match(/^version = "(.*)"/m)?.[1]);
});

test("a cube's edge turns half way, and its face not at all", () => {
  const { words, report } = buildField(cube, 0.2);
  assert.equal(report.creases, 12);
  const [edge, face] = blend(words, [
    { position: [1, 1, 0], normal: [0, 1, 0], radius: 0.2 },
    { position: [0, 1, 0], normal: [0, 1, 0], radius: 0.2 },
  ]);
  assert.ok(Math.hypot(edge.normal[0] - Math.SQRT1_2, edge.normal[1] - Math.SQRT1_2, edge.normal[2]) < 0.01);
  assert.ok(edge.mask > 0.5);
  assert.deepEqual(face.normal, [0, 1, 0]);
  assert.equal(cornerNormals(cube).length, 3 * 36);
});

test("bad input throws, and the module still works", () => {
  assert.throws(() => buildField({ ...cube, indices: [0, 1, 99] }, 0.2), /99/);
  assert.throws(() => buildField({ positions: [0, 0] }, 0.2), /three numbers/);
  assert.throws(() => buildField(cube, -1), /radius/);
  assert.throws(() => blend(new Uint32Array(64), []), /field/);
  assert.equal(buildField(cube, 0.2).report.triangles, 12);
});

test("copies of a geometry share a field, which a slightly smaller radius keeps", async () => {
  const material = new MeshStandardMaterial();
  const [first, second] = [new Mesh(box, material), new Mesh(box, material)];
  const bevel = await addBevel(new Group().add(first, second), { radius: 0.2 });
  const [field, ...others] = bevel.fields;
  assert.deepEqual(others, []);
  assert.equal(first.material, second.material);
  bevel.update({ radius: 0.15 });
  assert.equal(bevel.fields[0], field);
  second.scale.setScalar(0.1);
  bevel.update();
  assert.notEqual(bevel.fields[0], field);
});

test("a second bevel replaces the first", async () => {
  const material = new MeshStandardMaterial();
  const mesh = new Mesh(box, material);
  await addBevel(mesh);
  (await addBevel(mesh)).dispose();
  assert.equal(mesh.material, material);
});

test("a refused call leaves the mesh as it was", async () => {
  const material = new MeshStandardMaterial();
  const mesh = new Mesh(box, material);
  await assert.rejects(addBevel(mesh, { radius: Number.NaN }), /radius/);
  await assert.rejects(addBevel(new Mesh(box, new MeshBasicMaterial())), /MeshStandardMaterial/);
  assert.equal(mesh.material, material);
});
