// The main paths in Firefox. Playwright cannot drive a stock Firefox, so this uses WebDriver.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { By, Key } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import { TWO_SPLITS, eventually, host, inline, packed, scratch } from "./embedding.mjs";
import { DIST, serve } from "./harness.mjs";
import { HOMEWORK } from "./writing.mjs";

const folder = scratch();
const elsewhere = await serve(DIST);
const origin = await serve(DIST, {
  "/homework.html": `<textarea>${HOMEWORK.replaceAll("<", "&lt;")}</textarea>`,
  "/host.html": host(
    `<script>heard = []; onkeydown = (event) => heard.push(event.key); onmessage = ({ data }) => (window.height = data.height);</script>
    <iframe src="${elsewhere}/#view=compact&${packed(TWO_SPLITS)}" width="700"></iframe><split-scope view="compact">${inline(TWO_SPLITS)}</split-scope>`,
    `<script src="${elsewhere}/splitscope.js"></script>`,
  ),
});
const options = new firefox.Options()
  .setBinary(process.env.FIREFOX)
  .addArguments("--headless", "--width=1366", "--height=1100")
  .setPreference("intl.accept_languages", "en")
  .setPreference("browser.download.folderList", 2)
  .setPreference("browser.download.dir", folder)
  .setPreference("browser.download.alwaysOpenPanel", false);
const driver = firefox.Driver.createSession(options, new firefox.ServiceBuilder(process.env.GECKODRIVER).build());
after(() => driver.quit());

const run = (script, ...values) => driver.executeScript(`const scope = document.querySelector("split-scope"); return ${script}`, ...values);
const reaches = (key) => eventually(() => run("scope.position?.key"), key);
const press = (...keys) => driver.actions().sendKeys(...keys).perform();

async function find(selector) {
  await eventually(() => run("scope.shadowRoot.querySelector(arguments[0]) !== null", selector), true);
  return (await driver.findElement(By.css("split-scope")).getShadowRoot()).findElement(By.css(selector));
}
const click = async (selector) => (await find(selector)).click();

test("the page steps by button and key, and gives the report", async () => {
  await driver.get(origin);
  await click(".next");
  await reaches(0);
  await press(Key.ARROW_RIGHT);
  await reaches(36);
  await run("scope.load(arguments[0])", { ...TWO_SPLITS, conf: { "dfs.blocksize": 12 }, job: "word-count" });
  assert.deepEqual((await run("scope.report()")).output, { "part-r-00000": "five\t1\nfour\t1\none\t1\nthree\t1\ntwo\t1\n" });
});

test("a large file on disk is read to its end", async () => {
  const path = join(folder, "large.log");
  writeFileSync(path, "0123456789\n".repeat(8_000_000));
  await driver.get(origin);
  await run("scope.load(arguments[0])", { files: [], job: "line-count" });
  await click("button.edit");
  await (await find(".editor input[type=file]")).sendKeys(path);
  await find(".byte-view .block");
  assert.deepEqual((await run("scope.report()")).output, { "part-r-00000": "lines\t8000000\n" });
  await run("localStorage.clear()");
});

test("a link opens its step, a lesson opens in Chinese, and Back returns", async () => {
  await driver.get(`${origin}/#at=map-1/record-0&${packed(TWO_SPLITS)}`);
  await reaches(19);
  await driver.get(`${origin}/#lesson=cut-line&lang=zh`);
  assert.match(await (await find(".lesson")).getText(), /被切开的行/);
  await driver.navigate().back();
  await reaches(19);
});

test("an element from another origin keeps its keys, and a frame tells its height", async () => {
  await driver.get(`${origin}/host.html`);
  await click(".next");
  await press(Key.ARROW_RIGHT);
  await reaches(8);
  assert.deepEqual(await run("heard"), []);
  await eventually(() => run("window.height > 600"), true);
});

test("splitscope.html runs from a file, and saves a picture and a copy", async () => {
  await driver.get(`${pathToFileURL(join(DIST, "splitscope.html"))}#at=map-1/record-0&${packed(TWO_SPLITS)}`);
  await reaches(19);
  await click("button.share");
  await click(".of-step button:last-child");
  await eventually(() => readFileSync(join(folder, "two-splits.png"), "latin1").slice(1, 4), "PNG");
  await click(".save-page");
  await eventually(() => readFileSync(join(folder, "two-splits.html"), "utf8").endsWith("</script>\n"), true);
  await driver.get(pathToFileURL(join(folder, "two-splits.html")).href);
  await reaches(19);
});

test("a program is pasted, broken, stepped, repaired, reloaded and shared", async () => {
  const shortcut = (key) => driver.actions().keyDown(Key.CONTROL).sendKeys(key).keyUp(Key.CONTROL).perform();
  const text = (selector) => run("scope.shadowRoot.querySelector(arguments[0])?.textContent", selector);
  const output = async () => (await run("scope.report()")).jobs[0]?.output["part-r-00000"];
  const replace = async (old, typed) => {
    await run("(area => (area.focus(), area.setSelectionRange(area.value.indexOf(arguments[0]), area.value.indexOf(arguments[0]) + arguments[0].length)))(scope.shadowRoot.querySelector('.sheet textarea'))", old);
    await press(typed);
  };
  await driver.get(`${origin}/homework.html`);
  await driver.findElement(By.css("textarea")).click();
  await shortcut("a");
  await shortcut("c");
  await driver.get(origin);
  await click(".own-code > button");
  await click(".own-code .item");
  await find(".sheet textarea:focus");
  await shortcut("v");
  await find(".output .data");
  assert.equal(await text(".file-tabs"), "Lengths.javaSum.javaMain.java");

  await replace("line.length()", "Integer.parseInt(line");
  assert.match(await (await find(".code-problem")).getText(), /Lengths\.java:11/);
  await press(")");
  await click(".trouble .proof");
  await eventually(() => text(".sheet .current .gutter"), "11");
  await driver.actions().keyDown(Key.SHIFT).sendKeys("m").keyUp(Key.SHIFT).perform();
  await eventually(() => text(".sheet .current .gutter"), "10");
  await replace("Integer.parseInt(line)", "21");
  assert.equal(await output(), "total\t42\n");

  await driver.navigate().refresh();
  await eventually(() => text(".sheet .current .gutter"), "10");
  await click("button.share");
  const link = await (await find(".address")).getProperty("value");
  await run("localStorage.clear()");
  await driver.get("about:blank");
  await driver.get(link);
  await eventually(() => text(".sheet .current .gutter"), "10");
  assert.equal(await output(), "total\t42\n");
});
