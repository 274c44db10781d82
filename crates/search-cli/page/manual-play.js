// The By hand mode, in which the user makes the moves. The backend supplies the available moves and
// the best path from the current state.

import { ARROW_KEYS, element, query } from "search-trace/dom.js";
import { counted } from "search-trace/format.js";
import { CanvasPen } from "search-trace/pen.js";
import { Replay } from "search-trace/replay.js";
import { createScene } from "search-trace/scene-panel.js";
import { readPalette } from "search-trace/theme.js";
import { Viewport } from "search-trace/viewport.js";
import { replaceControls } from "search-cli/controls.js";
import { encodeQuestion } from "search-cli/protocol.js";

/** @import { Trace } from "search-trace/data.js" */
/** @import { Scene } from "search-trace/scene.js" */
/** @import { Answer, Game, Move } from "search-cli/protocol.js" */
/** @import { Edit, Setup } from "search-cli/setup.js" */

const MAX_MOVE_BUTTONS = 200;

export class ManualPlay {
  root = query("#hand");
  #canvas = query("canvas", this.root, HTMLCanvasElement);
  #viewport = new Viewport(this.#canvas, { change: () => this.draw(), point() {} });
  /** @type {Scene | undefined} */
  #scene;
  /**
   * The optimal cost from the start. It is learned before the first move, and `question` identifies
   * its problem.
   */
  #optimum = { question: "", cost: NaN };

  /** @param {Edit} edit */
  constructor(edit) {
    this.edit = edit;
    new ResizeObserver(() => this.draw()).observe(this.#canvas);
    addEventListener("keydown", (event) => this.#handleKey(event));
  }

  /**
   * An arrow key makes the move of the same name, such as `left`.
   * @param {KeyboardEvent} event
   */
  #handleKey(event) {
    const isTyping =
      event.target instanceof Element && event.target.matches("input, select, textarea");
    if (this.root.hidden || this.root.inert || isTyping) return;
    if (event.defaultPrevented || event.altKey || !(event.key in ARROW_KEYS)) return;
    const direction = event.key.slice("Arrow".length).toLowerCase();
    const move = this.root.querySelector(`.choices [name="${direction}"]`);
    if (!(move instanceof HTMLElement)) return;
    event.preventDefault();
    move.click();
  }

  /** @type {(setup: Setup, answer: Answer) => void} */
  show(setup, [{ game }, [trace]]) {
    if (!game) throw new Error("the answer does not describe a game");
    const { moves } = setup;
    const { played, available, hasUnitCosts } = game;
    // The trace has no events. Without its path, the scene shows only the current state.
    const replay = new Replay({ ...trace, path: [] });
    this.#scene = createScene(replay, this.#viewport);
    this.draw();

    // This is -1 if no path is known.
    const movesLeft = trace.path.length - 1;
    const question = encodeQuestion(setup, { moves: [] });
    if (moves.length === 0)
      this.#optimum = { question, cost: hasUnitCosts ? movesLeft : Number(trace.answer) };
    const optimum = this.#optimum.question === question ? this.#optimum.cost : NaN;
    const status = movesLeft === 0 ? describeResult(game, optimum) : describeRemaining(game, trace);
    query(".prompt", this.root).textContent = status;
    query("h2", this.root).textContent = replay.starts[0]?.text ?? "";
    const names = played.map((move) => move.action || move.state).join(", ");
    query(".played", this.root).textContent =
      played.length > 0 ? `Your ${counted(played.length, "move")}: ${names}` : "";

    const buttons = available
      .slice(0, MAX_MOVE_BUTTONS)
      .map((move, index) =>
        moveButton(move, hasUnitCosts, () => this.edit({ moves: [...moves, index] })),
      );
    replaceControls(query(".choices", this.root), buttons);

    const nextState = movesLeft > 0 ? replay.states[trace.path[1][1]].text : null;
    const best = available
      .filter(({ state }) => state === nextState)
      .sort((a, b) => (a.cost ?? 0) - (b.cost ?? 0))[0];
    setButton("#hint", Boolean(best), () => {
      query(".prompt", this.root).textContent =
        `${status} Try ${best.action ? `“${best.action}”` : best.state}.`;
      const hinted = buttons[available.indexOf(best)];
      hinted?.focus();
      hinted?.classList.add("hinted");
    });
    setButton("#undo", moves.length > 0, () => this.edit({ moves: moves.slice(0, -1) }));
    setButton("#again", moves.length > 0, () => this.edit({ moves: [] }));
  }

  draw() {
    this.#scene?.draw(new CanvasPen(this.#canvas), readPalette(), undefined);
  }
}

/** @type {(selector: string, isEnabled: boolean, onclick: () => void) => void} */
function setButton(selector, isEnabled, onclick) {
  Object.assign(query(selector), { disabled: !isEnabled, onclick });
}

/**
 * Creates the button for a move. A long state is left out if the move has a name.
 * @type {(move: Move, hasUnitCosts: boolean, onclick: () => void) => HTMLElement}
 */
function moveButton({ action, state, costText }, hasUnitCosts, onclick) {
  const name = action === state ? "" : action;
  return element(
    "button",
    { name: action, onclick },
    element("b", {}, name),
    element("code", {}, name && state.length > 16 ? "" : state),
    element("small", {}, hasUnitCosts ? "" : `cost ${costText}`),
  );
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
