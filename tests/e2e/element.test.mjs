// <split-scope> as a guest in somebody else's page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { TWO_SPLITS, eventually, host, inline, packed, reaches, requestsOf } from "./embedding.mjs";
import { DIST, call, choose, lesson, moved, position, serve, site } from "./harness.mjs";

const element = (attributes = "") => `<split-scope view="compact" ${attributes}>${inline(TWO_SPLITS)}</split-scope>`;
const elsewhere = await serve(DIST);
const POLICY = readFileSync(new URL("../../docs/embedding.md", import.meta.url), "utf8").match(/^Content-Security-Policy: (.*)$/m)[1];
const withPolicy = (policy) => host(element(), `<meta http-equiv="Content-Security-Policy" content="${policy}"><script src="/splitscope.js"></script>`);
const frame = (fragment, attributes = "") =>
  host(`${element()}<iframe src="${elsewhere}/#view=compact&${fragment}" width="700" height="100" frameborder="0" ${attributes}></iframe>
    <script>onmessage = ({ data }) => { if (data.type === "splitscope:height") document.querySelector("iframe").height = data.height; };</script>`);

const open = await site({
  "/one.html": host(element()),
  "/narrow.html": host(element('style="width: 700px" at="map-0/record-1"')),
  "/several.html": host(`${element()}${element('lang="zh" theme="dark" at="map-1/record-0"')}<div style="height: 9000px"></div>${element()}`),
  "/a/b/foreign.html": host(
    '<split-scope src="two.json"></split-scope>',
    `<script>let wasm_bindgen; var define = Object.assign(() => { throw new Error("AMD"); }, { amd: true });</script><script src="${elsewhere}/splitscope.js"></script>`,
  ),
  "/a/b/two.json": JSON.stringify(TWO_SPLITS),
  // The element starts while the parser is held up before its child.
  "/late.html": host(`<split-scope><script>window.early = document.querySelector("split-scope").seek({ task: 1, record: 0 });</script>
    <script src="/slow.js"></script>${inline(TWO_SPLITS)}</split-scope>`),
  "/styled.html": host(`<style>* { color: red !important; font: 40px/3 serif !important; letter-spacing: 9px; direction: rtl; text-transform: uppercase }
    button, p, div { display: none }</style>${element()}`),
  "/flex.html": host(`<div style="display: flex"><nav style="width: 200px; flex: none"></nav>${element()}</div>`),
  "/table.html": host(`<table><tr><td>${element()}</td></tr></table>`),
  "/sticky.html": host(`<div id="bar" style="position: sticky; top: 0; z-index: 1; height: 60px; background: red"></div>${element()}<div style="height: 2000px"></div>`),
  "/panes.html": host(element('panes="bytes counters" at="map-0/record-1"')),
  "/policy.html": withPolicy(POLICY),
  "/no-wasm.html": withPolicy(POLICY.replace("'wasm-unsafe-eval'", "")),
  "/no-worker.html": withPolicy(POLICY.replace("worker-src blob:", "worker-src 'none'")),
  "/frame.html": frame(packed(TWO_SPLITS)),
  "/sandbox.html": frame(packed(TWO_SPLITS), 'sandbox="allow-scripts"'),
});
const go = (page, path) => page.goto(new URL(path, page.url()).href);
const workers = (page, count) => eventually(() => page.workers().length, count);

test("elements are independent, share one download, and start when near or when called", async (t) => {
  const page = await open(t, "/one.html");
  const requests = requestsOf(page);
  await go(page, "/several.html");
  const [first, second, far] = await page.locator("split-scope").all();
  await reaches(second, 19);
  assert.equal((await call(page, "step", "record", 2)).key, 8);
  await reaches(second, 19);
  assert.deepEqual([await first.locator(".app.dark").count(), await second.locator(".app.dark[lang=zh-CN]").count()], [0, 1]);
  await workers(page, 2);
  assert.equal(await far.evaluate((it) => it.position), null);
  await far.scrollIntoViewIfNeeded();
  await far.locator(".narration p").waitFor();
  assert.deepEqual(requests.map((url) => new URL(url).pathname).sort(), ["/several.html", "/splitscope-app.js", "/splitscope.js"]);

  await go(page, "/several.html");
  assert.equal((await far.evaluate((it) => it.step("record", 2))).key, 8);
});

test("the script works from another origin, beside globals of the host's", async (t) => {
  const page = await open(t, "/a/b/foreign.html");
  assert.equal((await call(page, "seek", { task: 1, record: 0 })).value, "five");
  await page.locator("button.share").click();
  assert.ok((await page.locator(".address").inputValue()).startsWith(`${elsewhere}/index.html#`));
});

test("a scenario that the parser has yet to reach is waited for", async (t) => {
  const page = await open(t, "/one.html");
  await page.route("**/slow.js", (route) => setTimeout(() => route.fulfill({ body: "" }), 2000));
  await go(page, "/late.html");
  assert.equal((await page.evaluate(() => window.early)).value, "five");
});

test("a JSON child is read even when the host has dropped its type", async (t) => {
  const page = await open(t, "/one.html");
  await page.evaluate((html) => (document.body.innerHTML = html), element().replace(' type="application/json"', ""));
  assert.equal((await call(page, "seek", { task: 1, record: 0 })).value, "five");
});

test("attributes take effect when they change, and a missing scenario is named", async (t) => {
  const page = await open(t, "/one.html");
  const scope = page.locator("split-scope");
  const set = (name, value) => scope.evaluate((it, [name, value]) => it.setAttribute(name, value), [name, value]);
  await set("at", "map-1/record-0");
  await reaches(scope, 19);
  await set("src", "missing.json");
  assert.match(await page.locator(".problem").innerText(), /missing\.json.*404/);
  await set("lesson", "cut-line");
  await page.locator(".lesson").waitFor();
});

test("removing an element frees its worker, also while it starts; moving it does not", async (t) => {
  const page = await open(t, "/one.html");
  await call(page, "seek", { task: 1, record: 0 });
  await page.evaluate(() => document.body.prepend((window.kept = document.querySelector("split-scope"))));
  assert.equal((await position(page)).key, 19);
  await page.evaluate(() => window.kept.remove());
  await workers(page, 0);

  const outcomes = await page.evaluate(async () => {
    const outcome = (promise) => promise.then(() => "resolved", (error) => error.code);
    const outcomes = [await outcome(window.kept.report())];
    // At each point of the start, up to the first turn of the event loop.
    for (let turns = 0; turns < 12; turns++) {
      document.body.append(window.kept);
      const stepped = outcome(window.kept.step("into"));
      for (let turn = 0; turn < turns; turn++) await null;
      window.kept.remove();
      outcomes.push(await stepped);
    }
    return outcomes;
  });
  assert.deepEqual(new Set(outcomes), new Set(["element.removed"]));
  await page.evaluate(() => document.body.append(window.kept));
  assert.equal((await call(page, "step", "record", 2)).key, 8);
  await workers(page, 1);
});

test("keys cross the element's edge in neither direction", async (t) => {
  const page = await open(t, "/one.html");
  await page.evaluate(() => {
    window.heard = [];
    for (const type of ["keydown", "keypress", "keyup"]) addEventListener(type, (event) => window.heard.push(event.key));
  });
  const heard = () => page.evaluate(() => window.heard.splice(0));
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await heard(), ["ArrowRight", "ArrowRight"]);
  assert.equal((await call(page, "step", "into", 0)).phase, "submit");

  // The button that has the focus goes away with its panel.
  await choose(page, "more", "Help");
  await page.locator(".panel .close").click();
  for (const key of ["ArrowRight", "x", "ArrowRight"]) await page.keyboard.press(key);
  await reaches(page.locator("split-scope"), 8);
  assert.deepEqual(await heard(), []);
});

test("styles cross the element's edge in neither direction", async (t) => {
  const page = await open(t, "/one.html");
  const style = (selector) =>
    page.locator(selector).evaluate((it) => {
      const style = getComputedStyle(it);
      return ["color", "font", "letterSpacing", "direction", "textTransform", "display", "borderRadius"].map((name) => style[name]);
    });
  const addButton = () => page.evaluate(() => document.body.insertAdjacentHTML("beforeend", '<button id="own" class="primary">x</button>'));
  await addButton();
  const [inside, outside] = [await style(".narration p"), await style("#own")];
  await go(page, "/styled.html");
  assert.deepEqual(await style(".narration p"), inside);
  await page.goto("about:blank");
  await addButton();
  assert.deepEqual(await style("#own"), outside);
});

test("the compact view is complete at 700 px, and its buttons keep still", async (t) => {
  const page = await open(t, "/narrow.html");
  for (const part of [".byte-view", ".chain", ".listing", ".reader", ".records", ".output", ".counters", ".narration", ".buttons", ".scrubber"]) {
    const { x, width, height } = await page.locator(part).first().boundingBox();
    assert.ok(x >= 8 && x + width <= 708 && height > 10, part);
  }
  assert.deepEqual(await page.locator(".work").evaluate((it) => [it.scrollWidth - it.clientWidth, it.scrollHeight - it.clientHeight]), [0, 0]);
  const tops = new Set();
  for (let at = await call(page, "seek", "submit"); at.phase !== "end"; at = await call(page, "step", "into")) {
    tops.add(await page.locator(".buttons").evaluate((it) => Math.round(it.getBoundingClientRect().top + scrollY)));
  }
  assert.equal(tops.size, 1, [...tops].join());
});

test("closing a lesson leads back to the author's scenario, at the same step", async (t) => {
  const page = await open(t, "/one.html");
  const left = await call(page, "seek", { task: 1, record: 0 });
  for (const number of [4, 5]) await lesson(page, number);
  assert.deepEqual(await moved(page, () => page.locator(".lesson .close").click()), left);
});

test("an author chooses the panes", async (t) => {
  const page = await open(t, "/panes.html");
  const counts = await Promise.all([".byte-view", ".counters", ".chain", ".listing", ".records"].map((part) => page.locator(part).count()));
  assert.deepEqual(counts, [1, 1, 0, 0, 0]);
});

test("the documented Content-Security-Policy is enough, and less gets a message", async (t) => {
  const page = await open(t, "/one.html");
  await page.addInitScript(() => {
    window.violations = [];
    addEventListener("securitypolicyviolation", (event) => window.violations.push(event.violatedDirective));
  });
  await go(page, "/policy.html");
  assert.equal((await call(page, "seek", { task: 1, record: 0 })).key, 19);
  await page.locator("button.share").click();
  for (const button of [".of-step button >> text=PNG", ".of-step button >> text=SVG", ".save-page"]) {
    await Promise.all([page.waitForEvent("download"), page.locator(button).click()]);
  }
  await page.locator("split-scope").evaluate((it) => it.setAttribute("src", "/a/b/two.json"));
  await page.locator("split-scope").evaluate((it) => it.setAttribute("lesson", "small-files"));
  await page.locator(".lesson").waitFor();
  await call(page, "seek", "end");
  assert.deepEqual(await page.evaluate(() => window.violations), []);

  await go(page, "/no-wasm.html");
  await page.getByText("splitscope could not start").waitFor();
  await go(page, "/no-worker.html");
  assert.match(await page.locator(".problem").innerText(), /worker/i);
});

for (const path of ["/frame.html", "/sandbox.html"]) {
  test(`a frame is complete by itself, and tells its height (${path})`, async (t) => {
    const page = await open(t, path, { viewport: { width: 1366, height: 2400 } });
    const [frame, entries] = [page.frameLocator("iframe"), await page.evaluate(() => history.length)];
    const fits = () =>
      eventually(async () => {
        const [inner, outer] = [await frame.locator(".app").boundingBox(), await page.locator("iframe").boundingBox()];
        return Math.ceil(inner.height) - outer.height;
      }, 0);
    await fits();
    await frame.getByRole("button", { name: "Next record" }).click();
    await reaches(frame.locator("split-scope"), 0);
    await lesson(frame, 4);
    await frame.locator(".lesson").waitFor();
    await fits();
    await frame.locator(".lesson").getByText("✕").click();
    await fits();
    assert.equal(await page.evaluate(() => history.length), entries);
  });
}

test("the element has a width in a flex container and in a table cell", async (t) => {
  for (const [path, width] of [["/flex.html", 1366], ["/table.html", 1366], ["/flex.html", 600], ["/table.html", 400]]) {
    const page = await open(t, path, { viewport: { width, height: 800 } });
    const box = await page.locator(".app").boundingBox();
    assert.ok(box.width > width * 0.6 && box.x + box.width <= width, `${path} at ${width}: ${box.width}`);
  }
});

test("a host's sticky bar stays on top of the element", async (t) => {
  const page = await open(t, "/sticky.html");
  await page.locator(".bottom").evaluate((footer) => scrollBy(0, footer.getBoundingClientRect().top - 10));
  assert.equal(await page.evaluate(() => document.elementFromPoint(300, 30).id), "bar");
});

test("removed elements leave no listeners behind", async (t) => {
  const page = await open(t, "/one.html");
  const browser = await page.context().newCDPSession(page);
  const listeners = async () => {
    await browser.send("HeapProfiler.collectGarbage");
    return (await browser.send("Memory.getDOMCounters")).jsEventListeners;
  };
  const addAndRemove = (times) =>
    page.evaluate(async ([html, times]) => {
      for (let count = 0; count < times; count++) {
        document.body.innerHTML = html;
        const scope = document.querySelector("split-scope");
        await scope.step("record");
        scope.shadowRoot.querySelector(".learn > button").click();
        await scope.step("record");
        scope.remove();
      }
    }, [element(), times]);
  await addAndRemove(1);
  await workers(page, 0);
  const before = await listeners();
  await addAndRemove(8);
  await eventually(async () => (await listeners()) <= before, true);
});
