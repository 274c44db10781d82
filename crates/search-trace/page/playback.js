import { readStates } from "search-trace/data.js";

/** @import { State, Trace } from "search-trace/data.js" */

/**
 * @typedef {"frontier" | "backward" | "visited" | "dropped" | "refused"} StateStatus
 * @typedef {{node: State, state: State, action: string | null}} PathEntry
 * @typedef {{time: number, name: string}} Level A point at which the Next level button stops.
 */

/**
 * A recorded search with a current time, which can move forwards or backwards. Time is measured in
 * steps. `Replay` and `Wavefront` extend this class.
 */
export class Playback {
  time = 0;
  /** The time at the end of the recording. */
  length = 0;
  /** @type {Level[]} */
  levels = [];

  /** @param {Trace} trace */
  constructor(trace) {
    this.trace = trace;
    const states = readStates(trace);
    /** Every state that a scene may draw. */
    this.states = states;
    this.starts = trace.starts.map((state) => states[state]);
    this.goals = [...new Set(trace.goals)].map((state) => states[state]);
    /** @type {PathEntry[]} */
    this.path = trace.path.map(([node, state, action]) => ({
      node: states[node],
      state: states[state],
      action,
    }));
  }

  get isFinished() {
    return this.time === this.length;
  }

  /**
   * The time at the end of the search. It is greater than `length` if the recording was truncated.
   */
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
