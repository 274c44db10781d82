// Tests each mode of the playground in Firefox, with the mouse, the keyboard and touch.
//
// These tests use Puppeteer. Playwright needs either its own build of Firefox or WebDriver BiDi
// commands that Firefox ESR does not have, and it cannot send touches through BiDi.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { PHONE, PROJECTOR } from "./chromium.mjs";
import { link, url } from "./playground.mjs";
import { BFS, STACK } from "./solutions.mjs";

const TIMEOUT = 120_000;
const executablePath =
  process.env.FIREFOX ?? execSync("command -v firefox-esr || command -v firefox").toString().trim();
const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: TIMEOUT });
after(() => browser.close());

const answered = (page) => page.waitForSelector("#answer[data-mode]:not([aria-busy])");
const text = (page, selector) =>
  page.$$eval(selector, (parts) => parts.map((part) => part.textContent).join("\n"));
const says = async (page, selector, pattern) => assert.match(await text(page, selector), pattern);
const source = (page) => page.$eval("#source", (box) => box.value);

/** Opens the playground and runs `body` on it. Fails if the page logs an error. */
async function open(address, body, viewport = PROJECTOR) {
  // Each visit has its own storage, so that it does not resume the lesson of an earlier one.
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  page.setDefaultTimeout(TIMEOUT);
  const problems = [];
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.stack));
  try {
    await page.setViewport(viewport);
    await page.goto(address);
    await answered(page);
    await body(page);
  } finally {
    await context.close();
  }
  assert.deepEqual(problems, []);
}

async function press(page, ...selectors) {
  for (const selector of selectors) {
    await page.click(selector);
    await answered(page);
  }
}

/** Returns the position of a cell of a maze that has five columns. */
async function cellAt(page, column, row) {
  const { x, y, width } = await (await page.$(".maze")).boundingBox();
  return [x + ((column + 0.5) * width) / 5, y + ((row + 0.5) * width) / 5].map(Math.round);
}

test("every puzzle opens solved, is drawn, and fits in the window", async () => {
  for (const viewport of [PROJECTOR, PHONE])
    await open(
      url,
      async (page) => {
        for (const name of (await text(page, "#puzzle option")).split("\n")) {
          await page.select("#puzzle", name);
          await answered(page);
          assert.ok(await page.$("#player:not([inert]) .solved"), name);
          const isDrawn = (canvas) =>
            canvas
              .getContext("2d")
              .getImageData(0, 0, canvas.width, canvas.height)
              .data.some(Boolean);
          assert.ok(await page.$eval("canvas.graph", isDrawn), name);
          const clipped = await page.$$eval("body, #menu, #problem, .lane", (parts) =>
            parts
              .filter((part) => part.scrollWidth > part.clientWidth + 1)
              .map((part) => part.id || part.tagName),
          );
          assert.deepEqual(clipped, [], name);
        }
      },
      viewport,
    );
});

test("Watch: a race can be edited and stepped through, and Back undoes an edit", () =>
  open(link({ puzzle: "sliding", text: "4 1 2/5 0 3" }, ["bfs", "astar"]), async (page) => {
    await press(page, '[name="tile 5"]');
    await says(page, ".sentence", /\b4 moves[^]*\b4 moves/);
    await press(page, "#restart", "#step");
    await page.keyboard.press("ArrowRight");
    await says(page, "#clock", /^2 \//);
    await page.evaluate(() => history.back());
    await page.waitForFunction(() => document.querySelector("#source").value === "4 1 2/5 0 3");
    await answered(page);
    await says(page, ".sentence", /\b5 moves/);
  }));

test("Predict: a choice is marked, and a double click on Next answers nothing", () =>
  open(link({ puzzle: "sliding", text: "324150", mode: "predict" }, ["bfs"]), async (page) => {
    await press(page, "#predict button");
    await says(page, "#predict .prompt", /A queue returns the state that has waited longest/);
    await page.click('[name="Next"]', { count: 2 });
    await says(page, "#predict .prompt", /^Which state/);
    await says(page, ".score", /of 1 right/);
  }));

test("By hand: tiles slide by clicks and by arrow keys", () =>
  open(link({ puzzle: "sliding", text: "412503", mode: "hand" }), async (page) => {
    await page.click('[aria-label="slide tile 5"]');
    for (const key of ["Down", "Left", "Left", "Up"]) await page.keyboard.press(`Arrow${key}`);
    await answered(page);
    await says(page, "#hand .prompt", /Solved in 5 moves\. That is optimal/);
  }));

test("Code: a function is marked, an error has its line, and a loop is stopped", () =>
  open(link({ puzzle: "sliding", text: "412503", mode: "code" }), async (page) => {
    const body = (line) => `function search(start) {\n  const kept = [];\n  ${line}\n}`;
    for (const [code, marks] of [
      [STACK, /^✗[^]*The answer is 2\. Your function returned 3\./],
      [body("let = = 1;"), /^Line 3: SyntaxError/],
      [body("return kept.first.name;"), /raised the error “TypeError.*” at line 3/],
      [body("for (;;);"), /still running after 5 s/],
      [BFS, /^✓/],
    ]) {
      await page.$eval(
        "#code-text",
        (box, code) => {
          box.value = code;
          box.dispatchEvent(new Event("input"));
        },
        code,
      );
      await page.click("#run");
      await page.waitForSelector("#marks:not([aria-busy])");
      await says(page, "#marks", marks);
    }
    await says(page, ".lane:first-child .sentence", /Your function returned 5\./);
  }));

test("every lesson of the course opens without an error", () =>
  open(url, async (page) => {
    const { lessons } = JSON.parse(await text(page, "#data"));
    const names = await page.$$eval("#lesson option", (options) =>
      options.map(({ value }) => value).filter(Boolean),
    );
    assert.equal(names.length, Object.keys(lessons).length);
    for (const name of names) {
      await page.select("#lesson", name);
      await answered(page);
      await says(page, "#course:not([hidden]) #lesson-text", /\w/);
      assert.equal(await text(page, "#error"), "", name);
    }
  }));

test("typing keeps the focus and the caret, and an error names its field", () =>
  open(link({ puzzle: "graph", text: "s,t\nt,h", "--from": "s", "--to": "h" }), async (page) => {
    await page.focus('[name="edge 1 to"]');
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Home");
    await page.keyboard.type("Züric");
    await answered(page);
    assert.equal(await source(page), "s,t\nt,Zürich");
    await says(page, "#error", /^The “to” field/);
    await page.focus('[name="to"]');
    await page.keyboard.press("Home");
    await page.keyboard.type("Züric");
    await answered(page);
    await says(page, ".sentence", /\b2 edges/);
  }));

test("a maze can be painted with the mouse and by touch", () =>
  open(link({ puzzle: "grid", text: "S...E\n.....\n....." }), async (page) => {
    await page.mouse.move(...(await cellAt(page, 2, 0)));
    await page.mouse.down();
    await page.mouse.move(...(await cellAt(page, 2, 1)));
    await page.mouse.up();
    await page.touchscreen.tap(...(await cellAt(page, 0, 2)));
    // The first swipe drags the goal. The second begins on free ground, so it paints nothing.
    for (const column of [4, 3]) {
      await page.touchscreen.touchStart(...(await cellAt(page, column, 0)));
      await page.touchscreen.touchMove(...(await cellAt(page, column, 2)));
      await page.touchscreen.touchEnd();
    }
    await answered(page);
    assert.equal(await source(page), "S.#..\n..#..\n#...E");
    await says(page, ".sentence", /\b6 moves/);
  }));

test("a slow search can be stopped and run again", () =>
  open(link({ puzzle: "sliding", text: "412503" }, Array(5).fill("bfs")), async (page) => {
    await page.$eval("#source", (box) => {
      box.value = "13 14 15 7/11 12 9 5/6 0 2 1/4 8 10 3";
      box.dispatchEvent(new Event("input"));
    });
    for (const control of ["#stop", "#retry button", "#stop"])
      await (await page.waitForSelector(control, { visible: true })).click();
    await answered(page);
    await says(page, "#error", /You stopped the search/);
  }));
