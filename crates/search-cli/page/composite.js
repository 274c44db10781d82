// Composite controls. The Tab key stops once in each, and the arrow keys move the focus inside it.

import { ARROW_KEYS } from "search-trace/dom.js";

/** @type {(group: Element) => HTMLElement[]} */
const controlsIn = (group) => [
  .../** @type {NodeListOf<HTMLElement>} */ (group.querySelectorAll("button, input")),
];

/**
 * Turns an element into a composite control, and returns it. Call this again after its buttons or
 * fields have been replaced.
 * @type {(label: string, group: HTMLElement) => HTMLElement}
 */
export function composite(label, group) {
  Object.assign(group, { role: "toolbar", ariaLabel: label, onkeydown: moveFocus });
  group.addEventListener("focusin", chooseTabStop);
  setTabStop(group);
  return group;
}

/** @param {Event} event */
function chooseTabStop({ currentTarget }) {
  if (currentTarget instanceof HTMLElement) setTabStop(currentTarget);
}

/**
 * Makes one control the group's tab stop. It is the focused control if there is one.
 * @param {Element} group
 */
export function setTabStop(group) {
  const controls = controlsIn(group);
  const stop =
    controls.find((control) => control === document.activeElement) ??
    controls.find((control) => control.ariaPressed === "true") ??
    controls.find((control) => control.ariaDisabled !== "true") ??
    controls[0];
  for (const control of controls) control.tabIndex = control === stop ? 0 : -1;
}

/**
 * Moves the focus to the nearest control in the direction of an arrow key. In a text field, the
 * left and right keys first move the caret to the end of the text.
 * @param {KeyboardEvent} event
 */
function moveFocus(event) {
  const { target, currentTarget: group } = event;
  const hasModifier = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!(event.key in ARROW_KEYS) || hasModifier || event.isComposing) return;
  if (event.defaultPrevented || !(target instanceof Element && group instanceof Element)) return;
  const [right, down] = ARROW_KEYS[event.key];
  if (right && target instanceof HTMLInputElement) {
    const end = right > 0 ? target.value.length : 0;
    if (target.selectionStart !== end || target.selectionEnd !== end) return;
  }
  event.preventDefault();

  const from = target.getBoundingClientRect();
  const candidates = controlsIn(group).flatMap((control) => {
    const to = control.getBoundingClientRect();
    const across = (to.left + to.right - from.left - from.right) / 2;
    const isInSameRow = to.top < from.bottom - 1 && from.top < to.bottom - 1;
    const isAhead = right
      ? isInSameRow && across * right > 0
      : !isInSameRow && (to.top - from.top) * down > 0;
    // The nearest row wins, however far to the side its controls are.
    const distance = Math.abs(across) + (down ? 1000 * Math.abs(to.top - from.top) : 0);
    return isAhead ? [{ control, distance }] : [];
  });
  candidates.sort((a, b) => a.distance - b.distance)[0]?.control.focus();
}
