// Builders for the buttons, menus and text fields of the playground.

import { element } from "search-trace/dom.js";

/**
 * Replaces the children of an element, and moves the focus and the caret to the new control that
 * has the same name. If the first child is unchanged, it stays in the document, so that it keeps
 * any pointer that it has captured.
 * @type {(root: Element, children: (Node | string)[]) => void}
 */
export function replaceControls(root, children) {
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  const caret = focused instanceof HTMLInputElement ? focused.selectionStart : null;
  const first = root.firstChild;
  if (first === children[0]) {
    while (first.nextSibling) first.nextSibling.remove();
    first.after(...children.slice(1));
  } else root.replaceChildren(...children);
  if (!focused || focused.isConnected) return;
  const controls = /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[name]:enabled")]);
  const replacement = controls.find(
    (control) => control.getAttribute("name") === focused.getAttribute("name"),
  );
  (replacement ?? controls.at(-1))?.focus({ preventScroll: true });
  if (replacement instanceof HTMLInputElement && caret !== null)
    replacement.setSelectionRange(caret, caret);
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
  control.oninput = () => onInput(control.value);
  return control;
}
