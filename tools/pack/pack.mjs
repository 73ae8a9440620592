// usage: node pack.mjs TRUNK_OUTPUT DIST
//
// Makes the release files, which are both a site and an npm package. The wasm travels inside
// scripts, so that it needs no CORS header from another origin and runs from file://.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";
import { minify } from "terser";
import { split } from "./split.mjs";

const [from, to] = process.argv.slice(2);
const built = (/** @type {string} */ name) => readFileSync(join(from, name), "utf8");
const source = (/** @type {string} */ path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

/** @param {string} text @param {string} mark @param {string} by */
function replace(text, mark, by) {
  if (!text.includes(mark)) throw new Error(`${mark} is missing`);
  return text.replace(mark, () => by);
}

/** Even with its decoder, xz is about a sixth smaller than gzip. @param {string | Buffer} input */
const digits = (input) =>
  execFileSync("xz", ["--check=crc32", "--lzma2=preset=9e,dict=2MiB,pb=0,lc=4"], { input, maxBuffer: 1 << 30 }).toString("base64");

/** Entries that only the extras' code asks for. */
const EXTRA_ENTRY = new RegExp(`^(${[
  String.raw`lesson\.[^ .]+\.`,
  String.raw`(cli|export|help|inspect|keys)\.`,
  String.raw`(editor|lessons|practice|share)\.(?!(edit|my-work|menu|numbered|title) )`,
  String.raw`(role\.)?(Combine|NLine|KeyValue)|remark\.n-line`,
  String.raw`exception\.(compressed|header|deflate|bad-header|gzip|bzip2)`,
].join("|")})`);

/** @param {string} lang @param {boolean} isExtra */
function catalogue(lang, isExtra) {
  const names = readdirSync(new URL(`../../www/locales/${lang}`, import.meta.url)).filter((name) => name.endsWith(".txt"));
  const lines = names.sort().flatMap((name) => source(`www/locales/${lang}/${name}`).split("\n")).map((line) => line.trim());
  return digits(lines.filter((line) => /^[^#]/.test(line) && EXTRA_ENTRY.test(line) === isExtra).join("\n"));
}

/** @type {Map<string, string>} */
const numbers = new Map();

/** wasm-bindgen ends each import's name in a hash, which no compression shrinks. @param {string} text */
const numbered = (text) =>
  text.replace(/(?<=__wbg_\w+_)[0-9a-f]{16}/g, (hash) => {
    if (!numbers.has(hash)) numbers.set(hash, String(numbers.size).padStart(hash.length, "0"));
    return String(numbers.get(hash));
  });

const [first, second] = split(from).map((wasm) => Buffer.from(numbered(wasm.toString("latin1")), "latin1"));
const parts = {
  en: { en: catalogue("en", false) },
  zh: { zh: catalogue("zh", false) },
  extras: { wasm: digits(second), en: catalogue("en", true), zh: catalogue("zh", true) },
};

/** The library holds its own wasm as plain base64, which gzips badly. */
function decoder() {
  const library = source("tools/pack/node_modules/xz-decompress/dist/package/xz-decompress.min.js");
  const wasm = library.match(/base64,(AGFzbQ[^"]*)"/)?.[1] ?? "the decoder's wasm";
  return `const bytes = (digits) => new Blob([Uint8Array.from(atob(digits), (byte) => byte.charCodeAt(0))]).stream();
    const deflated = bytes("${deflateSync(Buffer.from(wasm, "base64"), { level: 9 }).toString("base64")}");
    const decoder = new Uint8Array(await new Response(deflated.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer());
    const module = {}, exports = {}, require = () => {};
    ${replace(library, `${wasm}"`, '" + btoa(String.fromCharCode(...decoder))')}`;
}

function packed() {
  // Until the second module is there, its functions are imports that must never be called.
  const glue = replace(numbered(built("splitscope-web.js")), "function __wbg_get_imports() {", `
    function __wbg_get_imports() {
      const absent = new Proxy({}, { get: () => () => { throw new Error("splitscope's extras are not loaded"); } });
      return new Proxy(imports(), { get: (known, name) => known[name] ?? absent });
    }
    function imports() {`);
  return `async () => {
    ${decoder()}
    const unpack = (digits) => new Response(new module.exports.XzReadableStream(bytes(digits))).arrayBuffer();
    return { glue: () => { ${glue}; return wasm_bindgen; }, wasm: await unpack("${digits(first)}"), unpack };
  }`;
}

async function script() {
  let loader = replace(source("www/splitscope.js"), "/* PACKED */ undefined", packed());
  // What serves `trunk serve` alone goes: a bundler would try to follow its import.
  for (const name of ["download", "pack"]) {
    loader = replace(loader, loader.match(new RegExp(`  async function ${name}\\(.*?\n  }`, "s"))?.[0] ?? `${name}() {`, "");
  }
  loader = replace(replace(loader, "(packed ?? download)", "packed"), "packed ?? (await pack())", "packed");
  // The script copies its functions by their text, so they must stay whole. ASCII reads the same
  // in a page of any encoding.
  const compress = { inline: false, passes: 2, keep_fargs: true, unused: false };
  const { code } = await minify(replace(loader, "/* PARTS */ {}", '"PARTS"'), { ecma: 2020, compress, format: { ascii_only: true } });
  return (/** @type {object} */ included) => replace(String(code), '"PARTS"', JSON.stringify(included));
}

function manifest() {
  const field = (/** @type {string} */ name) => source("Cargo.toml").match(`\n${name} = "(.*)"`)?.[1];
  return {
    ...Object.fromEntries(["name", "version", "description", "license"].map((name) => [name, field(name)])),
    main: "splitscope-whole.js",
    types: "splitscope.d.ts",
    files: ["splitscope*.js", "splitscope.d.ts", "index.html"],
  };
}

const [scriptWith, page] = [await script(), built("index.html")];
/** @type {Record<string, string>} */
const files = {
  "index.html": page,
  "splitscope.js": scriptWith({}),
  "splitscope-whole.js": scriptWith(parts),
  "splitscope.html": replace(page, '<script src="splitscope.js"></script>', `<script>${scriptWith(parts)}</script>`),
  "splitscope.d.ts": source("www/splitscope.d.ts"),
  "package.json": `${JSON.stringify(manifest(), null, 2)}\n`,
  LICENSE: source("LICENSE"),
};
for (const [name, items] of Object.entries(parts)) files[`splitscope-${name}.js`] = `document.currentScript.items=${JSON.stringify(items)};`;
rmSync(to, { recursive: true, force: true });
mkdirSync(to, { recursive: true });
for (const [name, text] of Object.entries(files)) writeFileSync(join(to, name), text);
const sizes = ["index.html", "splitscope.js", "splitscope-en.js", "splitscope-zh.js", "splitscope-extras.js"];
console.log(`gzipped: ${sizes.map((name) => `${name} ${gzipSync(files[name]).length}`).join(", ")}`);
