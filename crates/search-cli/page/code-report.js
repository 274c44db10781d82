// Displays the marks of a student's function.

import { element } from "search-trace/dom.js";
import { truncate } from "search-trace/format.js";
import { button } from "search-cli/controls.js";

/** @import { Marks } from "search-cli/protocol.js" */

/**
 * @typedef {object} ReportActions
 * @property {(step: number) => void} goToStep
 * @property {(showsOwn: boolean) => void} switchCase Replays the open puzzle or the failing input.
 */

/** An input that is longer than this is shortened, and can be unfolded. */
const MAX_INPUT_LENGTH = 240;

/** @type {(className: string, ...children: (Node | string)[]) => HTMLElement} */
export const paragraph = (className, ...children) => element("p", { className }, ...children);

/**
 * Returns the elements of a report.
 * @type {(name: string, marks: Marks, outputs: string[][], actions: ReportActions) => HTMLElement[]}
 */
export function report(name, { grade, own, shown, difference }, outputs, actions) {
  const { passed, summary, failure, diagnosis, remark } = grade;
  const verdict = `${passed ? "✓" : "✗"} ${name}: ${summary}`;
  const parts = [paragraph(passed ? "verdict passed" : "verdict failed", verdict)];
  if (failure) {
    const input = truncate(failure.input, MAX_INPUT_LENGTH);
    parts.push(
      paragraph("failure", "The smallest input that fails is ", input, `. ${failure.sentence}`),
    );
    if (failure.input.length > MAX_INPUT_LENGTH)
      parts.push(folded("The whole input", failure.input));
  }
  if (diagnosis) parts.push(paragraph("diagnosis", diagnosis));
  if (remark) parts.push(paragraph("remark", remark));

  const controls = paragraph("difference");
  if (difference) {
    const { step, sentence } = difference;
    // The remark of a function that passed already describes how it differs.
    if (!passed) controls.append(`The two searches first differ at step ${step}. ${sentence} `);
    controls.append(button(`Go to step ${step}`, () => actions.goToStep(step)));
  }
  if (failure && own !== null && own !== failure.index) {
    const label = shown === own ? "Replay the failing input" : "Replay the open puzzle";
    controls.append(button(label, () => actions.switchCase(shown !== own)));
  }
  if (controls.firstChild) parts.push(controls);

  const output = outputs[shown ?? 0] ?? [];
  if (output.length > 0) parts.push(folded("Console output on this input", output.join("\n")));
  return parts;
}

/** @type {(title: string, text: string) => HTMLElement} */
const folded = (title, text) =>
  element("details", {}, element("summary", {}, title), element("pre", {}, text));
