// Points, boxes, and functions that return the outline of a shape as SVG path data.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Box A rectangle whose centre is at `x` and
 *   `y`.
 */

/** @type {(box: Box, radius?: number) => string} */
export function rectangle({ x, y, width, height }, radius = 0) {
  if (radius === 0) return `M${x - width / 2} ${y - height / 2}h${width}v${height}h${-width}z`;
  const r = Math.max(0, Math.min(radius, width / 2, height / 2));
  const [flatWidth, flatHeight, arc] = [width - 2 * r, height - 2 * r, `a${r} ${r} 0 0 1`];
  return (
    `M${x - flatWidth / 2} ${y - height / 2}h${flatWidth}${arc} ${r} ${r}v${flatHeight}${arc} ${-r} ${r}` +
    `h${-flatWidth}${arc} ${-r} ${-r}v${-flatHeight}${arc} ${r} ${-r}z`
  );
}

/** @type {(points: Point[]) => string} */
export const polyline = (points) =>
  points.map(({ x, y }, index) => `${index ? "L" : "M"}${x} ${y}`).join("");

/** @type {(centre: Point, side: number) => Box} */
export const square = ({ x, y }, side) => ({ x, y, width: side, height: side });

/**
 * Returns a box that is larger by `margin` on every side.
 * @type {(box: Box, margin: number) => Box}
 */
export const inflate = (box, margin) => ({
  ...box,
  width: box.width + 2 * margin,
  height: box.height + 2 * margin,
});

/** @type {(a: Box, b: Box) => boolean} */
export const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;
