// The download: its size, and what the user sees while it is slow or after it has failed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { TWO_SPLITS, host } from "./embedding.mjs";
import { call, site } from "./harness.mjs";

const BUDGET = 1_500_000;
const open = await site({
  "/embed.html": host('<split-scope src="two.json"></split-scope>'),
  "/two.json": JSON.stringify(TWO_SPLITS),
});
const visit = (page, path) => page.goto(new URL(path, page.url()).href, { waitUntil: "commit" });

test("the whole application is at most 1.5 MB gzipped", async (t) => {
  const page = await open(t);
  const bodies = [];
  page.on("response", (response) => response.url().startsWith("http") && bodies.push(response.body()));
  await page.reload({ waitUntil: "networkidle" });
  await call(page, "report");
  const bytes = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  t.diagnostic(`${bytes} bytes in ${bodies.length} files`);
  assert.ok(bodies.length === 3 && bytes <= BUDGET, `${bytes} bytes`);
});

test("once it is loaded, nothing needs the network", async (t) => {
  const page = await open(t);
  await page.context().setOffline(true);
  await page.locator("button.edit").click();
  await page.locator(".editor").waitFor();
  await page.evaluate(() => (location.hash = "lesson=compression&lang=zh"));
  await page.locator("[lang=zh-CN] .lesson").waitFor();
});

for (const [path, file] of [["/", "splitscope.js"], ["/", "splitscope-app.js"], ["/embed.html", "splitscope-app.js"]]) {
  test(`${path} says that it is loading ${file}, names the connection if that fails, and tries again`, async (t) => {
    const page = await open(t);
    const requested = new Promise((resolve) => page.route(`**/${file}`, resolve));
    await page.goto(new URL("/two.json", page.url()).href);
    await visit(page, path);
    await page.getByText("Loading splitscope").filter({ visible: true }).waitFor();
    const held = await requested;
    await page.route(`**/${file}`, (route) => route.abort());
    await held.abort();
    await page.getByRole("alert").filter({ hasText: "Check the connection" }).waitFor();
    await page.unroute(`**/${file}`);
    await page.getByRole("button", { name: "Try again" }).click();
    await page.locator(".narration p").waitFor();
  });
}

test("a scenario that cannot be downloaded is not blamed, and can be asked for again", async (t) => {
  const page = await open(t);
  await page.route("**/two.json", (route) => route.abort());
  await visit(page, "/embed.html");
  await page.locator(".problem", { hasText: "Check the connection" }).waitFor();
  await page.unroute("**/two.json");
  await page.getByRole("button", { name: "Try again" }).click();
  await page.locator(".narration p").waitFor();
  assert.equal((await call(page, "seek", { task: 1, record: 0 })).value, "five");
});
