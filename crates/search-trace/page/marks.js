// How each thing in a scene looks, and what it means. No two differ by colour alone.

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

/** The shape and the colour of a state that fills a cell of a map. */
const TILES = /** @type {Record<Standing, [(box: Box) => string, string]>} */ ({
  frontier: [(box) => rectangle(square(box, box.height), box.height), "frontier"],
  backward: [(box) => diamond(square(box, box.height * 1.15)), "backward"],
  visited: [(box) => rectangle(square(box, box.height)), "reached"],
  dropped: [(box) => rectangle(square(box, box.height / 2)), "reached"],
  refused: [(box) => rectangle({ ...box, height: box.height / 4 }), "current"],
});

/** @type {(standing: Standing) => [string, Draw]} */
function tile(standing) {
  const [shape, colour] = TILES[standing];
  return [
    STANDINGS[standing],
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

/** @type {Record<string, [meaning: string, draw: Draw]>} */
const MARKS = {
  frontier: [
    STANDINGS.frontier,
    card(6, (is) => ({ fill: is.panel, stroke: is.frontier, width: 2, dashes: [5, 3] })),
  ],
  backward: [
    STANDINGS.backward,
    card(6, (is) => ({ fill: is.panel, stroke: is.backward, width: 2.5, dashes: [2, 2] })),
  ],
  visited: [STANDINGS.visited, card(3, (is) => ({ fill: is.visited, stroke: is.faint }))],
  dropped: [STANDINGS.dropped, card(3, (is) => ({ fill: is.panel, stroke: is.faint }))],
  unreached: ["not reached", card(20, (is) => ({ fill: is.panel, stroke: is.rule, width: 1.5 }))],
  refused: [
    "refused by the puzzle",
    (pen, box, { panel, current }) => {
      pen.path(rectangle(box), { fill: panel, stroke: current });
      pen.path(cross(box), { stroke: current });
    },
  ],
  path: ["solution", card(0, (is) => ({ fill: is.glow, stroke: is.path, width: 2.5 }))],
  current: [
    "current",
    (pen, box, { current }) => {
      const rings = [1, 4].map((gap) => rectangle(grown(box, gap), gap + 3));
      pen.path(rings.join(""), { stroke: current, width: 1.6 });
    },
  ],
  changed: ["changed by the move", card(2, (is) => ({ stroke: is.current, width: 2.5 }))],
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
  rough: ["rough or costly ground", ground("glow")],
  water: ["water", ground("water")],
  wall: ["wall", ground("faint")],
};

/** @type {(pen: Pen, mark: string, box: Box, palette: Palette) => void} */
const drawMark = (pen, mark, box, palette) => MARKS[mark][1](pen, box, palette);

/**
 * The standings that a search's states take at some time.
 * @param {Replay | Wave} replay
 * @returns {Standing[]}
 */
function standingsOf(replay) {
  if (replay instanceof Wave)
    return replay.isTwoSided ? ["frontier", "backward", "visited"] : ["frontier", "visited"];
  const { steps, frontiers, trace } = replay;
  const happens = {
    frontier: true,
    backward: frontiers.length > 1,
    visited: true,
    dropped: trace.order === "stack" || steps.some((step) => step.kind === "prune" && !step.parent),
    refused: steps.some((step) => step.kind === "refuse"),
  };
  return /** @type {Standing[]} */ (Object.keys(happens)).filter((standing) => happens[standing]);
}

/**
 * An entry of the legend.
 * @type {(mark: string, palette: Palette) => HTMLElement}
 */
function legendEntry(mark, palette) {
  const pen = new SvgPen(28, 24);
  drawMark(pen, mark, { x: 14, y: 12, width: 17, height: 14 }, palette);
  return element("li", {}, pen.svg, MARKS[mark][0]);
}
