import { init } from "bevel-web";
import { addBevel, type Bevelled, type BevelOptions } from "bevel-web/three";
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";
import { builtIn, load } from "./models.js";

const element = <T = HTMLInputElement>(selector: string) => document.querySelector(selector) as T;

const renderer = new THREE.WebGLRenderer({ canvas: element("canvas"), antialias: true });
renderer.toneMapping = THREE.NeutralToneMapping;
const scene = new THREE.Scene();
scene.background = new THREE.Color(0x1b1d22);
scene.environment = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment(), 0.02).texture;
scene.environmentIntensity = 0.6;
const key = new THREE.DirectionalLight(0xfff1dd, 2);
key.position.set(-0.5, 1.5, 1.5);
scene.add(key);
const camera = new THREE.PerspectiveCamera(30, 1, 0.01, 50);
camera.position.set(1.0, 0.75, 1.15);
const controls = new OrbitControls(camera, renderer.domElement);
controls.target.y = -0.06;

let model: THREE.Object3D | undefined;
let bevel: Bevelled | undefined;

function draw(): void {
  renderer.render(scene, camera);
}

function resize(): void {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight, false);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
  draw();
}

/** Centres a model and scales its diagonal to 1, so that the slider is in percent of it. */
function framed(object: THREE.Object3D): THREE.Object3D {
  object.updateMatrixWorld();
  const box = new THREE.Box3().setFromObject(object, true);
  const frame = new THREE.Group().add(object);
  frame.scale.setScalar(1 / box.getSize(new THREE.Vector3()).length());
  box.getCenter(frame.position).multiply(frame.scale).negate();
  return frame;
}

/** Shows `next` with the form's settings. If that fails, what was on show stays. */
async function show(next: THREE.Object3D): Promise<void> {
  const percent = element("#radius").valueAsNumber;
  const options = { radius: percent / 100, profile: element("#profile").value as BevelOptions["profile"] };
  const enabled = element("#enabled").checked;
  if (enabled && bevel && next === model) {
    bevel.update(options);
  } else {
    const added = enabled ? await addBevel(next, options) : undefined;
    bevel?.dispose();
    bevel = added;
  }
  if (model && next !== model) discard(model);
  model = next;
  scene.add(model);
  draw();

  const fields = bevel?.fields ?? [];
  const creases = fields.reduce((sum, { report }) => sum + report.creases, 0);
  const kilobytes = Math.ceil(fields.reduce((sum, { words }) => sum + words.byteLength, 0) / 1000);
  element("output").value = `${percent.toFixed(2)}%`;
  element("#status").textContent = bevel ? `${creases} creases, ${kilobytes} kB of field` : "No bevel";
  element("#error").textContent = "";
}

function discard(object: THREE.Object3D): void {
  object.removeFromParent().traverse((node) => {
    if (!(node instanceof THREE.Mesh)) return;
    node.geometry.dispose();
    for (const value of [node.material].flat().flatMap(Object.values)) if (value?.isTexture) value.dispose();
  });
}

async function attempt(subject: string, action: () => Promise<void>): Promise<void> {
  try {
    await action();
  } catch (error) {
    element("#error").textContent = `${subject}: ${error instanceof Error ? error.message : error}`;
  }
}

function openFiles(list: FileList | null | undefined): void {
  const files = Array.from(list ?? []);
  if (files.length) attempt(files.map(({ name }) => name).join(", "), async () => show(framed(await load(files))));
}

await init();
controls.update();
resize();
await show(framed(builtIn()));

controls.addEventListener("change", draw);
addEventListener("resize", resize);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  openFiles(event.dataTransfer?.files);
});
element("#files").addEventListener("change", () => openFiles(element("#files").files));
for (const control of ["#enabled", "#radius", "#profile"]) {
  element(control).addEventListener("input", () => attempt("Settings", async () => model && show(model)));
}
