import { truncate } from "search-trace/format.js";
import { groupByLevel, layOutGraph, separate } from "search-trace/graph-layout.js";
import { placeLabel, routeEdge } from "search-trace/graph-routes.js";
import { drawMarker, possibleStatuses } from "search-trace/markers.js";
import { CHARACTER_WIDTH } from "search-trace/pen.js";
import { inflate, overlap, polyline, rectangle, square } from "search-trace/shapes.js";
import { clamp } from "search-trace/util.js";

/** @import { GraphData, State } from "search-trace/data.js" */
/** @import { Paint, Pen } from "search-trace/pen.js" */
/** @import { Replay } from "search-trace/replay.js" */
/** @import { Focus } from "search-trace/scene.js" */
/** @import { Box, Point } from "search-trace/shapes.js" */
/** @import { Palette } from "search-trace/theme.js" */
/** @import { Viewport } from "search-trace/viewport.js" */

/** @typedef {{from: State, to: State, cost: string, isOneWay: boolean, bend: number}} Edge */

/**
 * @typedef {object} Layout The positions of everything in the scene, before zooming.
 * @property {number} fontSize
 * @property {Box[]} boxes The box of each node.
 * @property {Point[][]} routes The route of each edge.
 * @property {Box[]} labels The box of each edge's cost.
 * @property {number} collisions The number of times that an edge passes behind an unrelated node.
 * @property {number[]} levels The vertical position of each level, if the levels are numbered.
 */

const MAX_LABEL_LENGTH = 14;
/** The font sizes to try, from the largest to the smallest. */
const FONT_SIZES = [19, 17, 15, 13, 12, 11, 10, 9, 8];
/** Rows are used only if they allow at least this font size. */
const MIN_ROW_FONT_SIZE = 10;
/** The width of the left margin that holds the level numbers. */
const GUTTER = 50;

/**
 * Draws a search on a small graph. It shows every edge with its cost, and the best known distance
 * to each node.
 */
export class GraphScene {
  label = "The graph, with the cost of each edge and the distance to each node";
  /** @type {Edge[]} */
  #edges = [];
  /** @type {Layout} */
  #layout = { fontSize: 0, boxes: [], routes: [], labels: [], collisions: 0, levels: [] };
  #layoutSize = "";

  /**
   * @param {Replay} replay
   * @param {Viewport} view
   * @param {GraphData} graph
   */
  constructor(replay, view, { nodes, edges }) {
    this.replay = replay;
    this.view = view;
    view.maxZoom = 8;
    this.states = nodes.map((node) => replay.states[node]);
    this.markers = ["start", "goal", "unreached", ...possibleStatuses(replay), "current", "path"];
    const pairs = edges.map(([from, to]) => [nodes.indexOf(from), nodes.indexOf(to)]);
    // A game that is played by hand has no steps. Its layout must not depend on its current state.
    const starts = replay.steps.length > 0 ? replay.starts : [];
    const roots = starts.map((start) => this.states.indexOf(start)).filter((node) => node >= 0);
    this.points = layOutGraph(nodes.length, pairs, roots[0] ?? 0);
    this.grouping = groupByLevel(nodes.length, pairs, roots);
    this.hasCosts = edges.some(([, , cost]) => cost !== "1");
    for (const [tail, head, cost] of edges) {
      const [from, to] = [replay.states[tail], replay.states[head]];
      const parallel = this.#edges.filter((edge) => GraphScene.#connects(edge, from, to));
      const reverse = parallel.find(
        (edge) => edge.from === to && edge.cost === cost && edge.isOneWay,
      );
      if (reverse) reverse.isOneWay = false;
      else this.#edges.push({ from, to, cost, isOneWay: true, bend: 0 });
    }
    for (const edge of this.#edges) {
      const parallel = this.#edges.filter((other) =>
        GraphScene.#connects(other, edge.from, edge.to),
      );
      const turn = edge.from === parallel[0].from ? 1 : -1;
      edge.bend = turn * (parallel.indexOf(edge) - (parallel.length - 1) / 2);
    }
  }

  /** @type {(edge: Edge, a: State, b: State) => boolean} */
  static #connects({ from, to }, a, b) {
    return (from === a && to === b) || (from === b && to === a);
  }

  isVisible() {
    return true;
  }

  /** @type {(state: State, fontSize: number) => {width: number, height: number}} */
  static #nodeSize({ text }, fontSize) {
    const length = Math.max(2, truncate(text, MAX_LABEL_LENGTH).length);
    return { width: (length * CHARACTER_WIDTH + 0.8) * fontSize, height: fontSize * 2.5 };
  }

  /**
   * Lays out the graph in rows if they are readable, and otherwise by distance.
   * @type {(width: number, height: number) => void}
   */
  #layOut(width, height) {
    if (this.#layoutSize === `${width}x${height}`) return;
    this.#layoutSize = `${width}x${height}`;
    const bounds = { x: width / 2, y: height / 2, width, height };
    const inRows = this.#layOutInRows(bounds);
    const layout = inRows?.collisions === 0 ? inRows : this.#layOutByDistance(bounds);
    this.#layout = inRows && inRows.collisions <= layout.collisions ? inRows : layout;
  }

  /**
   * Places each level in a row. Returns null if the rows do not fit.
   * @param {Box} bounds
   */
  #layOutInRows(bounds) {
    const { rows, levels } = this.grouping;
    if (levels === 0) return null;
    // With costs, the levels are not distances, so they get no numbers. The costs need more space.
    const [left, rowHeightInFonts] = this.hasCosts ? [0, 4.4] : [GUTTER, 3.4];
    const [width, rowHeight] = [bounds.width - left, (bounds.height - 8) / rows.length];
    /** @type {(row: number[], fontSize: number) => number} */
    const spacing = (row, fontSize) => Math.min(width / row.length, 14 * fontSize);
    /** @type {(node: number, fontSize: number) => {width: number, height: number}} */
    const sizeOf = (node, fontSize) => GraphScene.#nodeSize(this.states[node], fontSize);
    const fontSize = FONT_SIZES.find(
      (size) =>
        rowHeight >= size * rowHeightInFonts &&
        rows.every((row) =>
          row.every((node) => sizeOf(node, size).width + 2 * size <= spacing(row, size)),
        ),
    );
    if (!fontSize || fontSize < MIN_ROW_FONT_SIZE) return null;
    const ys = rows.map((_, level) => 6 + (level + 0.5) * rowHeight);
    /** @type {Box[]} */
    const boxes = [];
    rows.forEach((row, level) =>
      row.forEach((node, index) => {
        const x = left + width / 2 + (index - (row.length - 1) / 2) * spacing(row, fontSize);
        boxes[node] = { x, y: ys[level], ...sizeOf(node, fontSize) };
      }),
    );
    const layout = this.#addEdges(boxes, fontSize, bounds);
    return { ...layout, levels: this.hasCosts ? [] : ys.slice(0, levels) };
  }

  /**
   * Places the nodes by their distances, with the largest font at which they are well apart.
   * @param {Box} bounds
   */
  #layOutByDistance(bounds) {
    const area = inflate(bounds, -12);
    /** @param {number} fontSize */
    const place = (fontSize) => {
      const boxes = this.states.map((state, node) => {
        const { x, y } = this.points[node];
        const [across, down] = area.height > area.width * 1.2 ? [y, x] : [x, y];
        return {
          x: area.x + (across - 0.5) * (area.width - 60),
          y: area.y + (down - 0.5) * (area.height - 50),
          ...GraphScene.#nodeSize(state, fontSize),
        };
      });
      separate(boxes, area, fontSize * 2.4);
      return boxes;
    };
    const fits = (/** @type {number} */ fontSize) => {
      const padded = place(fontSize).map((box) => inflate(box, fontSize));
      const covered = padded.reduce((sum, box) => sum + box.width * box.height, 0);
      const isApart = padded.every((a) => padded.every((b) => a === b || !overlap(a, b)));
      return isApart && covered < 0.45 * area.width * area.height;
    };
    const fontSize = FONT_SIZES.find(fits) ?? Math.min(...FONT_SIZES);
    const boxes = place(fontSize);
    separate(boxes, area, 3);
    return this.#addEdges(boxes, fontSize, bounds);
  }

  /** @type {(boxes: Box[], fontSize: number, bounds: Box) => Layout} */
  #addEdges(boxes, fontSize, bounds) {
    /** @param {State} state */
    const boxOf = (state) => boxes[this.states.indexOf(state)];
    const routes = this.#edges.map(({ from, to, bend }) =>
      routeEdge(boxOf(from), boxOf(to), bend * 30, boxes, bounds),
    );
    const taken = [...boxes];
    for (const [index, { cost }] of this.hasCosts ? this.#edges.entries() : []) {
      const width = (cost.length * CHARACTER_WIDTH + 0.3) * fontSize * 0.9;
      taken.push(placeLabel(routes[index].points, width, fontSize, taken));
    }
    return {
      fontSize,
      boxes,
      routes: routes.map((route) => route.points),
      labels: taken.slice(boxes.length),
      collisions: routes.reduce((sum, route) => sum + route.collisions, 0),
      levels: [],
    };
  }

  /** The font size, which grows as the user zooms in. */
  get #fontSize() {
    return clamp(this.#layout.fontSize * this.view.zoom, 0, FONT_SIZES[0]);
  }

  /** @param {State} state */
  locate(state) {
    const { x, y } = this.#layout.boxes[this.states.indexOf(state)] ?? { x: 0, y: 0 };
    return this.view.toCanvas(x, y);
  }

  /** @param {State} state */
  #box(state) {
    return { ...this.locate(state), ...GraphScene.#nodeSize(state, this.#fontSize) };
  }

  /** @type {(pen: Pen, palette: Palette, focus: Focus | undefined) => void} */
  draw(pen, palette, focus) {
    const { replay } = this;
    this.#layOut(pen.width, pen.height);
    const solution = replay.isFinished ? replay.path.map((entry) => entry.node) : [];
    /**
     * Returns the cheapest edge from one node to another, which is the edge that the search uses.
     * @type {(from: State | null | undefined, to: State, side?: number) => Edge | undefined}
     */
    const edgeUsed = (from, to, side = 0) => {
      const candidates = this.#edges.filter(
        (edge) =>
          from &&
          GraphScene.#connects(edge, from, to) &&
          (!edge.isOneWay || edge.to === (side ? from : to)),
      );
      return candidates.sort((a, b) => Number(a.cost) - Number(b.cost))[0];
    };
    /** @type {Map<Edge | undefined, Paint>} */
    const paints = new Map();
    for (const state of this.states)
      for (const side of [0, 1])
        paints.set(edgeUsed(replay.lastInsertion(state, side)?.parent, state, side), {
          stroke: palette.ink,
          width: 2.5,
        });
    solution.forEach((state, index) =>
      paints.set(edgeUsed(solution[index - 1], state), { stroke: palette.path, width: 5 }),
    );
    if (focus) {
      const paint = { stroke: palette.current, width: 3, dashes: focus.isAccepted ? [] : [4, 4] };
      paints.set(
        edgeUsed(focus.from, focus.state, replay.isFinished ? 0 : replay.step?.side),
        paint,
      );
    }
    const { routes, labels, levels, fontSize } = this.#layout;
    levels.forEach((y, level) => {
      const style = { size: 12, colour: palette.faint, isLeftAligned: true };
      pen.text(`level ${level}`, { x: 1, y: this.view.toCanvas(0, y).y }, style);
    });
    this.#edges.forEach((edge, index) =>
      this.#drawEdge(pen, edge, routes[index], paints.get(edge) ?? { stroke: palette.faint }),
    );

    const size = this.#fontSize;
    labels.forEach(({ x, y, width }, index) => {
      const box = { ...this.view.toCanvas(x, y), width: (width * size) / fontSize, height: size };
      pen.path(rectangle(box, 3), { fill: palette.panel });
      pen.text(this.#edges[index].cost, box, { size: size * 0.9, colour: palette.faint });
    });
    for (const state of this.states) this.#drawNode(pen, palette, state, solution.includes(state));
    if (focus) drawMarker(pen, "current", inflate(this.#box(focus.state), 2), palette);
  }

  /** @type {(pen: Pen, edge: Edge, route: Point[], paint: Paint) => void} */
  #drawEdge(pen, { from, to, isOneWay }, route, paint) {
    const points = route.map(({ x, y }) => this.view.toCanvas(x, y));
    pen.path(polyline(points), paint);
    if (!isOneWay || from === to) return;
    // The arrowhead stands where the route enters its target.
    const target = this.#box(to);
    const inside = points.findIndex((point) => overlap(square(point, 2), target));
    if (inside < 1) return;
    const behind = points[inside - 1];
    const angle = Math.atan2(behind.y - points[inside].y, behind.x - points[inside].x);
    /** @type {(start: Point, turn: number, distance: number) => Point} */
    const back = ({ x, y }, turn, distance) => ({
      x: x + distance * Math.cos(angle + turn),
      y: y + distance * Math.sin(angle + turn),
    });
    let tip = points[inside];
    while (overlap(square(tip, 0), target)) tip = back(tip, 0, 1);
    const length = clamp(this.#fontSize * 0.7, 8, 13);
    const corners = [tip, back(tip, -0.4, length), back(tip, 0.4, length)];
    pen.path(`${polyline(corners)}z`, { fill: paint.stroke });
  }

  /** @type {(pen: Pen, palette: Palette, state: State, isOnSolution: boolean) => void} */
  #drawNode(pen, palette, state, isOnSolution) {
    const [{ replay }, box, size] = [this, this.#box(state), this.#fontSize];
    drawMarker(pen, isOnSolution ? "path" : (replay.statusOf(state) ?? "unreached"), box, palette);
    const [forward, backward] = [0, 1].map((side) => replay.lastInsertion(state, side)?.g);
    const unknown = replay.steps.length > 0 ? "∞" : "";
    const distance = [forward, backward && `↑${backward}`].filter(Boolean).join(" ") || unknown;
    pen.text(
      truncate(state.text, MAX_LABEL_LENGTH),
      { ...box, y: box.y - size * 0.55 },
      { size, colour: palette.ink },
    );
    pen.text(
      distance,
      { ...box, y: box.y + size * 0.6 },
      { size: size * 0.9, colour: palette.frontier },
    );
    const corner = square({ x: box.x - box.width / 2, y: box.y - box.height / 2 }, size * 1.2);
    if (replay.starts.includes(state)) drawMarker(pen, "start", corner, palette);
    if (replay.goals.includes(state))
      drawMarker(pen, "goal", { ...corner, x: corner.x + box.width }, palette);
  }
}
