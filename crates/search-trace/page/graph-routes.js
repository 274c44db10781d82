// Finds routes for the edges of a graph that avoid its nodes, and places for their labels.

import { inflate, overlap, square } from "search-trace/shapes.js";
import { range } from "search-trace/util.js";

/** @import { Box, Point } from "search-trace/shapes.js" */

/** The number of straight segments that approximate a route. */
const SEGMENTS = 32;
/** The distances in pixels by which a route may bend to either side, in order of preference. */
const DETOURS = [20, 40, 60, 85, 115, 150, 200].flatMap((distance) => [distance, -distance]);

/**
 * Returns points on a curve whose middle is `bend` pixels to one side of the straight line.
 * @type {(a: Point, b: Point, bend: number) => Point[]}
 */
function curve(a, b, bend) {
  const length = Math.hypot(b.x - a.x, b.y - a.y) || 1;
  return range(SEGMENTS + 1).map((index) => {
    const fraction = index / SEGMENTS;
    const offset = (4 * fraction * (1 - fraction) * bend) / length;
    return {
      x: a.x + (b.x - a.x) * fraction + (a.y - b.y) * offset,
      y: a.y + (b.y - a.y) * fraction + (b.x - a.x) * offset,
    };
  });
}

/**
 * Returns a route from one node to another that passes behind as few other nodes as possible, and
 * the number of nodes that it still passes behind. `bend` separates parallel edges.
 * @type {(a: Box, b: Box, bend: number, nodes: Box[], bounds: Box) =>
 *   {points: Point[], collisions: number}}
 */
export function routeEdge(a, b, bend, nodes, bounds) {
  if (a === b) {
    const points = range(SEGMENTS + 1).map((index) => ({
      x: a.x + bend - 12 * Math.sin((2 * Math.PI * index) / SEGMENTS),
      y: a.y - a.height / 2 + 12 * Math.cos((2 * Math.PI * index) / SEGMENTS),
    }));
    return { points, collisions: 0 };
  }
  const others = nodes.filter((node) => node !== a && node !== b).map((node) => inflate(node, 4));
  // An edge between two rows can run from the bottom of one node to the top of the other.
  const down = Math.sign(b.y - a.y);
  const [exit, entry] = [
    { x: a.x, y: a.y + (down * a.height) / 2 },
    { x: b.x, y: b.y - (down * b.height) / 2 },
  ];
  const candidates = [
    () => curve(a, b, bend),
    () => [a, ...curve(exit, entry, bend), b],
    ...DETOURS.map((detour) => () => curve(a, b, bend + detour)),
  ];
  let best = { points: /** @type {Point[]} */ ([]), collisions: Infinity };
  for (const candidate of candidates) {
    const points = candidate();
    const dots = points.map((point) => square(point, 0));
    if (best.points.length > 0 && !dots.every((dot) => overlap(dot, bounds))) continue;
    const collisions = others.filter((node) => dots.some((dot) => overlap(dot, node))).length;
    if (collisions < best.collisions) best = { points, collisions };
    if (collisions === 0) break;
  }
  return best;
}

/**
 * Returns a box for a label on a route. It is the box nearest to the middle that covers none of the
 * `taken` boxes, if there is such a box.
 * @type {(route: Point[], width: number, height: number, taken: Box[]) => Box}
 */
export function placeLabel(route, width, height, taken) {
  const middle = Math.floor(route.length / 2);
  const boxes = range(middle)
    .flatMap((away) => [route[middle - away], route[middle + away]])
    .map(({ x, y }) => ({ x, y, width, height }));
  return boxes.find((box) => !taken.some((other) => overlap(inflate(box, 2), other))) ?? boxes[0];
}
