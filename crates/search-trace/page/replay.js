import { readSteps } from "search-trace/data.js";
import { Playback } from "search-trace/playback.js";

/** @import { State, Step, Trace } from "search-trace/data.js" */
/** @import { Level, StateStatus } from "search-trace/playback.js" */

/** If a search has more distinct priorities than this, its levels are depths instead. */
const MAX_PRIORITY_LEVELS = 80;

/**
 * Plays the recorded events of a search. Each event gives the frontier positions that it removed
 * and inserted. The replay can therefore apply or undo an event without knowing the algorithm.
 */
export class Replay extends Playback {
  expanded = 0;
  generated = 0;
  /**
   * The step that marked each state as visited, up to the current time.
   * @type {Step[]}
   */
  visits = [];
  /** @type {Map<State, {insertions: Step[], frontierCounts: number[], expansions: number, refusals: Step[]}>} */
  #histories = new Map();
  /**
   * The entries that have been removed from a frontier, which undoing restores.
   * @type {Step[]}
   */
  #removedEntries = [];
  /**
   * The times at which an iterative-deepening search has started an iteration.
   * @type {number[]}
   */
  #restartTimes = [0];

  /** @param {Trace} trace */
  constructor(trace) {
    super(trace);
    this.steps = readSteps(trace, this.states);
    this.length = this.steps.length;
    /**
     * The frontier of each side. An entry is the step that inserted it.
     * @type {Step[][]}
     */
    this.frontiers = this.steps.some((step) => step.side === 1) ? [[], []] : [[]];
    /** The last step that reached a goal or joined the two sides, if the search found a path. */
    this.decisiveStep = this.steps.findLast(
      ({ kind, state }) =>
        (kind === "goal" || kind === "meet") && this.path.some(({ node }) => node === state),
    );
    this.restarts = trace.deepens && trace.order === "stack";
    this.levels = trace.deepens
      ? this.#boundLevels()
      : (this.#priorityLevels() ?? this.#depthLevels());
  }

  /**
   * The most recent step.
   * @returns {Step | undefined}
   */
  get step() {
    return this.steps[this.time - 1];
  }

  /** @param {number} time */
  seek(time) {
    while (this.time < Math.min(time, this.length)) this.#apply(this.steps[this.time++]);
    while (this.time > time) this.#undo(this.steps[--this.time]);
  }

  /**
   * @param {State} state
   * @returns {StateStatus | null}
   */
  statusOf(state) {
    const history = this.#histories.get(state);
    if (!history) return null;
    if (history.frontierCounts[0] > 0) return "frontier";
    if (history.frontierCounts[1] > 0) return "backward";
    if (this.lastInsertion(state)) return history.expansions > 0 ? "visited" : "dropped";
    return this.lastRefusal(state) ? "refused" : null;
  }

  /**
   * Returns the latest step of the current iteration that inserted a state into a frontier.
   * @param {State} state
   * @param {number} [side] The default is either side.
   * @param {number} [time]
   */
  lastInsertion(state, side, time = this.time) {
    /** @param {Step} step */
    const matches = (step) => step.time <= time && step.side === (side ?? step.side);
    return this.#ifInCurrentIteration(this.#histories.get(state)?.insertions.findLast(matches));
  }

  /**
   * Returns the latest step of the current iteration that refused a move to a state.
   * @param {State} state
   */
  lastRefusal(state) {
    return this.#ifInCurrentIteration(this.#histories.get(state)?.refusals.at(-1));
  }

  /** @param {Step | undefined} step */
  #ifInCurrentIteration(step) {
    return step && step.time > this.#restartTimes[this.#restartTimes.length - 1] ? step : undefined;
  }

  /** @param {Step} step */
  #apply(step) {
    const [frontier, history] = [this.frontiers[step.side], this.#history(step.state)];
    if (step.removed !== null) this.#removedEntries.push(...frontier.splice(step.removed, 1));
    if (step.inserted !== null) {
      frontier.splice(step.inserted, 0, step);
      history.insertions.push(step);
    }
    if (step.kind === "refuse") history.refusals.push(step);
    if (step.kind === "deepen" && this.restarts) this.#restartTimes.push(step.time);
    if (this.#isMarking(step)) this.visits.push(step);
    this.#updateCounts(step, 1);
  }

  /**
   * Returns whether the step that is being applied marks its state as visited.
   * @param {Step} step
   */
  #isMarking(step) {
    const { insertions, expansions } = this.#history(step.state);
    if (this.trace.marking === "push") return insertions[0] === step;
    return this.trace.marking === "pop" && step.kind === "expand" && expansions === 0;
  }

  /** @param {Step} step */
  #undo(step) {
    const [frontier, history] = [this.frontiers[step.side], this.#history(step.state)];
    if (step.inserted !== null) {
      frontier.splice(step.inserted, 1);
      history.insertions.pop();
    }
    if (step.removed !== null) frontier.splice(step.removed, 0, ...this.#removedEntries.splice(-1));
    if (step.kind === "refuse") history.refusals.pop();
    if (step.kind === "deepen" && this.restarts) this.#restartTimes.pop();
    if (this.visits.at(-1) === step) this.visits.pop();
    this.#updateCounts(step, -1);
  }

  /**
   * @param {Step} step
   * @param {number} sign
   */
  #updateCounts({ kind, side, state, action, inserted, removed }, sign) {
    const history = this.#history(state);
    history.frontierCounts[side] += sign * (Number(inserted !== null) - Number(removed !== null));
    if (kind === "expand" || kind === "goal") history.expansions += sign;
    if (kind === "expand") this.expanded += sign;
    if (action !== null && kind !== "refuse") this.generated += sign;
  }

  /** @param {State} state */
  #history(state) {
    let history = this.#histories.get(state);
    if (!history) {
      history = { insertions: [], frontierCounts: [0, 0], expansions: 0, refusals: [] };
      this.#histories.set(state, history);
    }
    return history;
  }

  /**
   * Returns a level for each iteration of a deepening search. The first bound is the priority of
   * the start.
   */
  #boundLevels() {
    const [start] = this.steps;
    const iterations = this.steps.filter((step) => step.kind === "deepen");
    const first = start ? [{ time: 0, name: `bound ${start.f ?? start.g}` }] : [];
    return [...first, ...iterations.map(({ time, g }) => ({ time, name: `bound ${g}` }))];
  }

  /**
   * Returns a level for each priority that is expanded. Returns null if the priority ever
   * decreases, or if there are too few or too many priorities to be useful.
   */
  #priorityLevels() {
    if (this.trace.order !== "priority") return null;
    const [levels, reached] = [/** @type {Level[]} */ ([]), [-Infinity, -Infinity]];
    for (const { kind, side, time, g, f } of this.steps) {
      const priority = f === "∞" ? Infinity : Number(f ?? g);
      if (kind !== "expand" || priority === reached[side]) continue;
      if (!(priority > reached[side])) return null;
      levels.push({ time, name: `${this.trace.isInformed ? "f" : "g"} = ${f ?? g}` });
      reached[side] = priority;
    }
    return levels.length > this.frontiers.length && levels.length <= MAX_PRIORITY_LEVELS
      ? levels
      : null;
  }

  /** Returns a level for each expansion that reaches a new maximum depth on its side. */
  #depthLevels() {
    const [levels, reached] = [/** @type {Level[]} */ ([]), [-1, -1]];
    const isBreadthFirst = ["queue", "layers"].includes(this.trace.order);
    for (const { kind, side, time, depth } of this.steps) {
      if (kind !== "expand" || depth <= reached[side]) continue;
      const name = `${isBreadthFirst ? "level" : "max depth"} ${side ? "↑" : ""}${depth}`;
      levels.push({ time, name });
      reached[side] = depth;
    }
    return levels;
  }
}
