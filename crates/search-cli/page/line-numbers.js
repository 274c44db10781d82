// The line numbers beside a text area.

import { element, query } from "search-trace/dom.js";

const MAX_LINES = 5000;

/** Numbers the lines of a text area, and can highlight a line that has an error. */
export class LineNumbers {
  #textarea;
  #list;

  /** @param {HTMLTextAreaElement} textarea Its parent must also contain an empty `ol`. */
  constructor(textarea) {
    this.#textarea = textarea;
    this.#list = query("ol", textarea.parentElement ?? document);
    textarea.onscroll = () => (this.#list.style.top = `${-textarea.scrollTop}px`);
  }

  /** Call this after the text has changed. */
  update() {
    const length = Math.min(this.#textarea.value.split("\n").length, MAX_LINES);
    if (this.#list.children.length !== length)
      this.#list.replaceChildren(...Array.from({ length }, () => element("li")));
  }

  /**
   * Highlights a line, and clears any earlier highlight.
   * @param {number} line Counted from 1. It is 0 if no line has an error.
   */
  markError(line) {
    const items = [...this.#list.children];
    items.forEach((item, index) => item.classList.toggle("invalid", index + 1 === line));
    this.#textarea.ariaInvalid = line ? "true" : null;
    if (line && document.activeElement !== this.#textarea)
      this.#textarea.scrollTop = (line - 2) * items[0].clientHeight;
  }
}
