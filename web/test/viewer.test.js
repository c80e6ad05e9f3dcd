import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { BLANK, BROWSER, Visit, address, link, population, until } from "./support.js";

const native = (...words) => execFileSync(process.env.LIFESCOPE, words, { encoding: "utf8" });
const GLIDER = "x = 3, y = 3\nbo$2bo$3o!";
const LINE = "Pos=-2,1 Gen=0\nx = 5, y = 1, rule = B3/S23:T60,40\n5o!";

async function drawLine(visit) {
  await visit.press("d");
  await visit.stroke([-2, 1], [2, 1]);
  await visit.rle(LINE);
}

test("a first visit shows a running soup, and another one each time", async () => {
  const soups = [];
  while (soups.length < 2) {
    const visit = await Visit.to();
    await until("the soup to run", async () => !(await visit.rle()).includes("Gen=0"));
    await visit.press("Home");
    soups.push(await visit.rle("Gen=0"));
    // The fire's colours, from red to gold.
    await until("the soup to show", async () => (await visit.share([150, 30, 0], [255, 185, 90])) + (await visit.activeShare()) > 0.005);
  }
  assert.notEqual(soups[0], soups[1]);
});

test("the first visit opens on big cells, unless the visitor wants less motion", async () => {
  for (const reducedMotion of ["no-preference", "reduce"]) {
    const visit = await Visit.to("", { reducedMotion });
    // The key stops the move, and the link then holds the camera. A fitted view has none.
    const { camera } = await visit.linkedWorld();
    assert.equal(camera !== null, reducedMotion === "no-preference");
  }
});

test("the address can name a scene, and a key opens the next", async () => {
  const scenes = JSON.parse(native("scenes", "--json"));
  const index = scenes.findIndex((scene) => scene.name === "coral");
  const visit = await Visit.to("?scene=coral");
  const shows = (scene) => until(scene.title, async () => (await visit.page.title()).startsWith(scene.title));
  await shows(scenes[index]);
  await visit.press("w");
  await shows(scenes[index + 1]);
});

test("a pasted gun has 41 cells at generation 30", async () => {
  const visit = await Visit.to(BLANK);
  await visit.page.evaluate((text) => navigator.clipboard.writeText(text), native("convert", "gosper-glider-gun", "-"));
  await visit.press("Control+v");
  assert.equal(population(await visit.rle("Gosper")), 36);
  await visit.press("t", "t", "t");
  assert.equal(population(await visit.rle("Gen=30")), 41);
  assert.match(await visit.page.title(), /^Gosper/);
});

test("HashLife takes a glider to a far generation, and makes Life in Life", async () => {
  const visit = await Visit.to(link({ origin: { cells: GLIDER }, space: { open: { max_memory: 1 << 28 } } }));
  await visit.press("j");
  await visit.page.keyboard.type("4e15");
  await visit.press("Enter");
  assert.match(await visit.rle("Gen=4000000000000000"), /Pos=999999999999999,999999999999999/);
  await visit.press("Home", "Shift+M");
  await until("the machines to glow", async () => (await visit.share([120, 20, 0], [255, 185, 110])) > 0.03);
});

const KERNELS = ["soft-wide", "soft-narrow", "light", "wide", "deep", "simple"].map((name) => `kernel=${name}`);
for (const option of ["engine=cpu", "engine=gpu", ...(BROWSER === "webgpu" ? KERNELS : [])]) {
  test(`a seeded soup has the native build's population, with ${option}`, async () => {
    // So far a journey gets the rule's own kernels.
    const [size, generation] = [[300, 200], 1810];
    const soup = { seed: 7, density: 0.25, size, symmetry: "none" };
    const visit = await Visit.to(`?${option}${link({ origin: { soup }, space: { torus: size }, generation })}`);
    // In the plain colours, the picture leaves a software adapter time to step.
    await visit.press(...Array(4).fill("c"));
    const run = native("run", "--size", size.join("x"), "--seed", "7", "--generations", `${generation}`, "--json");
    assert.equal(population(await visit.rle(`Gen=${generation}`)), JSON.parse(run).population);
  });
}

if (BROWSER === "webgpu") test("the browser's compiler takes every shader", async () => {
  const sources = JSON.parse(await readFile(process.env.LIFESCOPE_SHADER_LIST, "utf8"));
  assert.ok(sources.length > 30);
  const { page } = await Visit.to(BLANK);
  const messages = await page.evaluate(async (all) => {
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const reports = await Promise.all(all.map((code) => device.createShaderModule({ code }).getCompilationInfo()));
    return reports.flatMap((report) => report.messages.map((message) => message.message));
  }, sources);
  assert.deepEqual(messages, []);
});

test("every colour mode is drawn from single cells to far off", async () => {
  const size = [1500, 1500];
  const soup = { seed: 7, density: 0.25, size, symmetry: "none" };
  const visit = await Visit.to(BLANK, { viewport: { width: 400, height: 400 } });
  for (const zoom of [9, 2.5, 1, 0.93, 0.7, 0.2, 0.03]) {
    await visit.open(address() + link({ origin: { soup }, space: { torus: size }, generation: 12, camera: [0, 0, zoom] }));
    await until("the view", async () => (await visit.linkedWorld()).camera?.[2] === zoom);
    await visit.press(...Array(6).fill("c"), "Escape");
    await until(`fires at zoom ${zoom}`, async () => (await visit.share([60, 0, 0], [255, 235, 59])) > 0.001);
    assert.equal(await visit.failure(), "");
  }
});

test("a drawing and the settings are there after a reload", async () => {
  const visit = await Visit.to(BLANK);
  await drawLine(visit);
  await visit.press("c", "c", "c", "c", "c");
  await visit.reload();
  await visit.rle(LINE);
  assert.ok((await visit.share([244, 244, 244], [255, 255, 255])) > 0.4, "it is still on paper");
});

test("a page that loses its device goes on with a new one", async () => {
  const visit = await Visit.prepare();
  await visit.page.addInitScript(() => {
    const request = GPUAdapter.prototype.requestDevice;
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      return (globalThis.device = await request.call(this, descriptor));
    };
  });
  await visit.open(`${address()}?engine=gpu${BLANK}`);
  await drawLine(visit);
  await visit.page.evaluate(() => {
    globalThis.oldCanvas = document.getElementById("viewer");
    if (globalThis.device) globalThis.device.destroy();
    else globalThis.oldCanvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
  });
  await until("a new device", async () => {
    await visit.press("m");
    return visit.page.evaluate(() => !globalThis.oldCanvas.isConnected);
  });
  await visit.trouble();
  await visit.rle(LINE);
  await visit.press("n");
  assert.equal(population(await visit.rle("Gen=1")), 9);
});

test("it checks the machine, and downloads a report", async () => {
  const visit = await Visit.to(BLANK);
  visit.page.setDefaultTimeout(600_000);
  const page = await readFile(await visit.downloadedBy(() => visit.press("Shift+H")), "utf8");
  assert.match(page, /\| the CPU engine \| passed \|[^]*\| CPU \| 4096×4096 \| [\d.]+\s[MG] \| [\d.]+ \|/);
  assert.doesNotMatch(page, /FAILED/);
});

test("a link opens the same world and view, and the visitor's own drawing stays", async () => {
  const teacher = await Visit.to(link({ origin: { cells: GLIDER }, rule: "B36/S23", space: { dead: [9, 9] } }));
  await teacher.press("+", "n");
  const [rle, url] = [await teacher.rle("Gen=1"), await teacher.copiedBy("Shift+V")];
  await teacher.press("Escape");

  const pupil = await Visit.to(BLANK);
  await drawLine(pupil);
  await pupil.open(url);
  await pupil.rle(rle);
  await pupil.reload();
  await pupil.rle(rle);
  await pupil.press("Escape");
  const lit = await teacher.activeShare();
  await until("the same view", async () => Math.abs((await pupil.activeShare()) / lit - 1) < 0.05);
  await pupil.page.goto("about:blank");
  await (await pupil.open(address())).rle(LINE);
});

test("a reload keeps the author's history, a visitor's change and each tab's own world", async () => {
  const visit = await Visit.to(BLANK);
  await drawLine(visit);
  await visit.press("t");
  const url = await visit.copiedBy("Shift+V");
  await visit.press("t");
  await visit.rle("Gen=20");

  const other = await visit.newTab(url);
  await other.press("Control+Delete");
  await other.rle("x = 0");
  await other.reload();
  await visit.page.bringToFront();
  await visit.reload();
  await visit.rle("Gen=20");
  await visit.press("Home");
  await visit.rle(LINE);
  await other.page.bringToFront();
  await other.reload();
  await other.rle("x = 0");
});

test("a reload comes back to the lesson, and asks first while a recording runs", async () => {
  const visit = await Visit.to(BLANK);
  await visit.press("v");
  const asked = visit.page.waitForEvent("dialog").then((dialog) => dialog.dismiss().then(() => dialog.type()));
  await visit.page.evaluate(() => setTimeout(() => location.reload()));
  assert.equal(await asked, "beforeunload");
  await visit.downloadedBy(() => visit.press("v"));

  await visit.press("Shift+L");
  await visit.reload();
  await until("the lesson", async () => (await visit.share([244, 244, 244], [255, 255, 255])) > 0.3);
});

test("a damaged link gets a message, and a name in a link stays text", async () => {
  const visit = await Visit.to(BLANK);
  await drawLine(visit);
  await visit.open(address() + BLANK.slice(0, -9));
  await visit.trouble();
  await visit.rle(LINE);
  const name = "<img src=x onerror=alert(1)>";
  await visit.open(address() + link({ name, origin: { cells: GLIDER }, space: { torus: [9, 9] } }));
  await visit.rle("T9,9");
  assert.equal(await visit.page.title(), `${name} – Lifescope`);
});

test("a lesson's link opens on a phone in its language, and the tool bar starts the tour", async () => {
  const viewport = { width: 390, height: 800 };
  const fragment = (await readFile(new URL("../../tests/stored/lesson-link-1.txt", import.meta.url), "utf8")).trim();
  const visit = await Visit.to(`#${fragment}`, { viewport, screen: viewport, hasTouch: true });
  const stored = (name) => visit.page.evaluate((key) => JSON.parse(atob(localStorage.getItem(key) ?? btoa("null"))), `lifescope/${name}.json`);
  const { tab, rows, rule } = await until("the lesson to be saved", () => stored("lesson"));
  assert.deepEqual([tab, rows, rule], ["predict", ["O...", "..OO", "...."], "B36/S23"]);
  assert.equal((await stored("settings")).language, "fr");
  assert.equal(visit.page.url(), address());

  await visit.press("Escape");
  const hasBars = async () => (await visit.share([19, 23, 33], [21, 25, 35])) > 0.1;
  await until("the workbench", hasBars);
  await visit.page.touchscreen.tap(viewport.width - 54, 21);
  await until("the tour", async () => !(await hasBars()));
});

test("on a phone, one finger draws and two pinch", async () => {
  const viewport = { width: 360, height: 640 };
  const visit = await Visit.to(BLANK, { viewport, screen: viewport, hasTouch: true });
  const session = await visit.page.context().newCDPSession(visit.page);
  const touch = async (type, ...cells) => {
    const touchPoints = cells.map((cell, id) => ({ id, ...visit.point(...cell) }));
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await visit.frames();
  };
  await touch("touchStart", [-2, 1]);
  await touch("touchMove", [2, 1]);
  await touch("touchEnd");
  await visit.rle(LINE);
  await visit.press("Escape");
  const before = await visit.activeShare();

  await touch("touchStart", [-3, -1]);
  await touch("touchStart", [-3, -1], [3, -1]);
  await touch("touchMove", [-2.5, -1], [2.5, -1]);
  await touch("touchMove", [-1.5, -1], [1.5, -1]);
  await touch("touchEnd");
  await until("cells of a quarter of the area", async () => Math.abs((await visit.activeShare()) / before - 0.25) < 0.06);
  await visit.rle(LINE);
});

test("files are opened and dropped, and RLE, a screenshot and a recording are downloaded", async () => {
  const visit = await Visit.to(BLANK);
  const { page } = visit;
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), visit.press("Control+o")]);
  await chooser.setFiles({ name: "block.cells", mimeType: "text/plain", buffer: Buffer.from("OO\nOO\n") });
  await visit.rle("2o$2o!");
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "glider.rle"));
    return transfer;
  }, GLIDER);
  await page.dispatchEvent("#viewer", "drop", { dataTransfer });
  const rle = await visit.rle("bo$2bo$3o!");

  assert.equal(await readFile(await visit.downloadedBy(() => visit.press("Control+s")), "utf8"), rle);
  const png = await readFile(await visit.downloadedBy(() => visit.press("k")));
  assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)], ["PNG", 800, 600]);

  await visit.press("v", "n", "n", "n");
  await visit.rle("Gen=3");
  const zip = await visit.downloadedBy(() => visit.press("v"));
  const listing = execFileSync("unzip", ["-t", zip], { encoding: "utf8" });
  assert.match(listing, /lifescope\.json +OK[^]*frame_000000\.png +OK[^]*frame_000002\.png +OK/);
});

test("a film file is played and exported", async () => {
  const visit = await Visit.to(BLANK);
  const film = "[[scene]]\ntext = 'É'\nsize = 60\nseconds = 0.1\ncaption = 'Un'\n[[scene]]\nsize = 60\nseconds = 600";
  const [chooser] = await Promise.all([visit.page.waitForEvent("filechooser"), visit.press("Control+o")]);
  await chooser.setFiles({ name: "a.toml", mimeType: "text/plain", buffer: Buffer.from(film) });
  await until("the second scene", async () => (await visit.activeShare()) > 0.01);
  await visit.press("Escape");

  await drawLine(visit);
  await visit.press("q");
  // The keyframe's seconds, and then Export the film.
  await visit.page.mouse.click(450, 240);
  await visit.frames();
  await visit.page.keyboard.type("0.1");
  await visit.press("Enter");
  const zip = await visit.downloadedBy(() => visit.page.mouse.click(482, 475));
  const listing = execFileSync("unzip", ["-t", zip], { encoding: "utf8" });
  assert.match(listing, /lifescope\.json +OK[^]*frame_000002\.png +OK\nNo errors/);
});

test("a twin's differences are lit, and the address opens the atlas", async () => {
  const visit = await Visit.to(BLANK);
  await visit.press("z");
  await visit.stroke([0, 0]);
  await until("the toggled cell", async () => (await visit.share([60, 220, 100], [110, 255, 150])) > 0.002);

  const map = await Visit.to("?atlas", { viewport: { width: 700, height: 400 } });
  await until("the rules that boil", async () => (await map.share([60, 10, 30], [140, 50, 70])) > 0.02);
  await map.press("Escape");
  assert.equal(new URL(await map.copiedBy("Shift+V")).search, "");
});

test("a JPEG image becomes cells", async () => {
  const visit = await Visit.to(BLANK);
  const base64 = await visit.page.evaluate(() => {
    const image = Object.assign(document.createElement("canvas"), { width: 64, height: 36 });
    Object.assign(image.getContext("2d"), { fillStyle: "white" }).fillRect(0, 0, 64, 16);
    return image.toDataURL("image/jpeg", 1).split(",")[1];
  });
  const [chooser] = await Promise.all([visit.page.waitForEvent("filechooser"), visit.press("Control+o")]);
  await chooser.setFiles({ name: "a.jpg", mimeType: "image/jpeg", buffer: Buffer.from(base64, "base64") });
  assert.ok(Math.abs(population(await visit.rle("T640,360")) - 640 * 160) < 1000);
});

test("the address opens a kiosk, which only the keeper can leave", async () => {
  const visit = await Visit.to(`?kiosk&scene=fireflies${BLANK}`, { viewport: { width: 400, height: 400 } });
  const fireflies = () => visit.share([0, 200, 0], [220, 255, 255]);
  await until("the scene", async () => (await fireflies()) > 0.01);
  await visit.press("Escape", "Shift+L", "Control+Delete");
  assert.ok((await fireflies()) > 0.001);
  await visit.press("Control+Alt+k");
  await visit.rle("T60,40");
});

test("fullscreen, the lesson and its language follow the keys and the browser", async () => {
  const pictures = [];
  for (const [locale, ending] of [["fr-CA", ""], ["de", "?lang=fr"], ["de", ""]]) {
    const visit = await Visit.to(ending + BLANK, { locale });
    await visit.press("Shift+L");
    await until("the lesson", async () => (await visit.share([244, 244, 244], [255, 255, 255])) > 0.3);
    pictures.push(await visit.page.screenshot());
    await visit.press("F11");
    await until("fullscreen", () => visit.page.evaluate(() => Boolean(document.fullscreenElement)));
  }
  assert.ok(pictures[0].equals(pictures[1]) && !pictures[0].equals(pictures[2]));
});

test("the classroom finds predecessors, and the page answers meanwhile", async () => {
  const visit = await Visit.to(link({ origin: { cells: GLIDER }, space: { open: { max_memory: 1 << 20 } } }));
  await visit.press("6");
  // Backwards, and then Find the predecessors.
  for (const [x, y] of [[476, 181], [568, 377]]) {
    await visit.page.mouse.click(x, y);
    await visit.frames();
  }
  await visit.rle("bo$2bo$3o!");
  await until("a gallery of white pictures", async () => (await visit.share([244, 244, 244], [255, 255, 255])) > 0.01);
});

test("full or blocked storage gives a message, and the viewer goes on", async () => {
  const fill = () => {
    for (let [size, key] = [1 << 22, 0]; size >= 1; key++) {
      try {
        localStorage.setItem(key, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  };
  const block = () => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  };
  for (const script of [fill, block]) {
    const visit = await Visit.prepare();
    await visit.page.addInitScript(script);
    await drawLine(await visit.open(address() + BLANK));
    await visit.trouble();
    await visit.press("n");
    await visit.rle("Gen=1");
  }
});
