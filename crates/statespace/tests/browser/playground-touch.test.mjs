// Tests the playground with touch input. The touches enter through the browser's input pipeline, so
// the browser itself decides whether a gesture is a tap or a scroll.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE } from "./chromium.mjs";
import { answered, link, named, open, source } from "./playground.mjs";
import { says } from "./visit.mjs";

const onPhone = (fields, body) => open(link(fields), body, PHONE, { hasTouch: true });

const MAZE = ["S....", ".....", ".....", "....E"].join("\n");

/** Moves a finger from one cell of `MAZE` to another. */
async function swipe(page, from, to) {
  const { x, y, width } = await page.locator(".maze").boundingBox();
  const session = await page.context().newCDPSession(page);
  for (let step = 0; step <= 10; step++) {
    const [across, down] = from.map(
      (start, axis) => start + ((to[axis] - start) * step) / 10 + 0.5,
    );
    const touchPoints = [{ x: x + (across * width) / 5, y: y + (down * width) / 5 }];
    await session.send("Input.dispatchTouchEvent", {
      type: step ? "touchMove" : "touchStart",
      touchPoints,
    });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await answered(page);
}
const scrolled = (page) => page.evaluate(() => scrollY);

test("a swipe over a maze scrolls the page and paints nothing", () =>
  onPhone({ puzzle: "grid", text: MAZE }, async (page) => {
    await swipe(page, [1, 1], [3, 1]);
    const before = await scrolled(page);
    await swipe(page, [2, 3], [2, 0]);
    await page.waitForFunction((before) => scrollY > before + 100, before);
    assert.equal(await source(page), MAZE);
  }));

test("a finger drags the goal, and paints a stroke after Swipe to paint is pressed", () =>
  onPhone({ puzzle: "grid", text: MAZE }, async (page) => {
    await named(page, "Swipe to paint").scrollIntoViewIfNeeded();
    const before = await scrolled(page);
    await swipe(page, [4, 3], [4, 0]);
    await named(page, "Swipe to paint").tap();
    await swipe(page, [2, 2], [2, 0]);
    assert.equal(await source(page), "S.#.E\n..#..\n..#..\n.....");
    assert.equal(await scrolled(page), before);
  }));

test("a tap paints one cell, and the result is in view", () =>
  onPhone({ puzzle: "grid", text: "S.G\n.1." }, async (page) => {
    const { width } = await page.locator(".maze").boundingBox();
    await page.tap(".maze", { position: { x: width / 2, y: 10 } });
    await answered(page);
    await says(page, "#summary", /\b4 moves/);
    assert.ok((await page.locator("#summary").boundingBox()).y < PHONE.height);
  }));

test("a sliding puzzle can be solved by tapping its tiles", () =>
  onPhone({ puzzle: "sliding", text: "412503", mode: "hand" }, async (page) => {
    for (const cell of [3, 0, 1, 2, 5]) await page.locator(".tiles button").nth(cell).tap();
    await answered(page);
    await says(page, "#hand .prompt", /Solved in 5 moves/);
  }));
