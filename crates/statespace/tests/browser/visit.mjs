import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { launch, PROJECTOR } from "./chromium.mjs";

/** Where pages.rs wrote the pages. */
export const folder = process.env.PAGES;

// As one process, Chromium opens a page with half the work. It can then have only one context.
const contexts = new Map();
async function context(hasTouch) {
  if (!contexts.has(hasTouch))
    contexts.set(hasTouch, await (await launch("--single-process")).newContext({ hasTouch }));
  return contexts.get(hasTouch);
}
after(() => Promise.all(Array.from(contexts.values(), (each) => each.browser().close())));

/** Runs `body` on a page, which must log no error, open no dialog and ask no other origin for anything. */
export async function visit(name, body, viewport = PROJECTOR, { hasTouch = false } = {}) {
  const page = await (await context(hasTouch)).newPage();
  await page.setViewportSize(viewport);
  page.setDefaultTimeout(60_000);
  const isServed = name.startsWith("http");
  const url = isServed ? name : pathToFileURL(`${folder}/${name}.html`).href;
  const own = isServed ? `${new URL(url).origin}/` : url;
  const trouble = [];
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.stack));
  page.on("dialog", (dialog) => trouble.push("dialog") && dialog.dismiss());
  page.on("request", (request) => request.url().startsWith(own) || trouble.push(request.url()));
  try {
    await page.goto(url);
    await body(page);
  } finally {
    await page.close();
  }
  assert.deepEqual(trouble, [], name);
}

export const texts = (page, selector) => page.locator(selector).allTextContents();

export const says = async (page, selector, pattern) =>
  assert.match((await texts(page, selector)).join("\n"), pattern);

/** Presses a button, and gives the SVG that it saves, which must be well formed. */
export async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  const svg = readFileSync(await download.path(), "utf8");
  const faults = (svg) =>
    new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("parsererror").length;
  assert.equal(await page.evaluate(faults, svg), 0);
  return svg;
}

/** What sticks out of the window, or out of a part of the page that hides it. */
export const clipped = (page, selector) =>
  page.$$eval(selector, (parts) =>
    parts
      .filter(
        (part) =>
          part.getBoundingClientRect().right > innerWidth + 1 ||
          part.scrollWidth > part.clientWidth + 1,
      )
      .map((part) => part.outerHTML.slice(0, 80)),
  );
