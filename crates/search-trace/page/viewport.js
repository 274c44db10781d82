import { clamp } from "search-trace/util.js";

/** @import { Point } from "search-trace/shapes.js" */

const MAX_ZOOM = 4096;
/** If a pointer moves fewer pixels than this while it is down, the gesture is a tap. */
const TAP_TOLERANCE = 6;

/**
 * The visible part of a scene. The user changes it with the mouse wheel, by dragging, or by
 * pinching.
 */
export class Viewport {
  zoom = 1;
  /** The maximum vertical zoom. A tree lowers it, because its rows need only a certain height. */
  maxZoomY = MAX_ZOOM;
  maxZoom = MAX_ZOOM;
  #left = 0;
  #top = 0;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #dragDistance = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{change: () => void, point: (at: Point | null, isTap: boolean) => void}} listeners
   */
  constructor(canvas, listeners) {
    this.canvas = canvas;
    this.listeners = listeners;
    /** @param {MouseEvent} event */
    const at = (event) => ({ x: event.offsetX, y: event.offsetY });
    canvas.onwheel = (event) => {
      // If the page can scroll, the wheel zooms only when the scene has the focus or Ctrl is held.
      const scrolls = document.documentElement.scrollHeight > innerHeight;
      if (scrolls && !event.ctrlKey && document.activeElement !== canvas) return;
      event.preventDefault();
      this.zoomBy(2 ** clamp(-event.deltaY / 200, -1, 1), at(event));
    };
    canvas.onpointerdown = (event) => {
      if (this.#pointers.size === 0) this.#dragDistance = 0;
      this.#pointers.set(event.pointerId, at(event));
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => {
      if (this.#pointers.has(event.pointerId)) this.#drag(event.pointerId, at(event));
      else listeners.point(at(event), false);
    };
    canvas.onpointerup = (event) => {
      if (this.#pointers.delete(event.pointerId) && this.#dragDistance < TAP_TOLERANCE)
        listeners.point(at(event), true);
    };
    canvas.onpointercancel = (event) => this.#pointers.delete(event.pointerId);
    canvas.onpointerleave = () => listeners.point(null, false);
  }

  get zoomY() {
    return Math.min(this.zoom, this.maxZoomY);
  }

  /**
   * Converts a position in the unzoomed scene to a position on the canvas.
   * @type {(x: number, y: number) => Point}
   */
  toCanvas(x, y) {
    return { x: x * this.zoom + this.#left, y: y * this.zoomY + this.#top };
  }

  /** @type {(factor: number, centre?: Point) => void} */
  zoomBy(factor, centre = { x: this.canvas.clientWidth / 2, y: this.canvas.clientHeight / 2 }) {
    const [oldZoomX, oldZoomY] = [this.zoom, this.zoomY];
    this.zoom = clamp(this.zoom * factor, 1, this.maxZoom);
    this.#panBy(
      (centre.x - this.#left) * (1 - this.zoom / oldZoomX),
      (centre.y - this.#top) * (1 - this.zoomY / oldZoomY),
    );
  }

  /**
   * Pans until a point is visible.
   * @param {Point} point
   */
  reveal({ x, y }) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    this.#panBy(clamp(x, 40, width - 40) - x, clamp(y, 30, height - 30) - y);
  }

  /** @type {(pointer: number, to: Point) => void} */
  #drag(pointer, to) {
    const from = this.#pointers.get(pointer) ?? to;
    const other = [...this.#pointers].find(([id]) => id !== pointer)?.[1];
    /** @type {(a: Point, b: Point) => number} */
    const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    this.#pointers.set(pointer, to);
    this.#dragDistance += other ? TAP_TOLERANCE : distance(from, to);
    if (other) this.zoomBy(distance(to, other) / (distance(from, other) || 1), other);
    else this.#panBy(to.x - from.x, to.y - from.y);
  }

  /** @type {(right: number, down: number) => void} */
  #panBy(right, down) {
    this.#left = clamp(this.#left + right, this.canvas.clientWidth * (1 - this.zoom), 0);
    this.#top = clamp(this.#top + down, this.canvas.clientHeight * (1 - this.zoomY), 0);
    this.canvas.classList.toggle("zoomed", this.zoom > 1);
    this.listeners.change();
  }
}
