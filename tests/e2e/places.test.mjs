// The screen stays where the user put it: through links, reloads, edits and keys.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { TWO_SPLITS, eventually, packed } from "./embedding.mjs";
import { button, call, choose, click, clickByte, example, goTo, lesson, moved, position, press, reload, site } from "./harness.mjs";

const open = await site();
const screen = (page) => page.locator(".work, .narration").allTextContents();

async function sharedLink(page) {
  await button(page, "Share").click();
  const { hash } = new URL(await page.locator(".address").inputValue());
  await page.locator(".panel .close").click();
  return hash;
}

for (const seed of [1, 2, 3, 4, 5, 6]) {
  test(`any screen, shared, reloaded or gone back to, comes back the same (seed ${seed})`, async (t) => {
    let state = seed * 7919;
    const random = (below) => (state = (state * 48271) % 2147483647) % below;
    const any = async (selector) => {
      const count = await page.locator(selector).count();
      if (count > 0) await moved(page, () => page.locator(selector).nth(random(count)).dispatchEvent("click"));
    };
    const acts = [
      ...["n", "n", "ArrowDown", "o", "u", "s", "+", ".", "b"].map((key) => () => press(page, key)),
      () => click(page, "Compare"),
      async () => (await page.locator(".byte-view").first().locator(".glyph").count()) > 6 && clickByte(page, 3 + random(3)),
      async () => (await page.locator(".chooser").count()) > 0 && choose(page, "chooser", random(7)),
      () => any(".frame"),
      () => any("[data-item]"),
      () => any(".tab"),
      async () => (await page.locator(".lesson").count()) > 0 && press(page, "PageDown"),
    ];
    const page = await open(t);
    await [() => example(page, "3 files, by line"), () => example(page, "two reducers"), () => lesson(page, 4)][seed % 3]();
    for (let round = 0; round < 3; round++) {
      for (let count = 0; count < 6; count++) await acts[random(acts.length)]();
      const expected = await screen(page);
      const other = await open(t, `/${await sharedLink(page)}`);
      await eventually(() => screen(other), expected);
      await other.close();
      await example(page, "gzip");
      await page.goBack();
      await eventually(() => screen(page), expected);
      await reload(page);
      await eventually(() => screen(page), expected);
    }
  });
}

test("a damaged or cut link leaves the lesson open, and punctuation after a link does no harm", async (t) => {
  const page = await open(t, "/#lesson=4");
  for (const fragment of ["v1=damaged", "runs=1&lang=en&at=map-1", "lang=en&at=map-1"]) {
    await page.evaluate((fragment) => (location.hash = fragment), fragment);
    await page.locator(".problem", { hasText: "cut short" }).waitFor();
    assert.deepEqual([await page.locator(".lesson").count(), new URL(page.url()).hash], [1, "#lesson=cut-line"]);
    await page.locator(".problem button").click();
  }
  for (const ending of [".", "。", ").", "。请打开"]) {
    const linked = await open(t, `/#at=map-1/record-0&${packed(TWO_SPLITS)}${ending}`);
    assert.deepEqual([(await position(linked)).key, await linked.locator(".problem").count()], [19, 0]);
  }
});

test("a link that has lost its files does not show the student's own work", async (t) => {
  const page = await open(t);
  await button(page, "Input").click();
  await page.locator(".editor textarea").fill("mine\n");
  for (const fragment of ["runs=1&lang=en&at=map-0/record-0", "lang=en&at=map-0/record-0"]) {
    const later = await page.context().newPage();
    await moved(later, () => later.goto(new URL(`/#${fragment}`, page.url()).href));
    assert.match(await later.locator(".banner").textContent(), /cut short/);
    assert.equal(await later.locator(".scenarios > button").textContent(), "A line cut in two");
  }
});

test("a place in a large file holds while a compressed file before it is being decoded", async (t) => {
  const page = await open(t);
  const member = gzipSync("abcdefghijklmnopqrstuvwxy\n".repeat(40_000));
  const files = [
    { path: "a.gz", base64: member.toString("base64"), length: member.length * 150 },
    { path: "b.log", text: "0123456789\n", length: 325 * 2 ** 20 },
  ];
  await call(page, "load", { files, job: "line-count" });
  await goTo(page, "split", "2");
  const shown = () => page.locator(".byte-view :is(.offset, .glyph), .narration").allTextContents();
  const before = await shown();
  assert.match(before.at(-1), /Byte 134,217,728 of b\.log/);
  await call(page, "report");
  assert.deepEqual(await shown(), before);
});

test("the clicked byte and the step come back when the block size does", async (t) => {
  const page = await open(t);
  const slide = (notch) => moved(page, () => page.locator(".block-size input").fill(notch));
  const byte = await clickByte(page, 66);
  assert.match((await slide("70")).narration, /Byte 66/);
  assert.deepEqual(await slide("31"), byte);
  const step = await call(page, "seek", "map-2/LineRecordReader.initialize:skip");
  await slide("70");
  assert.deepEqual(await slide("31"), step);
});

test("Go to a byte stays in the file that it names", async (t) => {
  const page = await open(t, "/", { viewport: { width: 600, height: 900 } });
  await example(page, "3 files, by line");
  await goTo(page, "byte of 1.txt", "70");
  await page.locator(".go-to > button").click();
  await page.locator(".jump input").fill("3");
  assert.match((await press(page, "Enter")).narration, /Byte 3 of 1\.txt/);
});

test("two runs move together: to a byte, to a row that only one has, and back again", async (t) => {
  const page = await open(t);
  await example(page, "3 files, each whole");
  await click(page, "Compare");
  const screens = [];
  for (let count = 0; count < 12; count++) screens.push(await press(page, "ArrowRight").then(() => screen(page)));
  const moves = new Set(screens.map(String)).size;
  for (let count = moves - 2; count >= 0; count--) assert.deepEqual(await press(page, "ArrowLeft").then(() => screen(page)), screens[count]);

  await clickByte(page, 5, 1);
  assert.equal(await page.locator(".narration p", { hasText: "Byte" }).count(), 2);
  await press(page, "End");
  await choose(page, "chooser", "Records");
  await moved(page, () => page.locator(".side").last().locator(".records button").nth(2).click());
  assert.equal(await page.locator(".problem").count(), 0);
  assert.match(await page.locator(".status .aside").last().textContent(), /map 0 · record 2/);
});

test("equal records in another order are not marked as different", async (t) => {
  const files = [{ path: "a", text: "a\nb\nc\nd\ne\n" }];
  const runs = [{ files }, { files: [], conf: { "mapreduce.job.inputformat.class": "org.apache.hadoop.mapreduce.lib.input.NLineInputFormat", "mapreduce.input.lineinputformat.linespermap": 2 } }];
  const page = await open(t, `/#at=end&show=records&${packed(...runs)}`);
  const keys = (run) => page.locator(".side").nth(run).locator(".records td:nth-child(2)").allTextContents();
  assert.notDeepEqual(await keys(0), await keys(1));
  assert.equal(await page.locator(".records .differs").count(), 0);
});

test("keys step after any control has been clicked", async (t) => {
  const page = await open(t);
  const uses = [
    () => page.locator(".scrubber").click({ position: { x: 5, y: 10 } }),
    () => page.locator(".block-size input").click(),
    () => example(page, "3 files, by line"),
    () => choose(page, "chooser", "Splits"),
    () => click(page, "Compare").then(() => page.locator("select.format").last().focus()),
  ];
  const settings = () => page.locator(".block-size .mono, .status .headline, .scenarios > button").allTextContents();
  for (const use of uses) {
    for (const key of ["ArrowRight", "ArrowDown", "End", " "]) {
      await moved(page, use);
      const [start, before] = [await call(page, "seek", "submit"), await settings()];
      await page.keyboard.press(key);
      await eventually(async () => (await position(page)).place !== start.place, true);
      assert.deepEqual(await settings(), before);
      if (key === " ") await page.keyboard.press(key);
      if ((await page.locator(".side").count()) > 0) await click(page, "Compare");
    }
  }
});

test("a slider that was tabbed to keeps its arrows", async (t) => {
  const page = await open(t);
  while (!(await page.locator(".block-size input").evaluate((it) => it.matches(":focus")))) await page.keyboard.press("Tab");
  await press(page, "ArrowRight");
  assert.equal(await page.locator(".block-size .mono").textContent(), "33 B");
});

test("playing by records stops at a breakpoint and says so, and breakpoints can be listed and left", async (t) => {
  const page = await open(t);
  await call(page, "seek", "map-1/LineRecordReader.initialize:seek");
  await press(page, "b");
  await call(page, "seek", "map-0/record-0/Mapper.run:while");
  await page.evaluate(() => addEventListener("splitscope:step", ({ detail }) => (window.sites ??= []).push(detail.site)));
  for (const key of ["]", "]", "]", " "]) await page.keyboard.press(key);
  await page.locator(".narration .stop").waitFor();
  assert.deepEqual(await page.evaluate(() => window.sites), ["Mapper.map:call", "LineRecordReader.initialize:seek"]);
  await page.locator(".moves > button").click();
  assert.match(await page.locator(".breakpoint").textContent(), /LineRecordReader\.initialize/);
  await click(page, "Remove all breakpoints");
  assert.equal(await page.locator(".narration .stop, .continue").count(), 0);
  await press(page, "b");
  await example(page, "gzip");
  assert.equal(await page.locator(".continue").count(), 0);
});

test("an error goes when a later move succeeds", async (t) => {
  const page = await open(t);
  await goTo(page, "map", "9");
  assert.equal(await page.locator(".problem").count(), 1);
  await press(page, "ArrowDown");
  assert.equal(await page.locator(".problem").count(), 0);
});
