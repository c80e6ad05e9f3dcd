// The main flows once more, in a browser with another engine and another shader compiler.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { BLANK, Visit, link, population, until } from "./support.js";

const native = (...words) => execFileSync(process.env.LIFESCOPE, words, { encoding: "utf8" });

test("a first visit shows a burning soup, on WebGL2", async () => {
  const visit = await Visit.to();
  assert.equal(await visit.graphics(), "webgl2");
  await until("the soup to show", async () => (await visit.share([150, 30, 0], [255, 185, 90])) > 0.005);
});

test("a recording is a zip of frames", async () => {
  const visit = await Visit.to(BLANK);
  await visit.page.evaluate(() => (URL.createObjectURL = (blob) => ((globalThis.zip = blob), "#")));
  await visit.press("v", "n", "n");
  await visit.rle("Gen=2");
  await visit.press("v");
  assert.match(await until("the zip", () => visit.page.evaluate(() => globalThis.zip?.text())), /frame_000001\.png/);
});

test("a link to a seeded soup has the native build's population", async () => {
  const [size, generation] = [[300, 200], 2010];
  const soup = { seed: 7, density: 0.25, size, symmetry: "none" };
  const visit = await Visit.to(link({ origin: { soup }, space: { torus: size }, generation }));
  await visit.press("n");
  const run = JSON.parse(native("run", "--size", "300x200", "--seed", "7", "--generations", "2011", "--json"));
  assert.equal(population(await visit.rle("Gen=2011")), run.population);
});

test("a drawing steps and is shared by a link, and the lesson opens", async () => {
  const visit = await Visit.to(BLANK);
  await visit.press("d");
  await visit.stroke([-2, 1], [2, 1]);
  await visit.press("n");
  assert.equal(population(await visit.rle("Gen=1")), 9);
  const url = await visit.copiedBy("Shift+V");
  assert.equal(population(await (await (await Visit.prepare()).open(url)).rle("Gen=1")), 9);
  await visit.page.bringToFront();
  await visit.press("Shift+L");
  await until("the lesson", async () => (await visit.share([244, 244, 244], [255, 255, 255])) > 0.3);
});
