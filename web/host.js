// What the viewer asks of the page. `src/viewer/browser/host.rs` declares the same functions.

const SESSION = "lifescope/session";
let hasFailed = false;
let isLocked = new URLSearchParams(location.search).has("kiosk");

export const canvas = () => document.getElementById("viewer");
export const warn = (message) => console.warn(message);
export const option = (name) => new URLSearchParams(location.search).get(name) ?? undefined;
export const fragment = () => location.hash.slice(1);
export const pageAddress = () => location.origin + location.pathname;
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
export const isFullscreen = () => Boolean(document.fullscreenElement);
export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
export const screenSize = () => Uint32Array.of(screen.width * devicePixelRatio, screen.height * devicePixelRatio);

export const userAgent = () => navigator.userAgent;
export const hasWebgpu = () => Boolean(navigator.gpu);

export function nextTask() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = () => resolve(port1.close())));
}

/** Puts a canvas that has no context yet in the old one's place. */
export function newCanvas() {
  canvas().replaceWith(canvas().cloneNode());
  return canvas();
}

/** Outside a secure context, only this older way is open. */
async function copyByCommand(text) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("copy", fill, true);
  const isCopied = document.execCommand("copy");
  removeEventListener("copy", fill, true);
  if (!isCopied) throw new Error("the browser refused to copy");
}

/** Safari allows it only during a click or a key press, and the cells may come back after that. */
export function copyText(text) {
  const write = () => navigator.clipboard?.writeText(text) ?? copyByCommand(text);
  const dialog = document.getElementById("copy");
  dialog.querySelector("button").onclick = () => write().then(() => dialog.close(), warn);
  write().catch(() => dialog.open || dialog.showModal());
}

// wgpu sets this property, which Safari lacks. It also panics at an internal error, such as a shader
// that the driver cannot compile, so it is given that as a kind of error that it knows.
if (window.GPUDevice) {
  Object.defineProperty(GPUDevice.prototype, "onuncapturederror", {
    set(handle) {
      this.addEventListener("uncapturederror", ({ error }) => {
        handle({ error: error instanceof GPUOutOfMemoryError ? error : new GPUValidationError(error.message) });
      });
    },
  });
}

export function ready() {
  document.getElementById("notice").hidden = !hasFailed;
  canvas().focus();
}

export function fail(id, detail) {
  if (!hasFailed) window.showNotice(id, detail);
  if (!hasFailed && isLocked) setTimeout(() => location.reload(), 10_000);
  hasFailed = true;
}

export function setTitle(title) {
  document.title = title;
}

export function setFragment(text) {
  const address = new URL(location.href);
  address.hash = text;
  history.replaceState(null, "", address);
  // What suits this machine may not suit the one that opens the link, and a show or the atlas would cover its world.
  for (const name of ["engine", "kernel", "tour", "director", "kiosk", "atlas"]) address.searchParams.delete(name);
  return address.href;
}

export function session() {
  try {
    return sessionStorage.getItem(SESSION) ?? undefined;
  } catch {
    return undefined;
  }
}

export function setSession(text) {
  try {
    sessionStorage.setItem(SESSION, text);
  } catch {
    // Storage is blocked or full, and the viewer says so when it saves the world.
  }
}

const ask = (event) => event.preventDefault();

export function askBeforeLeaving(asks) {
  window.onbeforeunload = asks ? ask : null;
}

export function setFullscreen(isOn) {
  // Not every browser has it, and any may refuse.
  const change = isOn ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.();
  change?.catch(() => {});
}

export function setLocked(isOn) {
  if (isLocked && !isOn) navigator.keyboard?.unlock();
  isLocked = isOn;
}

/** The browser takes the lock away whenever the page is hidden. */
export function keepAwake() {
  const request = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", request);
  request();
}

/** The browser has a JPEG decoder, so the viewer brings none. Any other file is given back as it is. */
export async function jpegAsPng(bytes) {
  if (bytes[0] !== 0xff || bytes[1] !== 0xd8) return bytes;
  const image = await createImageBitmap(new Blob([bytes]));
  const copy = new OffscreenCanvas(image.width, image.height);
  copy.getContext("2d").drawImage(image, 0, 0);
  return new Uint8Array(await (await copy.convertToBlob()).arrayBuffer());
}

/** An input that nothing holds can be collected while its dialog opens, and then never answers. */
let input;

export function pickFile() {
  input = Object.assign(document.createElement("input"), { type: "file" });
  return new Promise((resolve) => {
    input.oncancel = () => resolve(null);
    input.onchange = async () => {
      const [file] = input.files;
      const bytes = await file.arrayBuffer().catch(() => null);
      resolve([file.name, bytes && new Uint8Array(bytes)]);
    };
    input.click();
  });
}

export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function listen(listener) {
  const tell = (event) => hasFailed || listener(event);
  addEventListener("pagehide", () => tell("leave"));
  addEventListener("hashchange", () => tell("link"));
  // A phone can end a hidden page without a word.
  document.addEventListener("visibilitychange", () => document.hidden && tell("leave"));
  document.addEventListener("fullscreenchange", () => tell("fullscreen"));
  // The browser has uses of its own for these.
  const isOurs = ({ key, ctrlKey, metaKey }) =>
    ["F1", "F3", "F11"].includes(key) || ((ctrlKey || metaKey) && ["a", "y", "z", "Delete"].includes(key));
  addEventListener("keydown", (event) => event.target === canvas() && isOurs(event) && event.preventDefault(), true);
  for (const name of ["keydown", "contextmenu", "drop"]) {
    addEventListener(name, (event) => isLocked && event.preventDefault(), true);
  }
  // A browser gives the whole screen only in answer to a touch.
  addEventListener("pointerup", () => isLocked && !isFullscreen() && setFullscreen(true), true);
  // In fullscreen, this gives the page the keys that it would never see, such as Esc and Ctrl+W.
  if (isLocked) navigator.keyboard?.lock().catch(() => {});
  addEventListener("webglcontextlost", () => tell("lost"), true);
}
