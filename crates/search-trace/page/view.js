const MOST_ZOOM = 4096;
/** A pointer that moves less than this has tapped. */
const SLIP = 6;

/** The part of a scene that is in sight, which the wheel, dragging and pinching change. */
class View {
  zoom = 1;
  /** A tree stops growing downward once its levels have room. */
  mostDown = MOST_ZOOM;
  most = MOST_ZOOM;
  #left = 0;
  #top = 0;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #travel = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{change: () => void, point: (at: Point | null, isTap: boolean) => void}} on
   */
  constructor(canvas, on) {
    this.canvas = canvas;
    this.on = on;
    /** @param {MouseEvent} event */
    const at = (event) => ({ x: event.offsetX, y: event.offsetY });
    canvas.onwheel = (event) => {
      // A page that scrolls keeps the wheel, until the scene has been chosen.
      const scrolls = document.documentElement.scrollHeight > innerHeight;
      if (scrolls && !event.ctrlKey && document.activeElement !== canvas) return;
      event.preventDefault();
      this.zoomBy(2 ** clamp(-event.deltaY / 200, -1, 1), at(event));
    };
    canvas.onpointerdown = (event) => {
      if (this.#pointers.size === 0) this.#travel = 0;
      this.#pointers.set(event.pointerId, at(event));
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => {
      if (this.#pointers.has(event.pointerId)) this.#drag(event.pointerId, at(event));
      else on.point(at(event), false);
    };
    canvas.onpointerup = (event) => {
      if (this.#pointers.delete(event.pointerId) && this.#travel < SLIP) on.point(at(event), true);
    };
    canvas.onpointercancel = (event) => this.#pointers.delete(event.pointerId);
    canvas.onpointerleave = () => on.point(null, false);
  }

  get zoomDown() {
    return Math.min(this.zoom, this.mostDown);
  }

  /**
   * Where a point of the whole scene is now.
   * @type {(x: number, y: number) => Point}
   */
  place(x, y) {
    return { x: x * this.zoom + this.#left, y: y * this.zoomDown + this.#top };
  }

  /** @type {(factor: number, about?: Point) => void} */
  zoomBy(factor, about = { x: this.canvas.clientWidth / 2, y: this.canvas.clientHeight / 2 }) {
    const [across, down] = [this.zoom, this.zoomDown];
    this.zoom = clamp(this.zoom * factor, 1, this.most);
    this.#panBy(
      (about.x - this.#left) * (1 - this.zoom / across),
      (about.y - this.#top) * (1 - this.zoomDown / down),
    );
  }

  /**
   * Pans a point into sight.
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
    const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    this.#pointers.set(pointer, to);
    this.#travel += other ? SLIP : apart(from, to);
    if (other) this.zoomBy(apart(to, other) / (apart(from, other) || 1), other);
    else this.#panBy(to.x - from.x, to.y - from.y);
  }

  /** @type {(right: number, down: number) => void} */
  #panBy(right, down) {
    this.#left = clamp(this.#left + right, this.canvas.clientWidth * (1 - this.zoom), 0);
    this.#top = clamp(this.#top + down, this.canvas.clientHeight * (1 - this.zoomDown), 0);
    this.canvas.classList.toggle("zoomed", this.zoom > 1);
    this.on.change();
  }
}
