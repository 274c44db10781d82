// Helpers that open a page and inspect it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { launch, PROJECTOR } from "./chromium.mjs";

/** The folder into which pages.rs wrote the pages. */
export const folder = process.env.PAGES;

/** The browser that the tests of one file share. It is launched by the first visit. */
let browser;
after(async () => (await browser)?.close());

/**
 * Opens a page and runs `body` on it. Fails if the page logs an error, opens a dialog or sends a
 * request to another origin. Each visit starts with empty storage.
 */
export async function visit(name, body, viewport = PROJECTOR, { hasTouch = false } = {}) {
  browser ??= launch();
  const page = await (await browser).newPage({ viewport, hasTouch });
  page.setDefaultTimeout(60_000);
  const isServed = name.startsWith("http");
  const url = isServed ? name : pathToFileURL(`${folder}/${name}.html`).href;
  const own = isServed ? `${new URL(url).origin}/` : url;
  const problems = [];
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("dialog", (dialog) => problems.push("dialog") && dialog.dismiss());
  // A `blob:` address is the page's own data, such as the script of a worker.
  const isOwn = (address) => address.startsWith(own) || address.startsWith("blob:");
  page.on("request", (request) => isOwn(request.url()) || problems.push(request.url()));
  try {
    await page.goto(url);
    await body(page);
    // Pages share their storage, and the next test expects the default theme.
    await page.evaluate(() => localStorage.removeItem("statespace.theme"));
  } finally {
    await page.close();
  }
  assert.deepEqual(problems, [], name);
}

export const texts = (page, selector) => page.locator(selector).allTextContents();

export const says = async (page, selector, pattern) =>
  assert.match((await texts(page, selector)).join("\n"), pattern);

/** Clicks a button, and returns the SVG that it downloads. Fails if the SVG is not well formed. */
export async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  const svg = readFileSync(await download.path(), "utf8");
  const countErrors = (svg) =>
    new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("parsererror").length;
  assert.equal(await page.evaluate(countErrors, svg), 0);
  return svg;
}

/**
 * Returns the elements that extend beyond the window, or whose contents are wider than they are.
 */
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
