// Plays every lesson to its end, and practises.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { PHONE, call, choose, lesson as start, moved, site } from "./harness.mjs";

const embed = (lesson) => `<!doctype html><script src="splitscope.js"></script><split-scope lesson="${lesson}"></split-scope>`;
const open = await site({ "/unknown.html": embed("nothing") });

const read = (name) => readFile(new URL(`../${name}`, import.meta.url), "utf8");
const table = (await read("lesson-answers.txt")) + (await read("shuffle-lesson-answers.txt"));
const LESSONS = table.trim().split(/\r?\n/).map((line) => line.split(": ")).map(([id, answers]) => ({ id, answers: answers.split(" | ") }));
const LOCALES = { en: "en-US", zh: "zh-CN" };
const LABELS = {
  en: { more: "larger", succeeded: "success", exact: "each arrives once", repeated: "one arrives twice" },
  zh: { more: "更大", succeeded: "成功", exact: "每条恰好读一次", repeated: "有一条被读了两次" },
};

const press = (page, selector) => moved(page, () => page.locator(`.lesson ${selector}`).click());
const flags = (page) => page.locator(".byte-view .flag + text").allTextContents();

async function type(page, text) {
  await page.locator(".lesson input").fill(text);
  return moved(page, () => page.keyboard.press("Enter"));
}

/** Gives the right answer or a wrong one, and returns the right one as the page words it. */
async function answer(page, right, lang, isRight) {
  const options = await page.locator(".lesson .option").allTextContents();
  if (options.length === 0) {
    await type(page, String(Number(right) + (isRight ? 0 : 1)));
    return right;
  }
  const label = [right, `map ${right}`, LABELS[lang][right]].find((label) => options.includes(label));
  assert.ok(label, `${right} is not among ${options}`);
  await press(page, `.option >> nth=${options.findIndex((option) => (option === label) === isRight)}`);
  return label;
}

async function assertSound(page, lang) {
  const text = await page.locator(".lesson > .scroll").innerText();
  assert.doesNotMatch(text, /[{}`]|\*\*|\b(lessons?|practice|calculator)\.\w/);
  assert.equal(/\p{Script=Han}/u.test(text), lang === "zh", text);
  assert.equal(await page.locator(".problem").count(), 0);
  // The page has gone where the lesson sent it, and shows what it points at.
  assert.equal(await page.locator(".lesson .again").count(), 0, text);
  assert.ok(await page.locator(".pointed, .calculator").first().isVisible(), text);
}

// Between the two languages, each question is answered once rightly and once wrongly.
for (const [parity, lang] of Object.keys(LOCALES).entries()) {
  test(`every lesson plays to its end in ${lang}`, async (t) => {
    const page = await open(t, "/", { locale: LOCALES[lang] });
    await start(page, 1);
    for (const { id, answers } of LESSONS) {
      const pages = Number((await page.locator(".lesson header .aside").innerText()).match(/\d+/g).at(-1));
      let [asked, right] = [0, 0];
      for (let number = 1; number <= pages; number++) {
        await assertSound(page, lang);
        if (await page.locator(".lesson .ask").count()) {
          assert.equal(await page.locator(".grade, .byte-view .flag").count(), 0);
          const isRight = asked % 2 === parity;
          const label = await answer(page, answers[asked++], lang, isRight);
          right += Number(isRight);
          const verdict = await page.locator(`.grade.${isRight ? "right" : "wrong"} p`).first().innerText();
          assert.equal(verdict.replace(/^(Right: |.*The answer: |答对了：|.*正确答案：)|[.。]$/g, ""), label, `${id}, page ${number}`);
          await assertSound(page, lang);
        }
        if (number === pages) {
          const score = (await page.locator(".score").innerText()).match(/\d+/g).map(Number);
          assert.deepEqual([asked, ...score.sort()], [answers.length, right, asked], id);
        }
        await press(page, ".forward");
      }
    }
  });
}

test("a wrong answer is shown on the bytes, beside the right one", async (t) => {
  const page = await open(t);
  await start(page, 4);
  await press(page, ".option >> text=map 1");
  assert.deepEqual(await flags(page), ["✓ map 0", "✗ you said map 1"]);
  await press(page, ".forward");
  await type(page, "24");
  assert.deepEqual(await flags(page), ["✓ 31", "✗ you said 24"]);
  const [right, wrong] = await Promise.all(["right", "wrong"].map((kind) => page.locator(`.flagged.${kind}`).boundingBox()));
  const picture = await page.locator(".byte-view").boundingBox();
  assert.equal(Math.round(((right.x - wrong.x) / picture.width) * 53), 31 - 24);
  assert.match(await page.locator(".grade").innerText(), /deliver the end of the line twice/);

  await choose(page, "more", "中文");
  assert.match(await page.locator(".grade").innerText(), /你的回答：24。正确答案：31。/);
  await press(page, ".back");
  assert.deepEqual(await flags(page), ["✓ map 0", "✗ 你的答案：map 1"]);
});

test("an offset can be clicked, and what is no number is not graded", async (t) => {
  const page = await open(t);
  await start(page, 4);
  await press(page, ".forward");
  await press(page, ".forward");
  await type(page, "four");
  assert.equal(await page.locator(".unreadable").count(), 1);
  assert.equal(await page.locator(".lesson input").inputValue(), "four");
  const { x, y, width, height } = await page.locator(".byte-view .glyph", { hasText: "t" }).nth(1).boundingBox();
  await moved(page, () => page.mouse.click(x + width / 2, y + height / 2));
  assert.match(await page.locator(".grade.right").innerText(), /Right: 31/);
});

test("a student can stray, come back and leave", async (t) => {
  const page = await open(t);
  const { place } = await start(page, 4);
  await call(page, "step", "record", 2);
  assert.equal((await press(page, ".again")).place, place);
  await moved(page, () => page.locator(".block-size input").fill("9"));
  // An answer about this run would be graded against the lesson's.
  assert.equal(await page.locator(".flagged, .option").count(), 0);
  await press(page, ".again");
  assert.equal(await page.locator(".option").count(), 3);
  assert.equal(await page.locator(".block-size .mono").innerText(), "24 B");
  await press(page, ".close");
  assert.equal(await page.locator(".lesson, .pointed, .flagged, .asking").count(), 0);
});

test("a clicker shows the answer, and then turns the page", async (t) => {
  const page = await open(t);
  await start(page, 1);
  await moved(page, () => page.keyboard.press("PageDown"));
  assert.match(await page.locator(".grade").innerText(), /^The answer: 3\./);
  await moved(page, () => page.keyboard.press("PageDown"));
  assert.match(await page.locator(".lesson header").innerText(), /Lesson 1 · page 2 of 4/);
});

test("on a projector, no page cuts off a counter or the methods that it points at", async (t) => {
  const page = await open(t, "/", { viewport: { width: 1280, height: 720 } });
  await page.locator("button.presenter").click();
  await start(page, 1);
  const hidden = (app) => {
    const isCut = (cell) => cell.getBoundingClientRect().right > cell.closest(".scroll").getBoundingClientRect().right;
    const values = [...app.querySelectorAll(".counters td:last-child")].filter((cell) => cell.checkVisibility() && isCut(cell));
    const methods = [...app.querySelectorAll(".chain.pointed .frame .mono")].filter((name) => !name.checkVisibility());
    return [...values, ...methods].map((part) => part.parentElement.textContent);
  };
  while (!page.url().includes("practice")) {
    assert.deepEqual(await page.locator(".app").evaluate(hidden), [], page.url());
    await press(page, ".forward");
  }
});

test("the calculator goes to millions, on a phone too", async (t) => {
  const page = await open(t, "/", { viewport: PHONE });
  await start(page, 7);
  for (let turn = 0; turn < 8; turn++) await press(page, ".forward");
  const cells = () => page.locator(".calculator td:not(:first-child)").allTextContents();
  assert.deepEqual(await cells(), ["1,000,000", "286.1 MiB", "489", "286.1 MiB", "489", "71.8 KiB"]);
  await page.locator(".calculator .files").selectOption({ index: 1 });
  assert.deepEqual(await cells(), ["10", "2.9 KiB", "1", "2.9 KiB", "1", "300 B"]);
  assert.ok(await page.locator(".app").evaluate((app) => app.scrollWidth <= app.clientWidth));
});

test("a set of exercises has the answers of the printed sheet, and goes on", async (t) => {
  const page = await open(t, "/#lesson=practice-7");
  for (const right of "3 0 13 1 2 0 14 0".split(" ")) {
    await answer(page, right, "en", true);
    assert.equal(await page.locator(".grade.right").count(), 1);
    await press(page, ".forward");
  }
  await type(page, "99");
  assert.equal(await page.locator(".score").innerText(), "You have 8 of 9 right.");
});

test("an unknown lesson is refused with the known ones", async (t) => {
  const page = await open(t, "/unknown.html");
  assert.match(await page.locator(".problem").innerText(), /no lesson nothing.*who-reads/);
});
