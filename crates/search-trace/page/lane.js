import { element, query } from "search-trace/dom.js";
import { formatCount } from "search-trace/format.js";
import { frontierTable, rowCapacity, visitedList } from "search-trace/lists.js";
import { narrate, pseudocode } from "search-trace/narration.js";
import { CanvasPen } from "search-trace/pen.js";
import { drawMove, isDetailed } from "search-trace/picture.js";
import { Replay } from "search-trace/replay.js";
import { ScenePanel } from "search-trace/scene-panel.js";
import { SolutionList } from "search-trace/solution-list.js";
import { makeToolbar } from "search-trace/toolbar.js";
import { Wavefront } from "search-trace/wavefront.js";

/** @import { State, Trace } from "search-trace/data.js" */
/** @import { Palette } from "search-trace/theme.js" */

/** The section of the page that shows one search: its scene, its lists and its pseudocode. */
export class Lane {
  /** The finishing position in a race, such as `1st`. It is shown when the search has finished. */
  placing = "";
  /** @type {Palette} */
  #palette = {};

  /**
   * @param {Trace} trace
   * @param {string} title The title of the problem.
   */
  constructor(trace, title) {
    const template = query("#lane", document, HTMLTemplateElement);
    this.root = query(".lane", document.importNode(template.content, true));
    this.replay = trace.scene.wave ? new Wavefront(trace) : new Replay(trace);
    this.scenePanel = new ScenePanel(this.root, this.replay, title);
    const { path, starts } = this.replay;
    this.solution = new SolutionList(this.#query(".solution"), path, () =>
      this.draw(this.#palette),
    );
    this.#query(".unproven").hidden = trace.status !== "stopped";
    this.#query(".note").textContent = trace.note;
    makeToolbar(this.#query(".tools"));
    this.code = pseudocode(trace);
    this.#query("h2").textContent = trace.algorithm;
    this.#query(".code").append(...this.code.map(([text]) => element("li", {}, text)));
    this.hasPictures = Boolean(starts[0]?.picture) && !trace.scene.map;
    this.root.classList.toggle("pictured", this.hasPictures);
    this.root.classList.toggle("detailed", this.hasPictures && isDetailed(starts[0].picture));
    this.root.classList.toggle("wave", this.replay instanceof Wavefront);
  }

  /** @param {string} selector */
  #query(selector) {
    return query(selector, this.root);
  }

  /** The markers that the legend must explain. */
  get markers() {
    return [...this.scenePanel.scene.markers, ...(this.hasPictures ? ["changed"] : [])];
  }

  /** @param {Palette} palette */
  draw(palette) {
    const { replay, root } = this;
    const { isFinished, trace } = replay;
    const isSolved = isFinished && replay.path.length > 0;
    this.#palette = palette;
    root.classList.toggle("finished", isFinished);
    root.classList.toggle("solved", isSolved);
    const { expanded, generated } = isFinished ? trace : replay;
    const counts = [
      element("b", {}, formatCount(expanded)),
      ` expanded · ${formatCount(generated)} generated`,
    ];
    this.#query(".counters").replaceChildren(...counts);
    this.#query(".placing").textContent = isFinished ? this.placing : "";
    this.#query(".level").textContent =
      isFinished && (trace.isCut || !trace.deepens) ? "" : (replay.level?.name ?? "");
    this.#query(".sentence").textContent = narrate(replay);
    if (replay instanceof Replay) this.#drawLists(replay);
    if (isSolved) this.#drawSolution();
    else this.#drawStep();
  }

  /**
   * Updates the pseudocode and the lists.
   * @param {Replay} replay
   */
  #drawLists(replay) {
    const kind = replay.step?.kind ?? "";
    [...this.#query(".code").children].forEach((row, index) => {
      row.ariaCurrent = this.code[index][1].includes(kind) ? "step" : null;
    });
    const capacity = rowCapacity(this.#query(".frontiers"));
    const tables = replay.frontiers.map((_, side) => frontierTable(replay, side, capacity));
    this.#query(".frontiers").replaceChildren(...tables);
    this.#query(".visited").replaceChildren(...visitedList(replay));
  }

  #drawStep() {
    const { replay } = this;
    this.solution.pause();
    const step = replay instanceof Replay ? replay.step : undefined;
    const state = replay instanceof Wavefront ? replay.turn?.place : step?.state;
    const from = step?.parent === state ? null : step?.parent;
    const focus = state && { state, from, isAccepted: step?.inserted !== null };
    if (replay.isFinished || !state) this.#drawMove(null, replay.starts[0]);
    else if (step?.side && step.kind !== "refuse" && from) this.#drawMove(state, from);
    else this.#drawMove(from, state);
    this.scenePanel.draw(this.#palette, replay.isFinished ? undefined : focus);
  }

  #drawSolution() {
    const { path, position } = this.solution;
    this.solution.draw();
    this.#drawMove(path[position - 1]?.state, path[position].state);
    const isBeforeGoal = position < path.length - 1;
    const focus = { state: path[position].node, from: path[position - 1]?.node, isAccepted: true };
    const decisive = this.replay instanceof Replay ? this.replay.decisiveStep : undefined;
    const label = decisive?.kind === "meet" ? "the sides meet" : undefined;
    const ending = decisive && { state: decisive.state, label };
    this.scenePanel.draw(this.#palette, isBeforeGoal ? focus : ending);
  }

  /** @type {(before: State | null | undefined, after: State | undefined) => void} */
  #drawMove(before, after) {
    const text = after?.text ?? "";
    const caption = before ? [before.text, " → ", ...highlightChange(text, before.text)] : [text];
    this.#query("figcaption").replaceChildren(...caption);
    const pen = new CanvasPen(query(".picture", this.root, HTMLCanvasElement));
    if (after?.picture && this.hasPictures)
      drawMove(pen, before?.picture, after.picture, this.#palette);
  }
}

/**
 * Returns the nodes that display `text`, with the part that differs from `other` highlighted.
 * @type {(text: string, other: string) => (Node | string)[]}
 */
function highlightChange(text, other) {
  const [own, others] = [[...text], [...other]];
  const shared = Math.min(own.length, others.length);
  let [start, end] = [0, 0];
  while (start < shared && own[start] === others[start]) start++;
  while (start + end < shared && own.at(-1 - end) === others.at(-1 - end)) end++;
  const [before, change, after] = [
    own.slice(0, start),
    own.slice(start, own.length - end),
    own.slice(own.length - end),
  ];
  return [before.join(""), element("mark", {}, change.join("")), after.join("")];
}
