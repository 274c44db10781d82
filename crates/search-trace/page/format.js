// Formats counts, sizes and times. The results must equal those of the Rust module
// `search_trace::format`, and a browser test compares the two.

const BYTE_UNITS = [" B", " kB", " MB", " GB", " TB", " PB", " EB"];
const TIME_UNITS = [" ns", " µs", " ms", " s"];

/**
 * Formats a count with commas between the thousands, such as `1,814,400`.
 * @param {number} count
 */
export const formatCount = (count) => count.toLocaleString("en");

/**
 * Formats a count with its noun, such as `1 move` or `5 pushes`.
 * @type {(count: number, noun: string) => string}
 */
export function counted(count, noun) {
  const plural = /(s|x|sh|ch)$/.test(noun) ? `${noun}es` : `${noun}s`;
  return `${formatCount(count)} ${count === 1 ? noun : plural}`;
}

/**
 * Formats a size to three significant figures, such as `64 MB`.
 * @param {number} bytes
 */
export const formatBytes = (bytes) => withUnit(bytes, BYTE_UNITS);

/**
 * Formats a time to three significant figures, such as `1.25 ms`.
 * @param {number} seconds
 */
export const formatTime = (seconds) => withUnit(Math.round(seconds * 1e9), TIME_UNITS);

/**
 * Formats a value to three significant figures. `units` has one unit for each power of a thousand.
 * @type {(value: number, units: string[]) => string}
 */
function withUnit(value, units) {
  /** @param {number} number */
  const exponent = (number) => Math.floor(Math.log10(Math.max(number, 1)));
  const power = Math.min(Math.floor(exponent(value) / 3), units.length - 1);
  const scaled = value / 1000 ** power;
  const precision = 10 ** (2 - Math.min(exponent(scaled), 2));
  const rounded = Math.round(scaled * precision) / precision;
  if (rounded >= 1000 && power + 1 < units.length) return `1.0${units[power + 1]}`;
  return `${rounded}${units[power]}`;
}

/**
 * Shortens a text to at most `max` characters. A shortened text ends with an ellipsis.
 * @type {(text: string, max: number) => string}
 */
export function truncate(text, max) {
  const characters = [...text];
  return characters.length > max ? `${characters.slice(0, max - 1).join("")}…` : text;
}
