/**
 * @typedef {"frontier" | "backward" | "visited" | "dropped" | "refused"} Standing
 * @typedef {{node: State, state: State, action: string | null}} Leg
 * @typedef {{time: number, name: string}} Level
 */

/** A recorded search at a moment that can move either way. The clock counts steps. */
class Playback {
  time = 0;
  /** The clock at the end of the recording. */
  length = 0;
  /** @type {Level[]} */
  levels = [];

  /** @param {Trace} trace */
  constructor(trace) {
    this.trace = trace;
    const states = readStates(trace);
    /** All that may be drawn. */
    this.states = states;
    this.starts = trace.starts.map((state) => states[state]);
    this.goals = [...new Set(trace.goals)].map((state) => states[state]);
    /** @type {Leg[]} */
    this.path = trace.path.map(([node, state, action]) => ({
      node: states[node],
      state: states[state],
      action,
    }));
  }

  get isFinished() {
    return this.time === this.length;
  }

  /** The clock at the end of the search, which a cut recording falls short of. */
  get duration() {
    return Math.max(this.length, this.trace.events);
  }

  get level() {
    return this.levels.findLast((level) => level.time <= this.time);
  }

  get nextLevel() {
    return this.levels.find((level) => level.time > this.time)?.time ?? this.length;
  }
}

/** Past this many, priorities are too fine to step through. */
const MOST_PRIORITIES = 80;

/**
 * Plays a search's events. Each says where it removed from and inserted into its side's frontier,
 * so stepping back undoes just that, and no algorithm is written here.
 */
class Replay extends Playback {
  expanded = 0;
  generated = 0;
  /** The first expansion of each state so far. @type {Step[]} */
  visits = [];
  /** @type {Map<State, {placings: Step[], waiting: number[], takings: number, refusals: Step[]}>} */
  #histories = new Map();
  /** What each step so far took off the frontier. @type {Step[]} */
  #taken = [];
  /** When the search has started again. @type {number[]} */
  #restarts = [0];

  /** @param {Trace} trace */
  constructor(trace) {
    super(trace);
    this.steps = readSteps(trace, this.states);
    this.length = this.steps.length;
    /** For each side, the steps that put its states there. @type {Step[][]} */
    this.frontiers = this.steps.some((step) => step.side === 1) ? [[], []] : [[]];
    this.restarts = trace.deepens && trace.order === "stack";
    this.levels = trace.deepens ? this.#bounds() : (this.#priorities() ?? this.#depths());
  }

  /** The step that has just happened. @returns {Step | undefined} */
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
   * @returns {Standing | null}
   */
  standing(state) {
    const history = this.#histories.get(state);
    if (!history) return null;
    if (history.waiting[0] > 0) return "frontier";
    if (history.waiting[1] > 0) return "backward";
    if (this.arrival(state)) return history.takings > 0 ? "visited" : "dropped";
    return this.refusal(state) ? "refused" : null;
  }

  /**
   * The latest step of this round that placed a state.
   * @param {State} state
   * @param {number} [side] Either, unless given.
   * @param {number} [time]
   */
  arrival(state, side, time = this.time) {
    /** @param {Step} step */
    const fits = (step) => step.time <= time && step.side === (side ?? step.side);
    return this.#inRound(this.#histories.get(state)?.placings.findLast(fits));
  }

  /**
   * The latest step of this round that refused a move to a state.
   * @param {State} state
   */
  refusal(state) {
    return this.#inRound(this.#histories.get(state)?.refusals.at(-1));
  }

  /** @param {Step | undefined} step */
  #inRound(step) {
    return step && step.time > this.#restarts[this.#restarts.length - 1] ? step : undefined;
  }

  /** @param {Step} step */
  #apply(step) {
    const [frontier, history] = [this.frontiers[step.side], this.#history(step.state)];
    if (step.removed !== null) this.#taken.push(...frontier.splice(step.removed, 1));
    if (step.inserted !== null) {
      frontier.splice(step.inserted, 0, step);
      history.placings.push(step);
    }
    if (step.kind === "refuse") history.refusals.push(step);
    if (step.kind === "deepen" && this.restarts) this.#restarts.push(step.time);
    if (step.kind === "expand" && history.takings === 0) this.visits.push(step);
    this.#count(step, 1);
  }

  /** @param {Step} step */
  #undo(step) {
    const [frontier, history] = [this.frontiers[step.side], this.#history(step.state)];
    if (step.inserted !== null) {
      frontier.splice(step.inserted, 1);
      history.placings.pop();
    }
    if (step.removed !== null) frontier.splice(step.removed, 0, ...this.#taken.splice(-1));
    if (step.kind === "refuse") history.refusals.pop();
    if (step.kind === "deepen" && this.restarts) this.#restarts.pop();
    if (this.visits.at(-1) === step) this.visits.pop();
    this.#count(step, -1);
  }

  /**
   * @param {Step} step
   * @param {number} sign
   */
  #count({ kind, side, state, action, inserted, removed }, sign) {
    const history = this.#history(state);
    history.waiting[side] += sign * (Number(inserted !== null) - Number(removed !== null));
    if (kind === "expand" || kind === "goal") history.takings += sign;
    if (kind === "expand") this.expanded += sign;
    if (action !== null && kind !== "refuse") this.generated += sign;
  }

  /** @param {State} state */
  #history(state) {
    let history = this.#histories.get(state);
    if (!history) {
      history = { placings: [], waiting: [0, 0], takings: 0, refusals: [] };
      this.#histories.set(state, history);
    }
    return history;
  }

  /** The rounds of a deepening search. The first bound is the start's own. */
  #bounds() {
    const [start] = this.steps;
    const rounds = this.steps.filter((step) => step.kind === "deepen");
    const first = start ? [{ time: 0, name: `bound ${start.f ?? start.g}` }] : [];
    return [...first, ...rounds.map(({ time, g }) => ({ time, name: `bound ${g}` }))];
  }

  /** Each rise of the priority, if it rises a few times and never falls. */
  #priorities() {
    if (this.trace.order !== "priority") return null;
    const [levels, reached] = [/** @type {Level[]} */ ([]), [-Infinity, -Infinity]];
    for (const { kind, side, time, g, f } of this.steps) {
      const priority = Number(f ?? g);
      if (kind !== "expand" || priority === reached[side]) continue;
      if (!(priority > reached[side])) return null;
      levels.push({ time, name: `${this.trace.isInformed ? "f" : "g"} = ${f ?? g}` });
      reached[side] = priority;
    }
    return levels.length > this.frontiers.length && levels.length <= MOST_PRIORITIES
      ? levels
      : null;
  }

  /** Each expansion that is deeper than any before it on its side. */
  #depths() {
    const [levels, reached] = [/** @type {Level[]} */ ([]), [-1, -1]];
    const goesByLevel = ["queue", "layers"].includes(this.trace.order);
    for (const { kind, side, time, depth } of this.steps) {
      if (kind !== "expand" || depth <= reached[side]) continue;
      const name = `${goesByLevel ? "level" : "deepest"} ${side ? "↑" : ""}${depth}`;
      levels.push({ time, name });
      reached[side] = depth;
    }
    return levels;
  }
}
