// Loads the viewer, or says why it cannot run. It is no module, so that it also runs from a file.

"use strict";

/** Shows one message of the page, in the viewer's place. */
window.showNotice = (id, detail = "") => {
  for (const section of document.querySelectorAll("#notice section")) {
    section.hidden = section.id !== id;
  }
  document.getElementById("detail").textContent = detail;
  document.getElementById("notice").hidden = false;
};

/** A module that only declares the type of a function which returns a vector. */
const NEEDS_SIMD = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b);

function obstacle() {
  if (location.protocol === "file:") return "local-file";
  return window.WebAssembly?.validate(NEEDS_SIMD) ? null : "old-browser";
}

/** The bar knows the file's true size, which a server that compresses it would not tell. */
async function download(name, bar) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  const reader = response.body.getReader();
  const chunks = [];
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    chunks.push(chunk.value);
    bar.value += chunk.value.length;
  }
  return new Blob(chunks).arrayBuffer();
}

async function start() {
  const wished = [new URLSearchParams(location.search).get("lang") ?? "", ...navigator.languages];
  const codes = wished.map((tag) => tag.slice(0, 2).toLowerCase());
  document.documentElement.lang = codes.find((code) => code === "en" || code === "fr") ?? "en";
  window.showNotice("loading");
  const id = obstacle();
  if (id) return window.showNotice(id);
  const bytes = download("lifescope_bg.wasm", document.querySelector("progress"));
  const [viewer, wasm] = await Promise.all([import("./lifescope.js"), bytes]);
  await viewer.default({ module_or_path: wasm });
}

start().catch((error) => window.showNotice("not-loaded", String(error)));
