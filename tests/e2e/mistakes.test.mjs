// The broken twins and the lesson that ends in real code, as a student meets them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { call, example, lesson, moved, site } from "./harness.mjs";

const visit = await site();
const seen = (page, text) => page.getByText(text).first().waitFor();

async function replace(page, old, text) {
  await page.locator(".sheet textarea").evaluate((area, old) => {
    const start = area.value.indexOf(old);
    area.focus();
    area.setSelectionRange(start, start + old.length);
  }, old);
  await page.keyboard.insertText(text);
}

test("a twin from the menu gets its finding, and loses it when it is mended", async (t) => {
  const page = await visit(t, "/");
  await example(page, "A join repeats one row");
  await seen(page, "You keep an object that Hadoop reuses");
  await moved(page, () => replace(page, "orders.add(row)", "orders.add(new Text(row))"));
  await call(page, "seek", "end");
  await seen(page, "found nothing wrong");
  assert.match((await call(page, "report")).jobs[0].output["part-r-00000"], /order2\trice/);
});

test("lesson 9 ends with the student repairing the format", async (t) => {
  const page = await visit(t, "/");
  await lesson(page, 9);
  while (!(await page.locator(".lesson .text").textContent()).includes("repair the real code")) {
    await moved(page, () => page.locator(".lesson .forward").click());
  }
  await seen(page, "Your records change with the split size");
  const repair = "protected boolean isSplitable(JobContext context, Path file) { return false; }";
  await moved(page, () => replace(page, "@Override", `${repair}\n  @Override`));
  await call(page, "seek", "end");
  await seen(page, "found nothing wrong");
  assert.equal(await page.locator(".lesson").count(), 1);
  assert.equal((await call(page, "report")).jobs[0].maps, 1);
});
