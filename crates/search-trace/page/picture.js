// Draws the picture of a state, and draws a move as the pictures before and after it.

import { drawLabel } from "search-trace/pen.js";
import { inflate, polyline, rectangle, square } from "search-trace/shapes.js";
import { clamp } from "search-trace/util.js";

/** @import { Cell, Picture, Tone } from "search-trace/data.js" */
/** @import { Pen } from "search-trace/pen.js" */
/** @import { Box } from "search-trace/shapes.js" */
/** @import { Palette } from "search-trace/theme.js" */

/** The space between the pictures before and after a move. */
const ARROW_GAP = 24;

/**
 * Returns black or white, whichever is easier to read on a background colour.
 * @param {number[]} colour The red, green and blue components.
 */
function textColourOn([red, green, blue]) {
  return 0.299 * red + 0.587 * green + 0.114 * blue > 140 ? "#000" : "#fff";
}

/**
 * Returns the width and height of a picture, in cells.
 * @param {Picture} picture
 */
export function pictureSize({ columns, cells, parts }) {
  const grid = cells.length > 0 ? [columns, Math.ceil(cells.length / columns)] : [1, 1];
  return grid.map((min, axis) =>
    parts.reduce((max, [, area]) => Math.max(max, (area[axis] + area[axis + 2]) / 100), min),
  );
}

/**
 * Returns whether a picture has so much detail that it needs a large panel.
 * @param {Picture | null} picture
 */
export function isDetailed(picture) {
  return picture !== null && (picture.parts.length > 0 || pictureSize(picture)[1] > 4);
}

/** @type {(shape: string, box: Box, cell: number) => string} */
function outlineOf(shape, box, cell) {
  const { x, y, width, height } = box;
  if (shape === "rod") return rectangle(box);
  if (!shape.endsWith("arrow"))
    return rectangle(inflate(box, -cell / 24), cell / (shape === "bar" ? 2 : 5));
  const corners = [[-4, -1], [0, -1], [0, -3], [4, 0], [0, 3], [0, 1], [-4, 1]]; // prettier-ignore
  const turned = shape === "arrow" ? corners : corners.map(([a, b]) => [b, a]);
  return `${polyline(turned.map(([a, b]) => ({ x: x + (a * width) / 10, y: y + (b * height) / 10 })))}z`;
}

/**
 * Draws a picture at the largest size that fits in a box.
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {Box} box
 * @param {Palette} palette
 * @param {{isThumbnail?: boolean, other?: Picture | null}} options A thumbnail does not fill its
 *   plain cells. The cells and parts that differ from those of `other` are outlined.
 */
export function drawPicture(pen, picture, box, palette, { isThumbnail = false, other } = {}) {
  const { columns, cells, links, parts } = picture;
  const [across, down] = pictureSize(picture);
  const size = Math.min(box.width / across, box.height / down, 110);
  /** @type {(area: number[]) => Box} */
  const place = ([left, top, width, height]) => ({
    x: box.x + (left + (width - across) / 2) * size,
    y: box.y + (top + (height - down) / 2) * size,
    width: width * size,
    height: height * size,
  });
  /** @param {number} cell */
  const boxOf = (cell) => place([cell % columns, Math.floor(cell / columns), 1, 1]);
  const linkLines = links.map((link) => polyline(link.map(boxOf)));
  if (linkLines.length > 0) pen.path(linkLines.join(""), { stroke: palette.faint, width: 1.5 });

  /** @type {Partial<Record<Tone, string>>} */
  const fills = { plain: palette.visited, marked: palette.frontier, wall: palette.ink };
  /** @type {(outline: string, area: Box, appearance: Cell, isFaint: boolean) => void} */
  const draw = (outline, area, [label, tone, colour], isFaint) => {
    if (tone === "hidden") return;
    const fill = colour ? `rgb(${colour})` : isFaint && tone !== "wall" ? undefined : fills[tone];
    const stroke = !isFaint && (colour || !fill) ? palette.rule : undefined;
    if (fill || stroke) pen.path(outline, { fill, stroke });
    const ink = colour
      ? textColourOn(colour)
      : fill && tone !== "plain"
        ? palette.panel
        : palette.ink;
    const height = Math.min(area.height, size) * (isThumbnail ? 1.25 : 1);
    drawLabel(pen, label, { ...area, height }, ink);
  };
  /** @type {string[]} */
  const changes = [];
  cells.forEach((cell, index) => {
    const area = inflate(boxOf(index), isThumbnail ? 0 : -size / 25);
    const outline = rectangle(area, isThumbnail ? 0 : size / (links.length > 0 ? 2 : 8));
    draw(outline, area, cell, isThumbnail);
    if (other && other.cells[index] !== cell && cell[1] !== "hidden") changes.push(outline);
  });
  for (const piece of parts) {
    const [shape, hundredths, appearance] = piece;
    const area = place(hundredths.map((length) => length / 100));
    const outline = outlineOf(shape, area, size);
    draw(outline, area, appearance, false);
    if (isThumbnail && appearance[1] === "plain")
      pen.path(outline, { stroke: palette.faint, width: 0.7 });
    if (other && !other.parts.includes(piece))
      changes.push(outlineOf(shape, inflate(area, appearance[2] ? 3 : 0), size));
  }
  if (changes.length === 0) return;
  // The pale border keeps the red outline visible on a red piece.
  const width = clamp(size / 9, 1.5, 3);
  pen.path(changes.join(""), { stroke: palette.panel, width: width + 2 });
  pen.path(changes.join(""), { stroke: palette.current, width });
}

/**
 * Fills a drawing surface with the pictures before and after a move. If `before` is missing, it
 * draws only `after`.
 * @type {(pen: Pen, before: Picture | null | undefined, after: Picture, palette: Palette) => void}
 */
export function drawMove(pen, before, after, palette) {
  const whole = { x: pen.width / 2, y: pen.height / 2, width: pen.width, height: pen.height };
  if (!before) return drawPicture(pen, after, inflate(whole, -3), palette);
  const [across, down] = pictureSize(after);
  const [width, height] = [pen.width - 6, pen.height - 6];
  // The pictures stand side by side or one above the other, whichever makes them larger.
  const besideScale = Math.min((width - ARROW_GAP) / 2 / across, height / down);
  const stackedScale = Math.min(width / across, (height - ARROW_GAP) / 2 / down);
  const isStacked = stackedScale > besideScale;
  const scale = Math.max(besideScale, stackedScale);
  [before, after].forEach((picture, index) => {
    const box = { ...whole, width: across * scale, height: down * scale };
    if (isStacked) box.y += (index - 0.5) * (box.height + ARROW_GAP);
    else box.x += (index - 0.5) * (box.width + ARROW_GAP);
    drawPicture(pen, picture, box, palette, { other: index ? before : after });
  });
  const arrow = outlineOf(isStacked ? "down arrow" : "arrow", square(whole, 20), 20);
  pen.path(arrow, { fill: palette.faint });
}
