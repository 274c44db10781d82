// The frontier and visited lists that appear beside a scene.

import { element } from "search-trace/dom.js";
import { formatCount } from "search-trace/format.js";
import { clamp } from "search-trace/util.js";

/** @import { Replay } from "search-trace/replay.js" */

/** The maximum number of states that a list shows. */
const MAX_ROWS = 20;
/** A frontier needs rows for its first entry, its newest entry, and a count after each of them. */
const MIN_ROWS = 4;

/**
 * Scrolls a list until one of its rows is visible. Unlike `scrollIntoView`, it never scrolls the
 * page.
 * @type {(list: Element, row: Element | null) => void}
 */
export function scrollToRow(list, row) {
  if (!row) return;
  const [outer, inner] = [list.getBoundingClientRect(), row.getBoundingClientRect()];
  list.scrollTop += Math.max(0, inner.bottom - outer.bottom) + Math.min(0, inner.top - outer.top);
}

/**
 * Returns the number of frontier entries that fit in a panel, below the heading.
 * @param {HTMLElement} panel
 */
export function rowCapacity(panel) {
  const lines = Math.floor(panel.clientHeight / parseFloat(getComputedStyle(panel).lineHeight));
  return clamp(lines - 1, MIN_ROWS, MAX_ROWS);
}

/**
 * Creates a table of a frontier, with the next state to be expanded first. If the frontier has more
 * than `capacity` entries, the table shows the first entries and the newest entry, and counts the
 * entries that it hides.
 * @type {(replay: Replay, side: number, capacity: number) => HTMLElement}
 */
export function frontierTable({ frontiers, trace }, side, capacity) {
  const frontier = frontiers[side];
  /** @type {("g" | "h" | "f")[]} */
  const columns = !trace.isInformed ? ["g"] : frontiers.length > 1 ? ["f"] : ["g", "h", "f"];
  const newest = frontier.reduce(
    (best, { time }, index) => (time > frontier[best].time ? index : best),
    0,
  );
  /** @type {(tag: "td" | "th", cells: string[]) => HTMLElement} */
  const row = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  /** @param {number} index */
  const entry = (index) => {
    const step = frontier[index];
    const tableRow = row("td", [step.state.text, ...columns.map((column) => step[column] ?? "")]);
    return Object.assign(tableRow, { className: index === newest ? "fresh" : "" });
  };
  /** @param {number} count */
  const gap = (count) => (count > 0 ? [row("th", [`${formatCount(count)} more`])] : []);
  let front = frontier.length <= capacity ? frontier.length : capacity - 1;
  const isNewestApart = frontier.length > capacity && newest >= front;
  if (isNewestApart) front = capacity - (newest === frontier.length - 1 ? 2 : 3);
  const rows = Array.from({ length: front }, (_, index) => entry(index));
  if (isNewestApart) rows.push(...gap(newest - front), entry(newest));
  rows.push(...gap(frontier.length - Math.max(front, newest + 1)));
  const name = frontiers.length > 1 ? ["forward", "backward"][side] : trace.frontierName;
  const head = row("th", [`${name} (${formatCount(frontier.length)})`, ...columns]);
  return element(
    "div",
    {},
    element("table", {}, element("thead", {}, head), element("tbody", {}, ...rows)),
  );
}

/**
 * Creates a list of the states that are marked as visited, with the most recent first.
 * @param {Replay} replay
 */
export function visitedList({ visits, trace }) {
  if (trace.marking === "never") return [element("b", {}, "no visited set")];
  const latest = visits.slice(-MAX_ROWS).reverse();
  const more =
    visits.length > latest.length ? [`${formatCount(visits.length - latest.length)} more`] : [];
  const items = [...latest.map((step) => step.state.text), ...more].map((text) =>
    element("li", {}, text),
  );
  return [element("b", {}, `visited (${formatCount(visits.length)})`), element("ul", {}, ...items)];
}
