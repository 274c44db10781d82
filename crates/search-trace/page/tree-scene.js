import { truncate } from "search-trace/format.js";
import { drawMarker, possibleStatuses } from "search-trace/markers.js";
import { drawLabel } from "search-trace/pen.js";
import { drawPicture, pictureSize } from "search-trace/picture.js";
import { inflate, polyline, rectangle, square } from "search-trace/shapes.js";
import { clamp } from "search-trace/util.js";

/** @import { State } from "search-trace/data.js" */
/** @import { Pen } from "search-trace/pen.js" */
/** @import { Replay } from "search-trace/replay.js" */
/** @import { Focus } from "search-trace/scene.js" */
/** @import { Box } from "search-trace/shapes.js" */
/** @import { Palette } from "search-trace/theme.js" */
/** @import { Viewport } from "search-trace/viewport.js" */

/**
 * @typedef {object} TreeNode The position of a state in the tree.
 * @property {State} state
 * @property {TreeNode} [parent]
 * @property {number} row
 * @property {number} side
 * @property {number} x The horizontal position before zooming.
 * @property {number} spacing The distance between neighbouring nodes in its row.
 */

/**
 * If more nodes than this are visible, edges are not drawn. They would be unreadable, and slow to
 * draw.
 */
const MAX_EDGES = 2500;
/** The width of the left margin, which holds the level numbers. */
const GUTTER = 30;
const MAX_ROW_HEIGHT = 110;

/**
 * Draws the search tree, with one row for each level. A node keeps its position as the tree grows.
 */
export class TreeScene {
  label = "The search tree, with one row for each level";
  /** @type {Map<State, TreeNode>} */
  #nodes = new Map();
  /** @type {TreeNode[][]} */
  #rows = [];
  /** @type {string[]} */
  #levelLabels = [];
  #rowHeight = 0;
  #layoutSize = "";

  /**
   * @param {Replay} replay
   * @param {Viewport} view
   */
  constructor(replay, view) {
    this.replay = replay;
    this.view = view;
    this.markers = [...possibleStatuses(replay), "current", "path"];
    for (const { kind, state, parent, side, depth, inserted } of replay.steps) {
      if (inserted === null && (kind !== "refuse" || state.row !== null)) continue;
      const row = this.#addNode(state, parent, side).row;
      if (inserted !== null) this.#levelLabels[row] ??= `${side ? "↑" : ""}${depth}`;
    }
    // A truncated recording may not contain every state of the solution.
    replay.path.forEach(({ node }, index) => this.#addNode(node, replay.path[index - 1]?.node, 0));
    this.states = [...this.#nodes.keys()];
    this.solution = new Set(replay.path.map((entry) => entry.node));

    const picture = this.states[0]?.picture;
    const longest = this.states.reduce((length, state) => Math.max(length, state.text.length), 2);
    // Colours and shapes are still recognisable at sizes that are too small for text.
    this.isGraphical = picture?.cells.some((cell) => cell[2]) || Boolean(picture?.parts.length);
    const maxCells = this.isGraphical ? 400 : longest > 35 ? 36 : 16;
    const isWord = picture?.cells.length === picture?.columns && !this.isGraphical;
    const isCompact = picture?.links.length === 0 && picture.cells.length <= maxCells && !isWord;
    this.textCard = [Math.min(longest, 26) * 11 + 16, 26];
    this.pictureCard = isCompact ? pictureSize(picture).map((cells) => cells * 18 + 8) : null;
  }

  /** @type {(state: State, from: State | null | undefined, side: number) => TreeNode} */
  #addNode(state, from, side) {
    let node = this.#nodes.get(state);
    if (node) return node;
    const parent = from ? this.#nodes.get(from) : undefined;
    const row = state.row ?? Math.max(0, parent ? parent.row + (side ? -1 : 1) : 0);
    node = { state, parent, row, side, x: 0, spacing: 0 };
    this.#nodes.set(state, node);
    (this.#rows[row] ??= []).push(node);
    return node;
  }

  /** @param {State} state */
  isVisible(state) {
    return this.replay.statusOf(state) !== null || this.#isOnSolution(state);
  }

  /** @param {State} state */
  #isOnSolution(state) {
    return this.replay.isFinished && this.solution.has(state);
  }

  /** @param {State} state */
  locate(state) {
    const { x = 0, row = 0 } = this.#nodes.get(state) ?? {};
    return this.view.toCanvas(x, 6 + (row + 0.5) * this.#rowHeight);
  }

  /** @type {(pen: Pen, palette: Palette, focus: Focus | undefined) => void} */
  draw(pen, palette, focus) {
    const { replay } = this;
    if (this.states.length === 0) return this.#drawStart(pen, palette);
    this.#layOut(pen.width, pen.height);
    const visible = [...this.#nodes.values()].filter(({ state }) => {
      const { x, y } = this.locate(state);
      return (
        x > -150 && x < pen.width + 150 && y > -60 && y < pen.height + 60 && this.isVisible(state)
      );
    });
    /** @type {(...states: State[]) => string} */
    const edge = (...states) => polyline(states.map((state) => this.locate(state)));
    const edges = (visible.length > MAX_EDGES ? [] : visible).flatMap(({ state }) =>
      replay.frontiers
        .map(
          (_, side) =>
            (replay.lastInsertion(state, side) ?? (side ? null : replay.lastRefusal(state)))
              ?.parent,
        )
        .map((parent) => (parent ? edge(parent, state) : "")),
    );
    pen.path(edges.join(""), { stroke: palette.faint, width: visible.length > 300 ? 0.3 : 1 });
    const pathPoints = replay.isFinished ? replay.path.map((entry) => this.locate(entry.node)) : [];
    pen.path(polyline(pathPoints), { stroke: palette.path, width: 4 });
    if (focus?.from && this.isVisible(focus.state)) {
      const dashes = focus.isAccepted ? [] : [3, 4];
      pen.path(edge(focus.from, focus.state), { stroke: palette.current, width: 2.5, dashes });
    }

    const others = visible.filter(({ state }) => !this.#isOnSolution(state));
    this.#drawNodes(pen, palette, others);
    for (const node of visible)
      if (this.#isOnSolution(node.state)) this.#drawCard(pen, palette, node, "path", Infinity);
    const current = focus && (this.isVisible(focus.state) ? focus.state : focus.from);
    const node = current && this.#nodes.get(current);
    if (node) {
      const marker = this.#isOnSolution(current) ? "path" : (replay.statusOf(current) ?? "visited");
      drawMarker(
        pen,
        "current",
        inflate(this.#drawCard(pen, palette, node, marker, Infinity), 2),
        palette,
      );
    }
    this.#drawLevels(pen, palette);
  }

  /**
   * Draws only the start state, for a problem that needed no search.
   * @type {(pen: Pen, palette: Palette) => void}
   */
  #drawStart(pen, palette) {
    const [start] = this.replay.starts;
    const box = { x: pen.width / 2, y: pen.height / 2, width: pen.width * 0.8, height: 48 };
    if (start?.picture)
      drawPicture(pen, start.picture, { ...box, height: pen.height * 0.7 }, palette);
    else drawLabel(pen, truncate(start?.text ?? "(empty)", 60), box, palette.ink);
  }

  /**
   * Places each node as close to its parent as space allows, which keeps edges from crossing.
   * @type {(width: number, height: number) => void}
   */
  #layOut(width, height) {
    if (this.#layoutSize === `${width}x${height}`) return;
    this.#layoutSize = `${width}x${height}`;
    this.#rowHeight = Math.min((height - 12) / this.#rows.length, MAX_ROW_HEIGHT);
    const [left, right, [cardWidth]] = [GUTTER, width - 8, this.pictureCard ?? this.textCard];
    const [forward, backward] = [0, 1].map((side) =>
      this.#rows.filter((row) => row[0].side === side),
    );
    let narrowest = Infinity;
    for (const row of [...forward, ...backward.reverse()]) {
      const spacing = Math.min((right - left) / row.length, cardWidth * 1.6);
      /** @param {TreeNode} node */
      const preferredX = (node) => node.parent?.x || (left + right) / 2;
      // Groups of nodes that would overlap are merged. Each group is centred on the mean of the
      // positions that its nodes prefer.
      /** @type {{sum: number, count: number}[]} */
      const groups = [];
      /** @param {(typeof groups)[0]} group */
      const start = ({ sum, count }) =>
        clamp(sum / count - (count * spacing) / 2, left, right - count * spacing);
      for (const node of row.sort((a, b) => preferredX(a) - preferredX(b))) {
        const group = { sum: preferredX(node), count: 1 };
        let last = groups.at(-1);
        while (last && start(last) + last.count * spacing > start(group)) {
          group.sum += last.sum;
          group.count += last.count;
          groups.pop();
          last = groups.at(-1);
        }
        groups.push(group);
      }
      let next = 0;
      for (const group of groups)
        for (let at = 0; at < group.count; at++)
          Object.assign(row[next++], { x: start(group) + (at + 0.5) * spacing, spacing });
      narrowest = Math.min(narrowest, spacing);
    }
    this.view.maxZoomY = Math.max(1, MAX_ROW_HEIGHT / this.#rowHeight);
    this.view.maxZoom = Math.max(2, this.view.maxZoomY, (cardWidth * 1.6) / narrowest);
  }

  /**
   * Draws nodes. If they are too close together for outlines, a frontier node is a short vertical
   * bar and any other node is a dot.
   * @type {(pen: Pen, palette: Palette, nodes: TreeNode[]) => void}
   */
  #drawNodes(pen, palette, nodes) {
    /** @type {Record<string, Set<string>>} */
    const dots = { faint: new Set(), frontier: new Set(), backward: new Set() };
    const rowHeight = this.#rowHeight * this.view.zoomY;
    /** @type {TreeNode[]} */
    const refused = [];
    for (const node of nodes) {
      const [spacing, status] = [node.spacing * this.view.zoom, this.replay.statusOf(node.state)];
      if (status === "refused") {
        refused.push(node);
        continue;
      }
      if (status && Math.min(spacing, rowHeight) >= 7) {
        this.#drawCard(pen, palette, node, status, spacing);
        continue;
      }
      const { x, y } = this.locate(node.state);
      const colour = status === "frontier" || status === "backward" ? status : "faint";
      const [width, height] = [
        clamp(spacing - 1, 1, 4),
        clamp(rowHeight / 2, 2, colour === "faint" ? 4 : 12),
      ];
      // Thousands of nodes may share one pixel, so the set removes duplicates.
      dots[colour].add(rectangle({ x: Math.round(x) + 0.5, y: Math.round(y), width, height }));
    }
    for (const [colour, outlines] of Object.entries(dots))
      pen.path([...outlines].join(""), { fill: palette[colour] });
    // Refused states are drawn last and never shrink to dots, so that they stay visible.
    for (const node of refused)
      this.#drawCard(pen, palette, node, "refused", Math.max(node.spacing * this.view.zoom, 18));
  }

  /**
   * Draws the picture or the text of a state if either fits, and otherwise a dot. Returns the box
   * that was drawn.
   * @type {(pen: Pen, palette: Palette, node: TreeNode, marker: string, spacing: number) => Box}
   */
  #drawCard(pen, palette, { state }, marker, spacing) {
    const [centre, rowHeight] = [this.locate(state), this.#rowHeight * this.view.zoomY];
    const tallest = rowHeight * (spacing === Infinity ? 0.9 : 0.7);
    /** @type {(size: number[], minScale: number) => Box | null} */
    const fitted = ([width, height], minScale) => {
      const scale = Math.min(
        1,
        (spacing * 0.9) / width,
        tallest / height,
        (pen.width * 0.6) / width,
      );
      const x =
        spacing === Infinity && centre.x > 0 && centre.x < pen.width
          ? clamp(centre.x, (width * scale) / 2 + 4, pen.width - (width * scale) / 2 - 4)
          : centre.x;
      return scale < minScale
        ? null
        : { x, y: centre.y, width: width * scale, height: height * scale };
    };
    const pictureBox =
      state.picture && this.pictureCard && fitted(this.pictureCard, this.isGraphical ? 0.14 : 0.48);
    const card = pictureBox ?? fitted(this.textCard, 0.42);
    const box = card ?? square(centre, clamp(Math.min(spacing * 0.7, rowHeight * 0.5), 4, 14));
    drawMarker(pen, marker, box, palette);
    if (pictureBox && state.picture)
      drawPicture(pen, state.picture, inflate(box, -2), palette, { isThumbnail: true });
    else if (card)
      drawLabel(pen, truncate(state.text, 26), { ...box, width: box.width * 0.9 }, palette.ink);
    return box;
  }

  /** @type {(pen: Pen, palette: Palette) => void} */
  #drawLevels(pen, palette) {
    const labelInterval = Math.ceil(15 / this.#rowHeight / this.view.zoomY);
    this.#levelLabels.forEach((level, row) => {
      const { y } = this.view.toCanvas(0, 6 + (row + 0.5) * this.#rowHeight);
      if (row % labelInterval === 0)
        pen.text(level, { x: 1, y }, { size: 12, colour: palette.faint, isLeftAligned: true });
    });
  }
}
