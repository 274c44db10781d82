const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Partial<Record<Intl.LDMLPluralRule, string>>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd" };

/** The controls, and the lanes that they drive. All lanes share one clock. */
class Player {
  /** @type {Lane[]} */
  lanes = [];
  time = 0;
  end = 0;
  /** Called when the theme or the size has changed. */
  onRepaint = () => {};
  #palette = readPalette();
  /** While playing: the pending animation frame. */
  #frame = 0;
  #slider = part("#slider", document, HTMLInputElement);
  #speed = part("#speed", document, HTMLSelectElement);

  constructor() {
    /** Each button's id, its key and its work. @type {[string, string, () => void][]} */
    const controls = [
      ["restart", "home", () => this.jump(0)],
      ["back", "arrowleft", () => this.jump(this.time - 1)],
      ["play", " ", () => (this.#frame ? this.#pause() : this.#play())],
      ["step", "arrowright", () => this.jump(this.time + 1)],
      ["level", "l", () => this.jump(this.#nextLevel())],
      ["end", "end", () => this.jump(this.end)],
      ["theme", "t", () => (switchTheme(), this.repaint())],
    ];
    for (const [id, , work] of controls) part(`#${id}`).onclick = work;
    this.#slider.oninput = () => this.jump(this.#slider.valueAsNumber);
    addEventListener("keydown", (event) => {
      const [id, , work] = controls.find(([, key]) => key === event.key?.toLowerCase()) ?? [];
      if (!work || !part(`#${id}`).offsetParent || !Player.#isShortcut(event)) return;
      event.preventDefault();
      work();
    });
    DARKNESS.addEventListener("change", () => this.repaint());
    matchMedia("print").addEventListener("change", () => this.repaint());
    new ResizeObserver(() => this.repaint()).observe(part("#lanes"));
  }

  /**
   * A key is left to whatever has the focus, if that has a use for it.
   * @param {KeyboardEvent} event
   */
  static #isShortcut({ key, target, ctrlKey, metaKey, altKey, defaultPrevented }) {
    if (ctrlKey || metaKey || altKey || defaultPrevented || !(target instanceof Element))
      return false;
    if (target.matches("#speed, #slider")) return true;
    return !target.matches(`input, textarea, select${key === " " ? ", button, summary" : ""}`);
  }

  /**
   * Shows these searches in place of any others.
   * @param {Trace[]} traces
   * @param {string} title Of the problem.
   * @param {number} time
   */
  load(traces, title, time) {
    for (const lane of this.lanes) lane.solution.pause();
    const lanes = (this.lanes = traces.map((trace) => new Lane(trace, title)));
    Terrain.frame(
      lanes.map((lane) => lane.stage.scene).filter((scene) => scene instanceof Terrain),
    );
    if (lanes.length > 1) Player.#place(lanes);
    // A screen reader could not keep up with several lanes.
    if (lanes.length === 1) part(".sentence", lanes[0].root).ariaLive = "polite";
    part("#lanes").classList.toggle("race", lanes.length > 1);
    part("#lanes").replaceChildren(...lanes.map((lane) => lane.root));

    const end = (this.end = Math.max(0, ...lanes.map((lane) => lane.replay.length)));
    this.#slider.max = `${end}`;
    const speeds = [...this.#speed.options].map((option) => option.value).slice(1);
    this.#speed.value =
      speeds.find((speed) => end / Number(speed) <= 120) ?? speeds[speeds.length - 1];
    this.#drawLegend();
    this.jump(time);
  }

  /**
   * Gives the finishing order. A search that was stopped has no place in it.
   * @param {Lane[]} lanes
   */
  static #place(lanes) {
    const finishers = lanes.filter((lane) => lane.replay.trace.status !== "stopped");
    /** @param {Lane} lane */
    const cost = ({ replay: { trace } }) =>
      trace.status === "solved" ? Number(trace.answer ?? NaN) : NaN;
    // Sums of fractions can differ in their last places.
    const least = Math.min(...lanes.map(cost).filter(Number.isFinite)) * (1 + 1e-9);
    for (const lane of lanes) {
      const place =
        1 + finishers.filter(({ replay }) => replay.duration < lane.replay.duration).length;
      const ordinal = `${place}${SUFFIXES[ORDINALS.select(place)] ?? "th"}`;
      const remark = cost(lane) > least ? ", but costlier" : "";
      lane.placing = finishers.includes(lane) ? ordinal + remark : "did not finish";
    }
  }

  /** @param {number} time */
  jump(time) {
    this.#pause();
    this.#seek(time);
  }

  repaint() {
    this.#palette = readPalette();
    this.#drawLegend();
    for (const lane of this.lanes) lane.draw(this.#palette);
    this.onRepaint();
  }

  #drawLegend() {
    const marks = [...new Set(this.lanes.flatMap((lane) => lane.marks))];
    part("#legend").replaceChildren(...marks.map((mark) => legendEntry(mark, this.#palette)));
  }

  /** @param {number} time */
  #seek(time) {
    this.time = clamp(time, 0, this.end);
    this.#slider.valueAsNumber = this.time;
    part("#clock").textContent = `${grouped(this.time)} / ${grouped(this.end)}`;
    for (const lane of this.lanes) {
      lane.replay.seek(this.time);
      lane.draw(this.#palette);
    }
  }

  #nextLevel() {
    const times = this.lanes.map((lane) => lane.replay.nextLevel);
    return Math.min(this.end, ...times.filter((time) => time > this.time));
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    part("#play").textContent = "Play";
  }

  #play() {
    if (this.time === this.end) this.#seek(0);
    let [last, owed] = [performance.now(), 1];
    /** @param {number} now */
    const tick = (now) => {
      owed += (clamp(now - last, 0, 250) / 1000) * Number(this.#speed.value);
      last = now;
      if (owed >= 1) this.#seek(this.time + Math.floor(owed));
      owed %= 1;
      if (this.time < this.end) this.#frame = requestAnimationFrame(tick);
      else this.#pause();
    };
    part("#play").textContent = "Pause";
    this.#frame = requestAnimationFrame(tick);
  }
}
