// Helpers for the playground's tests. Importing this module starts a backend: the static site in
// the folder SITE if that is set, and otherwise the server of the executable COMMAND.

import { after } from "node:test";
import { serveCommand, serveSite } from "./backends.mjs";
import { says, texts, visit } from "./visit.mjs";

export const { COMMAND, SITE } = process.env;
const served = await (SITE ? serveSite(SITE) : serveCommand(COMMAND));
after(served.close);

/** The address of the playground. */
export const url = served.url;

/** Returns a version 1 link with the given fields and algorithms. */
export const link = (fields, runs = []) =>
  `${url}#${new URLSearchParams([...Object.entries(fields), ...runs.map((run) => ["run", run]), ["v", 1]])}`;

/** Waits until the page shows the answer to the current problem. */
export const answered = (page) => page.waitForSelector("#answer:not([aria-busy])");

/** Like `visit`, but waits for the first answer before it runs `body`. */
export const open = (address, body, ...more) =>
  visit(address, (page) => answered(page).then(() => body(page)), ...more);

export const named = (page, name) => page.locator(`[name="${name}"]`);

/**
 * Clicks each control in turn, and waits for the answer after each click. A control is given by its
 * name, or by a selector that starts with `#`.
 */
export async function press(page, ...names) {
  for (const name of names) {
    await page.click(name.startsWith("#") ? name : `[name="${name}"]`);
    await answered(page);
  }
}

/** Replaces the text of a field, and waits for the answer. */
export async function type(page, control, text) {
  await control.fill(text);
  await answered(page);
}

/** Selects an option of a menu, and waits for the answer. */
export async function choose(page, control, value) {
  await control.selectOption(value);
  await answered(page);
}

/** Returns the text of the problem. */
export const source = (page) => page.inputValue("#source");

export const numbersIn = (text) =>
  text.match(/\d[\d,]*/g).map((digits) => +digits.replaceAll(",", ""));

/** Returns the number of expansions that each lane shows. */
export const expansions = async (page) =>
  (await texts(page, ".counters")).map((text) => numbersIn(text)[0]);

/** Asserts that the sentences of the lanes match a pattern. */
export const resultIs = (page, pattern) => says(page, ".sentence", pattern);
