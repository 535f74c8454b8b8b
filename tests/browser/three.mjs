// Usage: node three.mjs MODEL[=CLIPS]...
// Poses glTF files in three.js and in the `manikin` on PATH, at rest and inside their clips, or those
// of the file CLIPS. For each picture it gives the silhouettes' intersection over union, and the
// greatest distance between the two places of a joint, as a fraction of the figure's size.
// $MOST_CLIPS limits how many of a file's clips are tried.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { withPage } from "./browser.mjs";

const SIDE = 256;
const FRACTIONS = [0.23, 0.71];
const PAGE = `<!DOCTYPE html><script type="importmap">
  {"imports": {"three": "/0/build/three.module.js"}}</script>`;

const here = dirname(fileURLToPath(import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "three-"));

// The first part of a URL's path is an index into these.
const folders = [join(here, "../../tools/node_modules/three"), here];
const urlOf = (file) => `/${folders.push(dirname(file)) - 1}/${encodeURIComponent(basename(file))}`;

const server = createServer((request, response) => {
  try {
    const [, folder, ...names] = decodeURIComponent(request.url).split("/");
    const body = folder ? readFileSync(join(folders[folder], ...names)) : PAGE;
    response.setHeader("Content-Type", folder ? "text/javascript" : "text/html").end(body);
  } catch {
    response.writeHead(404).end();
  }
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));

function render(model, camera, options) {
  const [picture, keypoints] = [join(scratch, "id.png"), join(scratch, "joints.json")];
  const view = ["--size", `${SIDE}x${SIDE}`, "--camera", JSON.stringify(camera), "--pass", "id"];
  const outputs = ["-o", picture, "--keypoints", keypoints];
  const run = spawnSync("manikin", ["render", model, ...view, ...options, ...outputs]);
  if (run.status !== 0) throw run.error ?? new Error(run.stderr.toString());
  return {
    picture: `data:image/png;base64,${readFileSync(picture, "base64")}`,
    joints: JSON.parse(readFileSync(keypoints)),
  };
}

async function compareFile(call, model, clips) {
  const durations = await call("load", urlOf(model), clips && urlOf(clips), SIDE);
  const step = Math.ceil(durations.length / (process.env.MOST_CLIPS ?? Infinity)) || 1;
  const moments = durations.flatMap((duration, clip) =>
    clip % step ? [] : FRACTIONS.map((fraction) => ({ clip, time: fraction * duration })),
  );
  const pictures = [];
  for (const moment of [{}, ...moments]) {
    const { clip, time } = moment;
    const camera = await call("pose", clip, time);
    const options =
      clip === undefined ? [] : ["--clip", `${clips ?? ""}#${clip}`, "--time", time.toFixed(9)];
    pictures.push({ ...moment, ...(await call("compare", render(model, camera, options))) });
  }
  return pictures;
}

try {
  await withPage(async (page) => {
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    const call = (...words) =>
      page.evaluate(
        async ([name, ...values]) => (await import("/1/three_page.mjs"))[name](...values),
        words,
      );
    const files = [];
    for (const file of process.argv.slice(2)) {
      try {
        files.push({ file, pictures: await compareFile(call, ...file.split("=")) });
      } catch (error) {
        files.push({ file, error: error.message });
      }
    }
    return { files };
  });
} finally {
  server.close();
  rmSync(scratch, { recursive: true });
}
