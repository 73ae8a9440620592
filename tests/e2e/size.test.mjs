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
