// Two pens that take the same strokes: one for the screen, and one for a figure that is saved.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Box It is placed by its centre.
 * @typedef {{fill?: string, stroke?: string, width?: number, dashes?: number[]}} Paint
 * @typedef {{size: number, colour: string, isLeft?: boolean}} Lettering
 * @typedef {CanvasPen | SvgPen} Pen
 * @typedef {Record<string, string>} Palette
 */

const COLOURS =
  "page panel ink faint rule visited reached water frontier backward current path glow".split(" ");
const FONT = "system-ui, Arial, sans-serif";
/** About the width of a letter of size 1. */
const LETTER = 0.64;

/**
 * The theme's colours, in a form that a pen takes.
 * @param {string} [scheme]
 * @returns {Palette}
 */
function readPalette(scheme = "") {
  const probe = document.body.appendChild(element("i"));
  probe.dataset.theme = scheme;
  const colours = COLOURS.map((name) => {
    probe.style.color = `var(--${name})`;
    return [name, getComputedStyle(probe).color];
  });
  probe.remove();
  return Object.fromEntries(colours);
}

class CanvasPen {
  /**
   * Clears the canvas, and sizes it to the screen's pixels.
   * @param {HTMLCanvasElement} canvas
   */
  constructor(canvas) {
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    canvas.width = this.width * devicePixelRatio;
    canvas.height = this.height * devicePixelRatio;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.context.scale(devicePixelRatio, devicePixelRatio);
    this.context.lineJoin = "round";
  }

  /** @type {(outline: string, paint: Paint) => void} */
  path(outline, { fill, stroke, width = 1, dashes = [] }) {
    const [{ context }, path] = [this, new Path2D(outline)];
    if (fill) Object.assign(context, { fillStyle: fill }).fill(path);
    if (!stroke) return;
    context.setLineDash(dashes);
    Object.assign(context, { strokeStyle: stroke, lineWidth: width }).stroke(path);
  }

  /** @type {(text: string, at: Point, lettering: Lettering) => void} */
  text(text, { x, y }, { size, colour, isLeft }) {
    const font = `600 ${size.toFixed(1)}px ${FONT}`;
    Object.assign(this.context, { font, fillStyle: colour, textAlign: isLeft ? "left" : "center" });
    this.context.fillText(text, x, y + size * 0.36);
  }

  /** @type {(image: HTMLCanvasElement, box: Box) => void} */
  image(image, { x, y, width, height }) {
    this.context.imageSmoothingEnabled = width < image.width;
    this.context.drawImage(image, x - width / 2, y - height / 2, width, height);
  }
}

class SvgPen {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.width = width;
    this.height = height;
    this.svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    const viewBox = `0 0 ${width} ${height}`;
    const style = { "font-family": FONT, "font-weight": 600, "stroke-linejoin": "round" };
    SvgPen.#set(this.svg, { width, height, viewBox, ...style });
  }

  /** @type {(outline: string, paint: Paint) => void} */
  path(outline, { fill = "none", stroke, width, dashes }) {
    const d = outline.replace(/(\.\d\d)\d+/g, "$1");
    if (d) this.add("path", { d, fill, stroke, "stroke-width": width, "stroke-dasharray": dashes });
  }

  /** @type {(text: string, at: Point, lettering: Lettering) => void} */
  text(text, { x, y }, { size, colour, isLeft }) {
    const style = { fill: colour, "font-size": size, "text-anchor": isLeft ? "start" : "middle" };
    this.add("text", { x, y: y + size * 0.36, ...style }, text);
  }

  /** @type {(image: HTMLCanvasElement, box: Box) => void} */
  image(image, { x, y, width, height }) {
    const area = { x: x - width / 2, y: y - height / 2, width, height };
    this.add("image", { ...area, href: image.toDataURL(), "image-rendering": "pixelated" });
  }

  /** @type {(tag: string, attributes: object, text?: string) => void} */
  add(tag, attributes, text = "") {
    const made = document.createElementNS(this.svg.namespaceURI, tag);
    // XML has no way to write these.
    made.textContent = text.replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " ");
    this.svg.append(SvgPen.#set(made, attributes));
  }

  /** @type {(made: Element, attributes: object) => Element} */
  static #set(made, attributes) {
    for (const [name, value] of Object.entries(attributes))
      if (value !== undefined) made.setAttribute(name, value);
    return made;
  }
}

/** @type {(box: Box, radius?: number) => string} */
function rectangle({ x, y, width, height }, radius = 0) {
  if (radius === 0) return `M${x - width / 2} ${y - height / 2}h${width}v${height}h${-width}z`;
  const r = Math.max(0, Math.min(radius, width / 2, height / 2));
  const [across, down, arc] = [width - 2 * r, height - 2 * r, `a${r} ${r} 0 0 1`];
  return (
    `M${x - across / 2} ${y - height / 2}h${across}${arc} ${r} ${r}v${down}${arc} ${-r} ${r}` +
    `h${-across}${arc} ${-r} ${-r}v${-down}${arc} ${r} ${-r}z`
  );
}

/** @type {(points: Point[]) => string} */
const line = (points) => points.map(({ x, y }, at) => `${at ? "L" : "M"}${x} ${y}`).join("");

/** @type {(at: Point, side: number) => Box} */
const square = ({ x, y }, side) => ({ x, y, width: side, height: side });

/** @type {(box: Box, margin: number) => Box} */
const grown = (box, margin) => ({
  ...box,
  width: box.width + 2 * margin,
  height: box.height + 2 * margin,
});

/** @type {(text: string, most: number) => string} */
function shortened(text, most) {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

/**
 * Writes text as large as fits the box, unless that is too small to read.
 * @type {(pen: Pen, text: string, box: Box, colour: string) => void}
 */
function drawLabel(pen, text, box, colour) {
  const size = Math.min(box.height * 0.74, box.width / LETTER / text.length);
  if (text && size >= 6) pen.text(text, box, { size, colour });
}
