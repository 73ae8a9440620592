// A student's progress is kept, and a clicker or a hurried hand does not spoil it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, call, choose, clickByte, example, lesson, moved, position, press, reload, site } from "./harness.mjs";

const open = await site();
const where = (page) => page.locator(".lesson header .aside").textContent();

async function forwardTo(page, words) {
  while (!(await where(page)).includes(words)) await press(page, "PageDown");
}

test("a closed tab goes on at the same page, with the ticks, scores and language", async (t) => {
  const page = await open(t, "/#lesson=1&lang=zh");
  await page.locator(".answer input").fill("3");
  await press(page, "Enter");
  await forwardTo(page, "第 2 课 · 第 5/");
  const later = await page.context().newPage();
  await moved(later, () => later.goto(new URL("/", page.url()).href));
  assert.equal(await where(later), await where(page));
  await later.locator(".learn > button").click();
  assert.deepEqual((await later.locator(".learn .item .soft").allTextContents()).slice(0, 3), ["✓ 1/1", "进行中", ""]);
});

test("each lesson keeps its own page through other lessons, Back and reloads", async (t) => {
  const page = await open(t, "/#lesson=4");
  await forwardTo(page, "page 3");
  await reload(page);
  assert.match(await where(page), /Lesson 4 · page 3/);
  await lesson(page, 5);
  await moved(page, () => page.goBack());
  await reload(page);
  assert.match(await where(page), /Lesson 4 · page 3/);
  await example(page, "3 files, by line");
  await lesson(page, 4);
  assert.match(await where(page), /Lesson 4 · page 3/);
  await moved(page, () => page.locator(".restart").click());
  assert.deepEqual([await where(page).then((it) => it.includes("page 1")), await page.locator(".grade").count()], [true, 0]);
});

test("a double click uses up no question, and does not start the run again", async (t) => {
  const page = await open(t, "/#lesson=4");
  await press(page, "PageDown");
  await moved(page, () => page.locator(".forward").dblclick({ delay: 60 }));
  assert.deepEqual([(await where(page)).includes("page 2"), await page.locator(".grade").count()], [true, 0]);

  await example(page, "A line cut in two");
  await call(page, "seek", { task: 1, record: 0 });
  assert.equal((await moved(page, () => page.locator(".next").dblclick({ delay: 100 }))).phase, "end");
});

test("a classmate gets the same exercise from the address and from Share", async (t) => {
  const page = await open(t);
  await choose(page, "learn", /^Practice$/);
  assert.match(new URL(page.url()).hash, /^#lesson=practice-\d+$/);
  for (let presses = 0; presses < 4; presses++) await press(page, "PageDown");
  const card = await page.locator(".lesson").textContent();
  await button(page, "Share").click();
  const classmate = await open(t, `/${new URL(await page.locator(".address").inputValue()).hash}`);
  assert.equal(await classmate.locator(".lesson").textContent(), card);
});

test("a clicker goes through fields and last pages, with either pair of keys", async (t) => {
  const page = await open(t, "/#lesson=4");
  await forwardTo(page, "page 2");
  assert.ok(await page.locator(".answer input").evaluate((it) => it.matches(":focus")));
  await page.keyboard.type("31");
  await press(page, "PageDown");
  assert.equal(await page.locator(".grade.right").count(), 1);
  await press(page, "ArrowRight");
  await press(page, "ArrowLeft");
  assert.match(await where(page), /page 2/);
  for (let presses = 0; presses < 20 && (await where(page)).includes("Lesson 4"); presses++) await press(page, "ArrowRight");
  assert.match(await where(page), /Lesson 5 · page 1/);
});

test("neither a click on the line nor an exported picture gives an answer away", async (t) => {
  const page = await open(t, "/#lesson=4");
  const asked = await position(page);
  assert.deepEqual(await clickByte(page, 25), asked);
  await button(page, "Share").click();
  const [file] = await Promise.all([page.waitForEvent("download"), page.locator(".of-step >> text=SVG").click()]);
  const svg = Buffer.concat(await (await file.createReadStream()).toArray()).toString();
  assert.ok(svg.includes("Which task") && !svg.includes(asked.narration.slice(0, 20)));
});
