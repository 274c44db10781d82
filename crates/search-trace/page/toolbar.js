import { ARROW_KEYS } from "search-trace/dom.js";

/**
 * Makes a group of buttons a single Tab stop. A user who tabs into the group moves between its
 * buttons with the arrow keys. After a click, the arrow keys remain shortcuts of the page.
 * @param {HTMLElement} root
 */
export function makeToolbar(root) {
  const buttons = [...root.querySelectorAll("button")];
  /** @param {EventTarget | null} stop */
  const setStop = (stop) => buttons.forEach((each) => (each.tabIndex = each === stop ? 0 : -1));
  let isUsingKeyboard = false;
  root.role = "toolbar";
  setStop(buttons[0]);
  root.addEventListener("pointerdown", () => (isUsingKeyboard = false));
  root.addEventListener("focusin", ({ target }) => {
    isUsingKeyboard = target instanceof Element && target.matches(":focus-visible");
    setStop(target);
  });
  root.addEventListener("keydown", (event) => {
    const direction = ARROW_KEYS[event.key]?.[0];
    if (!direction || !isUsingKeyboard || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const index = buttons.findIndex((button) => button === event.target);
    buttons.at((index + direction) % buttons.length)?.focus();
  });
}
