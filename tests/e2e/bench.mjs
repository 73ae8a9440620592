// usage: ./dev bench [--times 10] [--without-hadoop] [WORK...]
// Runs each job on real Hadoop, the command line and the page in one go, and prints the ratios.
// docs/performance.md gives the method. Linux only: memory comes from GNU time and /proc.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { DESKTOP, DIST, launch, serve } from "./harness.mjs";

const { values: flags, positionals: chosen } = parseArgs({
  options: { times: { type: "string", default: "1" }, "without-hadoop": { type: "boolean" } },
  allowPositionals: true,
});
const TIMES = Number(flags.times);
const MIB = 2 ** 20;
const path = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "splitscope-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

/** Lines of 1 to 20 words, from 50,000 whose frequencies follow Zipf's law. */
function prose(bytes) {
  seed = 1;
  const letter = () => String.fromCharCode(97 + random() * 26);
  const words = Array.from({ length: 50_000 }, (_, rank) => Array.from({ length: 2 + Math.log10(rank + 1) + random() * 5 }, letter).join(""));
  const lines = [];
  for (let length = 0; length < bytes; length += lines.at(-1).length) {
    lines.push(`${Array.from({ length: 1 + random() * 20 }, () => words[Math.floor(words.length ** random()) - 1]).join(" ")}\n`);
  }
  return lines.join("");
}

const recorded = (file, title) =>
  readFileSync(path(file), "utf8").trim().split("\n").map((line) => JSON.parse(line).scenario).find((scenario) => scenario.title === title);
const repeated = (text, mib, more = {}) => ({ files: [{ path: "a", text, length: mib * MIB * TIMES }], job: "line-count", ...more });
const packed = (name, bytes, copies) => ({
  files: [{ path: name, base64: bytes.toString("base64"), length: bytes.length * copies * TIMES }],
  job: "line-count",
});

/** Lines of a key, one of 50,000, and two numbers. */
function table(bytes) {
  seed = 1;
  const number = (below) => Math.floor(random() * below);
  return Array.from({ length: bytes / 22 }, () => `138${10_000_000 + number(50_000)} ${number(10_000)} ${number(100_000)}\n`).join("");
}

function program(file, mib) {
  const text = table(Math.min(mib, 8) * MIB);
  const sources = [{ path: file.split("/").at(-1), text: readFileSync(path(file), "utf8") }];
  return { version: 2, files: [{ path: "a", text, length: text.length * Math.ceil(mib / 8) * TIMES }], sources };
}

/** A program's report has the counters of each job. */
const countersOf = (report) => report.counters ?? report.jobs[0].counters;

const WORK = {
  "line-count": () => repeated(recorded("tests/large.jsonl", "1-gib").files[0].text, 1024),
  "word-count": () => repeated(prose(16 * MIB), 32, { job: "word-count", combiner: true }),
  "word-count-plain": () => repeated(prose(16 * MIB), 32, { job: "word-count" }),
  "to-be": () => ({ files: [{ path: "a", text: "to be or not to be that is the question\n", length: 200_000_000 }], job: "word-count" }),
  copy: () => ({ files: [{ path: "a", text: prose(8 * MIB), length: 100_000_000 }], job: "identity" }),
  gzip: () => packed("a.gz", gzipSync(prose(8 * MIB)), 16),
  bzip2: () => packed("a.bz2", execFileSync("bzip2", { input: prose(8 * MIB), maxBuffer: 8 * MIB }), 4),
  delimiter: () => repeated(prose(MIB).replaceAll("\n", "<EOR>"), 512, { conf: { "textinputformat.record.delimiter": "<EOR>" } }),
  "short-lines": () => repeated("a\nbc\n\ndef\n", 128),
  "long-lines": () => repeated(`${prose(8 * MIB).replaceAll("\n", " ")}\n`, 1024),
  "on-disk": () => repeated(prose(MIB).slice(0, MIB), 1024),
  "small-files": () => ({
    files: Array.from({ length: Math.min(1000 * TIMES, 10_000) }, (_, index) => ({ path: `${index}.txt`, text: `file ${index}\nof many\n` })),
    job: "line-count",
  }),
  "three-files": () => recorded("tests/cases/named.jsonl", "merge-three-files"),
  "own-parsing": () => program("www/examples/Average.java", 32),
  "own-value": () => program("www/examples/PhoneTraffic.java", 32),
  "own-key": () => program("www/examples/SortByBean.java", 32),
  "million-objects": () => program("tests/e2e/KeepsAll.java", 8),
  homework: () => recorded("tests/cases/programs.jsonl", "phone-traffic"),
};

/** The whole process: seconds, peak MiB, and its report. */
function timed(command, input) {
  // The comparisons hold Hadoop's threads to one schedule, which would slow it down here.
  const env = { ...process.env, FREE_SCHEDULE: "1" };
  const began = performance.now();
  const { stdout, stderr } = spawnSync("time", ["-f", "%M", ...command], { input, env, maxBuffer: 1024 * MIB });
  const seconds = (performance.now() - began) / 1000;
  assert.ok(stdout.length > 0, String(stderr));
  return { seconds, mib: Number(String(stderr).trim().split("\n").at(-1)) / 1024, report: JSON.parse(stdout) };
}

const fastest = (run) => [run(), run(), run()].sort((a, b) => a.seconds - b.seconds)[0];

/** Runs in the page. A move counts until it is laid out. */
async function timeMoves(element, tasks) {
  const time = async (move) => {
    // As between two key presses, the last step has been painted.
    await new Promise((resolve) => setTimeout(resolve, 80));
    const began = performance.now();
    await move();
    element.shadowRoot.querySelector(".narration").getBoundingClientRect();
    return performance.now() - began;
  };
  const [jumps, steps] = [[], []];
  for (let turn = 1; turn <= 20; turn++) {
    const task = (turn * 7919) % tasks.length;
    const record = Math.floor(tasks[task] * ((turn * 0.618) % 1));
    jumps.push(await time(() => element.seek(tasks[task] > 0 ? { task, record } : `map-${task}`)));
    for (let count = 0; count < 10; count++) steps.push(await time(() => element.step(count % 5 ? "into" : "record", turn % 2 ? 1 : -1)));
  }
  for (const site of ["MapOutputBuffer.sortAndSpill:sort", "Mapper.run:call"]) jumps.push(await time(() => element.seek(`map-0/${site}`)));
  return { jump: Math.max(...jumps), step: steps.sort((a, b) => a - b)[Math.floor(steps.length * 0.95)] };
}

async function inBrowser(origin, scenario, file) {
  const browser = await launch();
  const page = await browser.newPage({ viewport: DESKTOP, locale: "en-US" });
  await page.goto(origin);
  const element = page.locator("split-scope");
  await element.evaluate((scope) => scope.report());
  await page.waitForTimeout(1000);
  let began;
  if (file) {
    await element.evaluate((scope, job) => scope.load({ files: [], job }), scenario.job);
    await page.locator("button.edit").click();
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByRole("button", { name: "From disk" }).click()]);
    began = performance.now();
    await chooser.setFiles(file);
    await page.locator(".byte-view .block").first().waitFor();
  }
  const run = await element.evaluate(async (scope, text) => {
    const began = performance.now();
    if (text) await scope.load(text);
    scope.shadowRoot.querySelector(".narration").getBoundingClientRect();
    const report = await scope.report();
    const seconds = (performance.now() - began) / 1000;
    const { counters, maps, tasks } = report.jobs?.[0] ?? report;
    // A program's report does not tell each task's records. In the large inputs here, each has at least this share.
    const share = counters.MAP_INPUT_RECORDS < 1000 ? 0 : Math.floor(counters.MAP_INPUT_RECORDS / (2 * maps - 1));
    const records = tasks?.map((task) => task.MAP_INPUT_RECORDS) ?? Array(maps).fill(share);
    return { seconds, report: { counters }, tasks: records };
  }, file ? "" : JSON.stringify(scenario));
  if (file) {
    run.seconds = (performance.now() - began) / 1000;
    await page.getByRole("button", { name: "Close" }).click();
  }
  const moves = await element.evaluate(timeMoves, run.tasks);
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const peak = ({ id }) => {
    const kib = (name) => Number(readFileSync(`/proc/${id}/status`, "utf8").match(`${name}:\\s*(\\d+)`)[1]);
    // Without the browser's own code, which all its processes share.
    return (kib("VmHWM") - kib("RssFile")) / 1024;
  };
  const mib = Math.max(...processInfo.filter(({ type }) => type === "renderer").map(peak));
  await browser.close();
  return { ...run, ...moves, mib };
}

function writeOut({ files: [{ text, length }] }) {
  const file = join(scratch, "a");
  writeFileSync(file, "");
  for (let written = 0; written < length; written += text.length) appendFileSync(file, text);
  execFileSync("sync");
  return file;
}

/** From asking for the page until its first step is on screen, with an empty cache at 10 Mbit/s. */
async function firstStep() {
  const compressed = (name) => gzipSync(readFileSync(join(DIST, name)));
  const bodies = { "/": compressed("index.html"), "/splitscope.js": compressed("splitscope.js"), "/splitscope-app.js": compressed("splitscope-app.js") };
  const server = createServer(({ url }, response) => {
    response.writeHead(200, { "content-encoding": "gzip", "content-type": url === "/" ? "text/html" : "text/javascript" }).end(bodies[url]);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const [browser, times] = [await launch(), []];
  for (let count = 0; count < 3; count++) {
    const page = await browser.newPage({ viewport: DESKTOP });
    const network = await page.context().newCDPSession(page);
    await network.send("Network.enable");
    await network.send("Network.emulateNetworkConditions", { offline: false, latency: 20, downloadThroughput: 10e6 / 8, uploadThroughput: -1 });
    await page.addInitScript(() => (window.first = new Promise((resolve) => addEventListener("splitscope:step", () => resolve(performance.now())))));
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    times.push(await page.evaluate(() => window.first));
    await page.close();
  }
  await browser.close();
  server.close();
  const bytes = Object.values(bodies).reduce((sum, body) => sum + body.length, 0);
  console.log(`first step at 10 Mbit/s: ${(times.sort((a, b) => a - b)[1] / 1000).toFixed(2)} s, ${(bytes / 1e6).toFixed(2)} MB gzipped\n`);
}

await firstStep();
const origin = await serve(DIST);
const cell = ({ seconds, mib }, base) =>
  `${seconds.toPrecision(2)} s${base ? ` (${(base.seconds / seconds).toFixed(1)}×)` : ""}, ${Math.round(mib)} MiB`;
console.log("| work | Hadoop | command line | browser | step, 95th percentile | slowest jump |\n|---|---|---|---|---|---|");
for (const name of chosen.length > 0 ? chosen : Object.keys(WORK)) {
  assert.ok(WORK[name], `There is no work "${name}". Choose from: ${Object.keys(WORK).join(", ")}`);
  const scenario = { version: 1, ...WORK[name]() };
  const [json, file] = [JSON.stringify(scenario), name === "on-disk" ? writeOut(scenario) : undefined];
  const hadoop = flags["without-hadoop"] ? undefined : timed([path("tools/hadoop/hadoop"), "run"], json);
  const native = fastest(() => timed([path("target/release/splitscope"), "run", "--json", ...(file ? [file, "--job", scenario.job] : ["-"])], file ? "" : json));
  const browser = await inBrowser(origin, scenario, file);
  for (const other of [browser, hadoop ?? native]) {
    for (const counter of ["MAP_INPUT_RECORDS", "BYTES_READ", "BYTES_WRITTEN"]) {
      assert.equal(countersOf(native.report)[counter], countersOf(other.report)[counter], `${name}: ${counter}`);
    }
  }
  const cells = [hadoop ? cell(hadoop) : "", cell(native, hadoop), cell(browser, hadoop), `${browser.step.toFixed(1)} ms`, `${Math.round(browser.jump)} ms`];
  console.log(`| ${name} | ${cells.join(" | ")} |`);
}
