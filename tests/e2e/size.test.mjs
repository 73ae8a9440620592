// The first load: everything that the browser fetches before the user does anything.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { call, site } from "./harness.mjs";

const BUDGET = 300_000;
const open = await site();

for (const locale of ["en-US", "zh-CN"]) {
  test(`the first load is at most 300 KB gzipped (${locale})`, async (t) => {
    const page = await open(t, "/", { locale });
    const bodies = [];
    page.on("response", (response) => response.url().startsWith("http") && bodies.push(response.body()));
    await page.reload({ waitUntil: "networkidle" });
    await call(page, "report");
    const bytes = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
    t.diagnostic(`${bytes} bytes in ${bodies.length} files`);
    assert.ok(bodies.length > 1 && bytes <= BUDGET, `${bytes} bytes`);
  });
}

/** Runs in the page: all the text shown on the way through each scenario. */
async function textsOfRuns(element, scenarios) {
  const texts = [];
  for (const scenario of scenarios) {
    for (let at = await element.load(scenario), was; at.place !== was?.place; [was, at] = [at, await element.step("into", 7)]) {
      texts.push(element.shadowRoot.querySelector(".app").textContent);
    }
  }
  return texts;
}

test("the common runs need nothing more, and read as they do in the whole application", async (t) => {
  const files = [{ path: "a", text: "b a\nc\n" }, { path: "_b", text: "x" }];
  const scenarios = [
    { files, job: "word-count", combiner: true, nodes: 2, conf: { "dfs.blocksize": 3, misspelt: 1 } },
    { files, job: "merge-files", conf: { "mapreduce.job.inputformat.class": "MyFileInputFormat" }, reader: { marksDone: false } },
  ];
  const [lean, whole] = [await open(t), await open(t, "/splitscope.html")];
  await lean.route("**/splitscope-extras.js", (route) => route.abort());
  await call(whole, "load", { files: [{ path: "a.gz", text: "" }] });
  const [got, expected] = await Promise.all([lean, whole].map((page) => page.locator("split-scope").evaluate(textsOfRuns, scenarios)));
  assert.deepEqual(got, expected);
});

test("without the network, what needs the extras says so, and works once it is back", async (t) => {
  const page = await open(t);
  await page.route("**/splitscope-extras.js", (route) => route.abort());
  await page.getByRole("button", { name: "Edit input" }).click();
  assert.match(await page.locator(".problem").textContent(), /could not be downloaded/);
  assert.equal((await call(page, "step", "record")).key, 0);
  await page.unroute("**/splitscope-extras.js");
  await page.getByRole("button", { name: "Edit input" }).click();
  await page.locator(".editor").waitFor();
});
