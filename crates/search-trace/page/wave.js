/**
 * @typedef {State & {side: number, depth: number, reached: number, taken: number, forgotten: number}} Place
 * @typedef {{time: number, place: Place, expanded: number, generated: number}} Turn
 */

/** Plays a search on a map from the turns of `wave.rs`, where its events were too many to keep. */
class Wave extends Playback {
  /** @type {Turn[]} */
  #turns = [];
  /** The turn that is under way. @type {Turn | undefined} */
  turn;

  /** @param {Trace} trace */
  constructor(trace) {
    super(trace);
    const packed = new Packed(trace.scene.wave ?? "");
    /** @type {Place[]} */
    const places = [];
    let [expanded, generated, round, deepest] = [0, 0, 0, -1];
    /** @type {(place: number[], side: number, depth: number) => Place} */
    const reach = (place, side, depth) => {
      const [reached, taken, forgotten] = [this.length + 1, Infinity, Infinity];
      const state = { text: `${place}`, row: null, picture: null, place };
      return places[places.push({ ...state, side, depth, reached, taken, forgotten }) - 1];
    };
    while (!packed.isEmpty) {
      const [kind, age, time] = [packed.number(), packed.number(), this.length + 1];
      if (kind === 4) {
        for (; round < places.length; round++) places[round].forgotten = time;
        this.levels.push({ time, name: `round ${this.levels.length + 2}` });
      }
      const place =
        age > 0
          ? places[places.length - age]
          : reach([packed.number(), packed.number()], kind % 2, 0);
      if (kind < 2) {
        place.taken = Math.min(place.taken, time);
        expanded++;
        if (place.depth > deepest && !trace.deepens)
          this.levels.push({ time, name: `deepest ${(deepest = place.depth)}` });
      }
      const [events, [x, y]] = [packed.number(), place.place ?? []];
      generated += packed.number();
      for (let found = packed.number(); found > 0; found--)
        reach([x + packed.signed(), y + packed.signed()], kind % 2, place.depth + 1);
      this.#turns.push({ time, place, expanded, generated });
      this.length += events;
    }
    this.states = places;
    this.isTwoSided = places.some((place) => place.side === 1);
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
   * @returns {Standing | null}
   */
  standing(state) {
    const { side, reached, taken, forgotten } = /** @type {Place} */ (state);
    if (!(reached <= this.time && this.time < forgotten)) return null;
    return taken <= this.time ? "visited" : side ? "backward" : "frontier";
  }
}
