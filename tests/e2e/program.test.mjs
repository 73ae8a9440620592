// Writing a program in the page, and stepping through it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { download, drop, edit, field, menu, named, pick } from "./editing.mjs";
import { eventually, host, inline, packed } from "./embedding.mjs";
import { PHONE, button, call, choose, click, example, findings, moved, position, press, reload, site } from "./harness.mjs";
import { HOMEWORK, MAPPER, REDUCER, driver, program } from "./writing.mjs";

const visit = await site({
  "/host.html": host(`<script>heard = []; onkeydown = (event) => heard.push(event.key);</script><split-scope view="compact">${inline(program())}</split-scope>`),
});
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const open = (t, scenario = program(), at = "map-0/record-0", options = {}) =>
  visit(t, `/#at=${at}&${packed(scenario)}`, { ...CLIPBOARD, ...options });

const editor = (page) => page.locator(".sheet textarea");
const tabs = (page) => page.locator(".file-tabs .tab:not(.hadoops)").allTextContents();
const problem = (page) => page.locator(".code-problem");
const output = async (page) => (await call(page, "report")).jobs.at(-1).output["part-r-00000"];
const currentLine = (page) => page.locator(".sheet .current .gutter").textContent();
const variable = (page, name) => page.locator(".variable", { has: page.locator(".variable-name").getByText(name, { exact: true }) });

async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("Control+V");
}

/** Selects the first such text in the editor, or with `isAfter` puts the caret after it. */
function select(page, text, isAfter = false) {
  return editor(page).evaluate((area, [text, isAfter]) => {
    const start = area.value.indexOf(text);
    area.focus();
    area.setSelectionRange(isAfter ? start + text.length : start, start + text.length);
  }, [text, isAfter]);
}

async function replace(page, old, text) {
  await select(page, old);
  await page.keyboard.insertText(text);
}

async function start(page, item) {
  await page.locator(".own-code > button").click();
  await button(page, item).click();
}

test("homework is pasted, broken, stepped, repaired, reloaded and shared", async (t) => {
  const page = await visit(t, "/", CLIPBOARD);
  await start(page, "Paste or type my own program");
  await page.locator(".sheet textarea:focus").waitFor();
  await paste(page, HOMEWORK);
  await page.locator(".output .data", { hasText: "38" }).waitFor();
  assert.deepEqual(await tabs(page), ["Lengths.java", "Sum.java", "Main.java"]);
  assert.equal(await editor(page).inputValue(), MAPPER);

  await moved(page, () => replace(page, "line.length()", "Integer.parseInt(line)"));
  const card = await page.locator(".trouble article").last().textContent();
  assert.match(card, /NumberFormatException.*record 0.*to be or not to be.*Stack.*Lengths\.map Lengths\.java:11/s);
  await click(page, "Go to where it happens");
  assert.equal(await currentLine(page), "11");
  assert.match(await variable(page, "line").textContent(), /"to be or not to be"/);
  await press(page, "Shift+M");
  assert.equal(await currentLine(page), "10");

  await moved(page, () => replace(page, "Integer.parseInt(line)", "2 * line.length()"));
  assert.equal(await page.locator(".trouble").count(), 0);
  assert.equal(await currentLine(page), "10");
  assert.equal(await output(page), "total\t76\n");

  await reload(page);
  assert.match(await editor(page).inputValue(), /2 \* line/);
  assert.equal(await currentLine(page), "10");
  await button(page, "Share").click();
  const other = await visit(t, `/${new URL(await page.locator(".address").inputValue()).hash}`);
  assert.equal(await currentLine(other), "10");
  assert.equal(await output(other), "total\t76\n");
});

test("while the code does not compile, the last good run stays and the text survives a reload", async (t) => {
  const page = await open(t);
  const before = await position(page);
  await select(page, "line.length();", true);
  await page.keyboard.type("\nint x = 1；");
  assert.match(await problem(page).textContent(), /Lengths\.java:12.*；/);
  assert.equal(await page.locator(".sheet .error .gutter").textContent(), "12");
  assert.match(await page.locator(".narration").textContent(), /the last run that could/);
  assert.equal((await position(page)).place, before.place);
  await click(page, "Next record ▶");
  assert.equal((await position(page)).value, "three");

  await page.reload();
  await problem(page).waitFor();
  assert.match(await editor(page).inputValue(), /\n {4}int x = 1；\n/);
  await moved(page, () => replace(page, "；", ";"));
  assert.equal(await problem(page).count(), 0);
  assert.equal((await position(page)).value, "three");
  assert.equal(await page.locator(".sheet textarea:focus").count(), 1);
});

test("an import and a driver each take one click, and Java may be pasted anywhere", async (t) => {
  const page = await visit(t, "/", CLIPBOARD);
  await paste(page, MAPPER.replace("import java.io.IOException;\n", "") + REDUCER);
  await button(page, "Add the import").dblclick();
  await button(page, "Write a driver for me").dblclick();
  await page.locator(".output .data").waitFor();
  assert.deepEqual(await tabs(page), ["Lengths.java", "Sum.java", "Driver.java"]);
  assert.equal(await output(page), "total\t38\n");
  await page.goBack();
  await page.locator(".scenarios > button", { hasText: "A line cut in two" }).waitFor();
});

test("members are completed after a dot, and each file has its own undo", async (t) => {
  const page = await open(t);
  await select(page, "line.length();", true);
  await page.keyboard.type("\nlength = value.getLe");
  assert.equal(await page.getByRole("option", { selected: true }).first().textContent(), "getLength()int");
  await problem(page).waitFor();
  assert.deepEqual(await findings(page), []);
  await page.keyboard.press("Enter");
  await page.keyboard.type(" + 1;");
  assert.equal(await output(page), "total\t10\n");
  await button(page, "Sum.java").click();
  await replace(page, "sum = 0", "sum = 100");
  await button(page, "Lengths.java").click();
  await editor(page).focus();
  for (let step = 0; step < 8; step++) await page.keyboard.press("Control+Z");
  assert.equal(await editor(page).inputValue(), MAPPER);
  assert.equal(await output(page), "total\t108\n");
});

test("an error stays when the run of an earlier edit arrives after it", async (t) => {
  const page = await open(t);
  await select(page, "line.length();", true);
  await page.keyboard.insertText(" for (int i = 0; i < 30000000; i++) length++;");
  await page.keyboard.insertText(" oops");
  await problem(page).waitFor();
  await call(page, "seek", "end").catch(() => {});
  assert.ok(await problem(page).isVisible());
});

test("an input method composes in place, and a phone's keyboard pastes several classes", async (t) => {
  const page = await open(t);
  const browser = await page.context().newCDPSession(page);
  await select(page, '"total', true);
  for (const text of ["z", "zong", "zong'ji"]) await browser.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  await page.locator(".sheet .literal", { hasText: "totalzong'ji" }).waitFor();
  await page.keyboard.insertText("总计");
  assert.equal(await output(page), "total总计\t8\n");
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("public class A {\n}\npublic class B {\n}\n");
  await eventually(() => tabs(page).then(String), "Lengths.java,Sum.java,Main.java,A.java,B.java");
  await page.keyboard.press("Control+Z");
  assert.equal(await editor(page).inputValue(), MAPPER.replace("total", "total总计"));
});

test("Tab passes through the editor until one types, and Escape leaves it", async (t) => {
  const page = await open(t);
  const isInside = () => page.locator(".sheet textarea:focus").count();
  await page.locator(".enlarge").focus();
  await page.keyboard.press("Tab");
  assert.equal(await isInside(), 1);
  await page.keyboard.press("Tab");
  assert.equal(await isInside(), 0);
  await editor(page).click({ position: { x: 1, y: 25 }, force: true });
  await page.keyboard.press("Control+Home");
  await page.keyboard.press("Tab");
  assert.equal(await editor(page).inputValue(), `  ${MAPPER}`);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  assert.equal(await isInside(), 0);
});

test("breakpoints follow their lines, and variables, values and the console follow the step", async (t) => {
  const page = await open(t);
  await page.locator(".sheet .gutter", { hasText: /^11$/ }).click();
  await select(page, "package hw;", true);
  await press(page, "Enter");
  assert.equal(await page.locator(".sheet .stops .gutter").textContent(), "12");
  await page.keyboard.press("Escape");
  await press(page, "c");
  assert.equal(await currentLine(page), "12");
  await select(page, "package hw;", true);
  for (const key of ["Enter", "Enter", "Enter", "Backspace"]) await press(page, key);
  assert.equal(await currentLine(page), "14");
  for (const key of ["Backspace", "Backspace"]) await press(page, key);
  assert.equal(await page.locator(".sheet .current .live").textContent(), "length = 3");
  assert.match(await page.locator(".variable.changed").textContent(), /length3int/);
  assert.match(await page.locator(".frame.current").textContent(), /Lengths.*map\(\).*yours/);

  await page.locator(".console-toggle").click();
  assert.deepEqual(await page.locator(".console .ahead").allTextContents(), ["<b>one", "<b>three"]);
  await click(page, "<b>three");
  assert.deepEqual([await currentLine(page), (await position(page)).value], ["13", "three"]);
  assert.deepEqual(await findings(page), []);
});

test("a built-in job becomes the user's own, and is compared before and after a change", async (t) => {
  const page = await visit(t);
  await example(page, "Word count with a combiner");
  const before = (await call(page, "report")).output;
  await click(page, "Next record ▶");
  await click(page, "Edit this code");
  assert.deepEqual((await call(page, "report")).jobs[0].output, before);
  assert.equal((await position(page)).record, 0);
  await click(page, "Compare");
  await press(page, "End");
  await button(page, "WordCountMapper.java").click();
  await moved(page, () => replace(page, "IntWritable(1)", "IntWritable(2)"));
  assert.ok((await page.locator(".side .data.differs").count()) > 0);
  await click(page, "Compare");
  assert.match(await editor(page).inputValue(), /IntWritable\(2\)/);
});

test("a dropped project brings its sources and its input, and main and args can be chosen", async (t) => {
  const page = await visit(t);
  const other = 'package hw;\r\nclass Echo { public static void main(String[] a) { System.out.print(a[1]); } }\r\n';
  const java = { Lengths: MAPPER, Sum: REDUCER, Main: driver(), Echo: other };
  const files = Object.fromEntries(Object.entries(java).map(([name, text]) => [`hw/src/main/java/hw/${name}.java`, text]));
  await drop(t, page, { ...files, "hw/input/a.txt": "abcd\n", "hw/pom.xml": "<project/>" }, ["hw"]);
  await click(page, "Run hw.Main");
  assert.equal(await output(page), "total\t4\n");
  await edit(page, "Job and keys");
  await menu(page, "Main class").selectOption("hw.Echo");
  await field(page, "Arguments").fill('x "y z"');
  assert.equal((await call(page, "report")).stdout, "y z");

  await page.locator(".own-code > button").click();
  await pick(page, "Open .java files…", [named("A.java", [0x2f, 0x2f, 0x0a, 0xd6, 0xd0])]);
  assert.match(await page.locator(".problem").textContent(), /Line 2 of A\.java is not UTF-8/);
});

test("a two-line reader is shown to fail at a boundary, and is mended", async (t) => {
  const page = await visit(t);
  await choose(page, "own-code", "A RecordReader");
  await replace(page, "value.set(text);", 'value.set(lines.nextKeyValue() ? text + "," + lines.getCurrentValue() : text);');
  await page.locator(".both-lists .differs", { hasText: "85,dave" }).waitFor();
  assert.deepEqual(await findings(page), []);
  await click(page, "Go to the first difference");
  assert.match(await variable(page, "value").textContent(), /"carol"/);
  await button(page, "MyInputFormat.java").click();
  await moved(page, () => replace(page, "return true", "return false"));
  await page.locator(".scrubber").press("End");
  await page.locator(".headline.good").waitFor();
  assert.equal(await output(page), "0\tann,91\n7\tbob,72\n14\tcarol,85\n23\tdave,60\n");
});

test("homework that is pasted over other code is a new program, and the other is kept", async (t) => {
  const page = await visit(t, "/", CLIPBOARD);
  await choose(page, "own-code", "A mapper and a reducer");
  await replace(page, "IntWritable(1)", "IntWritable(7)");
  await page.keyboard.press("Control+A");
  await paste(page, HOMEWORK);
  await page.locator(".output .data", { hasText: "38" }).waitFor();
  assert.deepEqual(await tabs(page), ["Lengths.java", "Sum.java", "Main.java"]);
  await choose(page, "scenarios", "MyMapper.java");
  await button(page, "MyMapper.java").click();
  assert.match(await editor(page).inputValue(), /IntWritable\(7\)/);
});

test("an embedded program can be edited, and its keys stay in the element", async (t) => {
  const page = await visit(t, "/host.html");
  await button(page, "Sum.java").click();
  await select(page, "sum = 0");
  await page.keyboard.type("sum = 5");
  assert.equal(await output(page), "total\t13\n");
  assert.deepEqual(await page.evaluate(() => [globalThis.heard, localStorage.length]), [[], 0]);
});

test("a program is exported as a project", async (t) => {
  const page = await edit(await open(t), "Java");
  assert.match((await download(page, "Download project")).toString("latin1"), /Lengths\.java/);
});

test("chained jobs follow each other on the scrubber", async (t) => {
  const page = await open(t, program(MAPPER, 2));
  await eventually(() => page.locator(".segment", { hasText: /^job \d$/ }).count(), 2);
  await moved(page, () => page.locator(".segment.reducer").last().click());
  assert.match((await position(page)).place, /^job-1\/reduce-0/);
});

test("an endless program from a link leaves the page usable, and a long file is drawn only in part", async (t) => {
  const endless = MAPPER.replace("int length", "while (key != null) {}\n    int length") + "// filler\n".repeat(20_000);
  const page = await open(t, program(endless));
  await button(page, "Let it go on").waitFor();
  await click(page, "Go to where it stopped");
  assert.equal(await currentLine(page), "11");
  await editor(page).focus();
  await page.keyboard.press("Control+End");
  await page.locator(".sheet .gutter", { hasText: /^20017$/ }).waitFor();
  assert.ok((await page.locator(".sheet .line").count()) <= 300);
  await moved(page, () => replace(page, "while (key != null) {}", ";"));
  assert.equal(await output(page), "total\t8\n");
});

test("a link with a million lines runs without showing them", async (t) => {
  const page = await open(t, program(MAPPER + "\n".repeat(1_000_000)));
  assert.match(await page.locator(".code .empty").textContent(), /too many to show/);
  assert.equal(await output(page), "total\t8\n");
});

test("a starter runs on a phone in Chinese, and nothing is wider than the screen", async (t) => {
  const page = await visit(t, "/", { viewport: PHONE, locale: "zh-CN", hasTouch: true });
  await choose(page, "own-code", "Mapper 和 Reducer");
  assert.match(await editor(page).inputValue(), /输入的每一行/);
  const overflow = await page.locator(".app, .work, .panes").evaluateAll((all) => all.map((box) => box.scrollWidth - box.clientWidth));
  assert.deepEqual(overflow, [0, 0, 0]);
  assert.deepEqual(await findings(page), []);
});
