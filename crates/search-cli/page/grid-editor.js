import { ARROW_KEYS, element } from "search-trace/dom.js";
import { drawMarker } from "search-trace/markers.js";
import { CanvasPen } from "search-trace/pen.js";
import { rectangle, square } from "search-trace/shapes.js";
import { readPalette } from "search-trace/theme.js";
import { clamp, range } from "search-trace/util.js";
import { composite } from "search-cli/composite.js";
import { button, menu, row } from "search-cli/controls.js";

/** @import { Box } from "search-trace/shapes.js" */
/** @import { Editor } from "search-cli/editors.js" */
/** @import { Edit } from "search-cli/setup.js" */

/** The character that each brush paints. `cost` stands for the selected digit. */
const BRUSHES = { Wall: "#", Erase: ".", "Costly ground": "cost" };
/** If a finger moves fewer pixels than this while it is down, the gesture is a tap. */
const TAP_TOLERANCE = 10;

/**
 * Edits a maze with a pointer or the keyboard. The editor keeps its canvas when the controls are
 * rebuilt, so that a stroke is not interrupted.
 *
 * On a touch screen, a tap paints one cell and a swipe scrolls the page. A finger drags only the
 * start and the goal, unless the user has switched on “Swipe to paint”.
 */
export class GridEditor {
  canvas = element("canvas", { className: "maze", tabIndex: 0, role: "application" });
  /** @type {string[][]} */
  #cells = [];
  #brush = "Wall";
  #cost = "5";
  /** The cell that the keyboard paints, or the last cell that the pointer painted. */
  #cursor = [0, 0];
  /** The character that the current stroke paints. It is empty between strokes. */
  #ink = "";
  /** The cell of the start or the goal that the current stroke moves. */
  #dragged = [0, 0];
  /**
   * The ground under each start and goal, by the cell's coordinates. The text of a maze has one
   * character for each cell, so it cannot store this.
   * @type {Map<string, string>}
   */
  #covered = new Map();
  #paintsBySwipe = false;
  /**
   * The event that began a touch, for as long as that touch may still be a tap.
   * @type {PointerEvent | undefined}
   */
  #touch;
  /** @type {Edit} */
  #edit = () => {};
  /** @type {Record<string, string>} */
  #flags = {};

  constructor() {
    const { canvas } = this;
    canvas.ariaLabel =
      "The maze. The arrow keys move the cursor, Space paints, and S and G place the start and the goal.";
    canvas.onpointerdown = (event) => this.#handlePress(event);
    canvas.onpointermove = (event) => {
      if (this.#ink && event.isPrimary) this.#strokeTo(this.#cellAt(event));
      const { clientX, clientY } = this.#touch ?? event;
      if (Math.hypot(event.clientX - clientX, event.clientY - clientY) > TAP_TOLERANCE)
        this.#touch = undefined;
    };
    canvas.onpointerup = (event) => {
      if (this.#touch) this.#beginStroke(this.#cellAt(event));
      [this.#ink, this.#touch] = ["", undefined];
    };
    canvas.onpointercancel = () => ([this.#ink, this.#touch] = ["", undefined]);
    // This event follows `pointerdown`. Cancelling it keeps the page from scrolling during a stroke.
    canvas.addEventListener("touchstart", (event) => this.#ink && event.preventDefault(), {
      passive: false,
    });
    canvas.onkeydown = (event) => this.#handleKey(event);
    canvas.onfocus = canvas.onblur = () => this.draw();
    new ResizeObserver(() => this.draw()).observe(canvas);
  }

  /** @type {Editor} */
  show({ text, flags }, edit) {
    // If the maze uses other terrain characters, 1 means ground of cost 1 and not a wall.
    const ground = /[.#2-9]/.test(text) ? text.replaceAll("1", ".") : text;
    const lines = ground.trim().replaceAll("G", "E").split("\n");
    const isPlain = lines.every(
      (line) => /^[.#SE2-9]+$/.test(line) && line.length === lines[0].length,
    );
    if (!isPlain || lines.length > 100 || lines[0].length > 100 || flags.from || flags.to)
      return [];
    if (lines.join("\n") !== this.#text) this.#covered.clear();
    [this.#cells, this.#edit, this.#flags] = [lines.map((line) => [...line]), edit, flags];
    const [columns, rows] = this.#size;
    this.canvas.style.aspectRatio = `${columns} / ${rows}`;
    this.canvas.style.maxWidth = `${(22 * columns) / rows}rem`;
    const brushes = Object.keys(BRUSHES).map((name) => {
      const brushButton = button(name, () => ((this.#brush = name), edit({})));
      return Object.assign(brushButton, { ariaPressed: `${name === this.#brush}` });
    });
    /** @param {string} cost */
    const setCost = (cost) => (([this.#cost, this.#brush] = [cost, "Costly ground"]), edit({}));
    const size = `${columns}x${rows}`;
    const sizes = menu("size", ["16x10", "30x20", "60x40"], size, (size) => this.#clear(size));
    const swipe = button("Swipe to paint", () => {
      this.#paintsBySwipe = !this.#paintsBySwipe;
      edit({});
    });
    Object.assign(swipe, { className: "touch-only", ariaPressed: `${this.#paintsBySwipe}` });
    return [
      this.canvas,
      row(
        composite("The brush", row(...brushes)),
        menu("cost", [..."23456789"], this.#cost, setCost),
      ),
      row(
        sizes,
        button("Clear", () => this.#clear(size)),
        swipe,
        element("small", {}, "Drag S and G to move them."),
      ),
    ];
  }

  get #size() {
    return [this.#cells[0]?.length ?? 1, this.#cells.length];
  }

  get #text() {
    return this.#cells.map((line) => line.join("")).join("\n");
  }

  /** @param {string} size */
  #clear(size) {
    this.#covered.clear();
    const [columns, rows] = size.split("x").map(Number);
    this.#cells = range(rows).map(() => range(columns).map(() => "."));
    this.#cells[rows >> 1][columns >> 3] = "S";
    this.#cells[rows >> 1][columns - 1 - (columns >> 3)] = "E";
    this.#write(false);
  }

  /** @param {boolean} isContinuous */
  #write(isContinuous) {
    this.#edit({ text: this.#text, flags: this.#flags }, isContinuous);
  }

  /** @param {PointerEvent} event */
  #cellAt({ offsetX, offsetY }) {
    const cellSize = this.canvas.clientWidth / this.#size[0];
    return [offsetX, offsetY].map((value, axis) =>
      clamp(Math.floor(value / cellSize), 0, this.#size[axis] - 1),
    );
  }

  /** @param {PointerEvent} event */
  #handlePress(event) {
    this.#touch = undefined;
    if (!event.isPrimary || event.button !== 0) return;
    const [x, y] = this.#cellAt(event);
    const isOnMarker = "SE".includes(this.#cells[y][x]);
    if (event.pointerType === "touch" && !this.#paintsBySwipe && !isOnMarker) this.#touch = event;
    else {
      this.canvas.setPointerCapture(event.pointerId);
      this.#beginStroke([x, y]);
    }
  }

  /**
   * Starts a stroke. A stroke that begins on the start or the goal drags it. A stroke that begins
   * on the character of its brush erases.
   * @param {number[]} cell
   */
  #beginStroke(cell) {
    const symbol = this.#cells[cell[1]][cell[0]];
    const brush = BRUSHES[/** @type {keyof BRUSHES} */ (this.#brush)].replace("cost", this.#cost);
    this.#ink = "SE".includes(symbol) ? symbol : symbol === brush ? "." : brush;
    this.#cursor = this.#dragged = cell;
    this.#strokeTo(cell);
  }

  /**
   * Paints every cell from the cursor to `to`, because a fast pointer skips cells.
   * @param {number[]} to
   */
  #strokeTo(to) {
    const [from, before] = [this.#cursor, this.#cells.join()];
    const steps = "SE".includes(this.#ink)
      ? 1
      : Math.max(1, ...to.map((value, axis) => Math.abs(value - from[axis])));
    for (let step = 1; step <= steps; step++) {
      const [x, y] = from.map((value, axis) =>
        Math.round(value + ((to[axis] - value) * step) / steps),
      );
      const symbol = this.#cells[y][x];
      if ("SE".includes(symbol)) continue;
      if ("SE".includes(this.#ink)) {
        const [oldX, oldY] = this.#dragged;
        if (this.#cells[oldY]?.[oldX] === this.#ink)
          this.#cells[oldY][oldX] = this.#covered.get(`${this.#dragged}`) ?? ".";
        this.#dragged = [x, y];
        this.#covered.set(`${this.#dragged}`, symbol);
      }
      this.#cells[y][x] = this.#ink;
    }
    this.#cursor = to;
    if (this.#cells.join() !== before) this.#write(true);
  }

  /** @param {KeyboardEvent} event */
  #handleKey(event) {
    const [key, size] = [event.key.toUpperCase(), this.#size];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    this.#cursor = this.#cursor.map((value, axis) =>
      clamp(value + (ARROW_KEYS[event.key]?.[axis] ?? 0), 0, size[axis] - 1),
    );
    if (key === " " || key === "ENTER") this.#beginStroke(this.#cursor);
    else if (/^[SGE2-9]$/.test(key)) {
      this.#ink = key.replace("G", "E");
      const y = this.#cells.findIndex((line) => line.includes(this.#ink));
      this.#dragged = [this.#cells[y]?.indexOf(this.#ink) ?? -1, y];
      this.#strokeTo(this.#cursor);
    } else if (!(event.key in ARROW_KEYS)) return;
    event.preventDefault();
    this.#ink = "";
    this.draw();
  }

  draw() {
    const [pen, palette, [columns, rows]] = [new CanvasPen(this.canvas), readPalette(), this.#size];
    const cellSize = pen.width / columns;
    /** @type {(x: number, y: number) => Box} */
    const boxOf = (x, y) => square({ x: (x + 0.5) * cellSize, y: (y + 0.5) * cellSize }, cellSize);
    const cells = this.#cells.flatMap((line, y) =>
      line.map((symbol, x) => ({ symbol, box: boxOf(x, y) })),
    );
    /** @param {RegExp} pattern */
    const matching = (pattern) => cells.filter(({ symbol }) => pattern.test(symbol));
    pen.path(
      rectangle({ x: pen.width / 2, y: pen.height / 2, width: pen.width, height: pen.height }),
      { fill: palette.page },
    );
    pen.path(
      matching(/\d/)
        .map(({ box }) => rectangle(box))
        .join(""),
      { fill: palette.glow },
    );
    pen.path(
      matching(/#/)
        .map(({ box }) => rectangle(box))
        .join(""),
      { fill: palette.faint },
    );
    const gridLines = [
      ...range(columns).map((x) => `M${x * cellSize} 0V${pen.height}`),
      ...range(rows).map((y) => `M0 ${y * cellSize}H${pen.width}`),
    ];
    pen.path(gridLines.join(""), { stroke: palette.rule, width: 0.6 });
    for (const { symbol, box } of matching(/\d/))
      pen.text(symbol, box, { size: cellSize * 0.75, colour: palette.ink });
    for (const { symbol, box } of matching(/[SE]/))
      drawMarker(
        pen,
        symbol === "S" ? "start" : "goal",
        square(box, Math.max(cellSize, 13)),
        palette,
      );
    if (this.canvas.matches(":focus-visible"))
      drawMarker(pen, "current", boxOf(this.#cursor[0], this.#cursor[1]), palette);
  }
}
