import { ARROW_KEYS, element, query } from "search-trace/dom.js";
import { counted } from "search-trace/format.js";
import { scrollToRow } from "search-trace/lists.js";
import { clamp } from "search-trace/util.js";

/** @import { PathEntry } from "search-trace/playback.js" */

/**
 * A long solution is divided into blocks of this many states. The list shows five blocks around the
 * current state.
 */
const BLOCK_SIZE = 60;

/** Lists the states and moves of a solution. The user can step through them or play them. */
export class SolutionList {
  #timer = 0;
  /** The index in the path of the first row of the list. */
  #first = NaN;

  /**
   * @param {HTMLElement} root
   * @param {PathEntry[]} path
   * @param {() => void} onChange
   */
  constructor(root, path, onChange) {
    this.root = root;
    this.path = path;
    this.onChange = onChange;
    this.position = path.length - 1;
    this.list = query("ol", root, HTMLOListElement);
    this.button = query("button", root);
    query("b", root).textContent = counted(Math.max(this.position, 0), "move");
    this.button.onclick = () => (this.#timer ? this.pause() : this.#play());
    this.list.onkeydown = (event) => {
      if (!ARROW_KEYS[event.key]?.[1]) return;
      event.preventDefault();
      this.#goTo(this.position + ARROW_KEYS[event.key][1]);
    };
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.button.textContent = "Play solution";
  }

  #play() {
    if (this.position === this.path.length - 1) this.#goTo(0);
    const tick = () => {
      this.position = Math.min(this.position + 1, this.path.length - 1);
      if (this.position === this.path.length - 1) this.pause();
      this.onChange();
    };
    this.#timer = setInterval(tick, clamp(15_000 / this.path.length, 30, 700));
    this.button.textContent = "Pause";
  }

  /** @param {number} position */
  #goTo(position) {
    this.pause();
    this.position = clamp(position, 0, this.path.length - 1);
    this.onChange();
  }

  /** Updates the rows, and highlights the current state. */
  draw() {
    const first = Math.max(0, (Math.floor(this.position / BLOCK_SIZE) - 2) * BLOCK_SIZE);
    if (first !== this.#first) {
      const rows = this.path
        .slice(first, first + 5 * BLOCK_SIZE)
        .map(({ state, action }, index) => {
          const move = first + index === 0 ? "start" : action === state.text ? "" : (action ?? "");
          const onclick = () => this.#goTo(first + index);
          return element(
            "li",
            { onclick },
            element("span", {}, move),
            element("code", {}, state.text),
          );
        });
      this.list.replaceChildren(...rows);
      this.list.start = this.#first = first;
    }
    [...this.list.children].forEach(
      (row, index) => (row.ariaCurrent = first + index === this.position ? "step" : null),
    );
    scrollToRow(this.list, this.list.children[this.position - first]);
  }
}
