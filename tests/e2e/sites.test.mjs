// Real course sites, built from sites/ by the recipes of docs/embedding.md, under a sub-path.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, reaches, requestsOf, scratch } from "./embedding.mjs";
import { DIST, call, serve, site } from "./harness.mjs";

const open = await site();
const folder = scratch();
const origin = await serve(folder);

/** Copies a site's source, and puts splitscope and the scenario into its folder `content`. */
function source(name, content) {
  const to = join(folder, "sources", name);
  cpSync(new URL(`sites/${name}`, import.meta.url), to, { recursive: true });
  cpSync(DIST, join(to, content, "splitscope"), { recursive: true });
  cpSync(new URL("sites/two-splits.json", import.meta.url), join(to, content, "two-splits.json"));
  return to;
}

async function visit(t, path) {
  const page = await open(t);
  const requests = requestsOf(page);
  t.after(() => assert.deepEqual(requests.filter((url) => !url.startsWith(origin)), []));
  await page.goto(origin + path);
  return page;
}

/** With the host's own keys among ours. Ends with the focus outside the element. */
async function stepThrough(page, hostKeys) {
  const scope = page.locator("split-scope");
  await scope.getByRole("button", { name: "Next record" }).click();
  const url = page.url();
  await reaches(scope, 0);
  for (const key of hostKeys) await page.keyboard.press(key);
  // Some of those are our keys too.
  await call(page, "seek", { task: 0, record: 0 });
  for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  await reaches(scope, 8);
  await page.keyboard.press("End");
  assert.equal((await call(page, "step", "into", 0)).phase, "end");
  assert.equal(page.url(), url);
  await page.evaluate(() => document.activeElement.blur());
}

test("mdBook", async (t) => {
  execFileSync("mdbook", ["build", "--dest-dir", join(folder, "course/book"), source("mdbook", "src")], { stdio: "pipe" });
  const page = await visit(t, "/course/book/week-1/splits.html");
  await stepThrough(page, ["s", "/"]);
  await page.keyboard.press("ArrowRight");
  await page.waitForURL("**/end.html");
});

test("MkDocs Material, with instant navigation", async (t) => {
  const options = { cwd: source("mkdocs", "docs"), env: { ...process.env, SITE_URL: `${origin}/course/docs/` }, stdio: "pipe" };
  execFileSync("mkdocs", ["build", "--site-dir", join(folder, "course/docs")], options);
  const page = await visit(t, "/course/docs/");
  await page.waitForLoadState("networkidle");
  await page.evaluate(() => (window.isSamePage = true));
  for (let visits = 0; visits < 2; visits++) {
    await page.locator(".md-nav--primary a", { hasText: "Splits" }).click();
    await page.waitForURL("**/splits/");
    await stepThrough(page, ["n", "s", "f", "."]);
    await page.keyboard.press("n");
    await page.waitForURL("**/end/");
    // The other is the site's search.
    await eventually(() => page.workers().filter((worker) => worker.url().startsWith("blob:")).length, 0);
  }
  assert.ok(await page.evaluate(() => window.isSamePage));
});

test("reveal.js", async (t) => {
  cpSync(source("reveal", "."), join(folder, "course/slides"), { recursive: true });
  cpSync(new URL("node_modules/reveal.js/dist", import.meta.url), join(folder, "course/slides/reveal"), { recursive: true });
  const page = await visit(t, "/course/slides/");
  const slide = () => page.evaluate(() => window.Reveal.getIndices().h);
  await page.locator(".reveal.ready").waitFor();
  await page.keyboard.press("ArrowRight");
  // reveal.js writes its address at most once a second.
  await page.waitForURL("**/#/1");
  await stepThrough(page, ["n", "l", "v", "Escape"]);
  assert.equal(await slide(), 1);
  await page.keyboard.press("ArrowRight");
  await eventually(slide, 2);
});
