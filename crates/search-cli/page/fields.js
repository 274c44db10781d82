// The fields that every puzzle has: a text box for the instance, and one field for each flag.

import { element, query } from "search-trace/dom.js";
import { clamp } from "search-trace/util.js";
import { menu, replaceControls, textField } from "search-cli/controls.js";
import { nameControls } from "search-cli/messages.js";
import { LineNumbers } from "search-cli/line-numbers.js";
import { withFlags } from "search-cli/setup.js";

/** @import { Flag, Puzzle } from "search-cli/protocol.js" */
/** @import { Edit, Setup } from "search-cli/setup.js" */

/** The fields for the flags of a puzzle. */
export class FlagFields {
  root = query("#flags");

  /**
   * @param {Setup} setup
   * @param {Flag[]} flags
   * @param {Edit} edit
   */
  show(setup, flags, edit) {
    let current = setup.flags;
    /** @param {Flag} flag */
    const field = ({ name, help, isSwitch, choices }) => {
      const value = setup.flags[name] ?? "";
      /** @type {(value: string, isContinuous?: boolean) => void} */
      const set = (value, isContinuous) =>
        edit({ flags: (current = withFlags(current, { [name]: value })) }, isContinuous);
      const onchange = () => set(value ? "" : "true");
      const control = isSwitch
        ? element("input", { name, type: "checkbox", checked: value === "true", onchange })
        : choices.length > 0
          ? menu(name, ["", ...choices], value, set)
          : textField(name, value, (value) => set(value, true));
      return element("label", { title: nameControls(help, flags) }, name, control);
    };
    const [common, formatOptions] = [false, true].map((isFormatOption) =>
      flags.filter((flag) => flag.isFormatOption === isFormatOption).map(field),
    );
    const open = this.root.querySelector("details")?.open;
    const formatSection = element(
      "details",
      { open },
      element("summary", {}, "Input format"),
      ...formatOptions,
    );
    replaceControls(this.root, formatOptions.length > 0 ? [...common, formatSection] : common);
  }

  /**
   * Marks the field of the flag that caused an error, and clears any earlier mark.
   * @param {string | null | undefined} flag
   */
  markError(flag) {
    for (const field of this.root.querySelectorAll("[name]"))
      field.ariaInvalid = field.getAttribute("name") === flag ? "true" : null;
  }

  /**
   * Opens the collapsed section if it contains the field of one of these flags.
   * @param {string[]} flags
   */
  reveal(flags) {
    const section = this.root.querySelector("details");
    for (const field of section?.querySelectorAll("[name]") ?? [])
      if (section && flags.includes(field.getAttribute("name") ?? "")) section.open = true;
  }
}

/**
 * The text box for an instance. It numbers its lines, and can highlight a line that has an error.
 */
export class TextBox {
  root = query("#text", document, HTMLDetailsElement);
  #textarea = query("#source", document, HTMLTextAreaElement);
  #lineNumbers = new LineNumbers(this.#textarea);

  /** @param {Edit} edit */
  constructor(edit) {
    this.#textarea.oninput = () => edit({ text: this.#textarea.value }, true);
  }

  /** @type {(text: string, puzzle: Puzzle, hasEditor: boolean) => void} */
  show(text, puzzle, hasEditor) {
    this.root.hidden = !puzzle.text;
    this.root.classList.toggle("lines", Boolean(puzzle.text?.isFile));
    const name = hasEditor ? `Or type the ${puzzle.text?.name}` : `The ${puzzle.text?.name}`;
    // Next to an editor, a long text starts collapsed, so that the algorithm picker stays visible.
    if (
      query("summary", this.root).textContent !== name &&
      document.activeElement !== this.#textarea
    )
      this.root.open = !(hasEditor && puzzle.text?.isFile);
    query("summary", this.root).textContent = name;
    // The help was written for the command line, and the page has no standard input.
    const help = puzzle.text?.help.replace(/[;,.] [^;,.]*standard input/, "") ?? "";
    query("small", this.root).textContent = nameControls(help, puzzle.flags);
    if (this.#textarea.value !== text) this.#textarea.value = text;
    const lines = text.split("\n").length;
    this.#textarea.rows = puzzle.text?.isFile ? clamp(lines + 1, 4, 14) : clamp(lines, 1, 6);
    this.#lineNumbers.update();
  }

  /**
   * Highlights the line that has an error, and clears any earlier highlight.
   * @param {number} line Counted from 1. It is 0 if no line has an error.
   */
  markError(line) {
    this.root.open ||= line > 0;
    this.#lineNumbers.markError(line);
  }
}
