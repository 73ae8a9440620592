// What the tests of embedding, links and saved files share.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { deflateSync } from "node:zlib";

/** Its keys are 0 and 8 in task 0, and 19 in task 1. */
export const TWO_SPLITS = JSON.parse(readFileSync(new URL("sites/two-splits.json", import.meta.url), "utf8"));

export const packed = (...runs) => `v1=${deflateSync(JSON.stringify(runs)).toString("base64url")}`;
export const inline = (scenario) => `<script type="application/json">${JSON.stringify(scenario)}</script>`;
export const host = (body, head = '<script src="/splitscope.js"></script>') => `<!doctype html><title>host</title>${head}${body}`;

/** A folder that lasts as long as the test file. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "splitscope-"));
  after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Waits until `read` gives `expected`. */
export async function eventually(read, expected) {
  for (let tries = 600; ; tries--) {
    try {
      return assert.deepEqual(await read(), expected);
    } catch (error) {
      if (tries === 0) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

/** Waits until the element stands at the record with this key. */
export const reaches = (element, key) => eventually(() => element.evaluate((it) => it.position?.key), key);

/** Clicks, and gives the path of the file that this saves. */
export async function saved(page, button, path) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator(button).click()]);
  await download.saveAs(path);
  return path;
}

/** Gives a list that gathers the page's requests, other than for blobs and data URLs. */
export function requestsOf(page) {
  const urls = [];
  page.context().on("request", (request) => /^(blob|data):/.test(request.url()) || urls.push(request.url()));
  return urls;
}
