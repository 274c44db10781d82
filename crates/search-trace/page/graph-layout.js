/** @import { Point } from "search-trace/shapes.js" */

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
