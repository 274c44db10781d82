// Draws a state's picture, and a move as two of them.

/**
 * Black or white, whichever is easier to read on a colour.
 * @param {number[]} colour Its red, green and blue.
 */
function inkOn([red, green, blue]) {
  return 0.299 * red + 0.587 * green + 0.114 * blue > 140 ? "#000" : "#fff";
}

/**
 * A picture's width and height, in cells.
 * @param {Picture} picture
 */
function extent({ columns, cells, parts }) {
  const grid = cells.length > 0 ? [columns, Math.ceil(cells.length / columns)] : [1, 1];
  return grid.map((least, axis) =>
    parts.reduce((most, [, area]) => Math.max(most, (area[axis] + area[axis + 2]) / 100), least),
  );
}

/** @type {(shape: string, box: Box, cell: number) => string} */
function outlineOf(shape, box, cell) {
  const { x, y, width, height } = box;
  if (shape === "rod") return rectangle(box);
  if (shape !== "arrow") return rectangle(grown(box, -cell / 24), cell / (shape === "bar" ? 2 : 5));
  const corners = [[-4, -1], [0, -1], [0, -3], [4, 0], [0, 3], [0, 1], [-4, 1]]; // prettier-ignore
  return `${line(corners.map(([a, b]) => ({ x: x + (a * width) / 10, y: y + (b * height) / 10 })))}z`;
}

/**
 * Draws a picture as large as fits the box.
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {Box} box
 * @param {Palette} palette
 * @param {{isBare?: boolean, other?: Picture | null}} how A bare one leaves plain cells unfilled.
 *   What differs from the other is marked.
 */
function drawPicture(pen, picture, box, palette, { isBare = false, other } = {}) {
  const { columns, cells, links, parts } = picture;
  const [across, down] = extent(picture);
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
  const joins = links.map((link) => line(link.map(boxOf)));
  if (joins.length > 0) pen.path(joins.join(""), { stroke: palette.faint, width: 1.5 });

  /** @type {Partial<Record<Tone, string>>} */
  const fills = { plain: palette.visited, marked: palette.frontier, wall: palette.ink };
  /** @type {(outline: string, area: Box, look: Cell, isFaint: boolean) => void} */
  const draw = (outline, area, [label, tone, colour], isFaint) => {
    if (tone === "hidden") return;
    const fill = colour ? `rgb(${colour})` : isFaint && tone !== "wall" ? undefined : fills[tone];
    const stroke = !isFaint && (colour || !fill) ? palette.rule : undefined;
    if (fill || stroke) pen.path(outline, { fill, stroke });
    const ink = colour ? inkOn(colour) : fill && tone !== "plain" ? palette.panel : palette.ink;
    const height = Math.min(area.height, size) * (isBare ? 1.25 : 1);
    drawLabel(pen, label, { ...area, height }, ink);
  };
  /** @type {string[]} */
  const changes = [];
  cells.forEach((cell, index) => {
    const area = grown(boxOf(index), isBare ? 0 : -size / 25);
    const outline = rectangle(area, isBare ? 0 : size / (links.length > 0 ? 2 : 8));
    draw(outline, area, cell, isBare);
    if (other && other.cells[index] !== cell && cell[1] !== "hidden") changes.push(outline);
  });
  for (const piece of parts) {
    const [shape, hundredths, look] = piece;
    const area = place(hundredths.map((length) => length / 100));
    const outline = outlineOf(shape, area, size);
    draw(outline, area, look, false);
    if (isBare && look[1] === "plain") pen.path(outline, { stroke: palette.faint, width: 0.7 });
    if (other && !other.parts.includes(piece))
      changes.push(outlineOf(shape, grown(area, look[2] ? 3 : 0), size));
  }
  if (changes.length === 0) return;
  // The pale edge keeps the mark apart from a red piece.
  const width = clamp(size / 9, 1.5, 3);
  pen.path(changes.join(""), { stroke: palette.panel, width: width + 2 });
  pen.path(changes.join(""), { stroke: palette.current, width });
}

/**
 * Fills the pen's page with a picture, or with those before and after a move.
 * @type {(pen: Pen, before: Picture | null | undefined, after: Picture, palette: Palette) => void}
 */
function drawMove(pen, before, after, palette) {
  const whole = { x: pen.width / 2, y: pen.height / 2, width: pen.width, height: pen.height };
  if (!before) return drawPicture(pen, after, grown(whole, -3), palette);
  const [across, down] = extent(after);
  const width = Math.min((pen.width - 30) / 2, ((pen.height - 6) * across) / down);
  [before, after].forEach((picture, index) => {
    const x = whole.x + (index - 0.5) * (width + 24);
    const other = index ? before : after;
    drawPicture(pen, picture, { ...whole, x, width, height: pen.height - 6 }, palette, { other });
  });
  pen.path(outlineOf("arrow", square(whole, 20), 20), { fill: palette.faint });
}
