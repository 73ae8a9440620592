// The element's report(), where the output is too large for one message.
import assert from "node:assert/strict";
import { test } from "node:test";
import { call, site } from "./harness.mjs";

const open = await site();
const LINES = 40_000;
const copy = (file, reduces) => ({ files: [{ path: "a", ...file }], conf: { "mapreduce.job.reduces": reduces }, job: "identity" });

/** What the identity job writes for so many copies of a line. */
const numbered = (line) =>
  Buffer.concat(Array.from({ length: LINES }, (_, index) => Buffer.concat([Buffer.from(`${index * line.length}\t`), line])));

test("a large output arrives whole, for each of two calls at once", async (t) => {
  const line = Buffer.from(`x${"字\ufeff".repeat(10)}\n`);
  const page = await open(t);
  await call(page, "load", copy({ text: String(line), length: LINES * line.length }, 1));
  const reports = await page.locator("split-scope").evaluate((scope) => Promise.all([scope.report(), scope.report()]));
  for (const { output } of reports) assert.ok(output["part-r-00000"] === String(numbered(line)));
});

test("a large output that is not UTF-8 arrives as base64", async (t) => {
  const line = Buffer.concat([Buffer.alloc(60, 0xff), Buffer.from("\n")]);
  const page = await open(t);
  await call(page, "load", copy({ base64: line.toString("base64"), length: LINES * line.length }, 0));
  const { output } = await call(page, "report");
  assert.ok(output["part-m-00000"].base64 === numbered(line).toString("base64"));
});

test("each of many files gets its own lines, and keeps a leading byte order mark", async (t) => {
  const page = await open(t);
  const words = Array.from({ length: 500 }, (_, index) => `\ufeff${index}${"w".repeat(3000)}`);
  await call(page, "load", { ...copy({ text: `first\n${words.join("\n")}` }, 300), job: "word-count" });
  const { output } = await call(page, "report");
  const lines = Object.values(output).flatMap((text) => text.split("\n").slice(0, -1));
  assert.equal(Object.keys(output).length, 300);
  assert.deepEqual(lines.sort(), ["first", ...words].map((word) => `${word}\t1`).sort());
});
