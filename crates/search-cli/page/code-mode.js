// The Code mode, in which the student writes a search and the page marks it.

import { element, query } from "search-trace/dom.js";
import { QuestionQueue } from "search-cli/backend.js";
import { CodeEditor } from "search-cli/code-editor.js";
import { chooseFunction, EXERCISES } from "search-cli/code-exercises.js";
import { paragraph, report } from "search-cli/code-report.js";
import { CodeError, definedFunctions, runCases } from "search-cli/code-runner.js";
import { encodeQuestion } from "search-cli/protocol.js";
import { linkTo } from "search-cli/setup.js";

/** @import { Player } from "search-trace/player.js" */
/** @import { Answer, Attempt, CaseList, MarkingTask, Marks } from "search-cli/protocol.js" */
/** @import { Edit, Setup } from "search-cli/setup.js" */

/** @typedef {{exercise: string, name: string, attempts: Attempt[], outputs: string[][]}} Run */

/** @param {Setup} setup */
export const exerciseOf = ({ exercise = "" }) =>
  Object.hasOwn(EXERCISES, exercise) ? exercise : "bfs";

/** Runs the student's code when they press Run, and at no other time. */
export class CodeMode {
  root = query("#marks");
  #menu = query("#exercise", document, HTMLSelectElement);
  #runButton = query("#run");
  /** @type {Setup | undefined} */
  #setup;
  /** The exercise and the problem that the marks belong to. */
  #subject = "";
  /** @type {AbortController | undefined} */
  #running;
  /** @type {(answer: Answer) => void} */
  #onAnswer = () => {};
  #questions = new QuestionQueue({ answer: (answer) => this.#onAnswer(answer), slow() {} });
  #editor;
  #player;

  /**
   * @param {Player} player
   * @param {Edit} edit
   */
  constructor(player, edit) {
    this.#player = player;
    this.#editor = new CodeEditor(edit);
    this.#menu.append(
      ...Object.entries(EXERCISES).map(([name, { title }]) => new Option(title, name)),
    );
    this.#menu.onchange = () => edit({ exercise: this.#menu.value, code: undefined });
    this.#runButton.onclick = () => (this.#running ? this.#running.abort() : this.#run());
    query("#code-text").onkeydown = ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey) && !this.#running) this.#run();
    };
    query("#code-share").onclick = () => this.#showLink();
  }

  /**
   * Follows a change of the setup. Marks for another exercise or problem are removed.
   * @param {Setup} setup
   */
  update(setup) {
    const { mode, puzzle, text, flags } = (this.#setup = setup);
    const exercise = (this.#menu.value = exerciseOf(setup));
    query("#code").hidden = mode !== "code";
    this.#editor.show(exercise, setup.code);
    const subject = JSON.stringify([mode, exercise, puzzle, text, flags]);
    if (subject === this.#subject) return;
    this.#subject = subject;
    this.#running?.abort();
    this.#editor.lineNumbers.markError(0);
    this.#say(
      "",
      "Write your function, and press Run. Until then, the player shows a correct search.",
    );
  }

  /** @type {(className: string, text: string) => void} */
  #say(className, text) {
    this.root.replaceChildren(paragraph(className, text));
    this.root.classList.toggle("no-replay", className === "failed");
  }

  #showLink() {
    if (!this.#setup) return;
    const value = new URL(linkTo({ ...this.#setup, code: this.#editor.text }), location.href).href;
    const field = element("input", { value, readOnly: true, ariaLabel: "A link to your code" });
    query("#code-link").replaceChildren(field);
    field.onblur = () => field.remove();
    field.select();
  }

  async #run() {
    const [setup, subject, code] = [this.#setup, this.#subject, this.#editor.text];
    if (!setup) return;
    const { signal } = (this.#running = new AbortController());
    this.#runButton.textContent = "Stop";
    this.root.ariaBusy = "true";
    this.#editor.lineNumbers.markError(0);
    this.#say("", "Running your code…");
    try {
      const selected = exerciseOf(setup);
      const chosen = chooseFunction(await definedFunctions(code, signal), selected);
      if (!chosen)
        throw new CodeError(
          `Your code must define a function called ${EXERCISES[selected].functions[0]}.`,
        );
      const [{ marking }] = await this.#ask(setup, { exercise: chosen.exercise });
      const { cases, maxUnfinished } = /** @type {CaseList} */ (marking);
      const results = await runCases(code, { ...chosen, cases }, maxUnfinished, signal);
      const passed = await this.#mark(setup, { ...chosen, ...results }, false);
      document.dispatchEvent(
        new CustomEvent("graded", { detail: { exercise: chosen.exercise, passed } }),
      );
    } catch (error) {
      if (subject === this.#subject)
        this.#showError(signal.aborted ? new Error("You stopped the run.") : error);
    } finally {
      this.#running = undefined;
      this.#runButton.textContent = "Run";
      this.root.ariaBusy = null;
      this.root.scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {unknown} error */
  #showError(error) {
    this.#say("failed", /** @type {Error} */ (error).message);
    if (error instanceof CodeError) this.#editor.lineNumbers.markError(error.line);
  }

  /** @type {(setup: Setup, marking: MarkingTask) => Promise<Answer>} */
  async #ask(setup, marking) {
    const subject = this.#subject;
    /** @type {Answer} */
    const answer = await new Promise((resolve) => {
      this.#onAnswer = resolve;
      this.#questions.ask(encodeQuestion(setup, { marking }));
    });
    if (subject !== this.#subject) throw new Error("The problem has changed. Press Run again.");
    if (answer[0].error) throw new Error(answer[0].error.message);
    return answer;
  }

  /**
   * Has a run marked, displays the result, and returns whether the function passed.
   * @type {(setup: Setup, run: Run, showsOwn: boolean) => Promise<boolean>}
   */
  async #mark(setup, run, showsOwn) {
    const { exercise, name, attempts, outputs } = run;
    const [{ marking, notes }, traces] = await this.#ask(setup, { exercise, attempts, showsOwn });
    const marks = /** @type {Marks} */ (marking);
    const parts = report(name, marks, outputs, {
      goToStep: (step) => this.#player.jump(step),
      switchCase: (own) => this.#mark(setup, run, own).catch((error) => this.#showError(error)),
    });
    this.root.replaceChildren(...parts, ...notes.map((note) => paragraph("note", note)));
    this.#editor.lineNumbers.markError(marks.grade.failure?.line ?? 0);
    if (traces.length > 0) {
      this.#player.load(traces, "your search and the right one", 0);
      // This is not a race, so the lanes have no finishing positions.
      for (const lane of this.#player.lanes) lane.placing = "";
      this.#player.jump(marks.difference?.step ?? Infinity);
    }
    // A solution for LeetCode makes no calls that could be replayed.
    this.root.classList.toggle("no-replay", traces.length === 0);
    return marks.grade.passed;
  }
}
