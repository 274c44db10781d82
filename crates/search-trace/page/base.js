// What every page uses. A page's files are joined into one script, so they share their names.
"use strict";

/**
 * A new element. Strings go in as text, never as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties).append(...children);
  return made;
}

/**
 * The part of `root` that the page is known to have.
 * @template {Element} [Kind=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [root]
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
function part(selector, root = document, kind) {
  const found = root.querySelector(selector);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`the page lacks ${selector}`);
  return /** @type {Kind} */ (found);
}

/** @param {number} number */
const grouped = (number) => number.toLocaleString("en");

/** @type {(number: number, noun: string) => string} */
const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @type {(number: number, least: number, most: number) => number} */
const clamp = (number, least, most) => Math.max(least, Math.min(number, most));

/**
 * Saves a figure as a file that is named after its title.
 * @param {SVGElement} figure
 */
function save(figure) {
  const title = figure.querySelector("title")?.textContent ?? "figure";
  const text = new XMLSerializer().serializeToString(figure);
  const href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  const download = `${title.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 80)}.svg`;
  element("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const DARKNESS = matchMedia("(prefers-color-scheme: dark)");

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : DARKNESS.matches;
  dataset.theme = isDark ? "light" : "dark";
}
