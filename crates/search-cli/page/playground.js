// The entry point of the playground.

import { element, query } from "search-trace/dom.js";
import { counted, formatBytes, formatTime } from "search-trace/format.js";
import { Player } from "search-trace/player.js";
import { algorithmPicker } from "search-cli/algorithm-picker.js";
import { QuestionQueue } from "search-cli/backend.js";
import { replaceControls } from "search-cli/controls.js";
import { boardEditor, graphEditor, lockEditor, treeEditor } from "search-cli/editors.js";
import { FlagFields, TextBox } from "search-cli/fields.js";
import { GridEditor } from "search-cli/grid-editor.js";
import { LESSONS } from "search-cli/lessons.js";
import { createModes } from "search-cli/modes.js";
import { encodeQuestion, findPuzzle, PAGE_DATA } from "search-cli/protocol.js";
import { linkTo, newSetup, readLink } from "search-cli/setup.js";

/** @import { Editor } from "search-cli/editors.js" */
/** @import { Answer, Instance, ReplyError } from "search-cli/protocol.js" */
/** @import { Edit, Setup } from "search-cli/setup.js" */

/** A continuous edit, such as typing or painting, ends after a pause of this many milliseconds. */
const EDIT_PAUSE = 400;

/**
 * Owns the setup. Every edit changes the setup, and the controls, the URL and the answer are then
 * derived from it.
 */
class Playground {
  setup = newSetup(...PAGE_DATA.start);
  /**
   * The latest instance of the current puzzle that was read successfully. The controls use it even
   * while the text has an error.
   * @type {Instance | undefined}
   */
  #instance;
  /**
   * The runs that the backend made for that instance.
   * @type {string[]}
   */
  #lastRuns = [];
  /**
   * The error that is displayed.
   * @type {ReplyError | null}
   */
  #error = null;
  /** The mode and the question of the answer that is displayed or pending. */
  #asked = "";
  #historyTimer = 0;
  /** @type {Edit} */
  #edit = (change, isContinuous) => this.edit(change, isContinuous);
  #player = new Player();
  #modes = createModes(this.#player, this.#edit);
  #grid = new GridEditor();
  #flags = new FlagFields();
  #text = new TextBox(this.#edit);
  #questions = new QuestionQueue({
    answer: (answer) => this.#showAnswer(answer),
    slow: () => (query("#busy").hidden = false),
  });
  #puzzleMenu = query("#puzzle", document, HTMLSelectElement);
  #lessonMenu = query("#lesson", document, HTMLSelectElement);
  /**
   * Each graphical editor, with the flags that it replaces.
   * @type {Record<string, [Editor, string[]]>}
   */
  #editors = {
    board: [boardEditor, ["size"]],
    lock: [lockEditor, []],
    tree: [treeEditor, []],
    graph: [graphEditor, []],
    grid: [(...inputs) => this.#grid.show(...inputs), ["from", "to"]],
  };

  constructor() {
    this.#buildMenus();
    query("#stop").onclick = () => this.#questions.stop();
    this.#player.onRepaint = () => {
      this.#grid.draw();
      for (const mode of Object.values(this.#modes)) mode.repaint?.();
    };
    addEventListener("popstate", () => this.#loadFromUrl());
    this.#loadFromUrl();
  }

  get #mode() {
    return this.#modes[this.setup.mode];
  }

  #buildMenus() {
    this.#puzzleMenu.append(...PAGE_DATA.puzzles.map(({ name }) => new Option(name)));
    this.#puzzleMenu.onchange = () => {
      const problem = findPuzzle(this.#puzzleMenu.value)?.example ?? this.setup;
      this.edit({ ...newSetup(problem), mode: this.setup.mode });
    };

    // The lessons are written for the built-in puzzles, which are the only ones with editors.
    const lessons = Object.entries(LESSONS).filter(
      ([, lesson]) => findPuzzle(lesson.problem.puzzle)?.editor,
    );
    query("#lessons").hidden = lessons.length === 0;
    this.#lessonMenu.append(
      new Option("none", ""),
      ...lessons.map(([name, { title }]) => new Option(title, name)),
    );
    this.#lessonMenu.onchange = () => {
      const name = this.#lessonMenu.value;
      const lesson = LESSONS[name];
      this.edit({ ...(lesson && newSetup(lesson.problem, lesson.runs)), lesson: name });
    };

    for (const [name, { label }] of Object.entries(this.#modes)) {
      const onclick = () => this.edit({ mode: name, moves: [] });
      query("#modes").append(element("button", { value: name, onclick }, label));
    }
    query("#menu").append(query("#theme"));
  }

  /** @type {Edit} */
  edit(change, isContinuous = false) {
    const isNewProblem = change.text !== undefined || change.flags !== undefined;
    this.#applySetup({ ...this.setup, ...(isNewProblem && { moves: [] }), ...change });
    if (isContinuous) this.#historyTimer = setTimeout(() => this.#pushHistory(), EDIT_PAUSE);
    else this.#pushHistory();
  }

  #pushHistory() {
    const link = linkTo(this.setup);
    if (link !== location.hash) history.pushState(null, "", link);
  }

  #loadFromUrl() {
    const initial = newSetup(...PAGE_DATA.start);
    const linked = location.hash ? readLink(location.hash, Object.keys(this.#modes)) : null;
    this.#applySetup(linked && typeof linked !== "string" ? linked : initial);
    if (typeof linked === "string")
      query("#link-error").textContent =
        `This link cannot be opened, because ${linked}. The default problem is shown instead.`;
    if (!linked) history.replaceState(null, "", linkTo(initial));
  }

  /** @param {Setup} setup */
  #applySetup(setup) {
    clearTimeout(this.#historyTimer);
    if (setup.puzzle !== this.setup.puzzle) {
      this.#instance = undefined;
      this.#lastRuns = [];
    }
    const isNewProblem = setup.text !== this.setup.text || setup.flags !== this.setup.flags;
    if (this.#instance && isNewProblem) this.#instance.start = null;
    this.setup = setup;
    query("#link-error").textContent = "";
    const question = encodeQuestion(setup, this.#mode.task(setup));
    if (setup.mode + question !== this.#asked) {
      this.#asked = setup.mode + question;
      query("#answer").ariaBusy = "true";
      this.#questions.ask(question);
    }
    this.#showControls();
  }

  #showControls() {
    const { setup } = this;
    const puzzle = findPuzzle(setup.puzzle) ?? PAGE_DATA.puzzles[0];
    const lesson = Object.hasOwn(LESSONS, setup.lesson ?? "") ? (setup.lesson ?? "") : "";
    document.body.dataset.editor = puzzle.editor ?? "";
    this.#puzzleMenu.value = puzzle.name;
    this.#lessonMenu.value = lesson;
    query("#description").textContent = LESSONS[lesson]?.words ?? puzzle.about;
    for (const modeButton of query("#modes").querySelectorAll("button"))
      modeButton.ariaPressed = `${modeButton.value === setup.mode}`;

    const [editor, replacedFlags = []] = this.#editors[puzzle.editor ?? ""] ?? [];
    const controls = editor?.(setup, this.#edit, this.#instance?.start ?? "") ?? [];
    replaceControls(query("#editor"), controls);
    this.#grid.draw();
    this.#text.show(setup.text, puzzle, controls.length > 0);
    const flags = puzzle.flags.filter(
      ({ name }) => controls.length === 0 || !replacedFlags.includes(name) || name in setup.flags,
    );
    this.#flags.show(setup, flags, this.#edit);
    this.#flags.markError(this.#error?.flag);

    const { maxRuns } = this.#mode;
    const runs = setup.runs.length > 0 ? setup.runs : this.#lastRuns;
    const picker =
      this.#instance && maxRuns > 0
        ? algorithmPicker({ ...setup, runs }, this.#instance, maxRuns, this.#edit)
        : [];
    query("#algorithms").hidden = picker.length === 0;
    replaceControls(query("#algorithms"), picker);
  }

  /**
   * Stores an instance. The controls are rebuilt only if they would change, because replacing a
   * control cancels a click that is in progress.
   * @type {(instance: Instance, runs: string[]) => void}
   */
  #updateInstance(instance, runs) {
    const choices = () =>
      JSON.stringify([this.#instance?.algorithms, this.#instance?.heuristics, this.#lastRuns]);
    const before = choices();
    this.#instance = instance;
    this.#lastRuns = runs;
    if (choices() !== before || !query("#editor").firstChild) this.#showControls();
  }

  /** @param {Answer} answer */
  #showAnswer(answer) {
    const [{ instance, runs, notes, error }, traces] = answer;
    const mode = this.#mode;
    const panels = Object.values(this.#modes).flatMap((each) => each.panels);
    query("#busy").hidden = true;
    query("#answer").ariaBusy = null;
    // After an error the panels still show the answer to an earlier problem, so they are disabled.
    for (const panel of panels) panel.inert = Boolean(error);
    this.#error = error;
    query("#error").textContent = error?.message ?? "";
    query("#summary").textContent = error?.message ?? mode.summary?.(answer) ?? "";
    this.#text.markError(error?.line ?? 0);
    this.#flags.markError(error?.flag);

    const isStopped = traces.some((trace) => trace.status === "stopped");
    const allNotes = instance && isStopped ? [...notes, describeLimits(instance)] : notes;
    query("#notes").replaceChildren(...allNotes.map((note) => element("p", {}, note)));
    if (instance) this.#updateInstance(instance, runs);
    if (error) {
      this.#asked = "";
      this.#player.pause();
      return;
    }

    query("#answer").dataset.mode = this.setup.mode;
    for (const panel of panels) panel.hidden = !mode.panels.includes(panel);
    mode.show(this.setup, answer);
  }
}

/** @param {Instance} instance */
function describeLimits({ limits: { expansions, seconds, bytes } }) {
  return `In the playground, each search is limited to ${counted(expansions, "expansion")}, ${formatTime(seconds)} and ${formatBytes(bytes)}.`;
}

new Playground();
