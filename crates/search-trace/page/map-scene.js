import { PackedReader } from "search-trace/data.js";
import { element } from "search-trace/dom.js";
import { drawMarker, possibleStatuses, TILES } from "search-trace/markers.js";
import { drawLabel } from "search-trace/pen.js";
import { polyline, rectangle, square } from "search-trace/shapes.js";

/** @import { MapData, State } from "search-trace/data.js" */
/** @import { Pen } from "search-trace/pen.js" */
/** @import { StateStatus } from "search-trace/playback.js" */
/** @import { Replay } from "search-trace/replay.js" */
/** @import { Focus } from "search-trace/scene.js" */
/** @import { Palette } from "search-trace/theme.js" */
/** @import { Viewport } from "search-trace/viewport.js" */
/** @import { Wavefront } from "search-trace/wavefront.js" */

/** If a map has more cells than this, only the area that the searches reach is shown. */
const MAX_UNCROPPED_CELLS = 10_000;
/** The colour and the legend marker for each kind of terrain. */
const TERRAINS = [["page"], ["glow", "rough"], ["water", "water"], ["faint", "wall"], ["panel"]];
/** If cells are fewer pixels wide than this, states are drawn as plain pixels instead of shapes. */
const MIN_TILE_SIZE = 7;
/** If cells are fewer pixels wide than this, their costs are not written. */
const MIN_COST_SIZE = 9;

/**
 * Fills `cells` from run-length encoded values, and returns it.
 * @type {<Cells extends Uint8Array | Uint32Array>(runs: string, cells: Cells) => Cells}
 */
function decodeRuns(runs, cells) {
  const packed = new PackedReader(runs);
  let start = 0;
  while (!packed.isEmpty) {
    const [value, length] = [packed.number(), packed.number()];
    cells.fill(value, start, start + length);
    start += length;
  }
  return cells;
}

/**
 * Draws a search on a map. Each state appears at its position, so the user sees the frontier
 * spread.
 */
export class MapScene {
  label = "The map, with the states that the search has reached";
  /** The kind of terrain in each cell of `bounds`, row by row. */
  #terrain;
  /** The cost of entering each cell, in the same order. It is empty if the costs are not known. */
  #costs;
  /** The size of a cell and the position of the map's origin, before zooming. */
  #fit = { cellSize: 1, x: 0, y: 0 };

  /**
   * @param {Replay | Wavefront} replay
   * @param {Viewport} view
   * @param {MapData} map
   */
  constructor(replay, view, { window, runs, costs }) {
    this.replay = replay;
    this.view = view;
    this.states = replay.states;
    /** The area of the map that was recorded, as `[left, top, width, height]`. */
    this.bounds = window;
    /** The area that is shown, in the same form. */
    this.frame = window;
    this.#terrain = decodeRuns(runs, new Uint8Array(window[2] * window[3]));
    this.#costs = decodeRuns(costs, new Uint32Array(costs ? this.#terrain.length : 0));
    const hasCosts = this.#costs.some((cost) => cost > 1);
    this.markers = [
      ...["start", "goal", ...possibleStatuses(replay).map((status) => `${status} tile`)],
      ...["current", "route"],
      ...TERRAINS.flatMap(([, marker], kind) =>
        marker && this.#terrain.includes(kind)
          ? [hasCosts && marker === "rough" ? "costly" : marker]
          : [],
      ),
    ];
  }

  /**
   * Makes all the lanes of a race show the same area, which contains every state that they reach.
   * @param {MapScene[]} scenes
   */
  static shareFrame(scenes) {
    if (scenes.every(({ bounds }) => bounds[2] * bounds[3] <= MAX_UNCROPPED_CELLS)) return;
    const states = scenes.flatMap(({ replay }) => [
      ...replay.states,
      ...replay.starts,
      ...replay.goals,
    ]);
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const { place } of states) {
      if (!place) continue;
      const [x, y] = place;
      [left, right] = [Math.min(left, x), Math.max(right, x)];
      [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
    }
    // The frame has a margin of 8 cells.
    for (const scene of scenes)
      scene.frame = [left - 8, top - 8, right - left + 17, bottom - top + 17];
  }

  /** @param {State} state */
  isVisible(state) {
    return this.replay.statusOf(state) !== null;
  }

  /** @param {Pick<State, "place">} state */
  locate({ place }) {
    const [{ cellSize, x, y }, [column, row]] = [this.#fit, place ?? [0, 0]];
    return this.view.toCanvas(x + (column + 0.5) * cellSize, y + (row + 0.5) * cellSize);
  }

  /** @type {(pen: Pen, palette: Palette, focus: Focus | undefined) => void} */
  draw(pen, palette, focus) {
    const { replay, view } = this;
    const [left, top, columns, rows] = this.frame;
    const fit = Math.min((pen.width - 12) / columns, (pen.height - 12) / rows, 56);
    const [x, y] = [
      pen.width / 2 - (left + columns / 2) * fit,
      pen.height / 2 - (top + rows / 2) * fit,
    ];
    this.#fit = { cellSize: fit, x, y };
    view.maxZoom = Math.max(2, 56 / fit);

    const cellSize = fit * view.zoom;
    const [column, row, width, height] = this.bounds;
    const centre = this.locate({ place: [column + (width - 1) / 2, row + (height - 1) / 2] });
    const area = { ...centre, width: width * cellSize, height: height * cellSize };
    pen.image(this.#image(palette, cellSize < MIN_TILE_SIZE), area);
    pen.path(rectangle(area), { stroke: palette.rule });
    if (cellSize >= MIN_TILE_SIZE) this.#drawTiles(pen, palette, cellSize);

    if (replay.isFinished) {
      const route = polyline(replay.path.map((entry) => this.locate(entry.node)));
      pen.path(route, { stroke: palette.panel, width: Math.max(5, cellSize / 5 + 2) });
      pen.path(route, { stroke: palette.path, width: Math.max(3, cellSize / 5) });
    }
    if (cellSize >= MIN_COST_SIZE) this.#drawCosts(pen, palette, cellSize);
    for (const [marker, ends] of Object.entries({ start: replay.starts, goal: replay.goals }))
      for (const end of ends)
        drawMarker(pen, marker, square(this.locate(end), Math.max(17, cellSize * 0.8)), palette);
    if (focus)
      drawMarker(pen, "current", square(this.locate(focus.state), Math.max(6, cellSize)), palette);
  }

  /** @type {(pen: Pen, palette: Palette, cellSize: number) => void} */
  #drawTiles(pen, palette, cellSize) {
    /** @type {Partial<Record<StateStatus, string>>} */
    const outlines = {};
    for (const state of this.states) {
      const status = this.replay.statusOf(state);
      if (!status) continue;
      const { x, y } = this.locate(state);
      if (x < -cellSize || y < -cellSize || x > pen.width + cellSize || y > pen.height + cellSize)
        continue;
      // On special terrain the tile is smaller, so that the terrain is visible around it.
      const scale = this.#terrain[this.#cellIndex(state)] ? 0.62 : 0.86;
      outlines[status] =
        (outlines[status] ?? "") + TILES[status][0](square({ x, y }, cellSize * scale));
    }
    for (const [status, outline] of Object.entries(outlines))
      pen.path(outline, { fill: palette[TILES[/** @type {StateStatus} */ (status)][1]] });
  }

  /** @type {(pen: Pen, palette: Palette, cellSize: number) => void} */
  #drawCosts(pen, palette, cellSize) {
    if (!this.markers.includes("costly")) return;
    const [left, top, width] = this.bounds;
    // Frontier tiles have strong colours, so the text on them needs the opposite shade.
    const inFrontier = this.states.filter((state) =>
      ["frontier", "backward"].includes(this.replay.statusOf(state) ?? ""),
    );
    const frontierCells = new Set(inFrontier.map((state) => this.#cellIndex(state)));
    this.#costs.forEach((cost, cell) => {
      if (cost <= 1) return;
      const at = this.locate({ place: [left + (cell % width), top + Math.floor(cell / width)] });
      if (at.x < 0 || at.y < 0 || at.x > pen.width || at.y > pen.height) return;
      drawLabel(
        pen,
        `${cost}`,
        square(at, Math.min(cellSize, 26)),
        frontierCells.has(cell) ? palette.panel : palette.ink,
      );
    });
  }

  /** @param {State} state */
  describe(state) {
    const cost = this.#costs[this.#cellIndex(state)];
    return cost > 1 ? [`costs ${cost} to enter`] : [];
  }

  /** @param {State} state */
  #cellIndex({ place }) {
    const [[left, top, width], [column, row]] = [this.bounds, place ?? [0, 0]];
    return (row - top) * width + column - left;
  }

  /**
   * Renders the map with one pixel for each cell.
   * @type {(palette: Palette, hasStates: boolean) => HTMLCanvasElement}
   */
  #image(palette, hasStates) {
    const [width, height] = this.bounds.slice(2).map((length) => length || 1);
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    /** @param {string} colour */
    const pixel = (colour) => {
      const channels = (palette[colour].match(/\d+/g) ?? []).slice(0, 3).map(Number);
      return new Uint32Array(Uint8Array.of(...channels, 255).buffer)[0];
    };
    const [terrainPixels, terrain] = [TERRAINS.map(([colour]) => pixel(colour)), this.#terrain];
    for (let cell = 0; cell < terrain.length; cell++) pixels[cell] = terrainPixels[terrain[cell]];
    const tiles = new Map(Object.entries(TILES).map(([status, tile]) => [status, pixel(tile[1])]));
    for (const state of hasStates ? this.states : []) {
      const status = this.replay.statusOf(state);
      if (status) pixels[this.#cellIndex(state)] = tiles.get(status) ?? 0;
    }
    const canvas = element("canvas", { width, height });
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    return canvas;
  }
}
