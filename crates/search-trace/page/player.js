import { query } from "search-trace/dom.js";
import { formatCount } from "search-trace/format.js";
import { Lane } from "search-trace/lane.js";
import { MapScene } from "search-trace/map-scene.js";
import { legendEntry } from "search-trace/markers.js";
import { DARK_SCHEME, readPalette, toggleTheme } from "search-trace/theme.js";
import { makeToolbar } from "search-trace/toolbar.js";
import { clamp } from "search-trace/util.js";

/** @import { Trace } from "search-trace/data.js" */

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Partial<Record<Intl.LDMLPluralRule, string>>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd" };

/** The playback controls and the lanes that they control. All lanes show the same time. */
export class Player {
  root = query("#player");
  /** @type {Lane[]} */
  lanes = [];
  time = 0;
  end = 0;
  /** This is called after the theme or the size of the page has changed. */
  onRepaint = () => {};
  #palette = readPalette();
  /** The id of the pending animation frame, or 0 if playback is paused. */
  #frame = 0;
  #slider = query("#slider", document, HTMLInputElement);
  #speed = query("#speed", document, HTMLSelectElement);

  constructor() {
    /**
     * The id, the keyboard shortcut and the action of each button.
     * @type {[string, string, () => void][]}
     */
    const controls = [
      ["restart", "home", () => this.jump(0)],
      ["back", "arrowleft", () => this.jump(this.time - 1)],
      ["play", " ", () => (this.#frame ? this.pause() : this.#play())],
      ["step", "arrowright", () => this.jump(this.time + 1)],
      ["level", "l", () => this.jump(this.#nextLevel())],
      ["end", "end", () => this.jump(this.end)],
      ["theme", "t", () => (toggleTheme(), this.repaint())],
    ];
    for (const [id, , action] of controls) query(`#${id}`).onclick = action;
    makeToolbar(query("#transport"));
    this.#slider.oninput = () => this.jump(this.#slider.valueAsNumber);
    addEventListener("keydown", (event) => {
      const [id, , action] = controls.find(([, key]) => key === event.key?.toLowerCase()) ?? [];
      if (!action || !query(`#${id}`).offsetParent || !Player.#isShortcut(event)) return;
      event.preventDefault();
      action();
    });
    DARK_SCHEME.addEventListener("change", () => this.repaint());
    matchMedia("print").addEventListener("change", () => this.repaint());
    new ResizeObserver(() => this.repaint()).observe(query("#lanes"));
  }

  /**
   * Returns whether a key press is a shortcut. It is not one if the focused control uses that key
   * itself.
   * @param {KeyboardEvent} event
   */
  static #isShortcut({ key, target, ctrlKey, metaKey, altKey, defaultPrevented }) {
    if (ctrlKey || metaKey || altKey || defaultPrevented || !(target instanceof Element))
      return false;
    if (target.matches("#speed, #slider")) return true;
    return !target.matches(`input, textarea, select${key === " " ? ", button, summary" : ""}`);
  }

  /**
   * Replaces the lanes with one lane for each trace, and jumps to `time`.
   * @param {Trace[]} traces
   * @param {string} title The title of the problem.
   * @param {number} time
   */
  load(traces, title, time) {
    for (const lane of this.lanes) lane.solution.pause();
    const lanes = (this.lanes = traces.map((trace) => new Lane(trace, title)));
    MapScene.shareFrame(
      lanes.map((lane) => lane.scenePanel.scene).filter((scene) => scene instanceof MapScene),
    );
    if (lanes.length > 1) Player.#rankLanes(lanes);
    // Steps are announced only for a single lane, because a screen reader cannot keep up with
    // several.
    if (lanes.length === 1) query(".sentence", lanes[0].root).ariaLive = "polite";
    query("#lanes").classList.toggle("race", lanes.length > 1);
    query("#lanes").replaceChildren(...lanes.map((lane) => lane.root));

    const end = (this.end = Math.max(0, ...lanes.map((lane) => lane.replay.length)));
    this.#slider.max = `${end}`;
    // The clock has room for its longest text, so the controls do not move as it counts.
    query("#clock").style.minWidth = `${2 * formatCount(end).length + 2}ch`;
    const speeds = [...this.#speed.options].map((option) => option.value).slice(1);
    this.#speed.value =
      speeds.find((speed) => end / Number(speed) <= 120) ?? speeds[speeds.length - 1];
    this.#drawLegend();
    this.jump(time);
  }

  /**
   * Sets the finishing position of each lane. A search that was stopped has no position.
   * @param {Lane[]} lanes
   */
  static #rankLanes(lanes) {
    const finishers = lanes.filter((lane) => lane.replay.trace.status !== "stopped");
    /** @param {Lane} lane */
    const cost = ({ replay: { trace } }) =>
      trace.status === "solved" ? Number(trace.answer ?? NaN) : NaN;
    // The tolerance allows for rounding errors in floating-point costs.
    const lowestCost = Math.min(...lanes.map(cost).filter(Number.isFinite)) * (1 + 1e-9);
    for (const lane of lanes) {
      const place =
        1 + finishers.filter(({ replay }) => replay.duration < lane.replay.duration).length;
      const ordinal = `${place}${SUFFIXES[ORDINALS.select(place)] ?? "th"}`;
      const remark = cost(lane) > lowestCost ? ", but costlier" : "";
      lane.placing = finishers.includes(lane) ? ordinal + remark : "did not finish";
    }
  }

  /** @param {number} time */
  jump(time) {
    this.pause();
    this.#seek(time);
  }

  repaint() {
    this.#palette = readPalette();
    this.#drawLegend();
    for (const lane of this.lanes) lane.draw(this.#palette);
    this.onRepaint();
  }

  #drawLegend() {
    const markers = [...new Set(this.lanes.flatMap((lane) => lane.markers))];
    query("#legend").replaceChildren(
      ...markers.map((marker) => legendEntry(marker, this.#palette)),
    );
  }

  /** @param {number} time */
  #seek(time) {
    this.time = clamp(time, 0, this.end);
    this.#slider.valueAsNumber = this.time;
    query("#clock").textContent = `${formatCount(this.time)} / ${formatCount(this.end)}`;
    for (const lane of this.lanes) {
      lane.replay.seek(this.time);
      lane.draw(this.#palette);
    }
  }

  #nextLevel() {
    const times = this.lanes.map((lane) => lane.replay.nextLevel);
    return Math.min(this.end, ...times.filter((time) => time > this.time));
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    query("#play").textContent = "Play";
  }

  #play() {
    if (this.time === this.end) this.#seek(0);
    let [last, pendingSteps] = [performance.now(), 1];
    /** @param {number} now */
    const tick = (now) => {
      pendingSteps += (clamp(now - last, 0, 250) / 1000) * Number(this.#speed.value);
      last = now;
      if (pendingSteps >= 1) this.#seek(this.time + Math.floor(pendingSteps));
      pendingSteps %= 1;
      if (this.time < this.end) this.#frame = requestAnimationFrame(tick);
      else this.pause();
    };
    query("#play").textContent = "Pause";
    this.#frame = requestAnimationFrame(tick);
  }
}
