// Takes the course as a student does. The tests use the static site in the folder SITE if that is
// set, and otherwise the server.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { serveCommand, serveSite } from "./backends.mjs";
import { PHONE } from "./chromium.mjs";
import { clipped, says, texts, visit } from "./visit.mjs";

const { COMMAND, SITE } = process.env;
const { url, close } = await (SITE ? serveSite(SITE) : serveCommand(COMMAND));
after(close);

const answered = (page) => page.waitForSelector("#answer:not([aria-busy])");
const lessonsOf = async (page) => JSON.parse(await page.textContent("#data")).lessons;

/** Opens the page as a visitor who has not been there before. */
const open = (address, body, ...more) =>
  visit(
    address,
    async (page) => {
      await page.evaluate(() => localStorage.clear());
      await page.reload();
      await answered(page);
      await body(page);
    },
    ...more,
  );

async function press(page, ...selectors) {
  for (const selector of selectors) {
    await page.click(selector);
    await answered(page);
  }
}
async function chooseLesson(page, name) {
  await page.selectOption("#lesson", name);
  await answered(page);
}
const responds = (task, verdict) => task.locator(`[data-verdict=${verdict}]`).waitFor();
async function typeNumber(task, number) {
  await task.locator("input").fill(number);
  await task.locator("input").press("Enter");
}
async function moveTo(page, ...states) {
  for (const state of states) await press(page, `#hand .choices b:text-is("${state}")`);
}

/** Answers a question of the Predict mode with the oldest state, or with the newest. */
async function predict(page, isRight) {
  const steps = (await texts(page, "#predict .choices small")).map((text) => +/\d+/.exec(text));
  const index = steps.indexOf(isRight ? Math.min(...steps) : Math.max(...steps));
  await page.locator("#predict .choices button").nth(index).click();
  await page.click("#predict button:text-is('Next')");
}

/** Presses a cell of the maze editor. */
async function paint(page, [x, y], [columns, rows]) {
  const canvas = page.locator("#editor canvas");
  const { width, height } = await canvas.boundingBox();
  const position = { x: ((x + 0.5) * width) / columns, y: ((y + 0.5) * height) / rows };
  await canvas.click({ position });
  await answered(page);
}

/** For each task that is done outside the lesson's panel: a wrong attempt, and then a right one. */
const ATTEMPTS = {
  states: [null, (page) => press(page, ...[1, 2, 3].map((tile) => `.tiles :text-is("${tile}")`))],
  paths: [
    (page) => moveTo(page, "3", "6", "12", "13", "14"),
    (page) => press(page, "#again").then(() => moveTo(page, "3", "6", "7", "14")),
  ],
  predict: [
    (page) => predict(page, false),
    async (page) => {
      for (let count = 0; count < 3; count++) await predict(page, true);
    },
  ],
  "nearest-leaf": [
    (page) => press(page, "#editor button:text-is('9')"),
    (page) => press(page, "#reset-lesson", "#editor button:text-is('3')"),
  ],
  forbidden: [
    (page) => press(page, "[name='Mark 1']"),
    (page) => press(page, ...Array(2).fill("[name*='dead end'][name*=down]"), "[name='Mark 9']"),
  ],
  heuristics: [(page) => paint(page, [7, 0], [15, 9]), (page) => paint(page, [7, 4], [15, 9])],
};

/** Does one task, first in every wrong way that the lesson expects and then in the right way. */
async function doTask(page, lesson, { kind, responses }, task) {
  if (kind === "choice" || kind === "number") {
    for (const { outcome, isRight, html } of responses.toSorted((a, b) => a.isRight - b.isRight)) {
      if (kind === "number") await typeNumber(task, outcome || "77");
      else await task.getByRole("button", { name: outcome, exact: true }).click();
      await responds(task, isRight ? "right" : "wrong");
      assert.ok((await task.locator(".feedback").innerHTML()).includes(html.slice("<p>".length)));
    }
    return;
  }
  const runCode = async (code) => {
    await page.fill("#code-text", code);
    await page.getByRole("button", { name: "Run", exact: true }).click();
  };
  let attempts = ATTEMPTS[lesson.name];
  if (kind === "code") {
    await task.locator("summary").last().click();
    const solution = await task.locator("pre").last().innerText();
    const signature = solution.split("\n")[0];
    attempts = [() => runCode(`${signature} return 1; }`), () => runCode(solution)];
  }
  const [wrong, right] = attempts;
  if (wrong) await wrong(page).then(() => responds(task, "wrong"));
  await right(page).then(() => responds(task, "right"));
}

test("a student can take the whole course, and every task responds to right and wrong answers", () =>
  open(url, async (page) => {
    const lessons = await lessonsOf(page);
    await press(page, "button:text-is('Start the course')");
    for (const [number, lesson] of lessons.entries()) {
      assert.equal(await page.textContent("#lesson-title"), `${number + 1}. ${lesson.title}`);
      assert.deepEqual(await texts(page, "#error, #notes"), ["", ""], lesson.name);
      assert.ok(await page.isHidden("#lesson-changed"), lesson.name);
      assert.deepEqual(await clipped(page, "#course, #lesson-text, #lesson-text > .prose pre"), []);
      assert.ok(lesson.tasks.length > 0, lesson.name);
      await says(page, "#lesson-progress", /\b0 of \d tasks? done/);
      for (const [index, task] of lesson.tasks.entries())
        await doTask(page, lesson, task, page.locator(".task").nth(index));
      await press(page, "#next-lesson.primary");
    }
    assert.ok(await page.isHidden("#course"));
    const ticked = (await texts(page, "#lesson option")).filter((text) => text.endsWith("✓"));
    assert.equal(ticked.length, lessons.length);
  }));

test("the page remembers the lesson and the completed tasks", () =>
  open(url, async (page) => {
    await chooseLesson(page, "complexity");
    await typeNumber(page.locator(".task").first(), "ten");
    await says(page, ".feedback", /Type a whole number/);
    await typeNumber(page.locator(".task").first(), " 10,000 ");
    await page.goto(url);
    await answered(page);
    await press(page, "button:text-is('Continue the course')");
    await says(page, "#lesson-title", /What BFS costs/);
    await says(page, "#lesson-progress", /1 of 2 tasks done/);
    await responds(page.locator(".task").first(), "right");
  }));

test("the course works without local storage", () =>
  open(url, async (page) => {
    await page.addInitScript(() => {
      const original = Object.getOwnPropertyDescriptor(globalThis, "localStorage");
      // `visit` needs the storage afterwards, to clear it.
      globalThis.allowStorage = () => Object.defineProperty(globalThis, "localStorage", original);
      Object.defineProperty(globalThis, "localStorage", {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    });
    await page.reload();
    await press(page, "#enter-course");
    await typeNumber(page.locator(".task").last(), "2");
    await press(page, "#next-lesson", "#previous-lesson");
    await says(page, "#lesson-progress", /1 of 2 tasks done/);
    await page.evaluate(() => globalThis.allowStorage());
  }));

test("the lesson names of version 1 links still open, with the problem that the link holds", () =>
  open(url, async (page) => {
    const names = `levels nearest-leaf forbidden encoding both-ends many-sources weights heuristics
      complexity mark-on-pop no-visited-set stack-for-queue overestimating`.split(/\s+/);
    for (const lesson of names) {
      await page.goto(`${url}#puzzle=lock&text=0002&run=bfs&lesson=${lesson}&mode=watch&v=1`);
      await answered(page);
      assert.equal(await page.inputValue("#lesson"), lesson);
      await says(page, ".sentence", /\b2 moves/);
      assert.ok(await page.isVisible("#reset-lesson"));
    }
    await press(page, "#reset-lesson");
    await says(page, ".sentence", /cost 11\b[^]*cost 21\b/);
  }));

test("on a phone, the picture and the lesson are both in view, and stay still", () =>
  open(
    url,
    async (page) => {
      await chooseLesson(page, "levels");
      const boxes = () =>
        Promise.all([".stage", "#course"].map((part) => page.locator(part).boundingBox()));
      const [picture, lesson] = await boxes();
      assert.ok(picture.y >= 0 && picture.y + picture.height <= lesson.y + 1);
      assert.ok(lesson.y + lesson.height <= PHONE.height + 1);
      for (const control of ["#restart", "#step", "#step", "#level", "#end"]) {
        await page.tap(control);
        assert.deepEqual(await boxes(), [picture, lesson], control);
      }
      assert.deepEqual(await clipped(page, "body, #course, #lesson-text"), []);
    },
    PHONE,
    { hasTouch: true },
  ));
