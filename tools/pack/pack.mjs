// usage: node pack.mjs TRUNK_OUTPUT DIST
//
// Makes the release files, which are both a site and an npm package. splitscope.js holds the wasm
// too, so that it needs no CORS header from another origin and runs from file://.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { minify } from "terser";

const [from, to] = process.argv.slice(2);
const built = (/** @type {string} */ name) => readFileSync(join(from, name), "utf8");
const source = (/** @type {string} */ path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

/** @param {string} text @param {string} mark @param {string} by */
function replace(text, mark, by) {
  if (!text.includes(mark)) throw new Error(`${mark} is missing`);
  return text.replace(mark, () => by);
}

/** With its decoder, the wasm is about a seventh smaller as xz than as gzip. */
function packed() {
  const options = ["--stdout", "--check=crc32", "--lzma2=preset=9e,dict=4MiB,pb=0"];
  const xz = execFileSync("xz", [...options, join(from, "splitscope-web_bg.wasm")], { maxBuffer: 1 << 30 });
  return `async () => {
    const module = {}, exports = {}, require = () => {};
    ${source("tools/pack/node_modules/xz-decompress/dist/package/xz-decompress.min.js")}
    const xz = Uint8Array.from(atob("${xz.toString("base64")}"), (byte) => byte.charCodeAt(0));
    return {
      glue: () => { ${built("splitscope-web.js")}; return wasm_bindgen; },
      wasm: await new Response(new module.exports.XzReadableStream(new Blob([xz]).stream())).arrayBuffer(),
    };
  }`;
}

async function script() {
  let loader = replace(source("www/splitscope.js"), "/* PACKED */ undefined", packed());
  // A bundler would try to follow this import, which a packed script never reaches.
  loader = replace(replace(loader, "(packed ?? download)", "packed"), "packed ?? (await pack())", "packed");
  // The script copies its functions by their text, so they must stay whole. ASCII reads the same
  // in a page of any encoding.
  const { code } = await minify(loader, { ecma: 2020, compress: { inline: false, passes: 2 }, format: { ascii_only: true } });
  return String(code);
}

function manifest() {
  const field = (/** @type {string} */ name) => source("Cargo.toml").match(`\n${name} = "(.*)"`)?.[1];
  return {
    ...Object.fromEntries(["name", "version", "description", "license"].map((name) => [name, field(name)])),
    main: "splitscope.js",
    types: "splitscope.d.ts",
    files: ["splitscope.js", "splitscope.d.ts", "index.html"],
  };
}

const [code, page] = [await script(), built("index.html")];
const files = {
  "index.html": page,
  "splitscope.js": code,
  "splitscope.html": replace(page, '<script src="splitscope.js"></script>', `<script>${code}</script>`),
  "splitscope.d.ts": source("www/splitscope.d.ts"),
  "package.json": `${JSON.stringify(manifest(), null, 2)}\n`,
  LICENSE: source("LICENSE"),
};
rmSync(to, { recursive: true, force: true });
mkdirSync(to, { recursive: true });
for (const [name, text] of Object.entries(files)) writeFileSync(join(to, name), text);
console.log(`first load: ${gzipSync(page).length + gzipSync(code).length} bytes gzipped`);
