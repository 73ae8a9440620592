// usage: node pack.mjs TRUNK_OUTPUT DIST [--quick]
//
// Makes the release files. splitscope.js holds the wasm too, so that it needs no CORS header from
// another origin and runs from file://. With --quick, for debug builds, it compresses less.
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";
import zopfli from "@gfx/zopfli";
import { minify } from "terser";

const [from, to, quick] = process.argv.slice(2);
const source = (/** @type {string} */ path) => readFile(new URL(`../../${path}`, import.meta.url), "utf8");

/** @param {string} text @param {string} mark @param {string} by */
function replace(text, mark, by) {
  if (!text.includes(mark)) throw new Error(`${mark} is missing`);
  return text.replace(mark, () => by);
}

async function script() {
  const wasm = await readFile(join(from, "splitscope-web_bg.wasm"));
  const deflated = quick ? deflateSync(wasm) : await zopfli.zlibAsync(wasm, { numiterations: 15 });
  const glue = `() => { ${await readFile(join(from, "splitscope-web.js"), "utf8")}; return wasm_bindgen; }`;
  const packed = `{ glue: ${glue}, wasm: "${Buffer.from(deflated).toString("base64")}" }`;
  const whole = replace(await source("www/splitscope.js"), "/* PACKED */ undefined", packed);
  // The script copies its two functions by their text, so they must stay whole. ASCII reads the
  // same in a page of any encoding.
  const { code } = await minify(whole, { ecma: 2020, compress: { inline: false, passes: 2 }, format: { ascii_only: true } });
  return String(code);
}

const [code, page] = await Promise.all([script(), readFile(join(from, "index.html"), "utf8")]);
const files = {
  "index.html": page,
  "splitscope.js": code,
  "splitscope.html": replace(page, '<script src="splitscope.js"></script>', `<script>${code}</script>`),
};
await rm(to, { recursive: true, force: true });
await mkdir(to, { recursive: true });
for (const [name, text] of Object.entries(files)) await writeFile(join(to, name), text);
console.log(`first load: ${gzipSync(page, { level: 9 }).length + gzipSync(code, { level: 9 }).length} bytes gzipped`);
