// Measures the page on a fitted 1000x1000 soup. It reports, and holds the figures to no limit.
// At top speed Life would settle at once, and be skipped. So that run has a rule that never does.

import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { Visit, link } from "./support.js";

const SECONDS = 8;
const SOUP = { seed: 1, density: 0.25, size: [1000, 1000], symmetry: "none" };

for (const [rule, setting, keys] of [["B3/S23", "60 a second", []], ["B34/S34", "top speed", Array(6).fill("PageUp")]]) {
  test(`a 1000x1000 soup of ${rule} at ${setting}, in a 1280x720 page`, async (context) => {
    const size = { width: 1280, height: 720 };
    const world = link({ origin: { soup: SOUP }, space: { torus: SOUP.size }, rule, running: true });
    const visit = await Visit.to(world, { viewport: size, screen: size });
    await visit.press(...keys);
    await setTimeout(4000);
    const started = performance.now();
    const before = (await visit.linkedWorld()).generation;
    const frames = await visit.page.evaluate(async (seconds) => {
      let count = 0;
      for (const end = performance.now() + 1000 * seconds; performance.now() < end; count++) {
        await new Promise(requestAnimationFrame);
      }
      return count;
    }, SECONDS);
    const seconds = (performance.now() - started) / 1000;
    const generations = (await visit.linkedWorld()).generation - before;
    const [speed, frameRate] = [generations / seconds, frames / SECONDS].map((rate) => rate.toFixed(1));
    context.diagnostic(`${await visit.graphics()}: ${speed} generations/s at ${frameRate} frames/s`);
  });
}
