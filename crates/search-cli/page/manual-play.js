// The By hand mode, in which the user makes the moves. The backend supplies the available moves and
// the best path from the current state.

import { ARROW_KEYS, query } from "search-trace/dom.js";
import { counted } from "search-trace/format.js";
import { CanvasPen } from "search-trace/pen.js";
import { Replay } from "search-trace/replay.js";
import { createScene } from "search-trace/scene-panel.js";
import { readPalette } from "search-trace/theme.js";
import { Viewport } from "search-trace/viewport.js";
import { keysOf, MoveButtons } from "search-cli/move-buttons.js";
import { encodeQuestion, findPuzzle } from "search-cli/protocol.js";
import { OPPOSITE, TileBoard } from "search-cli/tile-board.js";

/** @import { Trace } from "search-trace/data.js" */
/** @import { Scene } from "search-trace/scene.js" */
/** @import { Answer, Game, Move } from "search-cli/protocol.js" */
/** @import { Edit, Setup } from "search-cli/setup.js" */

/**
 * @typedef {(moves: number[]) => number[] | undefined} Press Takes the moves so far, and returns
 *   the moves after the press. It returns nothing if the press is not possible in that state.
 */

const DIRECTIONS = Object.keys(OPPOSITE);

/** @param {Setup} setup */
const problemOf = (setup) => encodeQuestion(setup, { moves: [] });

export class ManualPlay {
  root = query("#hand");
  #canvas = query("canvas", this.root, HTMLCanvasElement);
  #viewport = new Viewport(this.#canvas, { change: () => this.draw(), point() {} });
  #board = new TileBoard((cell) =>
    this.#press((moves) => this.#extend(moves, this.#board.actionAt(cell))),
  );
  #buttons = new MoveButtons(query(".choices", this.root), (key) => this.#play(key));
  /** @type {Scene | undefined} */
  #scene;
  /**
   * The game that is displayed. `keys` identifies its available moves.
   * @type {{problem: string, moves: number[], keys: string[]}}
   */
  #shown = { problem: "", moves: [], keys: [] };
  /**
   * The game that the user has asked for. It is ahead of the displayed game until the backend
   * answers.
   * @type {{problem: string, moves: number[]}}
   */
  #wanted = { problem: "", moves: [] };
  /**
   * The presses that wait for the backend to list the moves of the next state.
   * @type {Press[]}
   */
  #presses = [];
  /** The optimal cost from the start. It is learned before the first move, and is NaN until then. */
  #optimum = NaN;

  /** @param {Edit} edit */
  constructor(edit) {
    this.edit = edit;
    this.#canvas.after(this.#board.root);
    query("#undo").onclick = () =>
      this.#press((moves) => (moves.length > 0 ? moves.slice(0, -1) : undefined));
    query("#again").onclick = () => {
      this.#presses = [];
      edit({ moves: [] });
    };
    new ResizeObserver(() => this.draw()).observe(this.#canvas);
    // The game sees a key before the move buttons do, which would use it to move the focus.
    this.root.addEventListener("keydown", (event) => this.#handleKey(event), { capture: true });
    addEventListener("keydown", (event) => this.#handleKey(event));
  }

  /**
   * An arrow key makes the move of the same name, such as `left`. In a sliding puzzle, it moves a
   * tile in that direction.
   * @param {KeyboardEvent} event
   */
  #handleKey(event) {
    const isTyping =
      event.target instanceof Element && event.target.matches("input, select, textarea");
    if (this.root.hidden || this.root.inert || isTyping) return;
    if (event.defaultPrevented || event.altKey || !(event.key in ARROW_KEYS)) return;
    const direction = event.key.slice("Arrow".length).toLowerCase();
    // If there are other moves too, the arrow keys are needed to reach their buttons.
    const isChoosing = event.target instanceof Node && this.#buttons.root.contains(event.target);
    if (isChoosing && !this.#shown.keys.every((key) => DIRECTIONS.includes(key))) return;
    if (!this.#buttons.get(direction)) return;
    event.preventDefault();
    this.#play(this.#board.root.hidden ? direction : OPPOSITE[direction]);
  }

  /**
   * Appends an available move of the displayed state to a list of moves.
   * @type {(moves: number[], key: string | undefined) => number[] | undefined}
   */
  #extend(moves, key) {
    const index = key === undefined ? -1 : this.#shown.keys.indexOf(key);
    return index < 0 ? undefined : [...moves, index];
  }

  /** @param {string} key */
  #play(key) {
    this.#press((moves) => this.#extend(moves, key));
  }

  /** @param {Press} press */
  #press(press) {
    if (this.#wanted.problem !== this.#shown.problem) return;
    this.#presses.push(press);
    this.#applyPresses();
  }

  /** Applies the waiting presses in order, until one of them needs an answer from the backend. */
  #applyPresses() {
    while (this.#presses.length > 0 && `${this.#wanted.moves}` === `${this.#shown.moves}`) {
      const moves = this.#presses.shift()?.(this.#shown.moves);
      if (!moves) continue;
      this.#wanted.moves = moves;
      this.edit({ moves });
    }
  }

  /**
   * Learns the setup before its answer arrives. A change that did not come from a press, such as an
   * edit or the browser's Back button, discards the waiting presses.
   * @param {Setup} setup
   */
  update(setup) {
    const [problem, { moves }] = [problemOf(setup), setup];
    if (problem !== this.#wanted.problem || `${moves}` !== `${this.#wanted.moves}`)
      this.#presses = [];
    this.#wanted = { problem, moves };
    this.root.classList.toggle("same-problem", problem === this.#shown.problem);
    for (const id of ["#undo", "#again"]) query(id).ariaDisabled = `${moves.length === 0}`;
  }

  /** @type {(setup: Setup, answer: Answer) => void} */
  show(setup, [{ game, instance }, [trace]]) {
    if (!game) throw new Error("the answer does not describe a game");
    const { played, available, hasUnitCosts } = game;
    const [problem, keys] = [problemOf(setup), keysOf(available)];
    // The trace has no events. Without its path, the scene shows only the current state.
    const replay = new Replay({ ...trace, path: [] });
    const hasTiles = this.#showState(setup, replay, instance?.start);

    if (problem !== this.#shown.problem) {
      this.#optimum = NaN;
      const hasDirections = keys.length > 0 && keys.every((key) => DIRECTIONS.includes(key));
      const names = hasDirections ? DIRECTIONS : [];
      this.#buttons.reset(names.map((name) => [hasTiles ? OPPOSITE[name] : name, name]));
    }
    this.#shown = { problem, moves: setup.moves, keys };
    /** @param {Move} move */
    const nameOf = ({ action, state }) =>
      hasTiles ? this.#board.nameMove(action) : action || state;
    const labels = available.map((move) => ({
      name: hasTiles ? OPPOSITE[move.action] : nameOf(move),
      detail: hasTiles ? `tile ${nameOf(move).split(" ")[0]}` : shortState(move),
      cost: hasUnitCosts ? "" : `cost ${move.costText}`,
    }));
    this.#buttons.show(new Map(keys.map((key, index) => [key, labels[index]])));

    // This is -1 if no path is known.
    const movesLeft = trace.path.length - 1;
    if (played.length === 0) this.#optimum = hasUnitCosts ? movesLeft : Number(trace.answer);
    const status =
      movesLeft === 0 ? describeResult(game, this.#optimum) : describeRemaining(game, trace);
    query(".prompt", this.root).textContent = status;
    query("h2", this.root).textContent = replay.starts[0]?.text ?? "";
    const names = hasTiles
      ? this.#board.namePlayed(played.map(({ action }) => action))
      : played.map(nameOf);
    query(".played", this.root).textContent =
      played.length > 0 ? `Your ${counted(played.length, "move")}: ${names.join(", ")}` : "";

    const nextState = movesLeft > 0 ? replay.states[trace.path[1][1]].text : null;
    const best = available
      .filter(({ state }) => state === nextState)
      .sort((a, b) => (a.cost ?? 0) - (b.cost ?? 0))[0];
    const hint = query("#hint", document, HTMLButtonElement);
    hint.disabled = !best;
    hint.onclick = () => {
      query(".prompt", this.root).textContent = `${status} Try “${nameOf(best)}”.`;
      const hinted = this.#buttons.get(keys[available.indexOf(best)]);
      hinted?.focus();
      hinted?.classList.add("hinted");
    };
    this.#applyPresses();
  }

  /**
   * Shows the current state, and returns whether it is shown as a board of tiles.
   * @param {Setup} setup
   * @param {Replay} replay
   * @param {string | null | undefined} start The text of the state in which the game began.
   */
  #showState(setup, replay, start) {
    const picture = findPuzzle(setup.puzzle)?.editor === "board" && replay.starts[0]?.picture;
    this.#canvas.hidden = Boolean(picture);
    this.#board.root.hidden = !picture;
    if (picture) {
      this.#scene = undefined;
      this.#board.show(picture);
      return true;
    }
    // A graph is laid out from its start. The trace starts at the current state, so the layout is
    // made from the state in which the game began. Otherwise it would change after each move.
    const { starts } = replay;
    const nodes = replay.trace.scene.graph?.nodes.map((node) => replay.states[node]);
    if (nodes) replay.starts = [nodes.find(({ text }) => text === start) ?? nodes[0]];
    this.#scene = createScene(replay, this.#viewport);
    replay.starts = starts;
    this.draw();
    return false;
  }

  draw() {
    this.#scene?.draw(new CanvasPen(this.#canvas), readPalette(), undefined);
  }
}

/**
 * Returns the state that a move leads to, unless it is long or the move is already named after it.
 * @param {Move} move
 */
function shortState({ action, state }) {
  return action && action !== state && state.length <= 16 ? state : "";
}

/**
 * Describes how far the current state is from a goal.
 * @type {(game: Game, trace: Trace) => string}
 */
function describeRemaining({ hasUnitCosts }, { path, status, summary, answerText }) {
  if (path.length === 0)
    return status === "stopped" ? `The distance to a goal is unknown. ${summary}` : summary;
  const moves = counted(path.length - 1, "move");
  if (hasUnitCosts) return `The shortest path from here has ${moves}.`;
  return `The best path from here has ${moves}${answerText && answerText !== moves ? ` (${answerText})` : ""}.`;
}

/**
 * Removes the rounding error from a sum of floating-point costs.
 * @param {number} cost
 */
const rounded = (cost) => Number(cost.toPrecision(7));

/**
 * Describes a game that has reached a goal. `optimum` is NaN if it is unknown.
 * @type {(game: Game, optimum: number) => string}
 */
function describeResult({ played, hasUnitCosts }, optimum) {
  const cost = rounded(played.reduce((sum, move) => sum + (move.cost ?? NaN), 0));
  const costText = hasUnitCosts || Number.isNaN(cost) ? "" : `, at cost ${cost}`;
  const solved = `✓ Solved in ${counted(played.length, "move")}${costText}.`;
  if (!(optimum >= 0)) return solved;
  return `${solved} ${cost > rounded(optimum) ? `The optimum is ${rounded(optimum)}.` : "That is optimal."}`;
}
