// The part of three.mjs that runs in the page. Its calls come in the order load, pose, compare.
import * as THREE from "three";
import { GLTFLoader } from "/0/examples/jsm/loaders/GLTFLoader.js";

const renderer = new THREE.WebGLRenderer({ alpha: true, preserveDrawingBuffer: true });
const camera = new THREE.PerspectiveCamera(30, 1);
let scene, clips, mixer, size;
let nodes; // each has its object, and the name that Manikin gives it

/** Keeps only what decides which pixels a mesh covers. */
function simplify(object) {
  object.frustumCulled = false;
  if (object.isMesh) {
    const { side, alphaTest, map, opacity } = object.material;
    const cutout = alphaTest > 0 ? { alphaTest, map, opacity } : {};
    object.material = new THREE.MeshBasicMaterial({ side, ...cutout });
  } else if (object.material) {
    object.material = new THREE.MeshBasicMaterial({ visible: false });
  }
}

/** Returns the lengths of the clips. */
export async function load(url, clipsUrl, side) {
  const model = await new GLTFLoader().loadAsync(url);
  const { json } = model.parser;
  clips = (clipsUrl ? await new GLTFLoader().loadAsync(clipsUrl) : model).animations;
  nodes = (await model.parser.getDependencies("node")).map((object, index) => {
    const { name, mesh } = json.nodes[index];
    return { object, name: name || json.meshes?.[mesh]?.name || `node_${index}` };
  });
  const tops = nodes.map(({ object }) => object).filter((object) => !object.parent);
  scene = model.scene ?? new THREE.Group().add(...tops);
  mixer = new THREE.AnimationMixer(scene);
  scene.traverse(simplify);
  renderer.setSize(side, side);
  return clips.map((clip) => clip.duration);
}

/** Draws the figure from a corner, and returns that camera as Manikin writes one. */
export function pose(clip, time) {
  mixer.stopAllAction();
  if (clip !== undefined) {
    const action = mixer.clipAction(clips[clip]).setLoop(THREE.LoopOnce);
    action.clampWhenFinished = true;
    action.play();
    mixer.setTime(time);
  }
  scene.updateMatrixWorld(true);
  const box = new THREE.Box3().setFromObject(scene, true);
  const target = box.getCenter(new THREE.Vector3());
  size = box.getSize(new THREE.Vector3()).length();
  camera.position.set(0.8, 0.5, 1.7).multiplyScalar(size).add(target);
  camera.lookAt(target);
  Object.assign(camera, { near: size, far: 3 * size }).updateProjectionMatrix();
  renderer.render(scene, camera);
  const { position, fov, near, far } = camera;
  return { eye: position.toArray(), target: target.toArray(), fov, near, far };
}

function pixelsOf(source) {
  const { width, height } = source;
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context.drawImage(source, 0, 0);
  return new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
}

/** Of several nodes that have one name, the nearest is taken to be the joint. */
function distanceOf({ key, world }) {
  const ours = new THREE.Vector3(...world);
  const namesakes = nodes.filter(({ name }) => name === key || name === key.replace(/#\d+$/, ""));
  return Math.min(
    ...namesakes.map(({ object }) => object.getWorldPosition(new THREE.Vector3()).distanceTo(ours)),
    size,
  );
}

/** Takes Manikin's id pass and keypoints. */
export async function compare({ picture, joints }) {
  const image = Object.assign(new Image(), { src: picture });
  await image.decode();
  const theirs = pixelsOf(renderer.domElement);
  let [both, either] = [0, 0];
  pixelsOf(image).forEach((pixel, i) => {
    const covers = [(pixel & 0xffffff) !== 0, theirs[i] >>> 24 !== 0];
    both += covers[0] && covers[1];
    either += covers[0] || covers[1];
  });
  return {
    pixels: either,
    overlap: either ? both / either : 0,
    joints: joints.length,
    distance: Math.max(0, ...joints.map(distanceOf)) / size,
  };
}
