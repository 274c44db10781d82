/* exported drawPicture, drawLabel, prepare, readPalette */
"use strict";

/** The theme's colours, in a form that a canvas takes. */
function readPalette() {
  const probe = document.body.appendChild(document.createElement("i"));
  const palette = {};
  for (const name of "panel ink faint rule visited frontier backward current path glow page reached water".split(
    " ",
  )) {
    probe.style.color = `var(--${name})`;
    palette[name] = getComputedStyle(probe).color;
  }
  probe.remove();
  return palette;
}

/** Clears a canvas and sizes it to the screen's pixels. */
function prepare(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  return { pen, width, height };
}

/** Writes text as large as fits the box about (x, y), unless that is too small to read. */
function drawLabel(pen, text, { x, y, width, height }, colour) {
  const size = Math.min(height * 0.72, (width * 1.5) / text.length);
  if (size < 6.5) return;
  pen.font = `600 ${size}px system-ui, sans-serif`;
  pen.fillStyle = colour;
  pen.fillText(text, x, y + size * 0.06, width);
}

/**
 * Black or white, whichever is easier to read on a colour.
 * @param {number[]} colour Its red, green and blue.
 * @returns {string}
 */
function inkOn([red, green, blue]) {
  return 0.299 * red + 0.587 * green + 0.114 * blue > 140 ? "#000" : "#fff";
}

/** Draws a state's cells as large as fits the box about (x, y). A `bare` one fills only walls and colours. */
function drawPicture(pen, { columns, cells, links }, box, palette, bare = false) {
  const rows = Math.ceil(cells.length / columns);
  const size = Math.min(box.width / columns, box.height / rows, 64);
  const centre = (cell) => ({
    x: box.x + ((cell % columns) - (columns - 1) / 2) * size,
    y: box.y + (Math.floor(cell / columns) - (rows - 1) / 2) * size,
  });
  pen.setLineDash([]);
  pen.lineWidth = 1.5;
  pen.strokeStyle = palette.faint;
  pen.beginPath();
  for (const [from, to] of links.map((link) => link.map(centre))) {
    pen.moveTo(from.x, from.y);
    pen.lineTo(to.x, to.y);
  }
  pen.stroke();

  const fills = { plain: palette.visited, marked: palette.frontier, wall: palette.ink };
  const side = bare ? size : size * 0.92;
  cells.forEach(({ label, tone, colour }, cell) => {
    if (tone === "hidden") return;
    const { x, y } = centre(cell);
    const isFilled = colour || (bare ? tone === "wall" : tone in fills);
    pen.beginPath();
    pen.roundRect(x - side / 2, y - side / 2, side, side, links.length ? side / 2 : side / 8);
    pen.fillStyle = colour ? `rgb(${colour})` : fills[tone];
    pen.strokeStyle = palette.rule;
    if (isFilled) pen.fill();
    if (!bare && (colour || !isFilled)) pen.stroke();
    const toned = isFilled && tone !== "plain" ? palette.panel : palette.ink;
    const ink = colour ? inkOn(colour) : toned;
    drawLabel(pen, label, { x, y, width: side, height: bare ? side * 1.35 : side }, ink);
  });
}
