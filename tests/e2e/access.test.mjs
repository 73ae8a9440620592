// Everyone can use it: axe-core, the projector and the phone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, call, choose, example, findings, lesson, moved, site } from "./harness.mjs";

const open = await site();

for (const colorScheme of ["light", "dark"]) {
  test(`axe-core finds nothing serious in the ${colorScheme} theme`, async (t) => {
    const page = await open(t, "/", { colorScheme, reducedMotion: "reduce" });
    assert.equal(await page.locator(".app.dark").count(), Number(colorScheme === "dark"));
    const screens = {
      first: () => {},
      wiring: () => call(page, "seek", "map-0/WrappedMapper.getMapContext:return"),
      reading: () => call(page, "seek", "map-1/record-0/LineRecordReader.nextKeyValue:advance"),
      record: () => call(page, "seek", { task: 1, record: 0 }),
      cluster: () => example(page, "Small files, combined").then(() => call(page, "seek", "submit/JobSubmitter.writeNewSplits:sort")),
      shuffle: () => example(page, "two reducers").then(() => call(page, "seek", "reduce-0/record-0")),
      thrown: () => example(page, "A cast that fails").then(() => call(page, "seek", "map-0/step.throw")),
      verdict: () => example(page, "A whole-file reader loses data").then(() => call(page, "seek", "end")),
      compare: () => page.locator("button.compare").click().then(() => call(page, "seek", "end")),
      question: () => lesson(page, 4),
      mistake: () => moved(page, () => page.locator(".lesson .option").last().click()),
      help: () => choose(page, "more", "Help"),
      menu: () => page.locator(".learn > button").click(),
    };
    for (const [name, show] of Object.entries(screens)) {
      await show();
      assert.deepEqual(await findings(page), [], name);
    }
  });
}

test("the narration is a live region", async (t) => {
  const page = await open(t);
  const { narration } = await call(page, "step", "record");
  assert.equal((await page.locator("[aria-live=polite]").first().textContent()).trim(), narration);
});

test("present mode has large type, clicker keys and panes that hide", async (t) => {
  const page = await open(t, "/", { viewport: { width: 1280, height: 720 } });
  await call(page, "seek", "map-1/record-0/LineRecordReader.nextKeyValue:call");
  await page.keyboard.press("p");
  await page.waitForFunction(() => document.fullscreenElement);
  const size = (selector) => page.locator(selector).evaluate((element) => parseFloat(getComputedStyle(element).fontSize));
  assert.ok((await size(".narration")) >= 20 && (await size(".listing")) >= 17);
  assert.equal((await moved(page, () => page.keyboard.press("PageDown"))).site, "LineRecordReader.nextKeyValue:key");
  assert.ok(await page.locator(".stage").evaluate((stage) => stage.scrollHeight <= stage.clientHeight));
  assert.match(await page.locator(".code .aside").innerText(), /condensed.*3\.5\.0/);
  const usual = await size(".narration");
  await page.getByRole("button", { name: "Larger text" }).click();
  assert.ok((await size(".narration")) > usual);
  await page.getByRole("button", { name: "Smaller text" }).click();
  for (const pane of ["Call chain", "Results"]) await choose(page, "more", pane).then(() => page.keyboard.press("Escape"));
  assert.equal(await page.locator(".chain").count(), 0);
  const [source, room] = await Promise.all([".middle", ".panes"].map((part) => page.locator(part).boundingBox()));
  assert.deepEqual(source, room);
  await page.evaluate(() => document.exitFullscreen());
  await page.locator(".app:not(.present) .chain").waitFor();
});

test("a phone has the bytes, the narration and the buttons in sight, and nothing too wide", async (t) => {
  const page = await open(t, "/", { viewport: PHONE, hasTouch: true, isMobile: true });
  assert.equal((await moved(page, () => page.locator(".primary").tap())).key, 0);
  for (const selector of [".byte-view", ".narration", ".primary"]) {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    assert.ok(x >= 0 && x + width <= PHONE.width && y >= 0 && y + height <= PHONE.height, selector);
  }
  assert.ok(await page.locator(".app").evaluate((app) => app.scrollWidth <= app.clientWidth));
});

test("a phone can make every move", async (t) => {
  const page = await open(t, "/", { viewport: PHONE, hasTouch: true, isMobile: true });
  const tap = (name) => moved(page, () => page.getByRole("button", { name, exact: true }).tap());
  await call(page, "seek", "map-1/record-0/NewTrackingRecordReader.nextKeyValue:call");
  assert.equal((await tap("Over")).site, "NewTrackingRecordReader.nextKeyValue:record");
  assert.equal((await tap("One step back, over any call (Shift O)")).site, "NewTrackingRecordReader.nextKeyValue:call");
  assert.equal((await tap("Out")).site, "MapContextImpl.nextKeyValue:return");
  await tap("More moves");
  assert.equal((await tap("To the end (End)")).phase, "end");
  assert.deepEqual(await page.locator(".segment").allTextContents(), ["splits", "m0", "m1", "m2", "out"]);
});
