// Drives the built package and the demo page in headless Chromium.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { openBrowser } from "./browser.js";

const scenes = [
  "plain",
  "stretched",
  "styled",
  "mirrored without normals",
  "normal-mapped with a clear coat",
  "instanced",
  "skinned",
  "split by material",
];

const tetrahedron = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

/** @param {import("playwright-core").Page} page @param {string} name @param {string} text */
async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
}

test("in Chromium", async (t) => {
  await using browser = await openBrowser(640, 400);
  const { page, origin } = browser;
  /** @type {string[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => {
    if (message.type() === "error" || message.text().includes("GL_INVALID")) errors.push(message.text());
  });

  await page.goto(`${origin}test/`);
  for (const name of scenes) {
    await t.test(`normals match the CPU blend: ${name}`, async () => {
      /** @type {import("./scenes.js").Comparison} */
      const result = await page.evaluate(`import("./scenes.ts").then((scenes) => scenes.compare("${name}"))`);
      t.diagnostic(JSON.stringify(result));
      assert.deepEqual(errors.splice(0), []);
      assert.ok(result.bevelled > 300, "the scene shows bevels");
      assert.ok(result.worstDegrees < 0.1, `${result.worstDegrees} degrees from the CPU`);
      assert.ok(result.facingAway < 0.01, "rims face the camera");
      assert.ok(result.degreesLeft < 0.1, "dispose removes the bevel");
    });
  }

  // WebGL forbids some GLSL ES that glslang accepts. The scenes cover only the field's library.
  await t.test("the classic library compiles", async () => {
    const library = await readFile(new URL("../../../shaders/generated/classic.es.glsl", import.meta.url), "utf8");
    const result = await page.evaluate((source) => {
      const gl = document.createElement("canvas").getContext("webgl2");
      const shader = gl?.createShader(gl.FRAGMENT_SHADER);
      if (!gl || !shader) throw new Error("no WebGL 2");
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      return { compiled: gl.getShaderParameter(shader, gl.COMPILE_STATUS), log: gl.getShaderInfoLog(shader) };
    }, `#version 300 es\n${library}\nvoid main() {}`);
    assert.deepEqual(result, { compiled: true, log: "" });
  });

  await t.test("the demo follows its slider, takes a file, and survives a bad one", async () => {
    const picture = () => page.screenshot({ clip: { x: 320, y: 0, width: 320, height: 400 } });
    await page.goto(`${origin}demo/`);
    await page.getByText(/\d+ creases/).waitFor();
    const before = await picture();
    await page.locator("#radius").fill("4");
    await page.getByText("4.00%").waitFor();
    assert.notDeepEqual(await picture(), before);

    await drop(page, "tetrahedron.OBJ", tetrahedron);
    await page.getByText(/^6 creases/).waitFor();
    const dropped = await picture();

    await drop(page, "<b>broken.glb", "no model");
    await page.getByText("<b>broken.glb: ").waitFor();
    assert.deepEqual(await picture(), dropped);
    assert.deepEqual(errors, []);
  });
});
