/**
 * @typedef {{state: State, from?: State | null, isTaken?: boolean}} Focus What a scene rings, and
 *   the move to it.
 * @typedef {object} Seat A state's place in the tree.
 * @property {State} state
 * @property {Seat} [parent]
 * @property {number} row
 * @property {number} side
 * @property {number} x Before any zoom.
 * @property {number} room How far apart the seats of its row are.
 */

/** Past this many, the edges would be a smear, and would take most of a frame. */
const MOST_EDGES = 2500;
/** Room at the left for the levels' numbers. */
const GUTTER = 30;
const MOST_PITCH = 110;

/** The search tree, a row for each level. A state keeps its seat as the tree grows. */
class Tree {
  label = "The search tree, a row for each level";
  /** @type {Map<State, Seat>} */
  #seats = new Map();
  /** @type {Seat[][]} */
  #rows = [];
  /** @type {string[]} */
  #levels = [];
  #pitch = 0;
  #arrangedFor = "";

  /**
   * @param {Replay} replay
   * @param {View} view
   */
  constructor(replay, view) {
    this.replay = replay;
    this.view = view;
    this.marks = [...standingsOf(replay), "current", "path"];
    for (const { kind, state, parent, side, depth, inserted } of replay.steps) {
      if (inserted === null && (kind !== "refuse" || state.row !== null)) continue;
      const row = this.#seat(state, parent, side).row;
      if (inserted !== null) this.#levels[row] ??= `${side ? "↑" : ""}${depth}`;
    }
    // A cut recording has not seen all of the solution.
    replay.path.forEach(({ node }, leg) => this.#seat(node, replay.path[leg - 1]?.node, 0));
    this.states = [...this.#seats.keys()];
    this.solution = new Set(replay.path.map((leg) => leg.node));

    const picture = this.states[0]?.picture;
    const longest = this.states.reduce((most, state) => Math.max(most, state.text.length), 2);
    // Colours and shapes can be told apart where they are far too small for a label.
    this.isPainted = picture?.cells.some((cell) => cell[2]) || Boolean(picture?.parts.length);
    const most = this.isPainted ? 400 : longest > 35 ? 36 : 16;
    const isWord = picture?.cells.length === picture?.columns && !this.isPainted;
    const isCompact = picture?.links.length === 0 && picture.cells.length <= most && !isWord;
    this.textCard = [Math.min(longest, 26) * 11 + 16, 26];
    this.pictureCard = isCompact ? extent(picture).map((cells) => cells * 18 + 8) : null;
  }

  /** @type {(state: State, from: State | null | undefined, side: number) => Seat} */
  #seat(state, from, side) {
    let seat = this.#seats.get(state);
    if (seat) return seat;
    const parent = from ? this.#seats.get(from) : undefined;
    const row = state.row ?? Math.max(0, parent ? parent.row + (side ? -1 : 1) : 0);
    seat = { state, parent, row, side, x: 0, room: 0 };
    this.#seats.set(state, seat);
    (this.#rows[row] ??= []).push(seat);
    return seat;
  }

  /** @param {State} state */
  shows(state) {
    return this.replay.standing(state) !== null || this.#isOnSolution(state);
  }

  /** @param {State} state */
  #isOnSolution(state) {
    return this.replay.isFinished && this.solution.has(state);
  }

  /** @param {State} state */
  locate(state) {
    const { x = 0, row = 0 } = this.#seats.get(state) ?? {};
    return this.view.place(x, 6 + (row + 0.5) * this.#pitch);
  }

  /** @type {(pen: Pen, palette: Palette, focus: Focus | undefined) => void} */
  draw(pen, palette, focus) {
    const { replay } = this;
    if (this.states.length === 0) return this.#drawStart(pen, palette);
    this.#arrange(pen.width, pen.height);
    const inSight = [...this.#seats.values()].filter(({ state }) => {
      const { x, y } = this.locate(state);
      return x > -150 && x < pen.width + 150 && y > -60 && y < pen.height + 60 && this.shows(state);
    });
    /** @type {(...states: State[]) => string} */
    const edge = (...states) => line(states.map((state) => this.locate(state)));
    const edges = (inSight.length > MOST_EDGES ? [] : inSight).flatMap(({ state }) =>
      replay.frontiers
        .map(
          (_, side) =>
            (replay.arrival(state, side) ?? (side ? null : replay.refusal(state)))?.parent,
        )
        .map((parent) => (parent ? edge(parent, state) : "")),
    );
    pen.path(edges.join(""), { stroke: palette.faint, width: inSight.length > 300 ? 0.3 : 1 });
    const legs = replay.isFinished ? replay.path.map((leg) => this.locate(leg.node)) : [];
    pen.path(line(legs), { stroke: palette.path, width: 4 });
    if (focus?.from && this.shows(focus.state)) {
      const dashes = focus.isTaken ? [] : [3, 4];
      pen.path(edge(focus.from, focus.state), { stroke: palette.current, width: 2.5, dashes });
    }

    const others = inSight.filter(({ state }) => !this.#isOnSolution(state));
    this.#drawSeats(pen, palette, others);
    for (const seat of inSight)
      if (this.#isOnSolution(seat.state)) this.#drawCard(pen, palette, seat, "path", Infinity);
    const current = focus && (this.shows(focus.state) ? focus.state : focus.from);
    const seat = current && this.#seats.get(current);
    if (seat) {
      const mark = this.#isOnSolution(current) ? "path" : (replay.standing(current) ?? "visited");
      drawMark(
        pen,
        "current",
        grown(this.#drawCard(pen, palette, seat, mark, Infinity), 2),
        palette,
      );
    }
    this.#drawLevels(pen, palette);
  }

  /** Where there was no search, there is still the start. @type {(pen: Pen, palette: Palette) => void} */
  #drawStart(pen, palette) {
    const [start] = this.replay.starts;
    const box = { x: pen.width / 2, y: pen.height / 2, width: pen.width * 0.8, height: 48 };
    if (start?.picture)
      drawPicture(pen, start.picture, { ...box, height: pen.height * 0.7 }, palette);
    else drawLabel(pen, shortened(start?.text ?? "(empty)", 60), box, palette.ink);
  }

  /**
   * Seats each row as near under its parents as there is room for, which keeps edges from crossing.
   * @type {(width: number, height: number) => void}
   */
  #arrange(width, height) {
    if (this.#arrangedFor === `${width}x${height}`) return;
    this.#arrangedFor = `${width}x${height}`;
    this.#pitch = Math.min((height - 12) / this.#rows.length, MOST_PITCH);
    const [left, right, [across]] = [GUTTER, width - 8, this.pictureCard ?? this.textCard];
    const [forward, backward] = [0, 1].map((side) =>
      this.#rows.filter((row) => row[0].side === side),
    );
    let narrowest = Infinity;
    for (const row of [...forward, ...backward.reverse()]) {
      const room = Math.min((right - left) / row.length, across * 1.6);
      /** @param {Seat} seat */
      const wish = (seat) => seat.parent?.x || (left + right) / 2;
      // Runs of seats that would overlap are merged, and centred on where their members want to be.
      /** @type {{sum: number, count: number}[]} */
      const runs = [];
      /** @param {(typeof runs)[0]} run */
      const start = ({ sum, count }) =>
        clamp(sum / count - (count * room) / 2, left, right - count * room);
      for (const seat of row.sort((a, b) => wish(a) - wish(b))) {
        const run = { sum: wish(seat), count: 1 };
        for (
          let last;
          (last = runs.at(-1)) && start(last) + last.count * room > start(run);
          runs.pop()
        ) {
          run.sum += last.sum;
          run.count += last.count;
        }
        runs.push(run);
      }
      let next = 0;
      for (const run of runs)
        for (let at = 0; at < run.count; at++)
          Object.assign(row[next++], { x: start(run) + (at + 0.5) * room, room });
      narrowest = Math.min(narrowest, room);
    }
    this.view.mostDown = Math.max(1, MOST_PITCH / this.#pitch);
    this.view.most = Math.max(2, this.view.mostDown, (across * 1.6) / narrowest);
  }

  /**
   * Seats too close for an outline are specks: an upright mark if waiting, and else a dot.
   * @type {(pen: Pen, palette: Palette, seats: Seat[]) => void}
   */
  #drawSeats(pen, palette, seats) {
    /** @type {Record<string, Set<string>>} */
    const specks = { faint: new Set(), frontier: new Set(), backward: new Set() };
    const pitch = this.#pitch * this.view.zoomDown;
    for (const seat of seats) {
      const [room, standing] = [seat.room * this.view.zoom, this.replay.standing(seat.state)];
      if (standing && Math.min(room, pitch) >= 7) {
        this.#drawCard(pen, palette, seat, standing, room);
        continue;
      }
      const { x, y } = this.locate(seat.state);
      const colour = standing === "frontier" || standing === "backward" ? standing : "faint";
      const [width, height] = [
        clamp(room - 1, 1, 4),
        clamp(pitch / 2, 2, colour === "faint" ? 4 : 12),
      ];
      // Thousands may share a pixel.
      specks[colour].add(rectangle({ x: Math.round(x) + 0.5, y: Math.round(y), width, height }));
    }
    for (const [colour, outlines] of Object.entries(specks))
      pen.path([...outlines].join(""), { fill: palette[colour] });
  }

  /**
   * Draws a state's picture or its text, if either fits the room, and else a dot.
   * @type {(pen: Pen, palette: Palette, seat: Seat, mark: string, room: number) => Box}
   */
  #drawCard(pen, palette, { state }, mark, room) {
    const [centre, pitch] = [this.locate(state), this.#pitch * this.view.zoomDown];
    const tallest = pitch * (room === Infinity ? 0.9 : 0.7);
    /** @type {(size: number[], least: number) => Box | null} */
    const fitted = ([width, height], least) => {
      const scale = Math.min(1, (room * 0.9) / width, tallest / height, (pen.width * 0.6) / width);
      const x =
        room === Infinity && centre.x > 0 && centre.x < pen.width
          ? clamp(centre.x, (width * scale) / 2 + 4, pen.width - (width * scale) / 2 - 4)
          : centre.x;
      return scale < least
        ? null
        : { x, y: centre.y, width: width * scale, height: height * scale };
    };
    const drawn =
      state.picture && this.pictureCard && fitted(this.pictureCard, this.isPainted ? 0.14 : 0.48);
    const card = drawn ?? fitted(this.textCard, 0.42);
    const box = card ?? square(centre, clamp(Math.min(room * 0.7, pitch * 0.5), 4, 14));
    drawMark(pen, mark, box, palette);
    if (drawn && state.picture)
      drawPicture(pen, state.picture, grown(box, -2), palette, { isBare: true });
    else if (card)
      drawLabel(pen, shortened(state.text, 26), { ...box, width: box.width * 0.9 }, palette.ink);
    return box;
  }

  /** @type {(pen: Pen, palette: Palette) => void} */
  #drawLevels(pen, palette) {
    const every = Math.ceil(15 / this.#pitch / this.view.zoomDown);
    this.#levels.forEach((level, row) => {
      const { y } = this.view.place(0, 6 + (row + 0.5) * this.#pitch);
      if (row % every === 0)
        pen.text(level, { x: 1, y }, { size: 12, colour: palette.faint, isLeft: true });
    });
  }
}
