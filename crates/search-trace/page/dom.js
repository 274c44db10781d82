// Helpers for building and reading the document.

/**
 * Creates an element. A string child becomes a text node, so it is never parsed as HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const created = document.createElement(tag);
  Object.assign(created, properties).append(...children);
  return created;
}

/**
 * Returns the first element in `root` that matches a selector. Throws if there is no such element,
 * or if it is not an instance of `kind`.
 * @template {Element} [Kind=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [root]
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function query(selector, root = document, kind) {
  const found = root.querySelector(selector);
  if (!(found instanceof (kind ?? HTMLElement)))
    throw new Error(`the page has no element that matches ${selector}`);
  return /** @type {Kind} */ (found);
}

/**
 * Downloads a figure as an SVG file, which is named after the title of the figure.
 * @param {SVGElement} figure
 */
export function saveSvg(figure) {
  const title = figure.querySelector("title")?.textContent ?? "figure";
  const text = new XMLSerializer().serializeToString(figure);
  const href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  const download = `${title.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 80)}.svg`;
  element("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * The direction of each arrow key, as `[x, y]`.
 * @type {Record<string, number[]>}
 */
export const ARROW_KEYS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
