// Two drawing surfaces with the same methods. `CanvasPen` draws on the screen, and `SvgPen` builds
// a figure that can be saved.

/** @import { Box, Point } from "search-trace/shapes.js" */

/**
 * @typedef {{fill?: string, stroke?: string, width?: number, dashes?: number[]}} Paint
 * @typedef {{size: number, colour: string, isLeftAligned?: boolean}} TextStyle
 * @typedef {CanvasPen | SvgPen} Pen
 */

const FONT = "system-ui, Arial, sans-serif";
/** The approximate width of a character, as a fraction of the font size. */
export const CHARACTER_WIDTH = 0.64;

export class CanvasPen {
  /**
   * Clears the canvas, and matches its resolution to that of the screen.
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

  /** @type {(text: string, at: Point, style: TextStyle) => void} */
  text(text, { x, y }, { size, colour, isLeftAligned }) {
    const font = `600 ${size.toFixed(1)}px ${FONT}`;
    Object.assign(this.context, {
      font,
      fillStyle: colour,
      textAlign: isLeftAligned ? "left" : "center",
    });
    this.context.fillText(text, x, y + size * 0.36);
  }

  /** @type {(image: HTMLCanvasElement, box: Box) => void} */
  image(image, { x, y, width, height }) {
    this.context.imageSmoothingEnabled = width < image.width;
    this.context.drawImage(image, x - width / 2, y - height / 2, width, height);
  }
}

export class SvgPen {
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
    SvgPen.#setAttributes(this.svg, { width, height, viewBox, ...style });
  }

  /** @type {(outline: string, paint: Paint) => void} */
  path(outline, { fill = "none", stroke, width, dashes }) {
    const d = outline.replace(/(\.\d\d)\d+/g, "$1");
    if (d) this.add("path", { d, fill, stroke, "stroke-width": width, "stroke-dasharray": dashes });
  }

  /** @type {(text: string, at: Point, style: TextStyle) => void} */
  text(text, { x, y }, { size, colour, isLeftAligned }) {
    const style = {
      fill: colour,
      "font-size": size,
      "text-anchor": isLeftAligned ? "start" : "middle",
    };
    this.add("text", { x, y: y + size * 0.36, ...style }, text);
  }

  /** @type {(image: HTMLCanvasElement, box: Box) => void} */
  image(image, { x, y, width, height }) {
    const area = { x: x - width / 2, y: y - height / 2, width, height };
    this.add("image", { ...area, href: image.toDataURL(), "image-rendering": "pixelated" });
  }

  /** @type {(tag: string, attributes: object, text?: string) => void} */
  add(tag, attributes, text = "") {
    const node = document.createElementNS(this.svg.namespaceURI, tag);
    // XML does not allow these characters.
    node.textContent = text.replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " ");
    this.svg.append(SvgPen.#setAttributes(node, attributes));
  }

  /** @type {(node: Element, attributes: object) => Element} */
  static #setAttributes(node, attributes) {
    for (const [name, value] of Object.entries(attributes))
      if (value !== undefined) node.setAttribute(name, value);
    return node;
  }
}

/**
 * Draws text at the largest size that fits in a box. Draws nothing if the text would be too small
 * to read.
 * @type {(pen: Pen, text: string, box: Box, colour: string) => void}
 */
export function drawLabel(pen, text, box, colour) {
  const size = Math.min(box.height * 0.74, box.width / CHARACTER_WIDTH / text.length);
  if (text && size >= 6) pen.text(text, box, { size, colour });
}
