import { ARROW_KEYS, element } from "search-trace/dom.js";
import { drawMarker } from "search-trace/markers.js";
import { CanvasPen } from "search-trace/pen.js";
import { rectangle, square } from "search-trace/shapes.js";
import { readPalette } from "search-trace/theme.js";
import { clamp, range } from "search-trace/util.js";
import { button, menu, row } from "search-cli/controls.js";

/** @import { Box } from "search-trace/shapes.js" */
/** @import { Editor } from "search-cli/editors.js" */
/** @import { Edit } from "search-cli/setup.js" */

/** The character that each brush paints. `cost` stands for the selected digit. */
const BRUSHES = { Wall: "#", Erase: ".", "Costly ground": "cost" };

/**
 * Edits a maze with a pointer or the keyboard. The editor keeps its canvas when the controls are
 * rebuilt, so that a stroke is not interrupted.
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
  /** The character that is under the start or the goal while it is being dragged. */
  #under = ".";
  /** @type {Edit} */
  #edit = () => {};
  /** @type {Record<string, string>} */
  #flags = {};

  constructor() {
    const { canvas } = this;
    canvas.ariaLabel =
      "The maze. The arrow keys move the cursor, Space paints, and S and G place the start and the goal.";
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#beginStroke(this.#cellAt(event));
    };
    canvas.onpointermove = (event) => this.#ink && this.#strokeTo(this.#cellAt(event));
    canvas.onpointerup = canvas.onpointercancel = () => (this.#ink = "");
    canvas.onkeydown = (event) => this.#handleKey(event);
    canvas.onfocus = canvas.onblur = () => this.draw();
    new ResizeObserver(() => this.draw()).observe(canvas);
  }

  /** @type {Editor} */
  show({ text, flags }, edit) {
    // If the maze uses other terrain characters, 1 means ground of cost 1 and not a wall.
    const ground = /[.#2-9]/.test(text) ? text.replaceAll("1", ".") : text;
    const lines = ground.trim().replace("G", "E").split("\n");
    const isPlain = lines.every(
      (line) => /^[.#SE2-9]+$/.test(line) && line.length === lines[0].length,
    );
    if (!isPlain || lines.length > 100 || lines[0].length > 100 || flags.from || flags.to)
      return [];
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
    return [
      this.canvas,
      row(...brushes, menu("cost", [..."23456789"], this.#cost, setCost)),
      row(
        sizes,
        button("Clear", () => this.#clear(size)),
        element("small", {}, "Drag S and G to move them."),
      ),
    ];
  }

  get #size() {
    return [this.#cells[0]?.length ?? 1, this.#cells.length];
  }

  /** @param {string} size */
  #clear(size) {
    const [columns, rows] = size.split("x").map(Number);
    this.#cells = range(rows).map(() => range(columns).map(() => "."));
    this.#cells[rows >> 1][columns >> 3] = "S";
    this.#cells[rows >> 1][columns - 1 - (columns >> 3)] = "E";
    this.#write(false);
  }

  /** @param {boolean} isContinuous */
  #write(isContinuous) {
    this.#edit(
      { text: this.#cells.map((line) => line.join("")).join("\n"), flags: this.#flags },
      isContinuous,
    );
  }

  /** @param {PointerEvent} event */
  #cellAt({ offsetX, offsetY }) {
    const cellSize = this.canvas.clientWidth / this.#size[0];
    return [offsetX, offsetY].map((value, axis) =>
      clamp(Math.floor(value / cellSize), 0, this.#size[axis] - 1),
    );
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
    [this.#cursor, this.#under] = [cell, "."];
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
        this.#cells = this.#cells.map((line) =>
          line.map((old) => (old === this.#ink ? this.#under : old)),
        );
        this.#under = symbol;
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
      [this.#ink, this.#under] = [key.replace("G", "E"), "."];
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
