// The page, used as a student would use it.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { button, call, choose, click, clickByte, example, moved, position, press, setting, site } from "./harness.mjs";

const open = await site();
const texts = (page, selector) => page.locator(selector).allTextContents();

async function speed(page, option) {
  await page.locator(".moves > button").click();
  await page.getByRole("combobox", { name: "Speed of playing" }).selectOption(option);
  await page.keyboard.press("Escape");
}

test("the first screen leads, record by record, to the output", async (t) => {
  const page = await open(t);
  assert.equal((await position(page)).site, "Mapper.run:while");
  const first = await click(page, "Next record ▶");
  assert.deepEqual([first.task, first.key, first.value], [0, 0, "A friend in need is a friend indeed"]);
  assert.deepEqual(await texts(page, ".frame b"), ["MapTask", "Mapper", "Mapper"]);
  assert.deepEqual(await texts(page, ".returned b"), ["WrappedMapper.Context", "MapContextImpl", "NewTrackingRecordReader", "LineRecordReader"]);
  const second = await click(page, "Next record ▶");
  assert.deepEqual([second.task, second.key], [1, 36]);
  assert.equal((await click(page, "Next record ▶")).phase, "end");
  assert.deepEqual(await texts(page, ".output .data"), ["0⇥A friend in need is a friend indeed↵", "36⇥Good is good but better carries it↵"]);
  assert.equal(await page.locator(".headline.good").count(), 1);
  assert.equal((await click(page, "Back to the previous record (←)")).key, 36);
});

test("the chain, the source, the reader and the bytes show one step", async (t) => {
  const page = await open(t);
  await call(page, "seek", "map-1/record-0/LineRecordReader.nextKeyValue:advance");
  const chain = ["MapTask", "Mapper", "WrappedMapper.Context", "MapContextImpl", "NewTrackingRecordReader", "LineRecordReader"];
  assert.deepEqual(await texts(page, ".frame b"), chain);
  assert.match(await page.locator(".line.current .live").textContent(), /36 → 71/);
  assert.deepEqual(await texts(page, ".field.changed:not(.text) .mono"), ["71"]);
  assert.deepEqual(await texts(page, ".byte-view .value"), ["start 36", "end 64", "pos 71"]);
  assert.match(await page.locator(".narration").textContent(), /71/);
  await page.locator(".frame").nth(1).click();
  assert.match(await page.locator(".line.current").textContent(), /144.*context\.nextKeyValue/);
  assert.match(await page.getByRole("link").getAttribute("href"), /release-3\.5\.0\/.*\/Mapper\.java#L144$/);
});

test("nothing needs scrolling at 1366×768, at any step of a record", async (t) => {
  const page = await open(t);
  await call(page, "seek", "map-0");
  const clipped = await page.locator("split-scope").evaluate(async (element) => {
    const clipped = [];
    const root = element.shadowRoot;
    for (let at = element.position; at.phase === "map"; at = await element.step("into")) {
      for (const box of root.querySelectorAll(".app, .stage")) {
        if (box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth) clipped.push(`page at ${at.place}`);
      }
      for (const row of root.querySelectorAll(".line.current, .frame.current")) {
        const [inner, outer] = [row, row.closest(".scroll")].map((box) => box.getBoundingClientRect());
        if (inner.top < outer.top - 1 || inner.bottom > outer.bottom + 1) clipped.push(`${row.className} at ${at.place}`);
      }
    }
    return clipped;
  });
  assert.deepEqual(clipped, []);
});

test("each button has a key, and goes both ways", async (t) => {
  const page = await open(t);
  const start = "map-1/record-0/NewTrackingRecordReader.nextKeyValue:call";
  for (const [name, key, site] of [
    ["Step", "ArrowDown", "LineRecordReader.nextKeyValue:call"],
    ["One step back (↑)", "ArrowUp", "MapContextImpl.nextKeyValue:call"],
    ["Over", "o", "NewTrackingRecordReader.nextKeyValue:record"],
    ["One step back, over", "Shift+O", "MapContextImpl.nextKeyValue:call"],
    ["Out", "u", "MapContextImpl.nextKeyValue:return"],
    ["Back to before", "Shift+U", "MapContextImpl.nextKeyValue:call"],
    ["Next record ▶", "ArrowRight", "Mapper.map:call"],
    ["Back to the previous record", "ArrowLeft", "Mapper.map:call"],
  ]) {
    await call(page, "seek", start);
    const clicked = await (/back/i.test(name) ? choose(page, "moves", name) : click(page, name));
    assert.equal(clicked.site, site, name);
    await call(page, "seek", start);
    assert.deepEqual(await press(page, key), clicked, key);
  }
  assert.equal((await press(page, "End")).phase, "end");
  assert.equal((await press(page, "Home")).place, "submit/JobSubmitter.submitJobInternal:call");
});

test("a breakpoint stops continuing, both ways, and playing", async (t) => {
  const page = await open(t);
  await call(page, "seek", "map-0/record-0/LineRecordReader.nextKeyValue:key");
  await page.locator(".line.current .gutter").click();
  assert.equal((await press(page, "c")).place, "map-0/record-1/LineRecordReader.nextKeyValue:key");
  assert.equal((await press(page, "c")).place, "map-1/record-0/LineRecordReader.nextKeyValue:key");
  assert.equal((await press(page, "Shift+C")).place, "map-0/record-1/LineRecordReader.nextKeyValue:key");
  await call(page, "step", "into", -12);
  // At full speed, the playing could be over before "Pause" is seen.
  await speed(page, { index: 1 });
  await button(page, "Play").click();
  await button(page, "Pause").waitFor();
  await speed(page, { label: "fastest" });
  await button(page, "Play").waitFor();
  assert.equal((await position(page)).place, "map-0/record-1/LineRecordReader.nextKeyValue:key");
});

test("playing runs to the end, and the scrubber goes anywhere", async (t) => {
  const page = await open(t);
  await speed(page, { label: "fastest" });
  await button(page, "Play").click();
  await button(page, "Start again ↺").waitFor();
  await button(page, "Play").waitFor();
  const bar = await page.locator(".scrubber").boundingBox();
  assert.equal((await moved(page, () => page.mouse.click(bar.x + bar.width * 0.55, bar.y + 8))).task, 1);
});

test("the boundaries move while the block size is dragged", async (t) => {
  const page = await open(t);
  await press(page, "End");
  const slider = await page.locator(".block-size input").boundingBox();
  await page.mouse.move(slider.x + slider.width * 0.45, slider.y + slider.height / 2);
  await page.mouse.down();
  const counts = [];
  for (const fraction of [0.7, 0.3, 0.15]) {
    await moved(page, () => page.mouse.move(slider.x + slider.width * fraction, slider.y + slider.height / 2, { steps: 4 }));
    const size = parseInt(await page.locator(".block-size .mono").textContent());
    counts.push(await page.locator(".byte-view .band").count());
    assert.equal(counts.at(-1), Math.ceil(71 / size - 0.1));
  }
  assert.ok(counts[0] < counts[1] && counts[1] < counts[2], String(counts));
  assert.equal((await position(page)).phase, "end");
});

test("three files, whole and by line, are one click away", async (t) => {
  const page = await open(t);
  await example(page, "3 files, each whole");
  assert.equal((await call(page, "report")).counters.MAP_INPUT_RECORDS, 3);
  assert.equal((await click(page, "Next record ▶")).key, null);
  await example(page, "3 files, by line");
  assert.equal((await call(page, "report")).counters.MAP_INPUT_RECORDS, 6);
});

test("objects are drawn inside their holders as they are built", async (t) => {
  const page = await open(t);
  const holderOfReader = () => texts(page, ".object:has(> .object > .name:has-text('NewTrackingRecordReader')) > .name");
  await call(page, "seek", "map-0/MapTask.runNewMapper:reduces");
  assert.deepEqual(await holderOfReader(), []);
  await call(page, "seek", "map-0/MapTask.runNewMapper:initialize");
  assert.deepEqual(await holderOfReader(), ["mapContextMapContextImpl"]);
});

test("an exception unwinds through cleanup, and is explained", async (t) => {
  const page = await open(t);
  await example(page, "A cast that fails");
  await call(page, "seek", "map-0/step.throw");
  assert.match(await page.locator(".narration .thrown").textContent(), /ClassCastException/);
  const sites = [];
  for (let count = 0; count < 3; count++) sites.push((await click(page, "Step")).site);
  assert.deepEqual(sites, ["step.unwind", "Mapper.run:finally", "Mapper.cleanup:call"]);
  await press(page, "End");
  assert.match(await page.locator(".audit").textContent(), /CombineFileSplit cannot be cast/);
});

test("the combiner, the shuffle and the reducer show their pairs", async (t) => {
  const page = await open(t);
  await example(page, "Word count with a combiner");
  await call(page, "seek", "map-0/MapOutputBuffer.sortAndSpill:return");
  const pairs = await texts(page, ".shuffle-view .sh-data");
  assert.ok(pairs.includes("be 1") && pairs.includes("be 2"), String(pairs));
  await call(page, "seek", "reduce-0/record-0");
  assert.match(await page.locator(".shuffle-view .sh-data.sh-current").last().textContent(), /^be → \[▸1, 2\]/);
  await press(page, "End");
  assert.deepEqual(await texts(page, ".counters tr:has-text('Combine') td:last-child"), ["15", "8"]);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "download").first().click()]);
  const saved = Buffer.concat(await (await download.createReadStream()).toArray()).toString();
  assert.equal(saved, (await call(page, "report")).output[download.suggestedFilename()]);
});

test("with tiny blocks, the records and their output files stay in sight", async (t) => {
  const page = await open(t);
  await moved(page, () => page.locator(".block-size input").fill("1"));
  await call(page, "seek", "end");
  assert.deepEqual(await texts(page, ".part .mono"), ["part-m-00000", "part-m-00017"]);
  assert.equal((await texts(page, ".byte-view text")).filter((text) => /record with key (0|36)/.test(text)).length, 2);
  assert.match(await page.locator(".audit").textContent(), /34 maps got no record/);
  const download = async (control) => {
    const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
    return Buffer.concat(await (await file.createReadStream()).toArray()).toString("latin1");
  };
  const { output } = await call(page, "report");
  assert.equal(await download(button(page, "download").last()), output["part-m-00017"]);
  const zip = await download(button(page, "download all"));
  assert.deepEqual(Object.entries(output).filter(([name, text]) => !zip.includes(`output/${name}${text}PK`)), []);
});

test("no cursor's label covers a pointer or another label", async (t) => {
  const page = await open(t, "/", { viewport: { width: 1280, height: 720 } });
  await click(page, "Compare");
  await click(page, "Present");
  const { seen, covered } = await page.locator("split-scope").evaluate(async (scope) => {
    const found = { seen: 0, covered: [] };
    while ((await scope.step("into")).phase !== "end") {
      for (const picture of scope.shadowRoot.querySelectorAll(".byte-view")) {
        for (const label of picture.querySelectorAll(".value")) {
          const { left, right } = label.getBoundingClientRect();
          const boxes = [...picture.querySelectorAll(".value, .cursor")].filter((other) => other !== label).map((other) => other.getBoundingClientRect());
          found.seen++;
          if (boxes.some((box) => box.left < right && box.right > left)) found.covered.push(label.textContent);
        }
      }
    }
    return found;
  });
  assert.ok(seen > 100);
  assert.deepEqual(covered, []);
});

test("a click on a byte says who reads it, and goes there", async (t) => {
  const page = await open(t);
  const at = await clickByte(page, 33);
  assert.deepEqual([at.task, at.record], [0, 0]);
  assert.match(await page.locator(".narration").textContent(), /Byte 33 .* past the end of map 0.* Map 1 skips it/);
});

test("the verdict is drawn on the bytes, and a switch repairs the reader", async (t) => {
  const page = await open(t);
  await example(page, "A whole-file reader loses data");
  await press(page, "End");
  assert.deepEqual(await texts(page, ".byte-view .verdict"), ["↻ repeated", "✕ lost"]);
  await moved(page, () => page.getByLabel("isSplitable is true").click());
  assert.equal(await page.locator(".byte-view .fault").count(), 0);
  assert.equal(await page.locator(".headline.good").count(), 1);
});

test("two runs step together, with their differences marked", async (t) => {
  const page = await open(t);
  await example(page, "3 files, by line");
  await click(page, "Compare");
  await click(page, "Next record ▶");
  assert.deepEqual(await texts(page, ".records tr.current.differs td:nth-child(2)"), ["0", "(null)"]);
  await press(page, "End");
  assert.deepEqual(await texts(page, ".counters tr.differs:has-text('Map input records') td:last-child"), ["6", "3"]);
  assert.ok((await page.locator(".output .differs").count()) > 0);
  await moved(page, () => page.getByLabel("Input format").nth(1).selectOption({ label: "TextInputFormat" }));
  assert.equal(await page.locator(".differs").count(), 0);
  for (let clicks = 0; clicks < 2; clicks++) await click(page, "Compare");
  assert.deepEqual(await texts(page, ".status .headline"), ["TextInputFormat", "TextInputFormat"]);
});

test("the language comes from the browser, and changes mid-step", async (t) => {
  const page = await open(t, "/", { locale: "zh-CN" });
  const chinese = await click(page, "下一条记录 ▶");
  assert.match(chinese.narration, /\p{Script=Han}/u);
  const english = await choose(page, "more", "English");
  assert.equal(english.place, chinese.place);
  assert.doesNotMatch(await page.locator(".work").textContent(), /\p{Script=Han}/u);
  await choose(page, "more", "Dark theme");
  await page.reload();
  assert.doesNotMatch((await call(page, "step", "record")).narration, /\p{Script=Han}/u);
  assert.equal(await page.locator(".app.dark").count(), 1);
});

test("a refusal names its cause, and leaves the run on screen", async (t) => {
  const page = await open(t);
  await click(page, "Next record ▶");
  await assert.rejects(call(page, "load", { files: [{ path: "a", txt: "x" }] }), /files\[0\]\.txt.*text/);
  assert.match(await page.getByRole("alert").first().textContent(), /files\[0\]\.txt/);
  assert.equal((await click(page, "Next record ▶")).key, 36);
});

test("a reader that would never stop is shown as far as it makes sense", async (t) => {
  const page = await open(t);
  const conf = { "mapreduce.job.inputformat.class": "MyFileInputFormat" };
  await call(page, "load", { files: [{ path: "empty", text: "" }], conf, reader: { marksDone: false } });
  assert.equal((await call(page, "step", "record", 2)).record, 1);
  await press(page, "End");
  assert.match(await page.locator(".narration").textContent(), /empty/);
  await assert.rejects(call(page, "report"), /empty/);
});

test("each record's sentence says what happened at the boundary", async (t) => {
  const page = await open(t);
  await click(page, "Next record ▶");
  assert.match(await page.locator(".narration").textContent(), /Map 0 read 4 bytes past/);
  await click(page, "Next record ▶");
  assert.match(await page.locator(".narration").textContent(), /map 1 skipped 4 bytes/);
  await click(page, "Next record ▶");
  assert.match(await page.locator(".audit").textContent(), /Map 2 got no record.*exceeds the input's 71 bytes/);
});

test("under Combine, those sentences speak of chunks", async (t) => {
  const page = await open(t);
  await setting(page, "inputformat.class", { label: "CombineTextInputFormat" });
  await call(page, "seek", { task: 0, record: 0 });
  assert.match(await page.locator(".narration").textContent(), /4 bytes past its chunk's end/);
  await click(page, "Next record ▶");
  assert.match(await page.locator(".narration").textContent(), /skipped 4 bytes: that line belongs to the chunk before/);
});

test("a job that counts gets its reducer, or the verdict says that none ran", async (t) => {
  const page = await open(t);
  await setting(page, "Mapper and reducer", { label: "job: count words" });
  await press(page, "End");
  assert.ok((await texts(page, ".output .data")).includes("friend⇥2↵"));
  assert.doesNotMatch(await page.locator(".audit").textContent(), /No reducer ran/);
  await call(page, "load", { files: [{ path: "a", text: "to\u3000be o\u00adr n\u1680o\u061ct to\n" }], job: "word-count", conf: { "mapreduce.job.reduces": 0 } });
  await press(page, "End");
  assert.match(await page.locator(".audit").textContent(), /No reducer ran/);
  assert.deepEqual((await texts(page, ".output .data")).slice(0, 3), ["to‹3000›be⇥1↵", "o‹AD›r⇥1↵", "n‹1680›o‹61C›t⇥1↵"]);
});

test("the verdict speaks of NLine's boundaries only where there is one", async (t) => {
  const page = await open(t);
  const conf = { "mapreduce.job.inputformat.class": "org.apache.hadoop.mapreduce.lib.input.NLineInputFormat" };
  for (const [text, hasBoundary] of [["one\n", false], ["one\ntwo\n", true]]) {
    await call(page, "load", { files: [{ path: "a", text }, { path: "b", text }], conf });
    await call(page, "seek", "end");
    assert.equal(/one byte early/.test(await page.locator(".audit").textContent()), hasBoundary);
  }
});

test("a short bzip2 text fills the byte view, and no line crosses its caption", async (t) => {
  const page = await open(t);
  const [, scenario] = (await readFile(new URL("../../www/lessons/10-compression.txt", import.meta.url), "utf8")).match(/^change (.*)$/m);
  await call(page, "load", JSON.parse(scenario));
  await call(page, "seek", "end");
  const boxes = (selector) => page.locator(`.byte-view ${selector}`).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  const [[stored], [cells], [caption], links] = await Promise.all([".stored", ".cells", ".note.halo", ".link"].map(boxes));
  assert.equal(cells.width, stored.width);
  assert.ok(links.length > 0);
  assert.deepEqual(links.filter((link) => link.left < caption.right && link.right > caption.left && link.top < caption.top), []);
});

test("a run whose scenario has since been refused says so", async (t) => {
  const page = await open(t);
  await assert.rejects(call(page, "load", { files: [], conf: { "dfs.blocksize": 0 } }));
  assert.match(await page.locator(".narration .outdated").textContent(), /last run that could/);
  await example(page, "3 files, by line");
  assert.equal(await page.locator(".outdated").count(), 0);
});

test("a lesson keeps its page and answers across a reload", async (t) => {
  const page = await open(t, "/#lesson=cut-line");
  await page.locator(".lesson").getByRole("button", { name: "map 1" }).click();
  await press(page, "PageDown");
  await press(page, "PageUp");
  const before = await page.locator(".lesson").textContent();
  await moved(page, () => page.reload());
  assert.equal(await page.locator(".lesson").textContent(), before);
  assert.equal(await page.locator(".byte-view .flag.wrong").count(), 1);
});
