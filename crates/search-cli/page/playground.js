// The entry point of the playground.

import { element, query } from "search-trace/dom.js";
import { counted, formatBytes, formatTime } from "search-trace/format.js";
import { Player } from "search-trace/player.js";
import { algorithmPicker } from "search-cli/algorithm-picker.js";
import { QuestionQueue } from "search-cli/backend.js";
import { composite } from "search-cli/composite.js";
import { keepFocusInPlace, replaceControls } from "search-cli/controls.js";
import { Course } from "search-cli/course.js";
import { boardEditor, graphEditor, lockEditor, treeEditor } from "search-cli/editors.js";
import { FlagFields, TextBox } from "search-cli/fields.js";
import { GridEditor } from "search-cli/grid-editor.js";
import { flagsIn, nameControls } from "search-cli/messages.js";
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
  /**
   * The flags that the displayed messages mention. Their fields are always shown.
   * @type {string[]}
   */
  #mentionedFlags = [];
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
    answer: (answer) => keepFocusInPlace(query("#problem"), () => this.#showAnswer(answer)),
    slow: () => this.#showBusy(),
  });
  #puzzleMenu = query("#puzzle", document, HTMLSelectElement);
  #course = new Course(this.#edit);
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
    query("#retry button").onclick = () => this.edit({});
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

    for (const [name, { label }] of Object.entries(this.#modes)) {
      const onclick = () => this.#chooseMode(name);
      query("#modes").append(element("button", { value: name, onclick }, label));
    }
    query("#menu").append(query("#theme"));
  }

  /**
   * Switches to a mode. The button of the current mode keeps the moves, unless they are invalid.
   * @param {string} mode
   */
  #chooseMode(mode) {
    const isInvalid = this.#error && !this.#error.canRetry;
    this.edit(mode === this.setup.mode && !isInvalid ? {} : { mode, moves: [] });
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
    for (const mode of Object.values(this.#modes)) mode.update?.(setup);
    keepFocusInPlace(query("#problem"), () => this.#showControls());
  }

  #showControls() {
    const { setup } = this;
    const puzzle = findPuzzle(setup.puzzle) ?? PAGE_DATA.puzzles[0];
    document.body.dataset.editor = puzzle.editor ?? "";
    this.#puzzleMenu.value = puzzle.name;
    this.#course.show(setup);
    query("#description").textContent = puzzle.about;
    for (const modeButton of query("#modes").querySelectorAll("button"))
      modeButton.ariaPressed = `${modeButton.value === setup.mode}`;
    composite("Mode", query("#modes"));

    const [editor, replacedFlags = []] = this.#editors[puzzle.editor ?? ""] ?? [];
    const controls = editor?.(setup, this.#edit, this.#instance?.start ?? "") ?? [];
    const hasEditor = showEditor(controls);
    this.#grid.draw();
    this.#text.show(setup.text, puzzle, hasEditor);
    const needsAllFlags =
      !hasEditor ||
      replacedFlags.some((name) => name in setup.flags || this.#mentionedFlags.includes(name));
    const flags = puzzle.flags.filter(({ name }) => needsAllFlags || !replacedFlags.includes(name));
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
    const editor = query("#editor");
    if (choices() !== before || !editor.firstChild || editor.inert) this.#showControls();
  }

  /** Dims the answer while a slow search runs, because it belongs to an earlier question. */
  #showBusy() {
    query("#answer").classList.add("stale");
    query("#busy").hidden = false;
    query("#retry").hidden = true;
    query("#error").textContent = "";
    query("#notes").replaceChildren();
    query("#summary").textContent = "Searching…";
    this.#player.pause();
  }

  /**
   * Rewrites the messages of an answer, so that they name controls and not flags.
   * @param {Answer} answer
   */
  #nameControls([reply, traces]) {
    const { puzzle, text, flags } = this.setup;
    const typed = [text, ...Object.values(flags)].join("\n");
    /** @param {string} message */
    const rewrite = (message) => nameControls(message, findPuzzle(puzzle)?.flags ?? [], typed);
    const messages = [
      reply.error?.message ?? "",
      ...reply.notes,
      ...traces.map((trace) => trace.summary),
    ];
    const mentioned = messages.flatMap(flagsIn);
    if (`${mentioned}` !== `${this.#mentionedFlags}`) {
      this.#mentionedFlags = mentioned;
      this.#showControls();
      this.#flags.reveal(mentioned);
    }
    if (reply.error) reply.error.message = rewrite(reply.error.message);
    reply.notes = reply.notes.map(rewrite);
    for (const trace of traces) trace.summary = rewrite(trace.summary);
  }

  /** @param {Answer} answer */
  #showAnswer(answer) {
    this.#nameControls(answer);
    const [{ instance, runs, notes, error }, traces] = answer;
    const mode = this.#mode;
    const panels = Object.values(this.#modes).flatMap((each) => each.panels);
    query("#busy").hidden = true;
    query("#retry").hidden = !error?.canRetry;
    query("#answer").classList.remove("stale");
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
    this.#course.observe(this.setup, answer);
  }
}

/**
 * Shows the controls of a graphical editor, and returns whether an editor is visible.
 *
 * The text box and the flags are below the editor, and must not move while the user types in them.
 * The editor then keeps its height. If it cannot show the unfinished text, it is only dimmed.
 * @param {(Node | string)[]} controls
 */
function showEditor(controls) {
  const root = query("#editor");
  const isTyping = document.activeElement?.matches("#source, #flags [name]:not(select)") ?? false;
  const isHeld =
    isTyping && root.offsetHeight > 0 && root.dataset.editor === document.body.dataset.editor;
  root.style.height = isHeld ? `${root.getBoundingClientRect().height}px` : "";
  root.classList.toggle("held", isHeld);
  root.dataset.editor = document.body.dataset.editor;
  root.inert = isHeld && controls.length === 0;
  if (!root.inert) replaceControls(root, controls);
  return root.hasChildNodes();
}

/** @param {Instance} instance */
function describeLimits({ limits: { expansions, seconds, bytes } }) {
  return `In the playground, each search is limited to ${counted(expansions, "expansion")}, ${formatTime(seconds)} and ${formatBytes(bytes)}.`;
}

new Playground();
