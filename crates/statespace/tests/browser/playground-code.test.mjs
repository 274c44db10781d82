// Tests the Code mode: its marks, its sandbox, and how it keeps the student's code.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE } from "./chromium.mjs";
import { answered, choose, link, open, url } from "./playground.mjs";
import { BFS, RIGHT, SLIDING, STACK, WRONG } from "./solutions.mjs";
import { clipped, says, texts } from "./visit.mjs";

const codeLink = (fields = {}) =>
  link({ puzzle: "sliding", text: "412503", mode: "code", ...fields });

/** Presses Run, and returns the text of the marks. */
async function run(page, code) {
  if (code !== undefined) await page.fill("#code-text", code);
  await page.click("#run");
  await page.waitForSelector("#marks:not([aria-busy])");
  return page.textContent("#marks");
}

test("every right solution passes, and only those that do needless work get a remark", () =>
  open(codeLink(), async (page) => {
    const faults = [];
    for (const [description, code, isPlain] of RIGHT) {
      const marks = await run(page, code);
      const hasRemark = (await texts(page, "#marks .remark")).length > 0;
      if (!marks.startsWith("✓") || hasRemark === isPlain) faults.push(`${description}: ${marks}`);
    }
    assert.deepEqual(faults, []);
  }));

test("each classic mistake is named, and an unknown one is not", () =>
  open(codeLink(), async (page) => {
    const faults = [];
    for (const [code, diagnosis] of WRONG) {
      const marks = await run(page, code);
      if (!marks.startsWith("✗") || !diagnosis.test(marks)) faults.push(`${diagnosis}: ${marks}`);
    }
    assert.deepEqual(faults, []);
  }));

test("the smallest failing input is replayed from the first step that differs", () =>
  open(codeLink(), async (page) => {
    await run(page, STACK);
    await says(page, "#marks .failure", /The answer is 2\. Your function returned 3\./);
    assert.deepEqual(await texts(page, ".lane h2"), ["your search", "bfs"]);
    const [, step, state] = /step (\d+)\. Your search expands (\w+), on level 2/.exec(
      await page.textContent("#marks .difference"),
    );
    await says(page, "#clock", new RegExp(`^${step} /`));
    await says(page, ".lane:first-child .sentence", new RegExp(`^Take ${state}\\b`));

    await page.click('[name="Replay the open puzzle"]');
    await page.waitForSelector('[name="Replay the failing input"]');
    await page.click("#end");
    await says(page, ".lane:last-child .sentence", /\b5\b/);
  }));

test("the function runs on whichever puzzle is open", async () => {
  const problems = [
    [{ puzzle: "lock", text: "0202", "--deadends": "0201,0101,0102,1212,2002" }, 6],
    [{ puzzle: "tree", text: "[1,1,1,null,null,1,1]" }, 1],
    [{ puzzle: "grid", text: "S.#\n..#\n#.E" }, 4],
    [{ puzzle: "sliding", text: "123540" }, -1],
    [{ puzzle: "sliding", text: "1 2 3/4 5 6/0 7 8" }, 2],
  ];
  for (const [fields, answer] of problems)
    await open(codeLink(fields), async (page) => {
      assert.match(await run(page, BFS), /^✓/);
      await says(
        page,
        ".lane:first-child .sentence",
        new RegExp(`Your function returned ${answer}\\.`),
      );
    });
});

test("errors, endless loops and runaway memory each give a message", () =>
  open(codeLink(), async (page) => {
    const body = (line) => `function search(start, successors) {\n  const kept = [];\n  ${line}\n}`;
    const cases = [
      [body("let = = 1;"), /^Line 3: SyntaxError/, 3],
      ["\nmissing();", /^Line 2: ReferenceError/, 2],
      [body("return kept.first.name;"), /raised the error “TypeError.*” at line 3/, 3],
      [body("successors([start, 0]);"), /successors was given \["A",0\], which is not a state/, 3],
      [body("for (;;) kept.push(new Array(1e6).fill(0));"), /more memory.* at line 3/, 3],
      [body("for (;;) kept.push({ start });"), /more memory.* at line 3/, 3],
      [body("for (;;);"), /still running after 5 s/, 0],
      ["for (;;);", /endless loop outside your function/, 0],
      ["function other() {}", /must define a function called search/, 0],
    ];
    for (const [code, message, line] of cases) {
      assert.match(await run(page, code), message);
      const marked = await page.$$eval("#code li", (items) =>
        items.findIndex((item) => item.matches(".invalid")),
      );
      assert.equal(marked + 1, line, code);
    }
    await page.fill("#code-text", body("for (;;);"));
    await page.click("#run");
    assert.match(await run(page), /You stopped the run/);
    assert.match(await run(page, BFS), /^✓/);
  }));

test("the code cannot reach the page, its storage or the server", () =>
  open(codeLink(), async (page) => {
    // The browser reports each request that the policy blocks.
    page.removeAllListeners("console");
    const attempts = [
      "document.title",
      "localStorage.length",
      "indexedDB.open('x')",
      `importScripts("${url}worker.js")`,
      `const request = new XMLHttpRequest(); request.open("GET", "${url}", false); request.send()`,
    ];
    const tries = attempts.map(
      (code) => `try { ${code}; console.log("allowed"); } catch { console.log("refused"); }`,
    );
    const responses = [];
    page.removeAllListeners("request");
    page.on(
      "response",
      (response) => response.url().includes("leak") && responses.push(response.url()),
    );
    await run(
      page,
      `function search() { ${tries.join("\n")} fetch("${url}?leak").catch(() => {}); }`,
    );
    assert.deepEqual(
      (await page.textContent("#marks pre")).split("\n"),
      attempts.map(() => "refused"),
    );
    assert.deepEqual(responses, []);
  }));

test("a draft survives a reload, and code in a link neither runs nor replaces the draft", () =>
  open(codeLink(), async (page) => {
    await page.fill("#code-text", "// my search");
    await choose(page, page.locator("#exercise"), "lock");
    assert.match(await page.inputValue("#code-text"), /function openLock/);
    await choose(page, page.locator("#exercise"), "bfs");
    await page.reload();
    assert.equal(await page.inputValue("#code-text"), "// my search");

    let frames = 0;
    page.on("frameattached", () => frames++);
    await page.goto(codeLink({ code: BFS }));
    await page.reload();
    await answered(page);
    assert.equal(await page.inputValue("#code-text"), BFS);
    assert.equal(frames, 0);
    assert.match(await run(page, `${BFS} // edited`), /^✓/);
    await page.click("#code-own");
    assert.equal(await page.inputValue("#code-text"), "// my search");

    await page.click("#code-share");
    const shared = new URL(await page.inputValue("#code-link input"));
    assert.equal(new URLSearchParams(shared.hash.slice(1)).get("code"), "// my search");
  }));

test("on a phone, a tap runs the code and brings the marks into view", () =>
  open(
    codeLink(),
    async (page) => {
      await page.fill("#code-text", SLIDING);
      await page.tap("#run");
      await page.waitForSelector("#marks:not([aria-busy]) .passed");
      await says(page, "#marks", /right on all 720 inputs/);
      const { y, height } = await page.locator("#marks").boundingBox();
      assert.ok(y >= 0 && y + height <= PHONE.height + 1);
      assert.deepEqual(await clipped(page, "#code, #marks"), []);
    },
    PHONE,
    { hasTouch: true },
  ));
