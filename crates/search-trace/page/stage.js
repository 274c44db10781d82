/** How near to a state a pointer must come. */
const REACH = 28;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(replay: Replay | Wave, view: View) => Tree | Terrain | Network} */
function sceneOf(replay, view) {
  const [{ map, graph }, events] = [replay.trace.scene, /** @type {Replay} */ (replay)];
  if (map) return new Terrain(replay, view, map);
  return graph ? new Network(events, view, graph) : new Tree(events, view);
}

/** A lane's scene, which can be zoomed, inspected and saved. */
class Stage {
  /** The state that was tapped, or reached by keys. @type {State | undefined} */
  #chosen;
  /** @type {Focus | undefined} */
  #focus;
  /** @type {Palette} */
  #palette = {};

  /**
   * @param {HTMLElement} root
   * @param {Replay | Wave} replay
   * @param {string} title Of the problem.
   */
  constructor(root, replay, title) {
    this.replay = replay;
    this.canvas = part(".graph", root, HTMLCanvasElement);
    this.card = part(".inspector", root);
    this.pin = part(".pin", root);
    const view = new View(this.canvas, {
      change: () => this.#paint(),
      point: (at, isTap) => {
        const state = at
          ? this.#nearest(at, (right, down) => Math.hypot(right, down), REACH)
          : undefined;
        if (isTap) this.#chosen = state;
        this.#inspect(state ?? this.#chosen);
      },
    });
    this.view = view;
    this.scene = sceneOf(replay, view);
    this.canvas.ariaLabel = `${this.scene.label}. Press Enter, then the arrows, to inspect its states.`;
    this.canvas.onkeydown = (event) => this.#press(event);
    part(".closer", root).onclick = () => this.#zoom(2);
    part(".farther", root).onclick = () => this.#zoom(0.5);
    part(".save", root).onclick = () => save(this.#figure(`${replay.trace.algorithm} on ${title}`));
  }

  /** @type {(palette: Palette, focus: Focus | undefined) => void} */
  draw(palette, focus) {
    if (focus?.state !== this.#focus?.state) this.#chosen = undefined;
    [this.#palette, this.#focus] = [palette, focus];
    if (focus && this.view.zoom > 1 && this.scene.shows(focus.state))
      this.view.reveal(this.scene.locate(focus.state));
    else this.#paint();
  }

  #paint() {
    this.scene.draw(new CanvasPen(this.canvas), this.#palette, this.#focus);
    this.#inspect(this.#chosen);
  }

  /** @param {number} factor */
  #zoom(factor) {
    const state = this.#chosen ?? this.#focus?.state;
    this.view.zoomBy(
      factor,
      state && this.scene.shows(state) ? this.scene.locate(state) : undefined,
    );
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if ("+=-".includes(key)) this.#zoom(key === "-" ? 0.5 : 2);
    else if (key === "Escape") this.#choose(undefined);
    else if (key === "Enter") {
      const from = this.#focus ? this.scene.locate(this.#focus.state) : { x: 0, y: 0 };
      this.#choose(this.#nearest(from, Math.hypot));
    } else if (key in ARROWS && this.#chosen) {
      const [x, y] = ARROWS[key];
      // Weighing height heavily keeps to a row going sideways, and to the next row otherwise.
      const next = this.#nearest(this.scene.locate(this.#chosen), (right, down) =>
        right * x + down * y > 0 ? Math.abs(right) + 1000 * Math.abs(down) : Infinity,
      );
      this.#choose(next ?? this.#chosen);
    } else return;
    event.preventDefault();
  }

  /** @param {State | undefined} state */
  #choose(state) {
    this.#chosen = state;
    if (state) this.view.reveal(this.scene.locate(state));
    else this.#inspect(state);
  }

  /** @type {(from: Point, distance: (right: number, down: number) => number, most?: number) => State | undefined} */
  #nearest(from, distance, most = Infinity) {
    let nearest;
    for (const state of this.scene.states) {
      if (!this.scene.shows(state)) continue;
      const { x, y } = this.scene.locate(state);
      const away = distance(x - from.x, y - from.y);
      if (away < most) [nearest, most] = [state, away];
    }
    return nearest;
  }

  /** @param {State | undefined} state */
  #inspect(state) {
    this.card.hidden = this.pin.hidden = !state;
    if (!state) return;
    const { x, y } = this.scene.locate(state);
    this.pin.style.translate = `${x}px ${y}px`;
    this.card.classList.toggle("right", x < this.canvas.clientWidth / 2);
    this.card.classList.toggle("low", y < this.canvas.clientHeight / 2);
    const picture = element("canvas", { hidden: !state.picture });
    const lines = facts(state, this.replay).map((fact) => element("div", {}, fact));
    this.card.replaceChildren(picture, element("b", {}, state.text), ...lines);
    if (state.picture) drawMove(new CanvasPen(picture), null, state.picture, this.#palette);
  }

  /**
   * The scene for paper, with its title and key.
   * @param {string} title
   */
  #figure(title) {
    const palette = readPalette("light");
    const scene = new SvgPen(this.canvas.clientWidth, this.canvas.clientHeight);
    this.scene.draw(scene, palette, this.#focus);
    const [width, { marks }] = [Math.max(scene.width + 20, 460), this.scene];
    const columns = Math.floor(width / 220);
    const pen = new SvgPen(width, scene.height + 70 + 26 * Math.ceil(marks.length / columns));
    pen.add("title", {}, title);
    pen.add("rect", { width: "100%", height: "100%", fill: palette.panel });
    const { expanded, generated } = this.replay.isFinished ? this.replay.trace : this.replay;
    const when = this.replay.isFinished
      ? "At the end"
      : `After ${counted(this.replay.time, "step")}`;
    const counts = `${when}: ${grouped(expanded)} expanded, ${grouped(generated)} generated`;
    /** @type {(text: string, x: number, y: number, size: number) => void} */
    const write = (text, x, y, size) =>
      pen.text(
        shortened(text, Math.floor((width - 20) / size / LETTER)),
        { x, y },
        { size, colour: palette.ink, isLeft: true },
      );
    write(title, 10, 18, 15);
    write(counts, 10, 40, 12);
    scene.svg.setAttribute("x", `${(width - scene.width) / 2}`);
    scene.svg.setAttribute("y", "54");
    pen.svg.append(scene.svg);
    marks.forEach((mark, index) => {
      const [x, y] = [
        24 + (index % columns) * 220,
        scene.height + 76 + 26 * Math.floor(index / columns),
      ];
      drawMark(pen, mark, { x, y, width: 17, height: 14 }, palette);
      write(MARKS[mark][0], x + 20, y, 12);
    });
    return pen.svg;
  }
}
