// Usage: node export.mjs CASES.json
// Checks exported files with Khronos's validator, and reads them back with three.js. Each case is
// {file, clip, time, keypoints, state, silhouette}, where all but the file are optional, and the
// last three name what `manikin render` wrote. For each it prints the validator's errors, the worst
// joint's distance as a fraction of the figure's size, and the silhouettes' intersection over union.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { withPage } from "./browser.mjs";

const validator = createRequire(new URL("../../tools/", import.meta.url))("gltf-validator");
const three = new URL("../../tools/node_modules/three/", import.meta.url);
const imports = { three: "/three/build/three.module.js", "three/": "/three/" };
const readJson = (path) => path && JSON.parse(readFileSync(path));

const server = createServer((request, response) => {
  const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
  try {
    if (path === "/") {
      response.end(`<!DOCTYPE html><script type=importmap>${JSON.stringify({ imports })}</script>`);
    } else if (path.startsWith("/three/")) {
      const module = readFileSync(new URL(path.slice("/three/".length), three));
      response.writeHead(200, { "Content-Type": "text/javascript" }).end(module);
    } else {
      response.end(readFileSync(`.${path}`));
    }
  } catch {
    response.writeHead(404).end();
  }
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));

async function validate(file) {
  if (!/\.gl(b|tf)$/.test(file)) return [];
  const { issues } = await validator.validateBytes(readFileSync(file), { maxIssues: 0 });
  return issues.messages.filter((m) => m.severity === 0).map((m) => `${m.code} ${m.pointer}`);
}

/** Runs in the page. */
async function readBack({ file, clip, time, keypoints, state, silhouette }) {
  const THREE = await import("three");
  const loader = async (name) =>
    new (await import(`three/examples/jsm/loaders/${name}Loader.js`))[`${name}Loader`]();

  async function load() {
    if (file.endsWith(".obj")) return { scene: await (await loader("OBJ")).loadAsync(file) };
    if (!file.endsWith(".stl")) return (await loader("GLTF")).loadAsync(file);
    return { scene: new THREE.Mesh(await (await loader("STL")).loadAsync(file)) };
  }

  function measureJoints(scene) {
    const joints = new Map();
    scene.traverse((node) => node.userData.joint && joints.set(node.userData.name, node));
    const size = Math.max(...new THREE.Box3().setFromObject(scene, true).getSize(new THREE.Vector3()));
    const distances = keypoints.map(({ key, world }) =>
      joints.get(key).getWorldPosition(new THREE.Vector3()).distanceTo(new THREE.Vector3(...world)),
    );
    return { joints: distances.length, distance: Math.max(0, ...distances) / size };
  }

  function coverage(picture) {
    const { width, height } = picture;
    const canvas = new globalThis.OffscreenCanvas(width, height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    return canvas.getImageData(0, 0, width, height).data.filter((_, i) => i % 4 === 3);
  }

  async function measureSilhouette(scene) {
    const expected = await new THREE.ImageLoader().loadAsync(silhouette);
    const { eye, target, up, fov, near, far } = state.camera;
    const camera = new THREE.PerspectiveCamera(fov, expected.width / expected.height, near, far);
    camera.position.set(...eye);
    camera.up.set(...up);
    camera.lookAt(...target);
    const renderer = (globalThis.renderer ??= new THREE.WebGLRenderer({ alpha: true }));
    renderer.setSize(expected.width, expected.height);
    scene.traverse((node) => {
      node.frustumCulled = false;
      if (!node.isMesh) return;
      // These are all that shape a silhouette, and they spare compiling the lit shaders.
      const { map, alphaTest, transparent, opacity, side } = [node.material].flat()[0];
      const options = { map, alphaTest, transparent, opacity, side };
      node.material = new THREE.MeshBasicMaterial(options);
    });
    renderer.render(scene, camera);
    const [ours, theirs] = [expected, renderer.domElement].map(coverage);
    const count = (test) => ours.filter((alpha, i) => test(alpha > 0, theirs[i] > 0)).length;
    return { overlap: count((a, b) => a && b) / count((a, b) => a || b) };
  }

  const { scene, animations } = await load();
  if (clip !== undefined) {
    const mixer = new THREE.AnimationMixer(scene);
    const action = mixer.clipAction(animations.find(({ name }) => name === clip));
    action.setLoop(THREE.LoopOnce).play().clampWhenFinished = true;
    mixer.update(time);
  }
  scene.updateMatrixWorld(true);
  return {
    ...(keypoints && measureJoints(scene)),
    ...(silhouette && (await measureSilhouette(scene))),
  };
}

try {
  await withPage(async (page) => {
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    const errors = new Map();
    const results = [];
    for (const one of readJson(process.argv[2])) {
      if (!errors.has(one.file)) errors.set(one.file, await validate(one.file));
      const documents = { keypoints: readJson(one.keypoints), state: readJson(one.state) };
      const measures = await page.evaluate(readBack, { ...one, ...documents });
      results.push({ ...one, errors: errors.get(one.file), ...measures });
    }
    return { results };
  });
} finally {
  server.close();
}
