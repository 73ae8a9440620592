// Splits the wasm in two with binaryen. The second module gets every function that can be reached
// only through `extra` (src/extras.rs). Exports and all that is called indirectly stay in the first.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const FEATURES = ["bulk-memory", "multivalue", "mutable-globals", "nontrapping-float-to-int", "reference-types", "sign-ext", "simd"];
/** A panic ends in a trap, with or without its code. Only serde's errors, which we never show, print a fraction. */
const BORDER = /splitscope::extras::extra|::panicking::|::slice_error_fail|::fmt::float::/;
/** A function's name in the text format. */
const NAME = String.raw`\$(?:"(?:[^"\\]|\\.)*"|[^\s()]+)`;

/** @param {string} tool @param {...string} words */
const binaryen = (tool, ...words) =>
  execFileSync(tool, [...FEATURES.map((feature) => `--enable-${feature}`), ...words], { maxBuffer: 1 << 30, encoding: "utf8" });

/** @param {string} text */
function firstFunctions(text) {
  /** @type {Map<string, string[]>} */
  const callees = new Map();
  /** @type {string[]} */
  const roots = [];
  for (const definition of text.split("\n (")) {
    const names = () => definition.match(new RegExp(NAME, "g")) ?? [];
    const calls = [...definition.matchAll(new RegExp(String.raw`\((?:call|return_call|ref\.func) (${NAME})`, "g"))];
    if (definition.startsWith("func ")) callees.set(names()[0] ?? "", calls.map((call) => call[1]));
    if (/^(elem|export|start) /.test(definition)) roots.push(...names());
  }
  const reached = new Set(roots);
  for (const name of reached) callees.get(name)?.filter((callee) => !BORDER.test(callee)).forEach((callee) => reached.add(callee));
  return [...reached].filter((name) => callees.has(name)).map((name) => name.slice(1).replace(/^"|"$/g, ""));
}

/** @param {string} folder With trunk's output; the work is done there too. */
export function split(folder) {
  const [whole, list, first, second] = ["splitscope-web_bg.wasm", "first.txt", "first.wasm", "second.wasm"].map((name) => join(folder, name));
  writeFileSync(list, firstFunctions(binaryen("wasm-dis", whole)).join("\n"));
  binaryen("wasm-split", whole, `--keep-funcs=@${list}`, "-o1", first, "-o2", second);
  return [first, second].map((module) => {
    // Inlining makes the code shorter, but less like itself, and so larger once it is compressed.
    binaryen("wasm-opt", module, "-Oz", "--converge", "--one-caller-inline-max-function-size=0", "--strip-producers", "-o", module);
    return readFileSync(module);
  });
}
