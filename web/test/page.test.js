import assert from "node:assert/strict";
import { readFile, readdir } from "node:fs/promises";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { SITE, Visit, address } from "./support.js";

async function assertSays(visit, url, words) {
  await visit.page.goto(url);
  await visit.page.getByText(words).waitFor({ state: "visible" });
}

test("the download is at most 4 MB gzipped", async () => {
  const files = await Promise.all((await readdir(SITE)).map((name) => readFile(new URL(name, SITE))));
  const bytes = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
  assert.ok(bytes <= 4_000_000, `${bytes} bytes`);
});

test("without WebGPU it says so, and what to do, in the browser's language", async () => {
  for (const [locale, words] of [["en", /does not have it. Update/], ["fr", /ne l’a pas. Mettez-le à jour/]]) {
    const visit = await Visit.prepare({ locale });
    await visit.page.addInitScript(() => delete Navigator.prototype.gpu);
    await assertSays(visit, address(), words);
  }
  const visit = await Visit.prepare();
  await visit.page.addInitScript(() => (GPU.prototype.requestAdapter = async () => null));
  await assertSays(visit, address(), /hardware acceleration/);
});

test("over plain HTTP, or from a file, it names that cause", async () => {
  await assertSays(await Visit.prepare(), address("school.test"), /only over HTTPS or on localhost/);
  await assertSays(await Visit.prepare(), new URL("index.html", SITE).href, /cannot run from a file/);
});

test("it shows progress while it loads, and says so if that fails", async () => {
  const visit = await Visit.prepare();
  const request = new Promise((resolve) => visit.page.route("**/*.wasm", resolve));
  await assertSays(visit, address(), "Loading…");
  assert.ok(await visit.page.getByRole("progressbar").isVisible());
  await (await request).fulfill({ status: 200, body: "cut short" });
  await visit.page.getByText("could not be loaded").waitFor();
});
