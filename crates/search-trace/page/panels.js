// The lists beside a scene.

/** The most rows that a list has at a time. */
const MOST_LISTED = 20;
/** A long solution lists five blocks of this many states, round the one that is shown. */
const LEGS = 60;

/**
 * Scrolls a list, and not the page, until one of its rows is in sight.
 * @type {(list: Element, row: Element | null) => void}
 */
function keepInSight(list, row) {
  if (!row) return;
  const [outer, inner] = [list.getBoundingClientRect(), row.getBoundingClientRect()];
  list.scrollTop += Math.max(0, inner.bottom - outer.bottom) + Math.min(0, inner.top - outer.top);
}

/**
 * A frontier, the next state first. A long one keeps its front and its newest entry.
 * @type {(replay: Replay, side: number) => HTMLElement}
 */
function frontierTable({ frontiers, trace }, side) {
  const frontier = frontiers[side];
  /** @type {("g" | "h" | "f")[]} */
  const columns = !trace.isInformed ? ["g"] : frontiers.length > 1 ? ["f"] : ["g", "h", "f"];
  const newest = frontier.reduce(
    (best, { time }, at) => (time > frontier[best].time ? at : best),
    0,
  );
  /** @type {(tag: "td" | "th", cells: string[]) => HTMLElement} */
  const row = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  /** @param {number} at */
  const entry = (at) => {
    const step = frontier[at];
    const made = row("td", [step.state.text, ...columns.map((column) => step[column] ?? "")]);
    return Object.assign(made, { className: at === newest ? "fresh" : "" });
  };
  /** @param {number} count */
  const gap = (count) => (count > 0 ? [row("th", [`${grouped(count)} more`])] : []);
  const front = Math.min(frontier.length, MOST_LISTED);
  const rows = Array.from({ length: front }, (_, at) => entry(at));
  if (newest >= MOST_LISTED) rows.push(...gap(newest - front), entry(newest));
  rows.push(...gap(frontier.length - Math.max(front, newest + 1)));
  const name = frontiers.length > 1 ? ["forward", "backward"][side] : trace.frontierName;
  const head = row("th", [`${name} (${grouped(frontier.length)})`, ...columns]);
  return element(
    "div",
    {},
    element("table", {}, element("thead", {}, head), element("tbody", {}, ...rows)),
  );
}

/**
 * The states that have been expanded, the latest first.
 * @param {Replay} replay
 */
function visitedList({ visits, trace }) {
  if (!trace.keepsVisited) return [element("b", {}, "no visited set")];
  const latest = visits.slice(-MOST_LISTED).reverse();
  const more =
    visits.length > latest.length ? [`${grouped(visits.length - latest.length)} more`] : [];
  const items = [...latest.map((step) => step.state.text), ...more].map((text) =>
    element("li", {}, text),
  );
  return [element("b", {}, `visited (${grouped(visits.length)})`), element("ul", {}, ...items)];
}

/**
 * A text, with the stretch marked in which it differs from another.
 * @type {(text: string, other: string) => (Node | string)[]}
 */
function markChange(text, other) {
  const [own, others] = [[...text], [...other]];
  const shared = Math.min(own.length, others.length);
  let [start, end] = [0, 0];
  while (start < shared && own[start] === others[start]) start++;
  while (start + end < shared && own.at(-1 - end) === others.at(-1 - end)) end++;
  const [before, change, after] = [
    own.slice(0, start),
    own.slice(start, own.length - end),
    own.slice(own.length - end),
  ];
  return [before.join(""), element("mark", {}, change.join("")), after.join("")];
}

/** The states and moves of a solution, which can be walked through or played. */
class Solution {
  #timer = 0;
  /** The leg of the list's first row. */
  #first = NaN;

  /**
   * @param {HTMLElement} root
   * @param {Leg[]} path
   * @param {() => void} onChange
   */
  constructor(root, path, onChange) {
    this.root = root;
    this.path = path;
    this.onChange = onChange;
    this.leg = path.length - 1;
    this.list = part("ol", root, HTMLOListElement);
    this.button = part("button", root);
    part("b", root).textContent = counted(Math.max(this.leg, 0), "move");
    this.button.onclick = () => (this.#timer ? this.pause() : this.#play());
    this.list.onkeydown = (event) => {
      if (!ARROWS[event.key]?.[1]) return;
      event.preventDefault();
      this.#go(this.leg + ARROWS[event.key][1]);
    };
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.button.textContent = "Play solution";
  }

  #play() {
    if (this.leg === this.path.length - 1) this.#go(0);
    const tick = () => {
      this.leg = Math.min(this.leg + 1, this.path.length - 1);
      if (this.leg === this.path.length - 1) this.pause();
      this.onChange();
    };
    this.#timer = setInterval(tick, clamp(15_000 / this.path.length, 30, 700));
    this.button.textContent = "Pause";
  }

  /** @param {number} leg */
  #go(leg) {
    this.pause();
    this.leg = clamp(leg, 0, this.path.length - 1);
    this.onChange();
  }

  /** A long solution is listed near its current leg. */
  draw() {
    const first = Math.max(0, (Math.floor(this.leg / LEGS) - 2) * LEGS);
    if (first !== this.#first) {
      const rows = this.path.slice(first, first + 5 * LEGS).map(({ state, action }, at) => {
        const move = first + at === 0 ? "start" : action === state.text ? "" : (action ?? "");
        const onclick = () => this.#go(first + at);
        return element(
          "li",
          { onclick },
          element("span", {}, move),
          element("code", {}, state.text),
        );
      });
      this.list.replaceChildren(...rows);
      this.list.start = this.#first = first;
    }
    [...this.list.children].forEach(
      (row, at) => (row.ariaCurrent = first + at === this.leg ? "step" : null),
    );
    keepInSight(this.list, this.list.children[this.leg - first]);
  }
}
