// The light and dark themes.

import { recall, remember } from "search-trace/storage.js";

import { element } from "search-trace/dom.js";

/** @typedef {Record<string, string>} Palette The value of each colour variable in `base.css`. */

const COLOURS =
  "page panel ink faint rule visited reached water frontier backward current path glow".split(" ");
export const DARK_SCHEME = matchMedia("(prefers-color-scheme: dark)");

const savedTheme = recall("theme");
if (savedTheme === "light" || savedTheme === "dark")
  document.documentElement.dataset.theme = savedTheme;

/** Switches between the light and dark themes, and remembers the choice. */
export function toggleTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : DARK_SCHEME.matches;
  dataset.theme = isDark ? "light" : "dark";
  remember("theme", dataset.theme);
}

/**
 * Returns the colours of a theme as `rgb()` strings, because a canvas cannot use CSS variables.
 * @param {string} [scheme] `light` or `dark`. The default is the current theme.
 * @returns {Palette}
 */
export function readPalette(scheme = "") {
  const probe = document.body.appendChild(element("i"));
  probe.dataset.theme = scheme;
  const colours = COLOURS.map((name) => {
    probe.style.color = `var(--${name})`;
    return [name, getComputedStyle(probe).color];
  });
  probe.remove();
  return Object.fromEntries(colours);
}
