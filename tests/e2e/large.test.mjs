// Real sizes, and a worker that is in trouble.
import assert from "node:assert/strict";
import { readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratch } from "./embedding.mjs";
import { call, goTo, moved, position, site } from "./harness.mjs";

const open = await site();
const folder = scratch();
const LINE = "0123456789\n";
const lines = (length, conf = {}) => ({ files: [{ path: "big", text: LINE, length }], conf, job: "line-count" });

async function pickFromDisk(page, path) {
  await page.locator("button.edit").click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByRole("button", { name: "From disk" }).click()]);
  await chooser.setFiles(path);
  await page.locator(".byte-view .block").first().waitFor();
}

test("5 GiB gives Hadoop's report", async (t) => {
  const cases = readFileSync(new URL("../large.jsonl", import.meta.url), "utf8").trim().split("\n").map((line) => JSON.parse(line));
  const { scenario, expected } = cases.find((known) => known.scenario.title === "5-gib");
  const page = await open(t);
  await call(page, "load", scenario);
  const { status, counters, output, tasks, spills } = await call(page, "report");
  tasks.forEach((task) => delete task.splitNumber);
  assert.deepEqual({ status, counters, output, tasks, spills }, expected);
});

test("one can step while a terabyte runs, and cancel it", async (t) => {
  const page = await open(t);
  await call(page, "load", lines(2 ** 40));
  assert.ok((await page.locator(".overview .window").count()) === 1);
  assert.equal((await call(page, "step", "record", 3)).key, 22);
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("button", { name: "Resume" }).waitFor();
  assert.equal((await call(page, "seek", { task: 0, record: 3_000_000 })).key, 33_000_000);
});

test("a jump goes to a boundary, a byte, a task or a record", async (t) => {
  const page = await open(t);
  await call(page, "load", lines(300 * 2 ** 20));
  const boundary = 2 ** 27;
  const atBoundary = await goTo(page, "split", "1");
  assert.deepEqual([atBoundary.task, atBoundary.record], [0, Math.floor(boundary / LINE.length)]);
  assert.equal(await page.locator(".byte-view .reading.past").count(), 1);
  assert.equal((await goTo(page, "byte of big", "1,000,000")).record, Math.floor(1e6 / LINE.length));
  assert.equal((await goTo(page, "map", "2")).site, "MapTask.runNewMapper:call");
  assert.equal((await goTo(page, "record", "20000000")).key, 20_000_000 * LINE.length);
  await moved(page, () => page.getByRole("button", { name: "All", exact: true }).click());
  assert.deepEqual([await page.locator(".byte-view .band").count(), await page.locator(".byte-view .glyph").count()], [3, 0]);
  await goTo(page, "map", "3");
  assert.equal(await page.locator(".problem").count(), 1);
  assert.equal((await position(page)).task, 1);
});

test("ten thousand files draw only what is in sight", async (t) => {
  const page = await open(t);
  await call(page, "load", { files: Array.from({ length: 10_000 }, (_, index) => ({ path: `${index}.txt`, text: LINE })), job: "line-count" });
  await call(page, "seek", { task: 9000, record: 0 });
  await moved(page, () => page.getByRole("button", { name: "All", exact: true }).click());
  assert.ok((await page.locator(".app *").count()) < 4000);
});

test("bytes that thousands of tasks repeat are drawn a few times", async (t) => {
  const page = await open(t);
  await call(page, "load", lines(80_000, { "dfs.blocksize": 16, "mapreduce.job.inputformat.class": "MyFileInputFormat" }));
  await call(page, "seek", "end");
  assert.deepEqual([await page.locator(".byte-view .tint").count(), await page.locator(".byte-view .reading").count()], [3, 8]);
});

test("a step restyles no pane as a whole", async (t) => {
  const page = await open(t);
  await call(page, "load", { ...lines(10_000), job: "word-count" });
  await call(page, "seek", { task: 0, record: 100 });
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline.invalidationTracking"] });
  for (const size of ["record", "into", "into"]) await call(page, "step", size);
  const events = JSON.parse(await browser.stopTracing()).traceEvents.filter(({ name }) => name === "StyleInvalidatorInvalidationTracking");
  assert.ok(events.length > 0);
  const whole = events.map(({ args }) => args.data).filter(({ reason }) => reason.includes("subtree"));
  assert.deepEqual(whole.map(({ nodeName, selectors }) => [nodeName, selectors]), []);
});

test("a round that never ends can be left, at once or later", async (t) => {
  const page = await open(t);
  for (const wait of [0, 700]) {
    const outcomes = await page.locator("split-scope").evaluate(async (element, [endless, short, wait]) => {
      await element.load(endless);
      const abandoned = element.report().catch((error) => error.code);
      await new Promise((resolve) => setTimeout(resolve, wait));
      const [, { key }] = await Promise.all([element.load(short), element.step("record", 2)]);
      return [await abandoned, key];
    }, [lines(2 ** 50, { "dfs.blocksize": "1p", "mapreduce.input.linerecordreader.line.maxlength": 2 }), lines(99), wait]);
    assert.deepEqual(outcomes, ["element.dropped", LINE.length]);
  }
});

test("a large file on disk gives what the same bytes in memory give", async (t) => {
  // Its length fits no slice or chunk, and no two of its lines are the same.
  const text = Array.from({ length: 150_001 }, (_, line) => `${line} ${"x".repeat(line % 97)}\n`).join("");
  const [page, path, copies] = [await open(t), join(folder, "large.log"), 11];
  writeFileSync(path, text.repeat(copies));
  const settings = { conf: { "dfs.blocksize": "30m" }, job: "line-count" };
  const results = async () => {
    const { counters, tasks } = await call(page, "report");
    return [counters, tasks, await call(page, "seek", { task: 2, record: 400_000 })];
  };
  await call(page, "load", { files: [{ path: "large.log", text, length: text.length * copies }], ...settings });
  const expected = await results();
  await call(page, "load", { files: [], ...settings });
  await pickFromDisk(page, path);
  assert.deepEqual(await results(), expected);
});

test("after its worker has died, the page says so and goes on from the same step", async (t) => {
  const page = await open(t);
  await call(page, "step", "record");
  await page.workers()[0].evaluate(() => void setTimeout(() => { throw new Error("out of memory"); }));
  assert.match(await page.locator(".problem").textContent(), /worker stopped/);
  assert.equal((await call(page, "step", "record")).key, 36);
  assert.equal(await page.locator(".problem").count(), 0);
});

test("a file that vanishes while the job runs through it is named", async (t) => {
  const [page, path] = [await open(t), join(folder, "endless.log")];
  // A hole takes no room on the disk, and far longer to read than the test lasts.
  writeFileSync(path, "");
  truncateSync(path, 2 ** 34);
  await call(page, "load", { files: [], conf: { "mapreduce.input.linerecordreader.line.maxlength": 2 ** 20, "dfs.blocksize": "16m" }, job: "line-count" });
  await pickFromDisk(page, path);
  await call(page, "seek", "map-3");
  rmSync(path);
  await assert.rejects(call(page, "report"), /endless\.log.*changed or gone/);
});

for (const [what, harm] of [["changes", (path) => writeFileSync(path, "other")], ["vanishes", rmSync]]) {
  test(`a file that ${what} under the page is named, and the settings stay`, async (t) => {
    const [page, path] = [await open(t), join(folder, `${what}.log`)];
    writeFileSync(path, LINE.repeat(4_000_000));
    await call(page, "load", { files: [], conf: { "dfs.blocksize": "16m" }, job: "line-count" });
    await pickFromDisk(page, path);
    assert.equal((await call(page, "report")).counters.MAP_INPUT_RECORDS, 4_000_000);
    harm(path);
    const anywhere = Promise.all([0, 1, 2].map((task) => call(page, "seek", { task, record: 500_000 })));
    await assert.rejects(anywhere, new RegExp(`${what}\\.log.*changed or gone`));
    assert.match(await page.locator(".problem").textContent(), /changed or gone/);
    assert.equal(await page.locator(".block-size .mono").textContent(), "16 MiB");
  });
}
