// The text area in which the student writes code, and the saving of that code.

import { query } from "search-trace/dom.js";
import { recall, remember } from "search-trace/storage.js";
import { EXERCISES } from "search-cli/code-exercises.js";
import { LineNumbers } from "search-cli/line-numbers.js";

/** @import { Edit, Setup } from "search-cli/setup.js" */

/**
 * Each exercise has a draft in the browser's storage. Code that arrives in a link stays in the
 * setup instead, so that it never replaces the student's own draft.
 */
export class CodeEditor {
  #textarea = query("#code-text", document, HTMLTextAreaElement);
  lineNumbers = new LineNumbers(this.#textarea);
  #exercise = "";
  #isFromLink = false;

  /** @param {Edit} edit */
  constructor(edit) {
    this.#textarea.oninput = () => {
      // If the browser cannot store the draft, the address keeps it.
      if (this.#isFromLink || !remember(`code.${this.#exercise}`, this.text))
        edit({ code: this.text }, true);
      this.lineNumbers.update();
    };
    query("#code-own").onclick = () => edit({ code: undefined });
  }

  get text() {
    return this.#textarea.value;
  }

  /** @type {(exercise: string, linkedCode: Setup["code"]) => void} */
  show(exercise, linkedCode) {
    const isSameDraft =
      exercise === this.#exercise && !this.#isFromLink && linkedCode === undefined;
    this.#exercise = exercise;
    this.#isFromLink = linkedCode !== undefined;
    query("#code-linked").hidden = !this.#isFromLink;
    const text = linkedCode ?? (recall(`code.${exercise}`) || EXERCISES[exercise].starter);
    if (isSameDraft || text === this.text) return;
    this.#textarea.value = text;
    this.lineNumbers.update();
  }
}
