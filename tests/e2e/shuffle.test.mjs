// The shuffle picture, and the findings in the verdict.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "./embedding.mjs";
import { button, call, choose, click, example, moved, press, site } from "./harness.mjs";

const open = await site();
const shown = (page) => page.locator(".tab.shown").evaluate((tab) => tab.firstChild.textContent);
const chip = (page, label) => page.locator(".shuffle-view .sh-data", { hasText: label }).first();

async function twoReducers(t) {
  const page = await open(t);
  await example(page, "Word count, two reducers");
  return page;
}

test("the stage turns to the shuffle by itself, unless it is pinned", async (t) => {
  const page = await twoReducers(t);
  const pictures = [];
  for (let clicks = 0; clicks < 4; clicks++) pictures.push(await moved(page, () => page.locator(".next").click()).then(() => shown(page)));
  assert.deepEqual(pictures, ["Bytes", "Bytes", "Bytes", "Shuffle"]);
  assert.equal(await page.locator(".next").textContent(), "Next stage ▶");
  await click(page, "Bytes");
  assert.equal(await call(page, "seek", "reduce-0").then(() => shown(page)), "Bytes");
  await moved(page, () => page.locator(".tab.shown").click());
  assert.equal(await shown(page), "Shuffle");
});

test("stages go both ways", async (t) => {
  const page = await twoReducers(t);
  const places = [];
  do places.push((await press(page, "s")).place);
  while (!places.at(-1).startsWith("end"));
  assert.ok(places.length > 8);
  for (const place of places.slice(0, -1).reverse()) assert.equal((await press(page, "Shift+S")).place, place);
});

test("a click on a group says where it came from, and leads to its bytes", async (t) => {
  const page = await twoReducers(t);
  await call(page, "seek", "reduce-0/record-1");
  await moved(page, () => chip(page, "be → [1, 2]").click({ force: true }));
  assert.deepEqual(await page.locator(".lineage .link").allTextContents(), ["a.txt, bytes 0–18", "b.txt, bytes 0–9"]);
  assert.equal((await click(page, "b.txt, bytes 0–9")).task, 1);
  assert.deepEqual([await shown(page), await page.locator(".byte-view .flagged").count()], ["Bytes", 2]);
});

test("reducers, combiner and buffer change in place, also in one of two runs", async (t) => {
  const page = await twoReducers(t);
  await call(page, "seek", "reduce-0");
  await moved(page, () => page.getByRole("combobox", { name: "reducers" }).selectOption({ label: "3" }));
  await moved(page, () => page.getByRole("combobox", { name: "buffer" }).selectOption({ label: "real size" }));
  const { output, spills } = await call(page, "report");
  assert.deepEqual([Object.keys(output).length, spills], [3, [1, 1]]);
  await click(page, "Compare");
  await choose(page, "chooser", "Counters");
  assert.deepEqual(await page.locator(".counters tr.differs:has-text('Combine input') td:last-child").allTextContents(), ["15", "0"]);
  await moved(page, () => page.getByRole("checkbox", { name: "combiner" }).last().click());
  assert.equal(await page.locator(".differs").count(), 0);
});

test("the shuffle is saved as SVG and PNG", async (t) => {
  const page = await twoReducers(t);
  await call(page, "seek", "reduce-0/record-0");
  await button(page, "Share").click();
  const save = async (kind) => {
    const [file] = await Promise.all([page.waitForEvent("download"), page.locator(`.of-bytes >> text=${kind}`).click()]);
    return Buffer.concat(await (await file.createReadStream()).toArray());
  };
  assert.match(String(await save("SVG")), /not → \[1, 1\]/);
  assert.equal((await save("PNG")).toString("latin1", 1, 4), "PNG");
});

test("the worker of a large shuffle ends when another scenario opens", async (t) => {
  const page = await open(t);
  await call(page, "load", { files: [{ path: "a", text: `${"x".repeat(999)}\n`, length: 150 << 20 }] });
  await call(page, "seek", "end");
  const [large] = page.workers();
  await example(page, "A line cut in two");
  await eventually(() => page.workers().map((worker) => worker === large), [false]);
});

test("a finding is in the verdict and on the bytes, and leads to its step", async (t) => {
  const page = await open(t);
  await call(page, "load", { files: [{ path: "a.txt", base64: Buffer.from("\ufeffa\nb\nc\n", "utf16le").toString("base64") }] });
  await press(page, "End");
  assert.match(await page.locator(".finding").textContent(), /UTF-16/);
  assert.deepEqual([await page.locator(".headline.good").count(), (await page.locator(".byte-view .fault").count()) > 0], [0, true]);
  assert.equal((await click(page, "Go to where it happens")).phase, "map");
});
