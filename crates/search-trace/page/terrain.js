/** A map of more cells than this is shown only where some search has been. */
const SHOWN_WHOLE = 10_000;
/** The colour and the legend's mark for each tone of the ground. */
const GROUNDS = [["page"], ["glow", "rough"], ["water", "water"], ["faint", "wall"], ["panel"]];
/** Cells smaller than this are pixels, with no shape. */
const LEAST_TILE = 7;

/** A search on a map: each state is drawn in its place, so the wavefront spreads over the ground. */
class Terrain {
  label = "The search, spreading over the map";
  /** The tones of the window's cells, row by row. */
  #tones;
  /** The side of a cell before any zoom, and where the map's corner is then. */
  #fit = { side: 1, x: 0, y: 0 };

  /**
   * @param {Replay | Wave} replay
   * @param {View} view
   * @param {MapData} map
   */
  constructor(replay, view, { window, runs }) {
    this.replay = replay;
    this.view = view;
    this.states = replay.states;
    /** The left, the top, the width and the height of what is known of the map, and of what is shown. */
    this.window = this.frame = window;
    this.#tones = new Uint8Array(window[2] * window[3]);
    for (let packed = new Packed(runs), at = 0; !packed.isEmpty;)
      this.#tones.fill(packed.number(), at, (at += packed.number()));
    this.marks = [
      ...["start", "goal", ...standingsOf(replay).map((standing) => `${standing} tile`)],
      ...["current", "route"],
      ...GROUNDS.flatMap(([, mark], tone) => (mark && this.#tones.includes(tone) ? [mark] : [])),
    ];
  }

  /**
   * Gives the lanes of a race one frame, which holds all that they reach.
   * @param {Terrain[]} terrains
   */
  static frame(terrains) {
    if (terrains.every(({ window }) => window[2] * window[3] <= SHOWN_WHOLE)) return;
    const states = terrains.flatMap(({ replay }) => [
      ...replay.states,
      ...replay.starts,
      ...replay.goals,
    ]);
    const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
      [Math.min, Math.max].map((pick) =>
        states.reduce(
          (bound, { place }) => pick(bound, place?.[axis] ?? bound),
          -pick(-Infinity, Infinity),
        ),
      ),
    );
    for (const terrain of terrains)
      terrain.frame = [left - 8, top - 8, right - left + 17, bottom - top + 17];
  }

  /** @param {State} state */
  shows(state) {
    return this.replay.standing(state) !== null;
  }

  /** @param {Pick<State, "place">} state */
  locate({ place }) {
    const [{ side, x, y }, [column, row]] = [this.#fit, place ?? [0, 0]];
    return this.view.place(x + (column + 0.5) * side, y + (row + 0.5) * side);
  }

  /** @type {(pen: Pen, palette: Palette, focus: Focus | undefined) => void} */
  draw(pen, palette, focus) {
    const { replay, view } = this;
    const [left, top, across, down] = this.frame;
    const fit = Math.min((pen.width - 12) / across, (pen.height - 12) / down, 56);
    const [x, y] = [
      pen.width / 2 - (left + across / 2) * fit,
      pen.height / 2 - (top + down / 2) * fit,
    ];
    this.#fit = { side: fit, x, y };
    view.most = Math.max(2, 56 / fit);

    const side = fit * view.zoom;
    const [column, row, width, height] = this.window;
    const centre = this.locate({ place: [column + (width - 1) / 2, row + (height - 1) / 2] });
    const area = { ...centre, width: width * side, height: height * side };
    pen.image(this.#image(palette, side < LEAST_TILE), area);
    pen.path(rectangle(area), { stroke: palette.rule });
    if (side >= LEAST_TILE) this.#drawTiles(pen, palette, side);

    if (replay.isFinished) {
      const route = line(replay.path.map((leg) => this.locate(leg.node)));
      pen.path(route, { stroke: palette.panel, width: Math.max(5, side / 5 + 2) });
      pen.path(route, { stroke: palette.path, width: Math.max(3, side / 5) });
    }
    for (const [mark, ends] of Object.entries({ start: replay.starts, goal: replay.goals }))
      for (const end of ends)
        drawMark(pen, mark, square(this.locate(end), Math.max(17, side * 0.8)), palette);
    if (focus)
      drawMark(pen, "current", square(this.locate(focus.state), Math.max(6, side)), palette);
  }

  /** @type {(pen: Pen, palette: Palette, side: number) => void} */
  #drawTiles(pen, palette, side) {
    /** @type {Partial<Record<Standing, string>>} */
    const outlines = {};
    for (const state of this.states) {
      const standing = this.replay.standing(state);
      if (!standing) continue;
      const { x, y } = this.locate(state);
      if (x < -side || y < -side || x > pen.width + side || y > pen.height + side) continue;
      // Ground that is not plain stays in sight round the tile.
      const share = this.#tones[this.#cell(state)] ? 0.55 : 0.86;
      outlines[standing] =
        (outlines[standing] ?? "") + TILES[standing][0](square({ x, y }, side * share));
    }
    for (const [standing, outline] of Object.entries(outlines))
      pen.path(outline, { fill: palette[TILES[/** @type {Standing} */ (standing)][1]] });
  }

  /** @param {State} state */
  #cell({ place }) {
    const [[left, top, width], [column, row]] = [this.window, place ?? [0, 0]];
    return (row - top) * width + column - left;
  }

  /**
   * The map at a pixel a cell.
   * @type {(palette: Palette, hasStates: boolean) => HTMLCanvasElement}
   */
  #image(palette, hasStates) {
    const [width, height] = this.window.slice(2).map((length) => length || 1);
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    /** @param {string} colour */
    const pixel = (colour) => {
      const channels = (palette[colour].match(/\d+/g) ?? []).slice(0, 3).map(Number);
      return new Uint32Array(Uint8Array.of(...channels, 255).buffer)[0];
    };
    const [grounds, tones] = [GROUNDS.map(([colour]) => pixel(colour)), this.#tones];
    for (let cell = 0; cell < tones.length; cell++) pixels[cell] = grounds[tones[cell]];
    const tiles = new Map(
      Object.entries(TILES).map(([standing, tile]) => [standing, pixel(tile[1])]),
    );
    for (const state of hasStates ? this.states : []) {
      const standing = this.replay.standing(state);
      if (standing) pixels[this.#cell(state)] = tiles.get(standing) ?? 0;
    }
    const canvas = element("canvas", { width, height });
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    return canvas;
  }
}
