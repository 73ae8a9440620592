// Walks the examples and lessons at each size, and fails on any text or control that is cut off or covered.
import assert from "node:assert/strict";
import { test } from "node:test";
import { host, packed, TWO_SPLITS } from "./embedding.mjs";
import { call, site } from "./harness.mjs";

const pages = { "/column.html": host('<div style="width: 300px"><split-scope></split-scope></div>') };
const open = await site(pages);

/** Runs in the page. Text may be out of sight only in a box that scrolls and has room for a line. */
function faults(app) {
  const found = [];
  const boxes = new Map();
  const boxOf = (element) => {
    if (!boxes.has(element)) boxes.set(element, { rect: element.getBoundingClientRect(), style: getComputedStyle(element) });
    return boxes.get(element);
  };
  const sticksOut = (inner, outer, [low, high]) => inner[low] < outer[low] - 1.5 || inner[high] > outer[high] + 1.5;
  const [ACROSS, DOWN] = [["left", "right"], ["top", "bottom"]];
  const check = (element, rect, name) => {
    let [inner, isInSight] = [rect, true];
    for (let parent = element; parent !== app.parentElement; parent = parent.parentElement) {
      const { rect: outer, style } = boxOf(parent);
      const scrolls = style.overflowY === "auto" && parent.scrollHeight > parent.clientHeight;
      if (style.overflowY === "visible" && !parent.matches(".card, .app, button")) continue;
      // The row of a program's tabs scrolls sideways.
      if (parent.matches(".file-tabs") && sticksOut(inner, outer, ACROSS) && outer.width > 60) return;
      if (sticksOut(inner, outer, ACROSS)) return found.push(`${name}: wider than .${parent.className}`);
      if (sticksOut(inner, outer, DOWN) && !scrolls) return found.push(`${name}: higher than .${parent.className}`);
      if (scrolls && outer.height < 1.5 * parseFloat(style.fontSize)) return found.push(`${name}: no room in .${parent.className}`);
      isInSight &&= !sticksOut(rect, outer, DOWN);
      if (scrolls) inner = outer;
    }
    const [x, y] = [rect.left + rect.width / 2, rect.top + rect.height / 2];
    const top = isInSight && app.getRootNode().elementFromPoint(x, y);
    // Scrolling brings out what is under a table's head, a card's button or an embed's footer.
    const isSticky = top && [top.closest("th"), top.closest(".proof-row"), top.closest(".bottom")].some((it) => it && boxOf(it).style.position === "sticky");
    if (top && !isSticky && !top.contains(element) && !element.contains(top)) found.push(`${name}: covered by .${top.className}`);
  };
  // The editor's sheet is a text area, which scrolls both ways. What is unseen is for screen readers.
  const isShown = (element) => !element.closest("svg, select, textarea, .sheet, .unseen") && element.checkVisibility({ visibilityProperty: true });
  const texts = document.createTreeWalker(app, NodeFilter.SHOW_TEXT);
  for (const range = document.createRange(); texts.nextNode(); ) {
    const { parentElement, data } = texts.currentNode;
    // The rows below an open variable have its value in full.
    if (!data.trim() || !isShown(parentElement) || parentElement.closest(".variable:has([aria-expanded=true]) > .data")) continue;
    range.selectNodeContents(texts.currentNode);
    for (const rect of range.getClientRects()) {
      // Spaces may hang over the end of a line.
      if (rect.width > 0 && !/\s$/.test(data)) check(parentElement, rect, JSON.stringify(data.slice(0, 30)));
    }
    if (boxOf(parentElement).style.textOverflow === "ellipsis") found.push(`${data}: may end in an ellipsis`);
  }
  for (const control of app.querySelectorAll("button, select, input, textarea:not(.sheet *), .sheet-scroll, .scrubber")) {
    if (control.checkVisibility({ visibilityProperty: true })) check(control.parentElement, boxOf(control).rect, control.outerHTML.slice(0, 60));
  }
  // These must be readable without scrolling their pane.
  for (const row of app.querySelectorAll(".line.current, .frame.current, .field.text, .results:not(.ended) .list + .counters tr")) {
    const [inner, outer] = [row, row.closest(".scroll, .sheet-scroll, .reader")].map((it) => boxOf(it).rect);
    if (sticksOut(inner, outer, DOWN)) found.push(`${row.textContent.slice(0, 30)}: needs scrolling`);
  }
  // So must the lines that a lesson's page speaks of, where it points at the source.
  for (const line of app.querySelectorAll(".code.pointed .line.mentioned")) {
    if (innerWidth >= 1280 && innerHeight >= 720 && sticksOut(boxOf(line).rect, boxOf(line.closest(".scroll")).rect, DOWN)) found.push(`${line.textContent.slice(0, 40)}: is spoken of`);
  }
  const { bottom, right } = app.querySelector(".next").getBoundingClientRect();
  if (bottom > innerHeight || right > innerWidth) found.push("the main button is off the screen");
  return [...new Set(found)];
}

/** Runs in the page, where a click costs far less than through the test's own connection. */
async function walk(scope, [source, part]) {
  const inspect = (0, eval)(`(${source})`);
  const [root, found] = [scope.shadowRoot, []];
  let screens = 0;
  const settle = async () => {
    await scope.step("into", 0);
    for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
    return scope.step("into", 0);
  };
  // A finding can arrive at any time and resize the panes, which scroll again just before the next paint.
  // The newest observer is called last, so it sees what is painted.
  const inspectAsPainted = (app) =>
    new Promise((resolve) => {
      const observer = new ResizeObserver(() => {
        observer.disconnect();
        resolve(inspect(app));
      });
      observer.observe(app);
    });
  const look = async (name) => {
    const { place } = await settle();
    screens++;
    found.push(...(await inspectAsPainted(root.querySelector(".app"))).slice(0, 3).map((fault) => `${name} at ${place}: ${fault}`));
  };
  const press = async (selector, index = 0) => {
    const all = root.querySelectorAll(selector);
    all[index]?.click();
    await scope.step("into", 0);
    return all[index];
  };
  const choose = async (menu, index) => {
    await press(`.${menu} > button`);
    const item = await press(`.${menu} .item`, index);
    if (!item) await press(`.${menu} > button`);
    return item?.textContent;
  };
  if (part === "examples") {
    for (let index = 0, name; (name = await choose("scenarios", index)); index++) {
      if (/GiB|large|大规模/.test(name)) await scope.report();
      await look(name);
      await press("button.gutter");
      for (const [size, count] of [["record", 1], ["into", -6], ["stage", 3], ["record", 1e9]]) await scope.step(size, count).then(() => look(name));
      if (index > 4) continue;
      await press("button.compare");
      for (const place of ["end", "map-0/record-0"]) await scope.seek(place).then(() => look(`${name}, compared`));
    }
    await choose("scenarios", 0);
    for (const [opener, tabs] of [["edit", 3], ["settings", 2], ["share", 1]]) {
      if (!(await press(`button.${opener}`))) continue;
      for (let tab = 0; tab < tabs; tab++) await press(".tabs button", tab).then(() => look(`${opener} ${tab}`));
    }
  } else {
    await choose("learn", 0);
    const name = () => root.querySelector(".lesson .aside").textContent;
    while (/\d\D+\d/.test(name())) await look(name()).then(() => press(".forward"));
  }
  return { found, screens };
}

const SIZES = [
  { width: 1366, height: 768, locale: "en-US", parts: ["examples"] },
  { width: 1280, height: 720, locale: "en-US", parts: ["lessons"] },
  { width: 1024, height: 768, locale: "zh-CN", parts: ["examples", "lessons"] },
  { width: 1280, height: 600, locale: "en-US", parts: ["examples", "lessons"] },
  { width: 1280, height: 720, locale: "en-US", parts: ["examples", "lessons"], presents: true },
  { width: 390, height: 844, locale: "zh-CN", parts: ["examples"] },
  { width: 700, height: 900, locale: "en-US", parts: ["examples", "lessons"], path: "/column.html" },
];
for (const { width, height, locale, parts, presents, path } of SIZES) {
  const name = path ? "in a 300 px column" : `at ${width}×${height}${presents ? ", presenting" : ""}`;
  for (const part of parts) {
    test(`nothing in the ${part} is cut off or covered ${name}`, async (t) => {
      const page = await open(t, path, { viewport: { width, height }, locale, reducedMotion: "reduce" });
      if (presents) await page.locator("button.presenter").click();
      const { found, screens } = await page.locator("split-scope").evaluate(walk, [String(faults), part]);
      assert.ok(screens > 60, String(screens));
      assert.deepEqual(found, []);
    });
  }
}

test("the check notices text that is cut off, and a control that is covered", async (t) => {
  const page = await open(t);
  await page.locator(".frame b").first().evaluate((it) => (it.style = "width: 2em; flex: none; overflow: hidden; white-space: nowrap"));
  await page.locator(".tools").evaluate((it) => (it.style = "position: absolute; left: 0"));
  const found = (await page.locator(".app").evaluate(faults)).join("\n");
  assert.ok(/wider than/.test(found) && /covered by/.test(found), found);
});

test("Share's iframe is tall enough for what it shows", async (t) => {
  for (const fragment of [packed(TWO_SPLITS), "lesson=cut-line"]) {
    const page = await open(t, `/#${fragment}`);
    await call(page, "step", "into", 0);
    await page.locator("button.share").click();
    const codes = [await page.locator(".iframe").inputValue()];
    await page.getByLabel("Compact view").click();
    codes.push(await page.locator(".iframe").inputValue());
    pages["/frames.html"] = host(codes.flatMap((code) => [640, 1100].map((width) => `<div style="width: ${width}px">${code}</div>`)).join(""), "");
    await page.goto(new URL("/frames.html", page.url()).href);
    for (const frame of page.frames().slice(1)) {
      await frame.locator(".narration p").waitFor();
      assert.ok(await frame.locator("split-scope").evaluate((it) => it.scrollHeight <= it.clientHeight));
    }
  }
});
