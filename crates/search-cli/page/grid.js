/** What each brush paints. */
const BRUSHES = { Wall: "#", Erase: ".", "Costly ground": "cost" };

/** Paints a maze, by pointer or by keys. It outlasts a redrawing, so that a stroke goes on. */
class GridEditor {
  canvas = element("canvas", { className: "maze", tabIndex: 0, role: "application" });
  /** @type {string[][]} */
  #cells = [];
  #brush = "Wall";
  #cost = "5";
  /** The cell that the keys paint, or that the pointer was last in. */
  #cursor = [0, 0];
  /** The mark that the stroke under way leaves. */
  #ink = "";
  /** What a dragged end is standing on. */
  #under = ".";
  /** @type {Edit} */
  #edit = () => {};
  /** @type {Record<string, string>} */
  #flags = {};

  constructor() {
    const { canvas } = this;
    canvas.ariaLabel =
      "The maze. The arrows move, Space paints, and S and G place the start and the goal.";
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#begin(this.#cellAt(event));
    };
    canvas.onpointermove = (event) => this.#ink && this.#stroke(this.#cellAt(event));
    canvas.onpointerup = canvas.onpointercancel = () => (this.#ink = "");
    canvas.onkeydown = (event) => this.#press(event);
    canvas.onfocus = canvas.onblur = () => this.draw();
    new ResizeObserver(() => this.draw()).observe(canvas);
  }

  /** @type {Editor} */
  show({ text, flags }, edit) {
    // Where there is other ground, a 1 is no wall.
    const ground = /[.#2-9]/.test(text) ? text.replaceAll("1", ".") : text;
    const lines = ground.trim().replace("G", "E").split("\n");
    const isPlain = lines.every(
      (line) => /^[.#SE2-9]+$/.test(line) && line.length === lines[0].length,
    );
    if (!isPlain || lines.length > 100 || lines[0].length > 100 || flags.from || flags.to)
      return [];
    [this.#cells, this.#edit, this.#flags] = [lines.map((line) => [...line]), edit, flags];
    const [across, down] = this.#size;
    this.canvas.style.aspectRatio = `${across} / ${down}`;
    this.canvas.style.maxWidth = `${(22 * across) / down}rem`;
    const brushes = Object.keys(BRUSHES).map((name) => {
      const made = button(name, () => ((this.#brush = name), edit({})));
      return Object.assign(made, { ariaPressed: `${name === this.#brush}` });
    });
    /** @param {string} cost */
    const price = (cost) => (([this.#cost, this.#brush] = [cost, "Costly ground"]), edit({}));
    const size = `${across}x${down}`;
    const sizes = menu("size", ["16x10", "30x20", "60x40"], size, (size) => this.#clear(size));
    return [
      this.canvas,
      row(...brushes, menu("cost", [..."23456789"], this.#cost, price)),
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
    const [across, down] = size.split("x").map(Number);
    this.#cells = range(down).map(() => range(across).map(() => "."));
    this.#cells[down >> 1][across >> 3] = "S";
    this.#cells[down >> 1][across - 1 - (across >> 3)] = "E";
    this.#write(false);
  }

  /** @param {boolean} isOngoing */
  #write(isOngoing) {
    this.#edit(
      { text: this.#cells.map((line) => line.join("")).join("\n"), flags: this.#flags },
      isOngoing,
    );
  }

  /** @param {PointerEvent} event */
  #cellAt({ offsetX, offsetY }) {
    const side = this.canvas.clientWidth / this.#size[0];
    return [offsetX, offsetY].map((at, axis) =>
      clamp(Math.floor(at / side), 0, this.#size[axis] - 1),
    );
  }

  /** A stroke that begins on an end drags it, and one that begins on its own mark erases. @param {number[]} cell */
  #begin(cell) {
    const mark = this.#cells[cell[1]][cell[0]];
    const brush = BRUSHES[/** @type {keyof BRUSHES} */ (this.#brush)].replace("cost", this.#cost);
    this.#ink = "SE".includes(mark) ? mark : mark === brush ? "." : brush;
    [this.#cursor, this.#under] = [cell, "."];
    this.#stroke(cell);
  }

  /** Paints every cell from the cursor to this one, since a quick pointer skips some. @param {number[]} to */
  #stroke(to) {
    const [from, before] = [this.#cursor, this.#cells.join()];
    const steps = "SE".includes(this.#ink)
      ? 1
      : Math.max(1, ...to.map((at, axis) => Math.abs(at - from[axis])));
    for (let step = 1; step <= steps; step++) {
      const [x, y] = from.map((at, axis) => Math.round(at + ((to[axis] - at) * step) / steps));
      const mark = this.#cells[y][x];
      if ("SE".includes(mark)) continue;
      if ("SE".includes(this.#ink)) {
        this.#cells = this.#cells.map((line) =>
          line.map((old) => (old === this.#ink ? this.#under : old)),
        );
        this.#under = mark;
      }
      this.#cells[y][x] = this.#ink;
    }
    this.#cursor = to;
    if (this.#cells.join() !== before) this.#write(true);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [key, size] = [event.key.toUpperCase(), this.#size];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    this.#cursor = this.#cursor.map((at, axis) =>
      clamp(at + (ARROWS[event.key]?.[axis] ?? 0), 0, size[axis] - 1),
    );
    if (key === " " || key === "ENTER") this.#begin(this.#cursor);
    else if (/^[SGE2-9]$/.test(key)) {
      [this.#ink, this.#under] = [key.replace("G", "E"), "."];
      this.#stroke(this.#cursor);
    } else if (!(event.key in ARROWS)) return;
    event.preventDefault();
    this.#ink = "";
    this.draw();
  }

  draw() {
    const [pen, palette, [across, down]] = [new CanvasPen(this.canvas), readPalette(), this.#size];
    const side = pen.width / across;
    /** @type {(x: number, y: number) => Box} */
    const boxOf = (x, y) => square({ x: (x + 0.5) * side, y: (y + 0.5) * side }, side);
    const cells = this.#cells.flatMap((line, y) =>
      line.map((mark, x) => ({ mark, box: boxOf(x, y) })),
    );
    /** @param {RegExp} marks */
    const marked = (marks) => cells.filter(({ mark }) => marks.test(mark));
    pen.path(
      rectangle({ x: pen.width / 2, y: pen.height / 2, width: pen.width, height: pen.height }),
      { fill: palette.page },
    );
    pen.path(
      marked(/\d/)
        .map(({ box }) => rectangle(box))
        .join(""),
      { fill: palette.glow },
    );
    pen.path(
      marked(/#/)
        .map(({ box }) => rectangle(box))
        .join(""),
      { fill: palette.faint },
    );
    const rules = [
      ...range(across).map((x) => `M${x * side} 0V${pen.height}`),
      ...range(down).map((y) => `M0 ${y * side}H${pen.width}`),
    ];
    pen.path(rules.join(""), { stroke: palette.rule, width: 0.6 });
    for (const { mark, box } of marked(/\d/))
      pen.text(mark, box, { size: side * 0.75, colour: palette.ink });
    for (const { mark, box } of marked(/[SE]/))
      drawMark(pen, mark === "S" ? "start" : "goal", square(box, Math.max(side, 13)), palette);
    if (this.canvas.matches(":focus-visible"))
      drawMark(pen, "current", boxOf(this.#cursor[0], this.#cursor[1]), palette);
  }
}
