// The editor, saved work, Hadoop's own source files and pasted listings.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { download, drop, edit, field, menu, named, notice, pick, saved, stored, text, values } from "./editing.mjs";
import { PHONE, button, call, choose, example, findings, reload, site } from "./harness.mjs";

const open = await site();
const myWork = (page) => choose(page, "scenarios", 0);

test("typing keeps the caret, also with an input method", async (t) => {
  const page = await edit(await open(t));
  await text(page).fill("ad\n");
  for (const key of ["Control+Home", "ArrowRight", "b"]) await page.keyboard.press(key);
  const browser = await page.context().newCDPSession(page);
  for (const pinyin of ["n", "ni", "ni hao"]) {
    await browser.send("Input.imeSetComposition", { text: pinyin, selectionStart: pinyin.length, selectionEnd: pinyin.length });
    await call(page, "report");
  }
  await browser.send("Input.insertText", { text: "你好" });
  await page.keyboard.type("c");
  assert.deepEqual(await values(page), ["ab你好cd"]);
});

test("a typed file gets its line ends, BOM, length and compression", async (t) => {
  const page = await edit(await open(t));
  await button(page, "Remove").click();
  await button(page, "New file").click();
  await menu(page, "Line ends").selectOption({ label: "CRLF" });
  await page.getByLabel("BOM", { exact: true }).check();
  await text(page).fill("one\ntwo\n");
  await field(page, "Repeat to length").fill("1k");
  assert.deepEqual((await saved(page)).files, [{ path: "file1.txt", text: "\ufeffone\r\ntwo\r\n", length: 1024 }]);
  await field(page, "Repeat to length").fill("");
  await menu(page, "Compression").selectOption({ label: "gzip" });
  await text(page).fill("three\n");
  const [{ path, base64 }] = (await saved(page)).files;
  assert.deepEqual([path, String(gunzipSync(Buffer.from(base64, "base64")))], ["file1.txt.gz", "\ufeffthree\r\n"]);
  await menu(page, "Compression").selectOption({ label: "bzip2" });
  await field(page, "Text bytes per block").fill("4");
  await reload(page);
  await edit(page);
  assert.deepEqual([await text(page).inputValue(), await field(page, "Text bytes per block").inputValue()], ["three\n", "4"]);
});

test("bad input is named, and costs nothing", async (t) => {
  const page = await edit(await open(t));
  await text(page).fill("mine\n");
  for (const [name, typed, mistake] of [["Name", "a:b", "colon"], ["Repeat to length", "lots", "not a length"]]) {
    await field(page, name).fill(typed);
    await page.locator(".mistake", { hasText: mistake }).waitFor();
    assert.deepEqual([await values(page), await field(page, name).inputValue()], [["mine"], typed]);
  }
  await edit(page, "Save, open");
  await pick(page, "Open scenario…", named("s.json", '{"fils": []}'));
  await page.locator(".problem", { hasText: "fils" }).waitFor();
  assert.deepEqual(await values(page), ["mine"]);
});

test("bytes that a text area cannot hold survive being looked at", async (t) => {
  const page = await edit(await open(t));
  const odd = Buffer.from("a\r\nb\rc\n\xff", "latin1");
  await pick(page, "From disk…", named("odd", odd));
  await notice(page, "Added 1 file");
  await text(page).press("x");
  await field(page, "Name").fill("<b>odd");
  assert.deepEqual((await saved(page)).files[1], { path: "<b>odd", base64: odd.toString("base64") });
  await button(page, "Edit anyway").click();
  await text(page).fill("d\n");
  assert.equal((await saved(page)).files[1].text, "d\r\n");
});

test("settings reach the run, the Java and the chosen one of two runs", async (t) => {
  const page = await edit(await open(t), "Save, open");
  const scenario = { files: [{ path: "a", text: "a\tb\tc" }], conf: { "my.key": "1" } };
  await pick(page, "Open scenario…", named("s.json", `\ufeff${JSON.stringify(scenario, null, 1).replaceAll("\n", "\r\n")}`));
  await edit(page, "Job and keys");
  await page.getByText("my.key=1").waitFor();
  await page.getByRole("textbox", { name: "delimiter" }).pressSequentially("\\t");
  assert.deepEqual(await values(page), ["a", "b", "c"]);
  assert.deepEqual((await saved(page)).conf, { "my.key": "1", "textinputformat.record.delimiter": "\t" });
  await edit(page, "Job and keys");
  await button(page, "Remove").click();
  await button(page, "Compare").click();
  await menu(page, "Which run").selectOption({ label: "second run" });
  await page.getByRole("textbox", { name: "reduces" }).fill("2");
  await edit(page, "Java");
  assert.match(await field(page, "In the driver").inputValue(), /setNumReduceTasks\(2\)/);
  assert.ok((await download(page, "Download second run's project")).includes("identity/expected/part-r-00001"));
  await menu(page, "Which run").selectOption({ label: "first run" });
  assert.equal(await field(page, "On the command line").inputValue().then((line) => line.split("-D ").length), 2);
});

test("a dropped folder takes an example's place, and undo gives it back", async (t) => {
  const page = await open(t);
  const example = await values(page);
  await drop(t, page, { "in/a.txt": "one\n", "in/sub/b.txt": "two\n" }, ["in"]);
  await notice(page, "Showing your files");
  assert.deepEqual((await saved(page)).files.map(({ path }) => path), ["a.txt", "sub/b.txt"]);
  await page.keyboard.press("Control+z");
  assert.deepEqual(await values(page), example);
  await button(page, "Redo").click();
  assert.equal(await page.locator(".entry").count(), 2);
});

test("a large file stays on the disk, and is asked for after a reload", async (t) => {
  const page = await open(t);
  const big = { "big.log": `${"x".repeat(999)}\n`.repeat(300) };
  const lines = async () => (await call(page, "report")).counters.MAP_INPUT_RECORDS;
  await drop(t, page, big);
  await notice(page, "128 MiB");
  assert.equal(await lines(), 300);
  await edit(page, "Job and keys");
  await page.getByRole("textbox", { name: "blocksize" }).fill("100k");
  await reload(page);
  await notice(page, "Add big.log again");
  await drop(t, page, big);
  await notice(page, "Added 1 file");
  assert.deepEqual([await lines(), (await call(page, "report")).tasks.length], [300, 3]);
  assert.equal(await page.locator(".editor-notice").count(), 1);
});

test("work survives a reload, examples, lessons and later work", async (t) => {
  const page = await open(t);
  await example(page, "3 files, by line");
  assert.deepEqual(await stored(page), []);
  await example(page, "A line cut in two");
  await edit(page);
  await text(page).fill("first\n");
  await example(page, "3 files, by line");
  await button(page, "Undo").click();
  assert.deepEqual(await values(page), ["first"]);
  await page.goto(`${page.url()}#lesson=1`);
  await reload(page);
  assert.notDeepEqual(await values(page), ["first"]);
  await myWork(page);
  await reload(page);
  assert.deepEqual(await values(page), ["first"]);
  await example(page, "A line cut in two");
  await edit(page);
  await text(page).fill("second\n");
  assert.deepEqual(await stored(page), ["first\n", "second\n"]);
  await edit(page, "Save, open");
  await button(page, "delete").click();
  assert.deepEqual(await stored(page), ["second\n"]);
  await button(page, "Undo").click();
  assert.deepEqual([await values(page), await stored(page)], [["first"], ["first\n", "second\n"]]);
});

test("what is made of a link survives a reload", async (t) => {
  const page = await open(t);
  await button(page, "Share").click();
  await page.goto(await page.locator(".panel textarea").first().inputValue());
  await reload(page);
  assert.deepEqual(await stored(page), []);
  await edit(page);
  await text(page).fill("mine\n");
  await reload(page);
  assert.deepEqual(await values(page), ["mine"]);
});

test("Back leads to the same work, and a lesson's switches are none", async (t) => {
  const page = await edit(await open(t));
  await text(page).fill("first\n");
  await example(page, "3 files, by line");
  await page.goBack();
  await button(page, "My work: A line cut in two").waitFor();
  await text(page).fill("second\n");
  await button(page, "Close").click();
  await page.goto(`${page.url()}#lesson=3`);
  await reload(page);
  await page.locator(".block-size input").press("ArrowLeft");
  assert.deepEqual(await stored(page), ["second\n"]);
  await edit(page);
  await text(page).fill("third\n");
  await reload(page);
  assert.deepEqual([await values(page), await stored(page)], [["third"], ["second\n", "third\n"]]);
});

test("two tabs keep both versions of one work", async (t) => {
  const one = await edit(await open(t));
  await text(one).fill("both\n");
  const two = await one.context().newPage();
  await two.goto(one.url());
  await edit(two);
  await text(two).fill("two\n");
  await text(one).fill("one\n");
  await notice(one, "Another tab");
  await Promise.all([reload(one), reload(two)]);
  assert.deepEqual([await values(one), await values(two)], [["one"], ["two"]]);
});

test("a full, disabled or newer store is reported, and loses nothing", async (t) => {
  const page = await open(t);
  await page.evaluate(() => {
    localStorage.setItem("splitscope.work.1", '{"version":2}');
    sessionStorage.clear();
  });
  await reload(page);
  await notice(page, "newer splitscope");
  await page.evaluate(() => {
    for (let size = 1 << 23; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`filler${size}`, "x".repeat(size));
      } catch {
        // The next is half as long.
      }
    }
  });
  await edit(page);
  await text(page).fill("mine\n");
  await notice(page, "store is full");
  await example(page, "3 files, by line");
  await myWork(page);
  assert.deepEqual(await values(page), ["mine"]);
  assert.equal(await page.evaluate(() => localStorage.getItem("splitscope.work.1")), '{"version":2}');

  await page.addInitScript(() => Object.defineProperty(globalThis, "localStorage", { get: () => { throw new DOMException("", "SecurityError"); } }));
  await reload(page);
  await edit(page);
  await text(page).fill("mine\n");
  await notice(page, "switched off");
});

test("ten thousand files are listed a few at a time, and can be found", async (t) => {
  const page = await open(t);
  await call(page, "load", { files: Array.from({ length: 10_000 }, (_, n) => ({ path: `f${n}`, text: `${n}\n` })), job: "line-count" });
  await edit(page);
  assert.equal(await page.locator(".entry").count(), 60);
  await field(page, "Find").fill("f9876");
  await button(page, "f9876").click();
  assert.equal(await text(page).inputValue(), "9876\n");
  await button(page, "New file").click();
  await page.locator(".problem", { hasText: "more than 10000 files" }).waitFor();
});

test("the source pane shows a teacher's own file at the same line", async (t) => {
  const page = await open(t);
  const listing = await readFile(new URL("../../www/listings/Mapper.txt", import.meta.url), "utf8");
  const lines = Array.from({ length: 151 }, (_, index) => `// line ${index + 1}`);
  lines[0] = "package org.apache.hadoop.mapreduce;";
  for (const [, number, code] of listing.matchAll(/^(\d+) \|([^@\n]*)/gm)) lines[number - 1] = `${code} // <real>`;
  await call(page, "seek", "map-0/Mapper.run:while");
  await drop(t, page, { "Mapper.java": lines.slice(0, 99).join("\n") });
  await notice(page, "too short");
  await drop(t, page, { "Mapper.java": lines.join("\r\n") });
  await notice(page, "real text of 1 file");
  assert.match(await page.locator(".line.current").textContent(), /^144 +while.*<real>/);
  await button(page, "show condensed").click();
  assert.doesNotMatch(await page.locator(".listing").textContent(), /<real>/);
});

const LISTING = "Found 1 items\n-rw-r--r--   3 u g   300 M 2026-03-01 09:30 /logs/a.log\n";

test("a pasted listing is split under its own settings, and the run is left alone", async (t) => {
  const page = await edit(await open(t), "hdfs -ls");
  const before = await values(page);
  const maps = () => page.locator(".directory td:nth-child(2)").allTextContents();
  await field(page, "Output of hdfs dfs -ls").fill(LISTING);
  await page.getByText("Approximate:").waitFor();
  assert.deepEqual([await maps(), await values(page)], [["3", "1", "?", "3", "3"], before]);
  await page.getByRole("textbox", { name: "blocksize" }).fill("64m");
  assert.deepEqual(await maps(), ["5", "1", "?", "5", "5"]);
  await reload(page);
  await edit(page, "hdfs -ls");
  assert.deepEqual(await maps(), ["5", "1", "?", "5", "5"]);
});

for (const options of [{ colorScheme: "light" }, { colorScheme: "dark", viewport: PHONE, locale: "zh-CN" }]) {
  test(`each tab fits and passes axe-core in the ${options.colorScheme} theme`, async (t) => {
    const page = await open(t, "/", { ...options, reducedMotion: "reduce" });
    for (const [opener, index] of [["edit", 0], ["edit", 1], ["edit", 2], ["settings", 0], ["settings", 1]]) {
      if (index === 0) await page.locator(`button.${opener}`).click();
      const tab = page.locator(".editor .tabs button").nth(index);
      await tab.click();
      for (const area of await page.locator(".editor textarea:not([readonly])").all()) await area.fill(LISTING);
      assert.deepEqual(await findings(page), [], await tab.textContent());
      assert.ok(await page.locator(".editor > .scroll").evaluate((body) => body.scrollWidth <= body.clientWidth));
    }
  });
}
