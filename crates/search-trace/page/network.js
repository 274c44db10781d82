/**
 * Places the nodes of a graph in the unit square, about as far apart as they are in edges, by stress
 * majorization (Gansner, Koren and North, 2004). It is longest from left to right, with node `first`
 * on the left.
 * @type {(count: number, edges: number[][], first: number) => Point[]}
 */
function layOut(count, edges, first) {
  const nodes = Array.from({ length: count }, (_, node) => node);
  const hops = nodes.map((a) => nodes.map((b) => (a === b ? 0 : Infinity)));
  for (const [a, b] of edges) if (a !== b) hops[a][b] = hops[b][a] = 1;
  for (const via of nodes)
    for (const row of hops)
      for (const b of nodes) row[b] = Math.min(row[b], row[via] + hops[via][b]);
  const apart = Math.max(...hops.flat().filter(Number.isFinite)) + 1;

  const points = nodes.map((node) => ({
    x: Math.min(hops[first][node], apart),
    y: Math.sin(node * 2.4),
  }));
  for (let round = 0; round < 200 && count > 1; round++) {
    for (const [a, point] of points.entries()) {
      let [x, y, total] = [0, 0, 0];
      for (const [b, other] of points.entries()) {
        if (a === b) continue;
        const wanted = Math.min(hops[a][b], apart);
        const stretch = wanted / (Math.hypot(point.x - other.x, point.y - other.y) || 1);
        x += (other.x + (point.x - other.x) * stretch) / wanted ** 2;
        y += (other.y + (point.y - other.y) * stretch) / wanted ** 2;
        total += 1 / wanted ** 2;
      }
      Object.assign(point, { x: x / total, y: y / total });
    }
  }

  /** @type {(of: (point: Point) => number) => number} */
  const mean = (of) => points.reduce((sum, point) => sum + of(point), 0) / count;
  const [x0, y0] = [mean(({ x }) => x), mean(({ y }) => y)];
  const skew = mean(({ x, y }) => 2 * (x - x0) * (y - y0));
  const angle =
    Math.atan2(
      skew,
      mean(({ x, y }) => (x - x0) ** 2 - (y - y0) ** 2),
    ) / 2;
  const [xs, ys] = [angle, angle + Math.PI / 2].map((axis) => {
    const along = points.map(({ x, y }) => x * Math.cos(axis) + y * Math.sin(axis));
    const [least, most] = [Math.min(...along), Math.max(...along)];
    return along.map((at) => 0.5 + (at - (least + most) / 2) / Math.max(most - least, 0.8));
  });
  return nodes.map((node) => ({ x: xs[first] > 0.5 ? 1 - xs[node] : xs[node], y: ys[node] }));
}

/** @typedef {{from: State, to: State, cost: string, isOneWay: boolean, bend: number}} Edge */

/** A search on a small graph, with every edge and its cost, and the distance known at each node. */
class Network {
  label = "The graph, with the cost of each edge and the distance at each node";
  /** @type {Edge[]} */
  #edges = [];
  #size = { width: 0, height: 0 };

  /**
   * @param {Replay} replay
   * @param {View} view
   * @param {GraphData} graph
   */
  constructor(replay, view, { nodes, edges }) {
    this.replay = replay;
    this.view = view;
    view.most = 8;
    this.states = nodes.map((node) => replay.states[node]);
    this.marks = ["start", "goal", "unreached", ...standingsOf(replay), "current", "path"];
    const pairs = edges.map(([from, to]) => [nodes.indexOf(from), nodes.indexOf(to)]);
    const points = layOut(nodes.length, pairs, Math.max(0, this.states.indexOf(replay.starts[0])));
    this.points = new Map(this.states.map((state, node) => [state, points[node]]));
    this.letters = Math.min(14, Math.max(...this.states.map((state) => state.text.length)));
    for (const [tail, head, cost] of edges) {
      const [from, to] = [replay.states[tail], replay.states[head]];
      const beside = this.#edges.filter((edge) => Network.#joins(edge, from, to));
      const back = beside.find((edge) => edge.from === to && edge.cost === cost && edge.isOneWay);
      if (back) back.isOneWay = false;
      else this.#edges.push({ from, to, cost, isOneWay: true, bend: 0 });
    }
    for (const edge of this.#edges) {
      const beside = this.#edges.filter((other) => Network.#joins(other, edge.from, edge.to));
      const turn = edge.from === beside[0].from ? 1 : -1;
      edge.bend = turn * (beside.indexOf(edge) - (beside.length - 1) / 2);
    }
  }

  /** @type {(edge: Edge, a: State, b: State) => boolean} */
  static #joins({ from, to }, a, b) {
    return (from === a && to === b) || (from === b && to === a);
  }

  shows() {
    return true;
  }

  /** The size of the letters, which shrink as the nodes crowd. */
  get #lettering() {
    const { width, height } = this.#size;
    const room = Math.sqrt((width * height) / this.states.length) * this.view.zoom;
    return clamp(room / (this.letters + 5), 10, 19);
  }

  /** @param {State} state */
  locate(state) {
    const [{ width, height }, { x, y }] = [this.#size, this.points.get(state) ?? { x: 0, y: 0 }];
    const [across, down] = height > width * 1.2 ? [y, x] : [x, y];
    const margin = Math.min(this.letters * 6 + 24, width / 5);
    return this.view.place(margin + across * (width - 2 * margin), 40 + down * (height - 76));
  }

  /** @param {State} state */
  #box(state) {
    const [size, letters] = [this.#lettering, shortened(state.text, 14).length];
    return { ...this.locate(state), width: (letters * LETTER + 1.2) * size, height: size * 2.6 };
  }

  /** @type {(pen: Pen, palette: Palette, focus: Focus | undefined) => void} */
  draw(pen, palette, focus) {
    const { replay } = this;
    this.#size = { width: pen.width, height: pen.height };
    const solution = replay.isFinished ? replay.path.map((leg) => leg.node) : [];
    /** Of the edges that lead from one node to another, the search takes the cheapest. */
    /** @type {(from: State | null | undefined, to: State, side?: number) => Edge | undefined} */
    const taken = (from, to, side = 0) => {
      const leading = this.#edges.filter(
        (edge) =>
          from &&
          Network.#joins(edge, from, to) &&
          (!edge.isOneWay || edge.to === (side ? from : to)),
      );
      return leading.sort((a, b) => Number(a.cost) - Number(b.cost))[0];
    };
    /** @type {Map<Edge | undefined, Paint>} */
    const paints = new Map();
    for (const state of this.states)
      for (const side of [0, 1])
        paints.set(taken(replay.arrival(state, side)?.parent, state, side), {
          stroke: palette.ink,
          width: 2.5,
        });
    solution.forEach((state, leg) =>
      paints.set(taken(solution[leg - 1], state), { stroke: palette.path, width: 5 }),
    );
    if (focus) {
      const paint = { stroke: palette.current, width: 3, dashes: focus.isTaken ? [] : [4, 4] };
      paints.set(taken(focus.from, focus.state, replay.isFinished ? 0 : replay.step?.side), paint);
    }
    const middles = this.#edges.map((edge) =>
      this.#drawEdge(pen, edge, paints.get(edge) ?? { stroke: palette.faint }),
    );

    const size = this.#lettering;
    this.#edges.forEach(({ cost }, index) => {
      const box = {
        ...middles[index],
        width: (cost.length * LETTER + 0.3) * size * 0.9,
        height: size,
      };
      pen.path(rectangle(box, 3), { fill: palette.panel });
      pen.text(cost, box, { size: size * 0.9, colour: palette.faint });
    });
    for (const state of this.states) this.#drawNode(pen, palette, state, solution.includes(state));
    if (focus) drawMark(pen, "current", grown(this.#box(focus.state), 2), palette);
  }

  /**
   * Gives the place for its cost.
   * @type {(pen: Pen, edge: Edge, paint: Paint) => Point}
   */
  #drawEdge(pen, { from, to, isOneWay, bend }, paint) {
    const [a, b] = [this.#box(from), this.#box(to)];
    if (from === to) {
      const top = { x: a.x + bend * 24, y: a.y - a.height / 2 };
      pen.path(rectangle(square(top, 24), 12), paint);
      return { ...top, y: top.y - 12 };
    }
    const swing = (bend * 60) / (Math.hypot(b.x - a.x, b.y - a.y) || 1);
    const via = {
      x: (a.x + b.x) / 2 + (a.y - b.y) * swing,
      y: (a.y + b.y) / 2 + (b.x - a.x) * swing,
    };
    /** @param {number} share */
    const at = (share) => {
      const [p, q, r] = [(1 - share) ** 2, 2 * share * (1 - share), share ** 2];
      return { x: p * a.x + q * via.x + r * b.x, y: p * a.y + q * via.y + r * b.y };
    };
    pen.path(`M${a.x} ${a.y}Q${via.x} ${via.y} ${b.x} ${b.y}`, paint);
    if (isOneWay) {
      let share = 1;
      /** @param {Point} point */
      const isCovered = ({ x, y }) =>
        Math.abs(x - b.x) < b.width / 2 && Math.abs(y - b.y) < b.height / 2;
      while (share > 0.5 && isCovered(at(share))) share -= 0.005;
      const [tip, behind] = [at(share), at(share - 0.05)];
      const angle = Math.atan2(behind.y - tip.y, behind.x - tip.x);
      const barbs = [angle - 0.4, angle + 0.4].map((turn) => ({
        x: tip.x + 13 * Math.cos(turn),
        y: tip.y + 13 * Math.sin(turn),
      }));
      pen.path(`${line([tip, ...barbs])}z`, { fill: paint.stroke });
    }
    // Off the middle, where two edges that cross would both have theirs.
    return at(0.45);
  }

  /** @type {(pen: Pen, palette: Palette, state: State, isOnSolution: boolean) => void} */
  #drawNode(pen, palette, state, isOnSolution) {
    const [{ replay }, box, size] = [this, this.#box(state), this.#lettering];
    drawMark(pen, isOnSolution ? "path" : (replay.standing(state) ?? "unreached"), box, palette);
    const [forward, backward] = [0, 1].map((side) => replay.arrival(state, side)?.g);
    const unknown = replay.steps.length > 0 ? "∞" : "";
    const distance = [forward, backward && `↑${backward}`].filter(Boolean).join(" ") || unknown;
    pen.text(
      shortened(state.text, 14),
      { ...box, y: box.y - size * 0.55 },
      { size, colour: palette.ink },
    );
    pen.text(
      distance,
      { ...box, y: box.y + size * 0.6 },
      { size: size * 0.9, colour: palette.frontier },
    );
    const corner = square({ x: box.x - box.width / 2, y: box.y - box.height / 2 }, size * 1.2);
    if (replay.starts.includes(state)) drawMark(pen, "start", corner, palette);
    if (replay.goals.includes(state))
      drawMark(pen, "goal", { ...corner, x: corner.x + box.width }, palette);
  }
}
