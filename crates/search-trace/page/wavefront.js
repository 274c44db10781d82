import { PackedReader } from "search-trace/data.js";
import { Playback } from "search-trace/playback.js";

/** @import { State, Trace } from "search-trace/data.js" */
/** @import { StateStatus } from "search-trace/playback.js" */

/**
 * @typedef {{reachedAt: number, expandedAt: number, forgottenAt: number}} CellTimes
 * @typedef {State & CellTimes & {side: number, depth: number}} ReachedCell
 * @typedef {{time: number, place: ReachedCell, expanded: number, generated: number}} Turn
 */

/**
 * Plays a search on a map that had too many events to record. It reads the compact summary that
 * `wavefront.rs` writes, which has one turn for each state that left the frontier.
 */
export class Wavefront extends Playback {
  /** @type {Turn[]} */
  #turns = [];
  /**
   * The current turn.
   * @type {Turn | undefined}
   */
  turn;

  /** @param {Trace} trace */
  constructor(trace) {
    super(trace);
    const packed = new PackedReader(trace.scene.wave ?? "");
    /** @type {ReachedCell[]} */
    const cells = [];
    let [expanded, generated, forgottenCount, maxDepth] = [0, 0, 0, -1];
    /**
     * Records that the search has reached a cell.
     * @type {(place: number[], side: number, depth: number) => ReachedCell}
     */
    const reach = (place, side, depth) => {
      const [reachedAt, expandedAt, forgottenAt] = [this.length + 1, Infinity, Infinity];
      const state = { text: `${place}`, row: null, picture: null, place };
      return cells[cells.push({ ...state, side, depth, reachedAt, expandedAt, forgottenAt }) - 1];
    };
    while (!packed.isEmpty) {
      const [kind, age, time] = [packed.number(), packed.number(), this.length + 1];
      // Kinds 0 and 1 are expansions, and kind 4 starts a new iteration. An odd kind belongs to the
      // backward search.
      if (kind === 4) {
        for (; forgottenCount < cells.length; forgottenCount++)
          cells[forgottenCount].forgottenAt = time;
        this.levels.push({ time, name: `iteration ${this.levels.length + 2}` });
      }
      // `age` counts back through the cells that have been reached. 0 introduces a new cell.
      const place =
        age > 0
          ? cells[cells.length - age]
          : reach([packed.number(), packed.number()], kind % 2, 0);
      if (kind < 2) {
        place.expandedAt = Math.min(place.expandedAt, time);
        expanded++;
        if (place.depth > maxDepth && !trace.deepens) {
          maxDepth = place.depth;
          this.levels.push({ time, name: `max depth ${maxDepth}` });
        }
      }
      const [events, [x, y]] = [packed.number(), place.place ?? []];
      generated += packed.number();
      for (let found = packed.number(); found > 0; found--)
        reach([x + packed.signed(), y + packed.signed()], kind % 2, place.depth + 1);
      this.#turns.push({ time, place, expanded, generated });
      this.length += events;
    }
    this.states = cells;
    this.isBidirectional = cells.some((place) => place.side === 1);
  }

  get expanded() {
    return this.turn?.expanded ?? 0;
  }

  get generated() {
    return this.turn?.generated ?? 0;
  }

  /** @param {number} time */
  seek(time) {
    this.time = Math.min(time, this.length);
    this.turn = this.#turns.findLast((turn) => turn.time <= time);
  }

  /**
   * @param {State} state
   * @returns {StateStatus | null}
   */
  statusOf(state) {
    const { side, reachedAt, expandedAt, forgottenAt } = /** @type {ReachedCell} */ (state);
    if (!(reachedAt <= this.time && this.time < forgottenAt)) return null;
    return expandedAt <= this.time ? "visited" : side ? "backward" : "frontier";
  }
}
