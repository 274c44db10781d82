// The text area in which the student writes code, and the saving of that code.

import { query } from "search-trace/dom.js";
import { EXERCISES } from "search-cli/code-exercises.js";
import { LineNumbers } from "search-cli/line-numbers.js";

/** @import { Edit, Setup } from "search-cli/setup.js" */

const STORAGE_PREFIX = "statespace code ";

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
      if (this.#isFromLink || !this.#saveDraft()) edit({ code: this.text }, true);
      this.lineNumbers.update();
    };
    query("#code-own").onclick = () => edit({ code: undefined });
  }

  get text() {
    return this.#textarea.value;
  }

  /** @type {(exercise: string, linkedCode: Setup["code"]) => void} */
  show(exercise, linkedCode) {
    this.#exercise = exercise;
    this.#isFromLink = linkedCode !== undefined;
    query("#code-linked").hidden = !this.#isFromLink;
    const text = linkedCode ?? (this.#readDraft() || EXERCISES[exercise].starter);
    if (text === this.text || document.activeElement === this.#textarea) return;
    this.#textarea.value = text;
    this.lineNumbers.update();
  }

  /** Returns false if the browser does not allow the page to store anything. */
  #saveDraft() {
    try {
      localStorage.setItem(STORAGE_PREFIX + this.#exercise, this.text);
      return true;
    } catch {
      return false;
    }
  }

  #readDraft() {
    try {
      return localStorage.getItem(STORAGE_PREFIX + this.#exercise);
    } catch {
      return null;
    }
  }
}
