// The release build of the command line: as users call it, on large inputs, and past its limits.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const BINARY = fileURLToPath(new URL("../../target/release/splitscope", import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), "splitscope-"));
after(() => rmSync(cwd, { recursive: true }));

/** `mib` caps its memory, where the system can. */
function splitscope(words, scenario, mib = 256) {
  const cap = process.platform === "linux" ? `ulimit -d ${mib * 1024};` : "";
  const options = { cwd, input: JSON.stringify(scenario), encoding: "utf8", maxBuffer: 1 << 28 };
  return spawnSync("sh", ["-c", `${cap} exec "$0" ${words}`, BINARY], options);
}

const repeated = (text, length, more = {}) => ({ files: [{ path: "a", text, length }], ...more });

test("plain files and directories run with -D settings", () => {
  mkdirSync(join(cwd, "in"));
  writeFileSync(join(cwd, "in/a.txt"), "one two\nthree four\nfive\n");
  for (const input of ["in", "in/a.txt"]) {
    const { status, stdout } = splitscope(`run --json ${input} -D dfs.blocksize=12 -Dmapreduce.job.reduces=0`);
    assert.equal(status, 0);
    assert.deepEqual(JSON.parse(stdout).output, { "part-m-00000": "0\tone two\n8\tthree four\n", "part-m-00001": "19\tfive\n" });
  }
  assert.match(splitscope("run in --job word-count").stdout, /three\t1/);
});

test("the exit status tells success, Hadoop's failure and a refusal apart", () => {
  const failing = { files: [{ path: "d/a", text: "x" }] };
  for (const command of ["run -", "run --json -", "trace -"]) {
    assert.equal(splitscope(command, repeated("a\n", 4)).status, 0);
    assert.equal(splitscope(command, failing).status, 1);
    assert.equal(splitscope(command, { files: 3 }).status, 2);
  }
  assert.match(splitscope("run -", failing).stdout, /FileNotFoundException.*\/in\/d/);
  assert.match(splitscope("run missing.txt").stderr, /missing\.txt/);
  assert.match(splitscope("--help").stdout, /Exit status/);
});

test("--all gives every record whole", () => {
  const scenario = repeated(`${"x".repeat(1499)}\n`, 1500 * 150);
  const shape = (words) => JSON.parse(splitscope(words, scenario).stdout).tasks.map(({ records }) => [records.length, records[0][1].length]);
  assert.deepEqual([shape("run --json -"), shape("run --json --all -")], [[[100, 1000]], [[150, 1499]]]);
});

for (const line of readFileSync(new URL("../large.jsonl", import.meta.url), "utf8").trim().split("\n")) {
  const { scenario, expected } = JSON.parse(line);
  test(`${scenario.title} gives Hadoop's report`, () => {
    const holdsLittle = scenario.job === "line-count" && scenario.title !== "one-long-line";
    const { status, counters, output, tasks, spills } = JSON.parse(splitscope("run --json -", scenario, holdsLittle ? 64 : 256).stdout);
    tasks.forEach((task) => delete task.splitNumber);
    assert.deepEqual({ status, counters, output, tasks, spills }, expected);
  });
}

test("a terabyte that passes a limit is refused before it has used much more than the limit", () => {
  const bomb = (text) => {
    const member = gzipSync(text.repeat((1 << 24) / text.length));
    return { files: [{ path: "a.gz", base64: member.toString("base64"), length: member.length * 65536 }] };
  };
  const line = `${"x".repeat(63)}\n`;
  for (const [scenario, limit, mib] of [
    [repeated("x", 2 ** 40), /256 MiB/, 700],
    [bomb("x"), /256 MiB/, 700],
    [bomb(line), /512 MiB/, 1500],
    [repeated(line, 2 ** 40), /512 MiB/, 1500],
    [repeated(line, 2 ** 40, { conf: { "mapreduce.job.reduces": 0 } }), /512 MiB/, 1500],
    [repeated("\n", 2 ** 40, { job: "merge-files" }), /64,000,000/, 1500],
  ]) {
    const { status, stderr } = splitscope("run -", scenario, mib);
    assert.equal(status, 2, stderr);
    assert.match(stderr, limit);
  }
});
