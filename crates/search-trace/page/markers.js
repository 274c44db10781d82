// The markers that scenes draw, with their labels for the legend. No two markers differ only in
// colour.

import { element } from "search-trace/dom.js";
import { STATUS_LABELS } from "search-trace/narration.js";
import { drawLabel, SvgPen } from "search-trace/pen.js";
import { inflate, rectangle, square } from "search-trace/shapes.js";
import { Wavefront } from "search-trace/wavefront.js";

/** @import { Paint, Pen } from "search-trace/pen.js" */
/** @import { StateStatus } from "search-trace/playback.js" */
/** @import { Replay } from "search-trace/replay.js" */
/** @import { Box } from "search-trace/shapes.js" */
/** @import { Palette } from "search-trace/theme.js" */

/** @typedef {(pen: Pen, box: Box, palette: Palette) => void} Draw */

/** @type {(radius: number, paint: (palette: Palette) => Paint) => Draw} */
const card = (radius, paint) => (pen, box, palette) =>
  pen.path(rectangle(box, radius), paint(palette));

/** @type {(box: Box) => string} */
const diamond = ({ x, y, width, height }) =>
  `M${x} ${y - height / 2}L${x + width / 2} ${y}L${x} ${y + height / 2}L${x - width / 2} ${y}z`;

/** @type {(box: Box) => string} */
const cross = ({ x, y, width, height }) =>
  `M${x - width / 2} ${y - height / 2}l${width} ${height}m0 ${-height}l${-width} ${height}`;

/** The shape and the colour of a state on a map, for each status. */
export const TILES = /** @type {Record<StateStatus, [(box: Box) => string, string]>} */ ({
  frontier: [(box) => rectangle(square(box, box.height), box.height), "frontier"],
  backward: [(box) => diamond(square(box, box.height * 1.15)), "backward"],
  visited: [(box) => rectangle(square(box, box.height)), "reached"],
  dropped: [(box) => rectangle(square(box, box.height / 2)), "reached"],
  refused: [(box) => rectangle({ ...box, height: box.height / 4 }), "current"],
});

/** @type {(status: StateStatus) => [string, Draw]} */
function tile(status) {
  const [shape, colour] = TILES[status];
  return [
    STATUS_LABELS[status],
    (pen, box, palette) => pen.path(shape(box), { fill: palette[colour] }),
  ];
}

/** @type {(colour: string) => Draw} */
const ground = (colour) => card(0, (palette) => ({ fill: palette[colour], stroke: palette.rule }));

/** @type {(letter: string, radius: number, fill: string) => Draw} */
const badge = (letter, radius, fill) => (pen, box, palette) => {
  const area = square(box, box.height);
  pen.path(rectangle(area, radius), { fill: palette[fill], stroke: palette.panel, width: 1.5 });
  drawLabel(pen, letter, area, palette.panel);
};

/** @type {Record<string, [label: string, draw: Draw]>} */
export const MARKERS = {
  frontier: [
    STATUS_LABELS.frontier,
    card(6, (palette) => ({
      fill: palette.panel,
      stroke: palette.frontier,
      width: 2,
      dashes: [5, 3],
    })),
  ],
  backward: [
    STATUS_LABELS.backward,
    card(6, (palette) => ({
      fill: palette.panel,
      stroke: palette.backward,
      width: 2.5,
      dashes: [2, 2],
    })),
  ],
  visited: [
    STATUS_LABELS.visited,
    card(3, (palette) => ({ fill: palette.visited, stroke: palette.faint })),
  ],
  dropped: [
    STATUS_LABELS.dropped,
    card(3, (palette) => ({ fill: palette.panel, stroke: palette.faint })),
  ],
  unreached: [
    "not reached",
    card(20, (palette) => ({ fill: palette.panel, stroke: palette.rule, width: 1.5 })),
  ],
  refused: [
    "refused by the puzzle",
    (pen, box, { panel, current }) => {
      pen.path(rectangle(box), { fill: panel, stroke: current });
      pen.path(cross(box), { stroke: current });
    },
  ],
  path: [
    "solution",
    card(0, (palette) => ({ fill: palette.glow, stroke: palette.path, width: 2.5 })),
  ],
  current: [
    "current",
    (pen, box, { current }) => {
      const rings = [1, 4].map((gap) => rectangle(inflate(box, gap), gap + 3));
      pen.path(rings.join(""), { stroke: current, width: 1.6 });
    },
  ],
  changed: ["changed by the move", card(2, (palette) => ({ stroke: palette.current, width: 2.5 }))],
  start: ["start", badge("S", 99, "ink")],
  goal: ["goal", badge("G", 0, "path")],
  route: [
    "solution",
    (pen, { x, y, width }, { path }) =>
      pen.path(`M${x - width / 2} ${y}h${width}`, { stroke: path, width: 3 }),
  ],
  "frontier tile": tile("frontier"),
  "backward tile": tile("backward"),
  "visited tile": tile("visited"),
  "dropped tile": tile("dropped"),
  "refused tile": tile("refused"),
  rough: ["rough ground", ground("glow")],
  costly: [
    "cost of entering a cell",
    (pen, box, palette) => {
      ground("glow")(pen, box, palette);
      drawLabel(pen, "5", inflate(box, 1), palette.ink);
    },
  ],
  water: ["water", ground("water")],
  wall: ["wall", ground("faint")],
};

/** @type {(pen: Pen, marker: string, box: Box, palette: Palette) => void} */
export const drawMarker = (pen, marker, box, palette) => MARKERS[marker][1](pen, box, palette);

/**
 * Returns the statuses that occur in a search, which are the ones that its legend must explain.
 * @param {Replay | Wavefront} replay
 * @returns {StateStatus[]}
 */
export function possibleStatuses(replay) {
  if (replay instanceof Wavefront)
    return replay.isBidirectional ? ["frontier", "backward", "visited"] : ["frontier", "visited"];
  const { steps, frontiers, trace } = replay;
  const occurs = {
    frontier: true,
    backward: frontiers.length > 1,
    visited: true,
    dropped: trace.order === "stack" || steps.some((step) => step.kind === "prune" && !step.parent),
    refused: steps.some((step) => step.kind === "refuse"),
  };
  return /** @type {StateStatus[]} */ (Object.keys(occurs)).filter((status) => occurs[status]);
}

/**
 * Creates the legend entry for a marker.
 * @type {(marker: string, palette: Palette) => HTMLElement}
 */
export function legendEntry(marker, palette) {
  const pen = new SvgPen(28, 24);
  drawMarker(pen, marker, { x: 14, y: 12, width: 17, height: 14 }, palette);
  return element("li", {}, pen.svg, MARKERS[marker][0]);
}
