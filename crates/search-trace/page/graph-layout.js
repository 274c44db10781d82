// Two ways to place the nodes of a graph: in rows by level, or by their distances from each other.

import { inflate, overlap } from "search-trace/shapes.js";
import { clamp, range } from "search-trace/util.js";

/** @import { Box, Point } from "search-trace/shapes.js" */

/**
 * Groups the nodes into rows by the number of edges from the nearest root. Nodes that cannot be
 * reached form one more row, and `levels` does not count that row.
 * @type {(count: number, edges: number[][], roots: number[]) => {rows: number[][], levels: number}}
 */
export function groupByLevel(count, edges, roots) {
  const [rows, seen] = [/** @type {number[][]} */ ([]), new Set(roots)];
  for (let row = [...seen]; row.length > 0;) {
    rows.push(row);
    const successors = row.flatMap((node) => edges.filter(([from]) => from === node));
    row = [...new Set(successors.map(([, to]) => to))].filter((node) => !seen.has(node));
    for (const node of row) seen.add(node);
  }
  const [levels, unreached] = [rows.length, range(count).filter((node) => !seen.has(node))];
  if (unreached.length > 0) rows.push(unreached);
  for (const row of rows) reduceCrossings(row, rows, edges);
  return { rows, levels };
}

/**
 * Swaps neighbours in a row for as long as that shortens their edges.
 * @type {(row: number[], rows: number[][], edges: number[][]) => void}
 */
function reduceCrossings(row, rows, edges) {
  const totalLength = () => {
    const x = new Map(
      rows.flatMap((each) => each.map((node, index) => [node, (index + 0.5) / each.length])),
    );
    return edges.reduce((sum, [a, b]) => sum + (Number(x.get(a)) - Number(x.get(b))) ** 2, 0);
  };
  let best = totalLength();
  for (let pass = 0; pass < Math.min(row.length, 8); pass++)
    for (let index = 1; index < row.length; index++) {
      const swap = () => row.splice(index - 1, 2, row[index], row[index - 1]);
      swap();
      const length = totalLength();
      if (length < best - 1e-9) best = length;
      else swap();
    }
}

/**
 * Moves boxes apart until there is a gap between every two of them, or until it gives up. The boxes
 * stay within `bounds`.
 * @type {(boxes: Box[], bounds: Box, gap: number) => void}
 */
export function separate(boxes, bounds, gap) {
  for (let pass = 0, hasMoved = true; hasMoved && pass < 100; pass++) {
    hasMoved = false;
    for (const [index, a] of boxes.entries()) {
      for (const b of boxes.slice(0, index)) {
        if (!overlap(inflate(a, gap), b)) continue;
        const dx = (a.width + b.width) / 2 + gap - Math.abs(a.x - b.x);
        const dy = (a.height + b.height) / 2 + gap - Math.abs(a.y - b.y);
        const axis = dx < dy ? "x" : "y";
        const shift = (Math.min(dx, dy) / 2 + 0.5) * (a[axis] < b[axis] ? -1 : 1);
        a[axis] += shift;
        b[axis] -= shift;
        hasMoved = true;
      }
    }
    for (const box of boxes) {
      const [x, y] = [(bounds.width - box.width) / 2, (bounds.height - box.height) / 2];
      box.x = clamp(box.x, bounds.x - x, bounds.x + x);
      box.y = clamp(box.y, bounds.y - y, bounds.y + y);
    }
  }
}

/**
 * Places the nodes of a graph in the unit square by stress majorization (Gansner, Koren and North,
 * 2004). The distance between two nodes is roughly proportional to the number of edges between
 * them. The longest axis of the layout is horizontal, and the node `first` is in the left half.
 * @type {(count: number, edges: number[][], first: number) => Point[]}
 */
export function layOutGraph(count, edges, first) {
  const nodes = Array.from({ length: count }, (_, node) => node);
  const hops = nodes.map((a) => nodes.map((b) => (a === b ? 0 : Infinity)));
  for (const [a, b] of edges) if (a !== b) hops[a][b] = hops[b][a] = 1;
  // The Floyd-Warshall algorithm finds the number of edges between each pair of nodes.
  for (const via of nodes)
    for (const row of hops)
      for (const b of nodes) row[b] = Math.min(row[b], row[via] + hops[via][b]);
  const maxDistance = Math.max(...hops.flat().filter(Number.isFinite)) + 1;

  const points = nodes.map((node) => ({
    x: Math.min(hops[first][node], maxDistance),
    y: Math.sin(node * 2.4),
  }));
  for (let iteration = 0; iteration < 200 && count > 1; iteration++) {
    for (const [a, point] of points.entries()) {
      let [x, y, total] = [0, 0, 0];
      for (const [b, other] of points.entries()) {
        if (a === b) continue;
        const idealDistance = Math.min(hops[a][b], maxDistance);
        const stretch = idealDistance / (Math.hypot(point.x - other.x, point.y - other.y) || 1);
        x += (other.x + (point.x - other.x) * stretch) / idealDistance ** 2;
        y += (other.y + (point.y - other.y) * stretch) / idealDistance ** 2;
        total += 1 / idealDistance ** 2;
      }
      Object.assign(point, { x: x / total, y: y / total });
    }
  }

  // Rotate the layout onto its principal axes, and scale it to the unit square.
  /** @type {(of: (point: Point) => number) => number} */
  const mean = (of) => points.reduce((sum, point) => sum + of(point), 0) / count;
  const [x0, y0] = [mean(({ x }) => x), mean(({ y }) => y)];
  const covariance = mean(({ x, y }) => 2 * (x - x0) * (y - y0));
  const angle =
    Math.atan2(
      covariance,
      mean(({ x, y }) => (x - x0) ** 2 - (y - y0) ** 2),
    ) / 2;
  const [xs, ys] = [angle, angle + Math.PI / 2].map((axis) => {
    const projections = points.map(({ x, y }) => x * Math.cos(axis) + y * Math.sin(axis));
    const [min, max] = [Math.min(...projections), Math.max(...projections)];
    return projections.map((at) => 0.5 + (at - (min + max) / 2) / Math.max(max - min, 0.8));
  });
  return nodes.map((node) => ({ x: xs[first] > 0.5 ? 1 - xs[node] : xs[node], y: ys[node] }));
}
