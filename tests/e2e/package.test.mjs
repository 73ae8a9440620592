// The npm package, in a project that has nothing else.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { TWO_SPLITS, eventually, host, scratch } from "./embedding.mjs";
import { DIST, serve, site } from "./harness.mjs";

const open = await site();

const PROGRAM = `
  import type { Scenario } from "splitscope";
  const scenario: Scenario = ${JSON.stringify(TWO_SPLITS)};
  const scope = document.body.appendChild(document.createElement("split-scope"));
  const heard: unknown[] = [];
  scope.addEventListener("splitscope:step", (event) => heard.push(event.detail.key));
  await scope.load(scenario);
  const { value } = await scope.seek({ task: 1, record: 0 });
  // @ts-expect-error: there is no such size.
  const refusal = await scope.step("far").catch((error) => error.code);
  const report = await scope.report();
  const records = report.status === "succeeded" && report.counters.MAP_INPUT_RECORDS;
  document.title = JSON.stringify([value, heard.pop(), refusal, records]);`;

test("npm pack installs into an empty project, and runs there with its types", async (t) => {
  const cwd = scratch();
  const run = (program, ...words) => execFileSync(program, words, { cwd, encoding: "utf8" }).trim();
  writeFileSync(join(cwd, "package.json"), '{"type": "module"}');
  run("npm", "install", "--offline", "--no-audit", `./${run("npm", "pack", "--silent", DIST)}`);
  writeFileSync(join(cwd, "main.ts"), PROGRAM);
  run("tsc", "--strict", "--target", "es2022", "--module", "nodenext", "main.ts");
  // As a site generator does, outside a browser.
  assert.equal(run(process.execPath, "--input-type=module", "--eval", 'import "splitscope"'), "");

  const modules = '<script type="module">import "./node_modules/splitscope/splitscope-whole.js";</script><script type="module" src="main.js"></script>';
  const page = await open(t);
  await page.goto(await serve(cwd, { "/index.html": host("<body>", modules) }));
  await eventually(() => page.title(), '["five",19,"element.size",3]');
});
