// Everyone can use it: axe-core, the projector and the phone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, call, findings, moved, site } from "./harness.mjs";

const open = await site();
const example = (page, label) => moved(page, () => page.locator(".examples .menu").selectOption({ label }));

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
      thrown: () => example(page, "A cast that fails").then(() => call(page, "seek", "map-0/step.throw")),
      verdict: () => example(page, "A whole-file reader loses data").then(() => call(page, "seek", "end")),
      compare: () => page.locator("button.compare").click().then(() => call(page, "seek", "end")),
      question: () => moved(page, () => page.locator("select.lessons").selectOption({ index: 4 })),
      mistake: () => moved(page, () => page.locator(".lesson .option").last().click()),
      help: () => page.locator("button.help").click(),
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
  assert.ok(await page.locator(".app").evaluate((app) => app.scrollHeight <= app.clientHeight));
  await page.getByRole("checkbox", { name: "Call chain" }).click();
  assert.equal(await page.locator(".chain").count(), 0);
  await page.evaluate(() => document.exitFullscreen());
  await page.locator(".app:not(.present) .chain").waitFor();
});

test("a phone has the bytes, the narration and the buttons in sight, and nothing too wide", async (t) => {
  const page = await open(t, "/", { viewport: PHONE, hasTouch: true, isMobile: true });
  assert.equal((await moved(page, () => page.locator(".primary").tap())).key, 0);
  for (const selector of [".tape", ".narration", ".primary"]) {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    assert.ok(x >= 0 && x + width <= PHONE.width && y >= 0 && y + height <= PHONE.height, selector);
  }
  assert.ok(await page.locator(".app").evaluate((app) => app.scrollWidth <= app.clientWidth));
});
