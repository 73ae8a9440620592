// A user's text is never lost, moved to another file, or silently left out of what they save.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { download, drop, edit, field, menu, named, notice, pick, saved, stored, text, values } from "./editing.mjs";
import { saved as savedFile, scratch } from "./embedding.mjs";
import { button, call, click, example, moved, reload, site } from "./harness.mjs";

const open = await site();
const folder = scratch();
const contents = async (page) => Object.fromEntries((await saved(page)).files.map(({ path, text }) => [path, text]));
const names = (page) => page.locator(".entries .mono").allTextContents();
const LARGE = `${"x".repeat(999)}\n`.repeat(300);

async function threeFiles(t) {
  const page = await open(t);
  await example(page, "3 files, by line");
  return edit(page);
}

test("undo in a text field takes back the last change, in whichever file it was", async (t) => {
  const page = await threeFiles(t);
  const before = await contents(page);
  const undoers = [() => page.keyboard.press("Control+z"), () => page.keyboard.press("Meta+z")];
  for (const undo of undoers) {
    await button(page, "1.txt").click();
    await text(page).press("Control+a");
    await text(page).press("Delete");
    await button(page, "3.txt").click();
    await text(page).click();
    await undo();
    assert.equal(await field(page, "Name").inputValue(), "1.txt");
    assert.deepEqual(await contents(page), before);
  }

  await button(page, "New file").click();
  await page.keyboard.type("new");
  await page.keyboard.press("Control+z");
  assert.deepEqual(await contents(page), { ...before, "file4.txt": "" });
  await page.keyboard.press("Control+Shift+z");
  await example(page, "A line cut in two");
  await text(page).click();
  await page.keyboard.press("Control+z");
  assert.deepEqual(await contents(page), { ...before, "file4.txt": "new" });
});

test("undoing past another tab's version keeps both versions", async (t) => {
  const one = await edit(await open(t));
  await text(one).fill("base");
  const two = await one.context().newPage();
  await two.goto(one.url());
  await edit(two);
  await text(two).fill("theirs");
  await edit(one, "Save, open");
  await one.locator(".entry > button", { hasText: "theirs" }).click();
  await button(one, "Undo").click();
  assert.deepEqual([await values(one), await stored(one)], [["base"], ["base", "theirs"]]);
});

test("a large file that is added again finds its settings, and is stored once", async (t) => {
  const page = await open(t);
  const big = { "big.log": LARGE };
  await drop(t, page, big);
  await notice(page, "Showing your file");
  await moved(page, () => page.locator(".block-size input").fill("0"));
  const size = await page.locator(".block-size .mono").textContent();
  await reload(page);
  await notice(page, "Add big.log again");
  await edit(page, "Save, open");
  await button(page, "Save scenario (JSON)").click();
  await page.locator(".problem", { hasText: "would leave out big.log" }).waitFor();
  await drop(t, page, big);
  await notice(page, "Added 1 file.");
  assert.deepEqual([await page.locator(".block-size .mono").textContent(), await page.locator(".editor-notice").count()], [size, 1]);
  const attached = () => page.evaluate(() => Object.values(localStorage).map((work) => JSON.parse(work).attached));
  assert.deepEqual(await attached(), [["big.log"]]);
});

test("a folder that is dropped again gives the same files", async (t) => {
  const page = await open(t);
  const files = { "in/a.log": "small\n", "in/sub/a.log": LARGE };
  for (let number = 0; number < 7; number++) files[`in/part${number}`] = "y".repeat(250_000);
  const work = () => page.evaluate(() => JSON.parse(Object.values(localStorage)[0])).then(({ runs, attached }) => [runs, attached]);
  await drop(t, page, files, ["in"]);
  await notice(page, "Showing your files");
  const first = await work();
  assert.deepEqual(first[1], ["sub/a.log"]);
  await reload(page);
  await drop(t, page, files, ["in"]);
  await notice(page, "Added 9 files");
  assert.deepEqual(await work(), first);
});

test("a dropped file gets none of the example's settings", async (t) => {
  const page = await open(t);
  await example(page, "Small files, combined");
  await drop(t, page, { "a.txt": "one line that is longer than 16 bytes\n".repeat(9) });
  await notice(page, "default settings");
  assert.deepEqual([(await call(page, "report")).tasks.length, (await saved(page)).conf], [1, undefined]);
});

test("a folder's data is added beside a class that is named like one of Hadoop's", async (t) => {
  const page = await open(t);
  await drop(t, page, { "in/a.txt": "one\n", "in/Mapper.java": "class Mapper {}\n" }, ["in"]);
  await notice(page, "Showing your files");
  assert.ok((await values(page)).includes("one"));
});

test("a double click removes one file, and a name that is taken changes nothing", async (t) => {
  const page = await threeFiles(t);
  await button(page, "3.txt").click();
  await button(page, "Remove").dblclick();
  assert.deepEqual(await names(page), ["1.txt", "2.txt"]);
  await field(page, "Name").fill("");
  await field(page, "Name").pressSequentially("1.txt");
  await page.locator(".mistake").waitFor();
  assert.deepEqual(await names(page), ["1.txt", "2.txt"]);
});

test("CRLF is remembered for a file of one line", async (t) => {
  const page = await threeFiles(t);
  await text(page).fill("one");
  await menu(page, "Line ends").selectOption({ label: "CRLF" });
  await button(page, "2.txt").click();
  await reload(page);
  await edit(page);
  await text(page).fill("one\ntwo");
  assert.equal((await contents(page))["1.txt"], "one\r\ntwo");
});

test("each of two runs can be saved, and works are listed by their titles", async (t) => {
  const page = await edit(await open(t), "Save, open");
  await field(page, "Title").fill("Week 3");
  await click(page, "Compare");
  const second = JSON.parse(await download(page, "Save second run (JSON)"));
  assert.equal(second.conf["mapreduce.job.inputformat.class"], "MyFileInputFormat");
  assert.deepEqual(await page.locator(".entry b").allTextContents(), ["Week 3"]);
});

test("a project says which large file it leaves out", async (t) => {
  const page = await open(t);
  await drop(t, page, { "huge.log": Buffer.alloc(65 << 20, "0123456789\n") });
  await notice(page, "Showing your file");
  await edit(page, "Java");
  await page.locator(".editor .notice", { hasText: "huge.log" }).waitFor();
});

test("a saved copy reopens on the student's edit, and still has the original", async (t) => {
  const page = await open(t);
  const original = await values(page);
  await button(page, "Share").click();
  const url = pathToFileURL(await savedFile(page, ".save-page", join(folder, "copy.html"))).href;
  await page.goto(url);
  await edit(page);
  await text(page).fill("mine\n");
  const later = await page.context().newPage();
  await later.goto(url);
  assert.deepEqual(await values(later), ["mine"]);
  await click(later, "Open the original");
  assert.deepEqual(await values(later), original);
  await button(later, "Share").click();
  assert.equal(await later.locator(".sharing :is(.element, .iframe)").count(), 0);
});

test("a listing that PowerShell has saved is split under Hadoop's defaults", async (t) => {
  const page = await open(t);
  await example(page, "Small files, combined");
  await edit(page, "hdfs -ls");
  const lines = [1366, 15429, 101].map((size, index) => `-rw-r--r--   3 u g ${size} 2026-03-01 09:30 /t/${index}\r\n`);
  await pick(page, "Open a file…", named("ls.txt", Buffer.from(`\ufeff${lines.join("")}`, "utf16le")));
  await page.locator(".directory td").first().waitFor();
  assert.deepEqual(await page.locator(".directory td:nth-child(2)").allTextContents(), ["3", "1", "?", "3", "3"]);
});
