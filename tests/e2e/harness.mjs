// Serves the built site on this machine, and opens it in a real browser.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { extname, join, normalize } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const DIST = process.env.DIST ?? fileURLToPath(new URL("../../dist", import.meta.url));
export const DESKTOP = { width: 1366, height: 768 };
export const PHONE = { width: 390, height: 844 };

const TYPES = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

/** Gives the server's origin. `pages` are further files, by their path. */
export async function serve(folder, pages = {}) {
  const server = createServer(async (request, response) => {
    const path = normalize(decodeURIComponent(new URL(request.url, "http://localhost").pathname)).replace(/\/$/, "/index.html");
    const body = pages[path] ?? (await readFile(join(folder, path)).catch(() => undefined));
    response.writeHead(body === undefined ? 404 : 200, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  return `http://127.0.0.1:${server.address().port}`;
}

export function launch() {
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];
  return chromium.launch({ executablePath: process.env.CHROMIUM, args });
}

/** For a test file: gives `open(t, path, options)`, whose page fails the test if a script does. */
export async function site(pages = {}) {
  const [origin, browser] = await Promise.all([serve(DIST, pages), launch()]);
  after(() => browser.close());
  return async (t, path = "/", options = {}) => {
    const context = await browser.newContext({ viewport: DESKTOP, locale: "en-US", ...options });
    const page = await context.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    t.after(async () => {
      await context.close();
      assert.deepEqual(errors, []);
    });
    await page.goto(origin + path);
    await page.locator(".narration p, .problem").first().waitFor();
    // The picture is drawn once more when its width is known.
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    return page;
  };
}

/** The element's `position`. */
export const position = (page) => page.locator("split-scope").first().evaluate((element) => element.position);

/** Calls a method of the element. */
export const call = (page, method, ...values) =>
  page.locator("split-scope").first().evaluate((element, [method, values]) => element[method](...values), [method, values]);

/** Does something, and gives the position once the worker has answered all that it caused. */
export async function moved(page, act) {
  await act();
  return call(page, "step", "into", 0);
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const click = (page, name) => moved(page, () => button(page, name).click());
export const press = (page, key) => moved(page, () => page.keyboard.press(key));

/** Opens a menu by its class, and clicks the item that has this text or this index. */
export function choose(page, menu, item) {
  return moved(page, async () => {
    await page.locator(`.${menu} > button`).first().click();
    const items = page.locator(`.${menu} .item`);
    await (typeof item === "number" ? items.nth(item) : items.filter({ hasText: item }).last()).click();
  });
}

export const example = (page, title) => choose(page, "scenarios", title);
export const lesson = (page, number) => choose(page, "learn", number - 1);

/** Chooses an option in the Settings panel, and closes that again. */
export async function setting(page, name, option) {
  await page.locator("button.settings").click();
  await page.getByRole("combobox", { name }).selectOption(option);
  return moved(page, () => page.locator(".panel .close").click());
}

export function goTo(page, kind, number) {
  return moved(page, async () => {
    await page.locator(".go-to > button").first().click();
    await page.locator(".jump select").selectOption({ label: kind });
    await page.locator(".jump input").fill(number);
    await page.keyboard.press("Enter");
  });
}

/** Clicks the nth character of the byte view. */
export function clickByte(page, index, run = 0) {
  return moved(page, () => page.locator(".byte-view").nth(run).locator(".glyph").nth(index).click({ force: true }));
}

export async function reload(page) {
  return moved(page, () => page.reload());
}

const AXE = createRequire(import.meta.url).resolve("axe-core/axe.min.js");

/** What axe-core finds serious or critical. */
export async function findings(page) {
  await page.addScriptTag({ path: AXE });
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  return serious.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)} ${nodes[0].failureSummary}`);
}
