import { ARROW_KEYS, element, query, saveSvg } from "search-trace/dom.js";
import { counted, formatCount, truncate } from "search-trace/format.js";
import { GraphScene } from "search-trace/graph-scene.js";
import { MapScene } from "search-trace/map-scene.js";
import { drawMarker, MARKERS } from "search-trace/markers.js";
import { describeState } from "search-trace/narration.js";
import { CanvasPen, CHARACTER_WIDTH, SvgPen } from "search-trace/pen.js";
import { drawMove } from "search-trace/picture.js";
import { polyline, rectangle } from "search-trace/shapes.js";
import { readPalette } from "search-trace/theme.js";
import { TreeScene } from "search-trace/tree-scene.js";
import { Viewport } from "search-trace/viewport.js";

/** @import { State } from "search-trace/data.js" */
/** @import { Pen } from "search-trace/pen.js" */
/** @import { Replay } from "search-trace/replay.js" */
/** @import { Focus, Scene } from "search-trace/scene.js" */
/** @import { Point } from "search-trace/shapes.js" */
/** @import { Palette } from "search-trace/theme.js" */
/** @import { Wavefront } from "search-trace/wavefront.js" */

/** The pointer selects a state if it is within this many pixels of it. */
const HIT_RADIUS = 28;

/**
 * Creates the kind of scene that a trace asks for.
 * @type {(replay: Replay | Wavefront, view: Viewport) => Scene}
 */
export function createScene(replay, view) {
  const [{ map, graph }, events] = [replay.trace.scene, /** @type {Replay} */ (replay)];
  if (map) return new MapScene(replay, view, map);
  return graph ? new GraphScene(events, view, graph) : new TreeScene(events, view);
}

/**
 * The panel that shows the scene of a lane. The user can zoom the scene, inspect its states and
 * save it as SVG.
 */
export class ScenePanel {
  /**
   * The state that the user selected by tapping or with the keyboard.
   * @type {State | undefined}
   */
  #selected;
  /** @type {Focus | undefined} */
  #focus;
  /** @type {Palette} */
  #palette = {};

  /**
   * @param {HTMLElement} root
   * @param {Replay | Wavefront} replay
   * @param {string} title The title of the problem.
   */
  constructor(root, replay, title) {
    this.replay = replay;
    this.canvas = query(".graph", root, HTMLCanvasElement);
    this.inspector = query(".inspector", root);
    this.pin = query(".pin", root);
    const view = new Viewport(this.canvas, {
      change: () => this.#paint(),
      point: (at, isTap) => {
        const state = at
          ? this.#nearest(at, (dx, dy) => Math.hypot(dx, dy), HIT_RADIUS)
          : undefined;
        if (isTap) this.#selected = state;
        this.#inspect(state ?? this.#selected);
      },
    });
    this.view = view;
    this.scene = createScene(replay, view);
    this.canvas.ariaLabel = `${this.scene.label}. To inspect the states, press Enter and then use the arrow keys.`;
    this.canvas.onkeydown = (event) => this.#handleKey(event);
    query(".zoom-in", root).onclick = () => this.#zoom(2);
    query(".zoom-out", root).onclick = () => this.#zoom(0.5);
    query(".save", root).onclick = () =>
      saveSvg(this.#buildFigure(`${replay.trace.algorithm} on ${title}`));
  }

  /** @type {(palette: Palette, focus: Focus | undefined) => void} */
  draw(palette, focus) {
    if (focus?.state !== this.#focus?.state) this.#selected = undefined;
    [this.#palette, this.#focus] = [palette, focus];
    if (focus && this.view.zoom > 1 && this.scene.isVisible(focus.state))
      this.view.reveal(this.scene.locate(focus.state));
    else this.#paint();
  }

  #paint() {
    this.#drawScene(new CanvasPen(this.canvas), this.#palette);
    this.#inspect(this.#selected);
  }

  /**
   * Draws the scene, and the label of the highlighted state if it has one.
   * @type {(pen: Pen, palette: Palette) => void}
   */
  #drawScene(pen, palette) {
    this.scene.draw(pen, palette, this.#focus);
    if (!this.#focus?.label) return;
    const { state, label } = this.#focus;
    const [at, size] = [this.scene.locate(state), 13];
    const width = label.length * size * CHARACTER_WIDTH;
    const direction = at.x < pen.width / 2 ? 1 : -1;
    const box = { x: at.x + direction * (width / 2 + 44), y: at.y, width, height: size + 8 };
    const pointer = [{ ...at, x: at.x + direction * 26 }, box];
    pen.path(polyline(pointer), { stroke: palette.current, width: 2 });
    pen.path(rectangle(box, 5), { fill: palette.current });
    pen.text(label, box, { size, colour: palette.panel });
  }

  /** @param {number} factor */
  #zoom(factor) {
    const state = this.#selected ?? this.#focus?.state;
    this.view.zoomBy(
      factor,
      state && this.scene.isVisible(state) ? this.scene.locate(state) : undefined,
    );
  }

  /** @param {KeyboardEvent} event */
  #handleKey(event) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if ("+=-".includes(key)) this.#zoom(key === "-" ? 0.5 : 2);
    else if (key === "Escape") this.#select(undefined);
    else if (key === "Enter") {
      const from = this.#focus ? this.scene.locate(this.#focus.state) : { x: 0, y: 0 };
      this.#select(this.#nearest(from, Math.hypot));
    } else if (key in ARROW_KEYS && this.#selected) {
      const [x, y] = ARROW_KEYS[key];
      // Vertical distance has a large weight, so Left and Right stay in the same row, and Up and
      // Down move to the nearest row.
      const next = this.#nearest(this.scene.locate(this.#selected), (dx, dy) =>
        dx * x + dy * y > 0 ? Math.abs(dx) + 1000 * Math.abs(dy) : Infinity,
      );
      this.#select(next ?? this.#selected);
    } else return;
    event.preventDefault();
  }

  /** @param {State | undefined} state */
  #select(state) {
    this.#selected = state;
    if (state) this.view.reveal(this.scene.locate(state));
    else this.#inspect(state);
  }

  /** @type {(from: Point, distance: (dx: number, dy: number) => number, maxDistance?: number) => State | undefined} */
  #nearest(from, distance, maxDistance = Infinity) {
    let nearest;
    for (const state of this.scene.states) {
      if (!this.scene.isVisible(state)) continue;
      const { x, y } = this.scene.locate(state);
      const away = distance(x - from.x, y - from.y);
      if (away < maxDistance) [nearest, maxDistance] = [state, away];
    }
    return nearest;
  }

  /** @param {State | undefined} state */
  #inspect(state) {
    this.inspector.hidden = this.pin.hidden = !state;
    if (!state) return;
    const { x, y } = this.scene.locate(state);
    this.pin.style.translate = `${x}px ${y}px`;
    this.inspector.classList.toggle("right", x < this.canvas.clientWidth / 2);
    this.inspector.classList.toggle("low", y < this.canvas.clientHeight / 2);
    const picture = element("canvas", { hidden: !state.picture });
    const facts = [...describeState(state, this.replay), ...(this.scene.describe?.(state) ?? [])];
    const lines = facts.map((fact) => element("div", {}, fact));
    this.inspector.replaceChildren(picture, element("b", {}, state.text), ...lines);
    if (state.picture) drawMove(new CanvasPen(picture), null, state.picture, this.#palette);
  }

  /**
   * Builds a printable SVG figure of the scene, with a title and a legend.
   * @param {string} title
   */
  #buildFigure(title) {
    const palette = readPalette("light");
    const scene = new SvgPen(this.canvas.clientWidth, this.canvas.clientHeight);
    this.#drawScene(scene, palette);
    const [width, { markers }] = [Math.max(scene.width + 20, 460), this.scene];
    const columns = Math.floor(width / 220);
    const pen = new SvgPen(width, scene.height + 70 + 26 * Math.ceil(markers.length / columns));
    pen.add("title", {}, title);
    pen.add("rect", { width: "100%", height: "100%", fill: palette.panel });
    const { expanded, generated } = this.replay.isFinished ? this.replay.trace : this.replay;
    const when = this.replay.isFinished
      ? "At the end"
      : `After ${counted(this.replay.time, "step")}`;
    const counts = `${when}: ${formatCount(expanded)} expanded, ${formatCount(generated)} generated`;
    /** @type {(text: string, x: number, y: number, size: number) => void} */
    const write = (text, x, y, size) =>
      pen.text(
        truncate(text, Math.floor((width - 20) / size / CHARACTER_WIDTH)),
        { x, y },
        { size, colour: palette.ink, isLeftAligned: true },
      );
    write(title, 10, 18, 15);
    write(counts, 10, 40, 12);
    scene.svg.setAttribute("x", `${(width - scene.width) / 2}`);
    scene.svg.setAttribute("y", "54");
    pen.svg.append(scene.svg);
    markers.forEach((marker, index) => {
      const [x, y] = [
        24 + (index % columns) * 220,
        scene.height + 76 + 26 * Math.floor(index / columns),
      ];
      drawMarker(pen, marker, { x, y, width: 17, height: 14 }, palette);
      write(MARKERS[marker][0], x + 20, y, 12);
    });
    return pen.svg;
  }
}
