/* global drawLabel, drawPicture, prepare */
/* exported Graph */
"use strict";

/** Past this many states the edges would be a smear, and would take most of a frame. */
const MOST_EDGES = 2500;
/** Room at the left for the levels' numbers. */
const GUTTER = 24;

/** The search graph, a row for each level. A state keeps its place as the graph grows. */
class Graph {
  constructor(canvas, replay) {
    this.canvas = canvas;
    this.replay = replay;
    this.nodes = replay.nodes.filter((node) => node.row !== null);
    this.rows = [];
    for (const step of replay.steps) {
      if (step.inserted === null || step.node.first) continue;
      step.node.first = step;
      (this.rows[step.node.row] ??= []).push(step.node);
    }
    // Ordering each row by its parents' places keeps the edges from crossing.
    const rowsOf = (side) => this.rows.filter((row) => row[0].first.side === side);
    this.parentsFirst = [...rowsOf(0), ...rowsOf(1).reverse()];
    for (const row of this.parentsFirst) {
      row.sort((a, b) => (a.first.parent?.order ?? 0) - (b.first.parent?.order ?? 0));
      row.forEach((node, index) => (node.order = index / row.length));
    }
  }

  draw(palette) {
    const { pen, width, height } = prepare(this.canvas);
    const { step, path, isFinished, trace } = this.replay;
    const shown = this.nodes.filter((node) => node.placings.length > 0);
    this.#arrange(width, height);
    this.#drawLevels(pen, palette);

    const edges = shown.length > MOST_EDGES ? [] : shown.flatMap(Graph.#edgesTo);
    Graph.#stroke(pen, edges, palette.faint, shown.length > 300 ? 0.3 : 1);
    const solution = isFinished && !trace.isCut ? path : [];
    Graph.#stroke(
      pen,
      solution.slice(1).map((node, index) => [solution[index], node]),
      palette.path,
      4,
    );
    const isPlaced = step?.node.placings.length > 0;
    if (step?.parent && isPlaced && !isFinished) {
      Graph.#stroke(
        pen,
        [[step.parent, step.node]],
        palette.current,
        2.5,
        step.inserted === null ? [3, 4] : [],
      );
    }

    Graph.#drawSpecks(
      pen,
      shown.filter((node) => node.box.width < 5),
      palette,
    );
    for (const node of shown) if (node.box.width >= 5) this.#drawNode(pen, node, palette, false);
    for (const node of solution) this.#drawNode(pen, node, palette, true);
    const current = isPlaced ? step.node : step?.parent;
    if (current) Graph.#ring(pen, current.box, palette.current);
  }

  /** Gives each state a box: a card where its row has room, else a dot. */
  #arrange(width, height) {
    if (this.size === `${width}x${height}`) return;
    this.size = `${width}x${height}`;
    this.pitch = Math.min((height - 12) / this.rows.length, 110);
    const { picture } = this.nodes[0] ?? {};
    const longest = this.nodes.reduce((longest, node) => Math.max(longest, node.text.length), 2);
    // Colours can be told apart in cells far too small for a label.
    const isPainted = picture?.cells.some((cell) => cell.colour);
    const most = isPainted ? 400 : longest > 35 ? 36 : 16;
    const isCompact = picture?.links.length === 0 && picture.cells.length <= most;
    const grid = isCompact && [picture.columns, Math.ceil(picture.cells.length / picture.columns)];
    const [across, down] = grid
      ? grid.map((cells) => cells * 18 + 8)
      : [Math.min(longest * 10 + 12, 260), 30];
    this.showsPictures = isCompact;
    this.parentsFirst.forEach((row) => {
      const spacing = Math.min((width - GUTTER - 12) / row.length, across * 1.8);
      const scale = Math.min(1, (spacing * 0.9) / across, (this.pitch * 0.7) / down);
      const dot = Math.max(1.5, Math.min(spacing * 0.7, this.pitch * 0.5, 14));
      const isCard = scale >= (isCompact && isPainted ? 0.1 : 0.45);
      // A crowded row is spread over a band, so that its states can still be told apart.
      const lines = spacing < 2 ? Math.max(1, Math.floor((this.pitch * 0.7) / 2)) : 1;
      const places = Graph.#spread(row, spacing, GUTTER + 6, width - 6);
      row.forEach((node, index) => {
        node.box = {
          x: places[index],
          y: 6 + (node.row + 0.5) * this.pitch + ((index % lines) - (lines - 1) / 2) * 2,
          width: isCard ? across * scale : dot,
          height: isCard ? down * scale : dot,
          isCard,
        };
      });
    });
  }

  /** Where a row's states go: as near under their parents as `spacing` and the edges allow. */
  static #spread(row, spacing, left, right) {
    // Runs of states that would overlap are merged, and centred on where their members want to be.
    const runs = [];
    const startOf = ({ sum, count }) =>
      Math.max(left, Math.min(sum / count - (count * spacing) / 2, right - count * spacing));
    for (const node of row) {
      const run = { sum: node.first.parent?.box?.x ?? (left + right) / 2, count: 1 };
      while (runs.length > 0 && startOf(runs.at(-1)) + runs.at(-1).count * spacing > startOf(run)) {
        const { sum, count } = runs.pop();
        run.sum += sum;
        run.count += count;
      }
      runs.push(run);
    }
    return runs.flatMap((run) =>
      Array.from({ length: run.count }, (_, index) => startOf(run) + (index + 0.5) * spacing),
    );
  }

  #drawLevels(pen, palette) {
    const every = Math.ceil(14 / this.pitch);
    pen.font = "12px system-ui, sans-serif";
    this.rows.forEach(([{ first }], level) => {
      pen.fillStyle = first.side === 1 ? palette.backward : palette.faint;
      if (level % every === 0)
        pen.fillText(
          `${first.side === 1 ? "↑" : ""}${first.depth}`,
          11,
          6 + (level + 0.5) * this.pitch,
        );
    });
  }

  /** States too small for an outline: an upright mark if waiting, else a square. */
  static #drawSpecks(pen, nodes, palette) {
    const colours = [palette.frontier, palette.backward, palette.faint];
    const taken = new Set();
    let chosen = null;
    for (const { box, waiting, first } of nodes) {
      // Thousands may share a few pixels, and setting a colour is slow.
      const look = waiting > 0 ? first.side : 2;
      const pixel = ((box.y | 0) * 8192 + (box.x >> 1)) * 4 + look;
      if (taken.has(pixel)) continue;
      taken.add(pixel);
      if (look !== chosen) pen.fillStyle = colours[(chosen = look)];
      const [width, height] = waiting > 0 ? [1, box.height * 2] : [box.width, box.height];
      pen.fillRect(
        Math.round(box.x - width / 2),
        Math.round(box.y - height / 2),
        Math.ceil(width),
        Math.ceil(height),
      );
    }
  }

  #drawNode(pen, node, palette, isOnPath) {
    const { x, y, isCard } = node.box;
    const [width, height] = [node.box.width, node.box.height].map((side) =>
      Math.max(side, isOnPath ? 7 : 0),
    );
    const isWaiting = node.waiting > 0 && !isOnPath;
    const tint = node.first.side === 1 ? palette.backward : palette.frontier;
    pen.beginPath();
    pen.roundRect(
      x - width / 2,
      y - height / 2,
      width,
      height,
      isOnPath ? 0 : isWaiting && !isCard ? width : 3,
    );
    pen.fillStyle = isOnPath
      ? palette.glow
      : isWaiting
        ? palette.panel
        : isCard
          ? palette.visited
          : palette.faint;
    pen.strokeStyle = isOnPath ? palette.path : isWaiting ? tint : palette.faint;
    pen.lineWidth = isOnPath ? 3 : isWaiting ? 1.8 : 1;
    pen.setLineDash(isWaiting && width > 9 ? [4, 3] : []);
    pen.fill();
    pen.stroke();
    if (!isCard) return;
    const inside = { x, y, width: width - 4, height: height - 4 };
    if (this.showsPictures && node.picture) drawPicture(pen, node.picture, inside, palette, true);
    else drawLabel(pen, node.text, inside, palette.ink);
  }

  /** The latest move to a state from each side. */
  static #edgesTo(node) {
    const parents = [0, 1].map(
      (side) => node.placings.findLast((step) => step.side === side)?.parent,
    );
    return parents.filter(Boolean).map((parent) => [parent, node]);
  }

  static #stroke(pen, edges, colour, width, dashes = []) {
    pen.beginPath();
    for (const [from, to] of edges) {
      pen.moveTo(from.box.x, from.box.y);
      pen.lineTo(to.box.x, to.box.y);
    }
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.setLineDash(dashes);
    pen.stroke();
  }

  static #ring(pen, { x, y, width, height }, colour) {
    pen.strokeStyle = colour;
    pen.lineWidth = 1.8;
    pen.setLineDash([]);
    for (const gap of [3, 6]) {
      pen.beginPath();
      pen.roundRect(
        x - width / 2 - gap,
        y - height / 2 - gap,
        width + 2 * gap,
        height + 2 * gap,
        gap + 2,
      );
      pen.stroke();
    }
  }
}
