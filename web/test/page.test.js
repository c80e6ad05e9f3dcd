import assert from "node:assert/strict";
import { readFile, readdir } from "node:fs/promises";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { BLANK, SITE, Visit, address, until } from "./support.js";

async function assertSays(visit, url, words) {
  await visit.page.goto(url);
  await visit.page.getByText(words).waitFor({ state: "visible" });
}

test("the download is at most 4 MB gzipped", async () => {
  const files = await Promise.all((await readdir(SITE)).map((name) => readFile(new URL(name, SITE))));
  const bytes = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
  assert.ok(bytes <= 4_000_000, `${bytes} bytes`);
});

test("with neither WebGPU nor WebGL2 it says so, and what to do, in the browser's language", async () => {
  for (const [locale, words] of [["en", /offers neither. Turn on/], ["fr", /ni l’un ni l’autre. Activez/]]) {
    const visit = await Visit.prepare({ locale });
    await visit.page.addInitScript(() => {
      GPU.prototype.requestAdapter = async () => null;
      HTMLCanvasElement.prototype.getContext = () => null;
    });
    await assertSays(visit, address(), words);
  }
});

test("in a browser with no SIMD, or from a file, it names that cause", async () => {
  const visit = await Visit.prepare();
  await visit.page.addInitScript(() => (WebAssembly.validate = () => false));
  await assertSays(visit, address(), /does not have it. Update/);
  await assertSays(await Visit.prepare(), new URL("index.html", SITE).href, /cannot run from a file/);
});

test("it takes WebGPU if that has an adapter, and otherwise WebGL2", async () => {
  assert.equal(await (await Visit.to(BLANK)).graphics(), "webgpu");
  const visit = await Visit.prepare();
  await visit.page.addInitScript(() => (GPU.prototype.requestAdapter = async () => null));
  assert.equal(await (await visit.open(address() + BLANK)).graphics(), "webgl2");
});

test("over plain HTTP it runs on WebGL2, and a link can be copied", async () => {
  const visit = await (await Visit.prepare()).open(address("school.test") + BLANK);
  assert.equal(await visit.graphics(), "webgl2");
  await visit.press("d");
  await visit.stroke([-1, 0], [1, 0]);
  await visit.press("n", "Shift+V");
  // Only a secure page may read the clipboard.
  const reader = await visit.newTab(address() + BLANK);
  const url = await reader.page.evaluate(() => navigator.clipboard.readText());
  assert.ok(url.startsWith(address("school.test")), url);
  await (await reader.open(address() + new URL(url).hash)).rle("o$o$o!");
});

test("where the clipboard needs a click, it asks for one", async () => {
  const visit = await Visit.to(BLANK);
  await visit.page.evaluate(() => {
    const write = navigator.clipboard.writeText.bind(navigator.clipboard);
    navigator.clipboard.writeText = (text) => (window.event?.type === "click" ? write(text) : Promise.reject());
  });
  await visit.press("Shift+C");
  await visit.page.getByRole("button", { name: "Copy" }).click();
  await visit.page.getByRole("dialog").waitFor({ state: "hidden" });
  assert.match(await visit.page.evaluate(() => navigator.clipboard.readText()), /^#CXRLE/);
});

test("a driver that cannot compile the kernels gives way to the CPU engine", async () => {
  const visit = await Visit.prepare();
  await visit.page.addInitScript(() => {
    const create = GPUDevice.prototype.createComputePipeline;
    GPUDevice.prototype.createComputePipeline = function (descriptor) {
      const error = new GPUInternalError("the driver gave up");
      setTimeout(() => this.dispatchEvent(new GPUUncapturedErrorEvent("uncapturederror", { error })));
      globalThis.failed = document.getElementById("viewer");
      return create.call(this, descriptor);
    };
  });
  await visit.open(`${address()}?engine=gpu${BLANK}`);
  await until("a device that compiles no kernel", async () => {
    await visit.press("n");
    return visit.page.evaluate(() => !globalThis.failed.isConnected);
  });
  await visit.press("n");
  assert.equal(await visit.graphics(), "webgpu");
  assert.doesNotMatch(await visit.rle("Gen="), /Gen=0/);
});

test("it shows progress while it loads, and says so if that fails", async () => {
  const visit = await Visit.prepare();
  const request = new Promise((resolve) => visit.page.route("**/*.wasm", resolve));
  await assertSays(visit, address(), "Loading…");
  assert.ok(await visit.page.getByRole("progressbar").isVisible());
  await (await request).fulfill({ status: 200, body: "cut short" });
  await visit.page.getByText("could not be loaded").waitFor();
});
