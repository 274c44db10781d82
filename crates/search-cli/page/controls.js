// Builders for the buttons, menus and text fields of the playground.

import { element } from "search-trace/dom.js";
import { setTabStop } from "search-cli/composite.js";

/**
 * The text fields in which a dead key or an input method has begun a character.
 * @type {WeakSet<Element>}
 */
const composing = new WeakSet();

/**
 * Replaces the children of an element. The focus moves to the new control that has the same name,
 * and each `.scrolls` element keeps its scroll position.
 *
 * Two kinds of element stay in the document. An unchanged first child stays, so that it keeps any
 * pointer that it has captured. The text field that has the focus stays too, because removing it
 * would interrupt an input method and clear its undo history.
 * @type {(root: Element, children: (Node | string)[]) => void}
 */
export function replaceControls(root, children) {
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  const scrolls = [...root.querySelectorAll(".scrolls")].map((part) => [
    part.scrollLeft,
    part.scrollTop,
  ]);
  if (!(focused instanceof HTMLInputElement && replaceAroundField(root, children, focused))) {
    const first = root.firstChild;
    if (first && first === children[0]) replaceSiblings(first, children, 0);
    else root.replaceChildren(...children);
  }
  root.querySelectorAll(".scrolls").forEach((part, index) => {
    const [left, top] = scrolls[index] ?? [0, 0];
    part.scrollTo(left, top);
  });
  if (!focused || focused.isConnected) return;
  const controls = /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[name]:enabled")]);
  const replacement = controls.find(
    (control) => control.getAttribute("name") === focused.getAttribute("name"),
  );
  (replacement ?? controls.at(-1))?.focus({ preventScroll: true });
}

/**
 * Replaces the siblings of `kept` with `nodes`. `kept` takes the place of the node at `index`.
 * @type {(kept: ChildNode, nodes: (Node | string)[], index: number) => void}
 */
function replaceSiblings(kept, nodes, index) {
  while (kept.previousSibling) kept.previousSibling.remove();
  while (kept.nextSibling) kept.nextSibling.remove();
  kept.before(...nodes.slice(0, index));
  kept.after(...nodes.slice(index + 1));
}

/**
 * Replaces everything in `root` except a text field and its ancestors. Returns false, and changes
 * nothing, if `children` has no field of the same name at the same depth.
 * @type {(root: Element, children: (Node | string)[], field: HTMLInputElement) => boolean}
 */
function replaceAroundField(root, children, field) {
  const twin = children
    .flatMap((child) => (child instanceof Element ? [...child.querySelectorAll("input")] : []))
    .find(({ name, type }) => name === field.name && type === "text");
  if (!twin) return false;
  const [oldPath, newPath] = [pathTo(field, root), pathTo(twin, null)];
  if (oldPath.length !== newPath.length) return false;
  oldPath.forEach((kept, depth) => {
    const nodes = depth === 0 ? children : [...newPath[depth - 1].childNodes];
    replaceSiblings(kept, nodes, nodes.indexOf(newPath[depth]));
  });
  field.oninput = twin.oninput;
  if (field.value !== twin.value && !composing.has(field)) {
    // The editor has removed or replaced a character, so the caret keeps its distance from the end.
    const caret = twin.value.length - (field.value.length - (field.selectionEnd ?? 0));
    field.value = twin.value;
    field.setSelectionRange(Math.max(0, caret), Math.max(0, caret));
  }
  const group = field.closest("[role=toolbar]");
  if (group) setTabStop(group);
  return true;
}

/**
 * Returns an element and its ancestors below `root`, with the outermost first.
 * @type {(inner: Element, root: Element | null) => Element[]}
 */
function pathTo(inner, root) {
  const path = [inner];
  while (path[0].parentElement && path[0].parentElement !== root)
    path.unshift(path[0].parentElement);
  return path;
}

/**
 * Runs `update`, and then scrolls so that the focused control of `panel` is where it was before.
 * @type {(panel: HTMLElement, update: () => void) => void}
 */
export function keepFocusInPlace(panel, update) {
  const before = panel.contains(document.activeElement) ? document.activeElement : null;
  const top = before?.getBoundingClientRect().top ?? 0;
  update();
  const after = document.activeElement;
  if (!before || !after || !panel.contains(after)) return;
  if (after.getAttribute("name") !== before.getAttribute("name")) return;
  // Which of the two scrolls depends on the size of the window.
  for (const scroller of [panel, window]) {
    const shift = after.getBoundingClientRect().top - top;
    if (Math.abs(shift) >= 1) scroller.scrollBy(0, shift);
  }
}

/**
 * Creates a button. `name` is its accessible name, and identifies it to `replaceControls`.
 * @type {(text: string, onclick: () => void, name?: string) => HTMLButtonElement}
 */
export const button = (text, onclick, name = text) =>
  element("button", { name, ariaLabel: name, onclick }, text);

/** @type {(...children: (Node | string)[]) => HTMLElement} */
export const row = (...children) => element("div", { className: "row" }, ...children);

/**
 * Creates a drop-down menu. It always includes `value`, and shows the empty option as "default".
 * @type {(name: string, options: string[], value: string, onChange: (value: string) => void) =>
 * HTMLSelectElement}
 */
export function menu(name, options, value, onChange) {
  const items = [...new Set([...options, value])].map(
    (option) => new Option(option || "default", option),
  );
  const control = element("select", { name, ariaLabel: name }, ...items);
  control.value = value;
  control.onchange = () => onChange(control.value);
  return control;
}

/**
 * Creates a text field. It does not report a character that is still being composed.
 * @type {(name: string, value: string, onInput: (value: string) => void) => HTMLInputElement}
 */
export function textField(name, value, onInput) {
  const control = element("input", {
    name,
    ariaLabel: name,
    value,
    spellcheck: false,
    autocapitalize: "off",
  });
  // `replaceControls` may move this handler to another field, so it does not refer to `control`.
  control.oninput = ({ target }) => {
    if (target instanceof HTMLInputElement && !composing.has(target)) onInput(target.value);
  };
  control.addEventListener("compositionstart", () => composing.add(control));
  control.addEventListener("compositionend", () => {
    composing.delete(control);
    control.dispatchEvent(new Event("input"));
  });
  return control;
}
