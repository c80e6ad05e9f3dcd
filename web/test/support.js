// Serves the built site on loopback, and drives it in a browser as a visitor would.
// LIFESCOPE_BROWSER is "webgpu" or "webgl2" for Chromium with or without WebGPU, or "firefox".

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, afterEach, before } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";

import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

export const SITE = new URL("../../target/web/", import.meta.url);
const PREFIX = "/some/school/life/";
const TYPES = { ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".html": "text/html" };
export const BROWSER = process.env.LIFESCOPE_BROWSER ?? "webgpu";
const WEBGPU_FLAGS = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];
const FLAGS = [
  ...(BROWSER === "webgpu" ? WEBGPU_FLAGS : []),
  "--use-angle=swiftshader",
  // A name that is not localhost, for the server here.
  "--host-resolver-rules=MAP school.test 127.0.0.1",
  "--no-proxy-server",
];

const PREFS = { "dom.events.testing.asyncClipboard": true };

const server = createServer(async (request, response) => {
  const path = new URL(request.url, "http://localhost").pathname;
  const name = path.startsWith(PREFIX) ? path.slice(PREFIX.length) || "index.html" : "missing";
  const body = await readFile(new URL(`./${name}`, SITE)).catch(() => null);
  response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/wasm" }).end(body);
});
let browser;
const visits = [];

before(async () => {
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const path = (name) => execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();
  // Playwright cannot drive a stock Firefox, and that has WebGL2 only on a display.
  browser = await (BROWSER === "firefox"
    ? puppeteer.launch({ browser: "firefox", executablePath: path("firefox-esr"), headless: false, extraPrefsFirefox: PREFS })
    : chromium.launch({ executablePath: path("chromium"), args: FLAGS }));
});

afterEach(async () => {
  const ended = visits.splice(0);
  await Promise.all(ended.map((visit) => visit.context.close()));
  assert.deepEqual(ended.flatMap((visit) => visit.complaints), [], "the console must be clean");
});

after(async () => {
  await browser?.close();
  server.close();
});

export const address = (host = "localhost") => `http://${host}:${server.address().port}${PREFIX}`;

/** Asks again and again, until the answer is truthy. */
export async function until(what, ask) {
  for (const deadline = Date.now() + 300_000; Date.now() < deadline; ) {
    const answer = await ask();
    if (answer) return answer;
    await new Promise((resolve) => setTimeout(resolve, 150));
  }
  assert.fail(`gave up waiting for ${what}`);
}

/** A version 1 link, written from its description in the manual. */
export function link(world) {
  const usual = { version: 1, name: null, rule: "B3/S23", first_generation: 0, edits: [], generation: 0 };
  const json = JSON.stringify({ ...usual, cells: null, camera: null, running: false, ...world });
  return `#v1.${gzipSync(json).toString("base64url")}`;
}

/** An empty grid, on which a cell is 40 pixels wide and cell 0, 0 is in the middle. */
export const BLANK = link({ origin: { cells: "x = 0, y = 0\n!" }, space: { torus: [60, 40] }, camera: [0.5, 0.5, 40] });

export function population(rle) {
  const body = rle.replace(/^(#|x =).*$/gm, "").replaceAll("\n", "");
  return [...body.matchAll(/(\d*)o/g)].reduce((sum, [, run]) => sum + Number(run || 1), 0);
}

export class Visit {
  /** What has gone to the console, and any request that has left the site. */
  complaints = [];

  static async prepare(options = {}) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const size = { width: 800, height: 600 };
    if (BROWSER !== "firefox") {
      return Visit.inTabOf(await browser.newContext({ viewport: size, screen: size, permissions, ...options }));
    }
    const visit = await Visit.inTabOf(await browser.createBrowserContext());
    await visit.page.setViewport(options.viewport ?? size);
    return visit;
  }

  static async inTabOf(context) {
    const visit = Object.assign(new Visit(), { context, page: await context.newPage() });
    if (BROWSER === "webgl2") await visit.page.addInitScript(() => delete Navigator.prototype.gpu);
    visit.page.setDefaultTimeout(120_000);
    visit.page.on("console", (message) => visit.complaints.push(message.text()));
    visit.page.on("pageerror", (error) => visit.complaints.push(String(error)));
    // The first listener has the browser hand its file dialogs over, which a key could overtake.
    if (BROWSER !== "firefox") visit.page.on("filechooser", () => {});
    visit.page.on("request", (request) => {
      if (!request.url().includes(PREFIX) && /^http/.test(request.url())) visit.complaints.push(request.url());
    });
    visits.push(visit);
    return visit;
  }

  static async to(ending = "", options = {}) {
    return (await Visit.prepare(options)).open(address() + ending);
  }

  /** Another tab of the same browser, which shares this one's storage. */
  async newTab(url) {
    return (await Visit.inTabOf(this.context)).open(url);
  }

  async open(url) {
    await this.page.goto(url);
    return this.ready();
  }

  async reload() {
    await this.page.reload();
    return this.ready();
  }

  async ready() {
    await until("the viewer", async () => {
      assert.equal(await this.failure(), "");
      return this.page.evaluate(() => document.getElementById("notice").hidden);
    });
    await this.frames();
    return this;
  }

  /** Why the viewer has stopped, if it has. */
  failure() {
    return this.page.evaluate(() => document.getElementById("detail").textContent);
  }

  frames() {
    return this.page.evaluate(async () => {
      for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
    });
  }

  async press(...keys) {
    for (const key of keys) {
      const chord = key.split(/\+(?=.)/);
      for (const part of chord) await this.page.keyboard.down(part);
      for (const part of chord.reverse()) await this.page.keyboard.up(part);
      await this.frames();
    }
  }

  async copiedBy(key) {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.press(key);
    return until(`${key} to copy`, async () => {
      assert.equal(await this.failure(), "");
      return this.page.evaluate(() => navigator.clipboard.readText());
    });
  }

  /** The world as RLE, once that holds a text. */
  rle(part = "") {
    return until(`RLE with ${part}`, async () => {
      const text = await this.copiedBy("Shift+C");
      return text.includes(part) && text;
    });
  }

  /** What the viewer draws with: "webgpu" or "webgl2". A canvas refuses all other kinds of context. */
  graphics() {
    return this.page.evaluate(() => (document.getElementById("viewer").getContext("webgl2") ? "webgl2" : "webgpu"));
  }

  /** The world as the page's link holds it. */
  async linkedWorld() {
    const fragment = (await this.copiedBy("Shift+V")).split("#v1.")[1];
    return JSON.parse(gunzipSync(Buffer.from(fragment, "base64url")));
  }

  async downloadedBy(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return download.path();
  }

  /** Where a cell of `BLANK` is. */
  point(x, y) {
    const { width, height } = this.page.viewportSize?.() ?? this.page.viewport();
    return { x: width / 2 + 40 * x, y: height / 2 + 40 * y };
  }

  async stroke(...cells) {
    for (const [index, cell] of cells.entries()) {
      const { x, y } = this.point(...cell);
      await this.page.mouse.move(x, y);
      if (index === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
    await this.frames();
  }

  /** The share of the screen's pixels whose red, green and blue lie between those of two colours. */
  async share(least, most) {
    const png = [...(await this.page.screenshot())];
    return this.page.evaluate(
      async ([bytes, low, high]) => {
        const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
        const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
        context.drawImage(image, 0, 0);
        const { data } = context.getImageData(0, 0, image.width, image.height);
        let count = 0;
        for (let i = 0; i < data.length; i += 4) count += low.every((value, k) => value <= data[i + k] && data[i + k] <= high[k]);
        return (4 * count) / data.length;
      },
      [png, least, most],
    );
  }

  /** The share of the screen that active cells cover, in a picture that is not busy. The buttons are darker. */
  activeShare() {
    return this.share([250, 205, 115], [255, 245, 220]);
  }

  /** Waits for a message in the colour of trouble. */
  trouble() {
    return until("a message", async () => (await this.share([244, 137, 127], [255, 159, 149])) > 0.0001);
  }
}
