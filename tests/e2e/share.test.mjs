// Links, the Back button, embed code, saved copies and pictures.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { TWO_SPLITS, eventually, host, packed, reaches, requestsOf, saved, scratch } from "./embedding.mjs";
import { DIST, call, choose, findings, lesson, moved, position, serve, setting, site } from "./harness.mjs";

const CLI = process.env.SPLITSCOPE ?? fileURLToPath(new URL("../../target/release/splitscope", import.meta.url));
const pages = {};
const open = await site(pages);
const folder = scratch();
const scope = (page) => page.locator("split-scope");
const place = async (page) => (await position(page))?.place;

async function shared(page, field) {
  if ((await page.locator(".sharing").count()) === 0) await page.locator("button.share").click();
  return page.locator(`.sharing ${field}`).inputValue();
}

async function pasted(t, code) {
  pages["/pasted.html"] = host(code, "");
  const page = await open(t);
  await page.goto(new URL("/pasted.html", page.url()).href);
  return page;
}

test("a link and both embed codes open this exact step, with its comparison and language", async (t) => {
  const page = await open(t, "/", { permissions: ["clipboard-read", "clipboard-write"] });
  await call(page, "load", TWO_SPLITS);
  await moved(page, () => page.locator("button.compare").click());
  await choose(page, "more", "中文");
  await call(page, "seek", { task: 0, record: 0 });
  await call(page, "step", "into", -3);
  const link = await shared(page, ".address");
  await page.locator(".sharing .copy").first().click();
  await page.getByRole("button", { name: "已复制" }).waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), link);

  assert.deepEqual(await findings(page), []);

  const here = await position(page);
  const views = [
    await open(t, new URL(link).pathname + new URL(link).hash),
    await pasted(t, await shared(page, ".element")),
    (await pasted(t, await shared(page, ".iframe"))).frameLocator("iframe"),
  ];
  for (const view of views) {
    await eventually(() => position(view), here);
    assert.equal(await view.locator(".byte-view").count(), 2);
  }
});

test("a lesson can be linked to, and shared from its start", async (t) => {
  const page = await open(t);
  await page.goto(new URL("/index.html#lesson=cut-line&lang=zh&view=compact", page.url()).href);
  await page.locator(".compact[lang=zh-CN] .lesson").waitFor();
  await page.locator("button.share").click();
  await page.getByLabel("改为分享整节课").check();
  assert.equal(new URL(await shared(page, ".address")).hash, "#lesson=cut-line&lang=zh");
  await (await pasted(t, await shared(page, ".element"))).locator(".lesson").waitFor();
});

test("Back and Forward return to the step at which each thing was left", async (t) => {
  const page = await open(t);
  const first = (await call(page, "seek", { task: 1, record: 0 })).place;
  await page.evaluate((fragment) => (location.hash = fragment), `at=map-1/record-0&${packed(TWO_SPLITS)}`);
  await reaches(scope(page), 19);
  await call(page, "seek", { task: 0, record: 1 });
  await lesson(page, 4);
  await page.locator(".lesson").waitFor();
  assert.equal(new URL(page.url()).hash, "#lesson=cut-line");
  await lesson(page, 5);
  await page.getByText("Lesson 5").waitFor();

  await page.goBack();
  await page.getByText("Lesson 4").waitFor();
  await page.goBack();
  await reaches(scope(page), 8);
  assert.equal(await page.locator(".lesson").count(), 0);
  await page.goBack();
  await reaches(scope(page), 36);
  assert.equal(await place(page), first);
  await page.goForward();
  await reaches(scope(page), 8);

  await page.reload();
  await reaches(scope(page), 8);
  await page.goForward();
  await page.locator(".lesson").waitFor();
});

test("a bad link is refused, and what was open stays", async (t) => {
  const asked = [];
  const other = await serve(DIST, new Proxy({}, { get: (_, path) => void asked.push(path) }));
  const bomb = `v1=${deflateSync(Buffer.alloc(200 << 20, " ")).toString("base64url")}`;
  const refusals = [
    [packed(TWO_SPLITS).slice(0, -9), /cut short/],
    ["lessn=splits", /damaged at "lessn=splits"/],
    ["v2=abc", /newer/],
    [bomb, /32 MiB/],
    [packed({ files: [], jobb: 1 }), /jobb/],
    [`src=${other}/a.json`, /its own site/],
  ];
  const page = await open(t, `/#at=map-1/record-0&${packed(TWO_SPLITS)}`);
  for (const [fragment, refusal] of refusals) {
    await page.evaluate((fragment) => (location.hash = fragment), fragment);
    await page.locator(".problem").getByText(refusal).waitFor();
    assert.equal((await call(page, "step", "into", 0)).key, 19);
  }
  assert.deepEqual(asked, []);

  const fresh = await open(t, `/#${refusals[0][0]}`);
  await call(fresh, "step", "into", 0);
  assert.match(await fresh.locator(".problem").innerText(), /cut short/);
});

test("opening or editing a link leaves saved work alone, and a reload keeps the edit", async (t) => {
  const page = await open(t);
  const works = () => page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.startsWith("splitscope.work.")));
  const edit = (job) => setting(page, "Mapper and reducer", { index: job });
  const output = async () => (await call(page, "report")).output;
  await edit(1);
  const [work] = await works();
  for (const fragment of ["v1=damaged", "lesson=splits", packed(TWO_SPLITS)]) {
    await page.goto(new URL(`/#${fragment}`, page.url()).href);
    await page.reload();
    await output();
    assert.deepEqual(await works(), [work]);
  }
  await edit(2);
  const edited = await output();
  await page.reload();
  assert.deepEqual(await output(), edited);
  assert.deepEqual((await works()).sort().map((stored) => stored[1] === work[1]), [true, false]);
});

test("a place that the run does not have is named, and the nearest is shown", async (t) => {
  for (const [at, phase, refusal] of [["map-7/record-0", "end", /no such task/], ["map-1/record-9", "map", /no such record/]]) {
    const page = await open(t, `/#at=${at}&${packed(TWO_SPLITS)}`);
    assert.match(await page.locator(".problem").innerText(), refusal);
    assert.equal((await position(page)).phase, phase);
  }
});

test("a link may name a scenario on its own site", async (t) => {
  pages["/two.json"] = JSON.stringify(TWO_SPLITS);
  await reaches(scope(await open(t, "/#src=two.json&at=map-1/record-0")), 19);
});

test("a scenario too large for a link is offered as files, and a copy can save a copy", async (t) => {
  const text = Array.from({ length: 1000 }, (_, line) => `${createHash("sha256").update(`${line}`).digest("hex")}\n`).join("");
  const scenario = { version: 1, files: [{ path: "a", text }], job: "identity" };
  const page = await open(t);
  await call(page, "load", scenario);
  await call(page, "seek", { task: 0, record: 700 });
  await page.locator("button.share").click();
  assert.match(await page.locator(".sharing .notice").innerText(), /too large for a link/);
  assert.deepEqual(JSON.parse(readFileSync(await saved(page, ".save-scenario", join(folder, "a.json")), "utf8")), scenario);

  for (const name of ["copy.html", "copy-of-copy.html"]) {
    await page.goto(pathToFileURL(await saved(page, ".save-page", join(folder, name))).href);
    await reaches(scope(page), 700 * 65);
    await page.locator("button.share").click();
  }
});

test("splitscope.html is the whole application, and asks for nothing", async (t) => {
  const page = await open(t);
  const [requests, url] = [requestsOf(page), pathToFileURL(join(DIST, "splitscope.html")).href];
  await page.goto(`${url}#lesson=cut-line&lang=zh`);
  await page.locator(".lesson").getByText("被切开的行").first().waitFor();
  assert.equal((await call(page, "report")).status, "succeeded");
  assert.deepEqual(requests, [url]);
});

test("the site asks only for its own files, once each, whatever is opened", async (t) => {
  const page = await open(t);
  const requests = requestsOf(page);
  await page.reload();
  await call(page, "step", "into", 0);
  for (const button of await page.locator(".tools > button:not(.presenter)").all()) await moved(page, () => button.click());
  await choose(page, "more", "中文");
  for (const menu of ["scenarios", "learn"]) {
    await page.locator(`.${menu} > button`).click();
    const items = await page.locator(`.${menu} .item`).count();
    await page.keyboard.press("Escape");
    for (let index = 0; index < items; index++) await choose(page, menu, index);
  }
  const { origin } = new URL(page.url());
  const names = ["", "splitscope-app.js", "splitscope.js"];
  assert.deepEqual(requests.sort(), names.map((name) => `${origin}/${name}`));
});

test("an exported picture looks like the page, and the command line writes the same", async (t) => {
  const page = await open(t, `/#at=map-1/record-0&lang=zh&${packed(TWO_SPLITS)}`);
  await call(page, "step", "into", 0);
  const link = await shared(page, ".address");
  const width = await page.locator(".byte-view svg").evaluate((it) => it.viewBox.baseVal.width);
  for (const [button, flags] of [[".of-bytes", []], [".of-step", ["--step"]]]) {
    const svg = readFileSync(await saved(page, `${button} >> text=SVG`, join(folder, "step.svg")), "utf8");
    assert.equal(svg, execFileSync(CLI, ["picture", link, "--lang=zh", `--width=${width}`, ...flags], { encoding: "utf8" }));
    assert.equal(svg.includes((await position(page)).narration.slice(0, 8)), flags.length > 0);
    assert.doesNotMatch(svg, /var\(|<style|class=/);
  }

  const png = readFileSync(await saved(page, ".of-step >> text=PNG", join(folder, "step.png")));
  assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16)], ["PNG", 2 * (width + 20)]);

  const looks = (selector) =>
    page.locator(selector).evaluateAll((shapes) =>
      shapes.map((shape) => ["fill", "fillOpacity", "stroke", "strokeDasharray", "fontSize"].map((name) => getComputedStyle(shape)[name]).join()));
  const onPage = await looks(".byte-view g *");
  await page.goto(pathToFileURL(join(folder, "step.svg")).href);
  assert.deepEqual(await looks("svg svg :not([aria-hidden])"), onPage);
});

test("markup in a name, contents, title or setting stays text everywhere", async (t) => {
  const markup = `"'><img src=x onerror=window.ran=1><script>window.ran=1<\\script><!--&amp;]]>`;
  const closing = `</title></script></textarea></text>${markup}\0\uffff`;
  const scenario = {
    title: closing,
    files: [{ path: "<img src=x onerror=ran=1>&lt;", text: `<b>\n${closing}\n` }],
    conf: { [markup]: markup, "textinputformat.record.delimiter": "<img src=x>" },
  };
  const isText = async (view) => {
    await view.locator(".byte-view").getByText("<img src=x onerror=ran=1>&lt;").waitFor();
    assert.equal(await view.locator("img, split-scope script").count(), 0);
    assert.equal(await scope(view).evaluate(() => window.ran), undefined);
    assert.equal((await call(view, "report")).tasks[0].records[0][1], scenario.files[0].text.slice(0, 1000));
  };
  const page = await open(t, `/#at=map-0/record-0&${packed(scenario)}`);
  await isText(page);
  await isText(await pasted(t, await shared(page, ".element")));
  await isText((await pasted(t, await shared(page, ".iframe"))).frameLocator("iframe"));

  const svg = await saved(page, ".of-step >> text=SVG", join(folder, "markup.svg"));
  await page.goto(pathToFileURL(await saved(page, ".save-page", join(folder, "markup.html"))).href);
  await isText(page);
  assert.ok((await page.title()).startsWith("</title></script>"));
  await page.goto(pathToFileURL(svg).href);
  const tags = await page.locator("*").evaluateAll((all) => [...new Set(all.map((it) => it.localName))].sort());
  assert.deepEqual(tags, ["g", "path", "pattern", "rect", "svg", "text", "title"]);
  assert.ok((await page.title()).startsWith("</title></script>"));
});
