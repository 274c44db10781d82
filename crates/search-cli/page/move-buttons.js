// The buttons with which the user makes a move in the By hand mode.

import { element } from "search-trace/dom.js";
import { composite } from "search-cli/composite.js";

/** @import { Move } from "search-cli/protocol.js" */

/** @typedef {{name: string, detail: string, cost: string}} Label The three lines of a button. */

const MAX_BUTTONS = 200;
/** Once there are this many buttons, a new move takes over the button of an unavailable move. */
const MAX_KEPT_BUTTONS = 12;

/**
 * Returns a key for each move, which identifies the same move in another state. Moves that have the
 * same name are numbered.
 * @param {Move[]} moves
 */
export function keysOf(moves) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return moves.map(({ action, state }) => {
    const name = action || state;
    const count = counts.get(name) ?? 0;
    counts.set(name, count + 1);
    return count > 0 ? `${name}\n${count}` : name;
  });
}

/**
 * Shows one button for each move. A move keeps its button from one state to the next, and the button
 * is dimmed while the move is unavailable. The buttons therefore stay where they are.
 */
export class MoveButtons {
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();

  /**
   * @param {HTMLElement} root
   * @param {(key: string) => void} onPress
   */
  constructor(root, onPress) {
    this.root = root;
    this.onPress = onPress;
  }

  /**
   * Starts a new game with buttons for the given moves, which may not be available yet.
   * @param {[key: string, name: string][]} moves
   */
  reset(moves) {
    this.#buttons.clear();
    this.root.replaceChildren();
    for (const [key, name] of moves) this.#assign(key).append(element("b", {}, name));
  }

  /** @param {string} key */
  get(key) {
    return this.#buttons.get(key);
  }

  /**
   * Gives a move a button, which is a new one unless `button` is given.
   * @param {string} key
   */
  #assign(key, button = this.root.appendChild(element("button"))) {
    this.#buttons.set(key, button);
    return Object.assign(button, { name: key, onclick: () => this.onPress(key) });
  }

  /** @param {Map<string, Label>} available The label of each available move, by its key. */
  show(available) {
    const spare = [...this.#buttons].filter(([key]) => !available.has(key));
    for (const [key, { name, detail, cost }] of [...available].slice(0, MAX_BUTTONS)) {
      const reused =
        !this.get(key) && this.#buttons.size >= MAX_KEPT_BUTTONS ? spare.shift() : undefined;
      if (reused) this.#buttons.delete(reused[0]);
      const button = this.get(key) ?? this.#assign(key, reused?.[1]);
      button.replaceChildren(
        element("b", {}, name),
        element("code", {}, detail),
        element("small", {}, cost),
      );
      button.title = `${name} ${detail}`.trim();
    }
    for (const [key, button] of this.#buttons) {
      // A button is not truly disabled, because a quick press may be meant for the next state.
      button.ariaDisabled = `${!available.has(key)}`;
      button.classList.remove("hinted");
      if (available.has(key)) continue;
      button.title = "";
      for (const line of button.querySelectorAll("code, small")) line.remove();
    }
    composite("Moves", this.root);
  }
}
