import { truncate } from "search-trace/format.js";
import { layOutGraph } from "search-trace/graph-layout.js";
import { drawMarker, possibleStatuses } from "search-trace/markers.js";
import { CHARACTER_WIDTH } from "search-trace/pen.js";
import { inflate, polyline, rectangle, square } from "search-trace/shapes.js";
import { clamp } from "search-trace/util.js";

/** @import { GraphData, State } from "search-trace/data.js" */
/** @import { Paint, Pen } from "search-trace/pen.js" */
/** @import { Replay } from "search-trace/replay.js" */
/** @import { Focus } from "search-trace/scene.js" */
/** @import { Point } from "search-trace/shapes.js" */
/** @import { Palette } from "search-trace/theme.js" */
/** @import { Viewport } from "search-trace/viewport.js" */

/** @typedef {{from: State, to: State, cost: string, isOneWay: boolean, bend: number}} Edge */

/**
 * Draws a search on a small graph. It shows every edge with its cost, and the best known distance
 * to each node.
 */
export class GraphScene {
  label = "The graph, with the cost of each edge and the distance to each node";
  /** @type {Edge[]} */
  #edges = [];
  #size = { width: 0, height: 0 };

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
    const points = layOutGraph(
      nodes.length,
      pairs,
      Math.max(0, this.states.indexOf(replay.starts[0])),
    );
    this.points = new Map(this.states.map((state, node) => [state, points[node]]));
    this.labelLength = Math.min(14, Math.max(...this.states.map((state) => state.text.length)));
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

  /** The font size, which is smaller when the nodes are crowded. */
  get #fontSize() {
    const { width, height } = this.#size;
    const spacing = Math.sqrt((width * height) / this.states.length) * this.view.zoom;
    return clamp(spacing / (this.labelLength + 5), 10, 19);
  }

  /** @param {State} state */
  locate(state) {
    const [{ width, height }, { x, y }] = [this.#size, this.points.get(state) ?? { x: 0, y: 0 }];
    const [across, down] = height > width * 1.2 ? [y, x] : [x, y];
    const margin = Math.min(this.labelLength * 6 + 24, width / 5);
    return this.view.toCanvas(margin + across * (width - 2 * margin), 40 + down * (height - 76));
  }

  /** @param {State} state */
  #box(state) {
    const [size, labelLength] = [this.#fontSize, truncate(state.text, 14).length];
    return {
      ...this.locate(state),
      width: (labelLength * CHARACTER_WIDTH + 1.2) * size,
      height: size * 2.6,
    };
  }

  /** @type {(pen: Pen, palette: Palette, focus: Focus | undefined) => void} */
  draw(pen, palette, focus) {
    const { replay } = this;
    this.#size = { width: pen.width, height: pen.height };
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
    const labelPositions = this.#edges.map((edge) =>
      this.#drawEdge(pen, edge, paints.get(edge) ?? { stroke: palette.faint }),
    );

    const size = this.#fontSize;
    this.#edges.forEach(({ cost }, index) => {
      const box = {
        ...labelPositions[index],
        width: (cost.length * CHARACTER_WIDTH + 0.3) * size * 0.9,
        height: size,
      };
      pen.path(rectangle(box, 3), { fill: palette.panel });
      pen.text(cost, box, { size: size * 0.9, colour: palette.faint });
    });
    for (const state of this.states) this.#drawNode(pen, palette, state, solution.includes(state));
    if (focus) drawMarker(pen, "current", inflate(this.#box(focus.state), 2), palette);
  }

  /**
   * Draws an edge, and returns the position for its cost label.
   * @type {(pen: Pen, edge: Edge, paint: Paint) => Point}
   */
  #drawEdge(pen, { from, to, isOneWay, bend }, paint) {
    const [a, b] = [this.#box(from), this.#box(to)];
    if (from === to) {
      const top = { x: a.x + bend * 24, y: a.y - a.height / 2 };
      pen.path(rectangle(square(top, 24), 12), paint);
      return { ...top, y: top.y - 12 };
    }
    const offset = (bend * 60) / (Math.hypot(b.x - a.x, b.y - a.y) || 1);
    const control = {
      x: (a.x + b.x) / 2 + (a.y - b.y) * offset,
      y: (a.y + b.y) / 2 + (b.x - a.x) * offset,
    };
    /** @param {number} fraction */
    const at = (fraction) => {
      const [p, q, r] = [(1 - fraction) ** 2, 2 * fraction * (1 - fraction), fraction ** 2];
      return { x: p * a.x + q * control.x + r * b.x, y: p * a.y + q * control.y + r * b.y };
    };
    pen.path(`M${a.x} ${a.y}Q${control.x} ${control.y} ${b.x} ${b.y}`, paint);
    if (isOneWay) {
      let fraction = 1;
      /** @param {Point} point */
      const isCovered = ({ x, y }) =>
        Math.abs(x - b.x) < b.width / 2 && Math.abs(y - b.y) < b.height / 2;
      while (fraction > 0.5 && isCovered(at(fraction))) fraction -= 0.005;
      const [tip, behind] = [at(fraction), at(fraction - 0.05)];
      const angle = Math.atan2(behind.y - tip.y, behind.x - tip.x);
      const arrowCorners = [angle - 0.4, angle + 0.4].map((turn) => ({
        x: tip.x + 13 * Math.cos(turn),
        y: tip.y + 13 * Math.sin(turn),
      }));
      pen.path(`${polyline([tip, ...arrowCorners])}z`, { fill: paint.stroke });
    }
    // The label is slightly off centre, so that the labels of two crossing edges do not overlap.
    return at(0.45);
  }

  /** @type {(pen: Pen, palette: Palette, state: State, isOnSolution: boolean) => void} */
  #drawNode(pen, palette, state, isOnSolution) {
    const [{ replay }, box, size] = [this, this.#box(state), this.#fontSize];
    drawMarker(pen, isOnSolution ? "path" : (replay.statusOf(state) ?? "unreached"), box, palette);
    const [forward, backward] = [0, 1].map((side) => replay.lastInsertion(state, side)?.g);
    const unknown = replay.steps.length > 0 ? "∞" : "";
    const distance = [forward, backward && `↑${backward}`].filter(Boolean).join(" ") || unknown;
    pen.text(
      truncate(state.text, 14),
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
