// What the tests of the editor and of saved work share.
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { button, call } from "./harness.mjs";

export const menu = (page, name) => page.getByRole("combobox", { name, exact: true });
export const field = (page, name) => page.getByRole("textbox", { name, exact: true });
export const text = (page) => field(page, "Text of the file");
export const notice = (page, words) => page.locator(".editor-notice", { hasText: words }).waitFor();
export const values = async (page) => (await call(page, "report")).tasks.flatMap((task) => task.records.map(([, value]) => value)).sort();
export const stored = (page) => page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.startsWith("splitscope.work.")).map(([, work]) => JSON.parse(work).runs[0].files[0]?.text).sort());
export const named = (name, bytes) => ({ name, mimeType: "text/plain", buffer: Buffer.from(bytes) });

export async function edit(page, tab = "Files") {
  const opener = page.locator(["Job and keys", "Java"].includes(tab) ? "button.settings" : "button.edit");
  if ((await opener.getAttribute("aria-pressed")) !== "true") await opener.click();
  await button(page, tab).click();
  return page;
}

export async function pick(page, name, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, name).first().click()]);
  await chooser.setFiles(files);
}

export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFile(await file.path());
}

export async function saved(page) {
  await edit(page, "Save, open");
  const scenario = JSON.parse(await download(page, "Save scenario (JSON)"));
  await edit(page);
  return scenario;
}

/** Writes the files, and drags `names` from that folder onto the page. */
export async function drop(t, page, files, names = Object.keys(files)) {
  const folder = await mkdtemp(join(tmpdir(), "splitscope-"));
  t.after(() => rm(folder, { recursive: true }));
  for (const [path, bytes] of Object.entries(files)) {
    await mkdir(join(folder, path, ".."), { recursive: true });
    await writeFile(join(folder, path), bytes);
  }
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: names.map((name) => join(folder, name)), dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) await browser.send("Input.dispatchDragEvent", { type, x: 300, y: 200, data });
}
