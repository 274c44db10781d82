// Graphical editors for the built-in puzzles. An editor only rewrites the text and the flags,
// because the rules of each puzzle are in Rust. If an editor cannot represent the text, it returns
// no controls, and the user edits the text instead.

import { element } from "search-trace/dom.js";
import { range } from "search-trace/util.js";
import { composite } from "search-cli/composite.js";
import { button, menu, row, textField } from "search-cli/controls.js";
import { withFlags } from "search-cli/setup.js";

/** @import { Edit, Setup } from "search-cli/setup.js" */

/**
 * @typedef {(setup: Setup, edit: Edit, start: string) => (Node | string)[]} Editor Returns the
 *   controls of an editor. `start` is the start state in the notation that the backend uses.
 */

/**
 * Edits a sliding puzzle.
 * @type {Editor}
 */
export function boardEditor({ text, flags }, edit, start) {
  const notation = [text, start].find((board) => /^\d+( \d+)+(\/\d+( \d+)+)+$/.test(board)) ?? "";
  const rows = notation.split("/").map((tiles) => tiles.split(" ").map(Number));
  const [tiles, columns] = [rows.flat(), rows[0].length];
  if (
    !notation ||
    !tiles.includes(0) ||
    tiles.length !== rows.length * columns ||
    tiles.length > 64
  )
    return [];
  /** @type {(tiles: number[], columns: number) => string} */
  const write = (tiles, columns) =>
    range(tiles.length / columns)
      .map((row) => tiles.slice(row * columns, (row + 1) * columns).join(" "))
      .join("/");
  /** @type {(a: number, b: number) => boolean} */
  const areAdjacent = (a, b) =>
    Math.abs((a % columns) - (b % columns)) +
      Math.abs(Math.floor(a / columns) - Math.floor(b / columns)) ===
    1;
  /** @type {(board: number[], cell: number) => number[]} */
  const slide = (board, cell) => board.with(board.indexOf(0), board[cell]).with(cell, 0);
  /** @param {number} cells */
  const solved = (cells) => range(cells).map((cell) => (cell + 1) % cells);
  const scramble = () => {
    let [board, before] = [flags.goal ? tiles : solved(tiles.length), -1];
    for (let moves = (tiles.length > 9 ? 14 : 24) + Math.round(Math.random()); moves > 0; moves--) {
      const blank = board.indexOf(0);
      const cells = range(tiles.length).filter(
        (cell) => areAdjacent(cell, blank) && cell !== before,
      );
      [board, before] = [slide(board, cells[Math.floor(Math.random() * cells.length)]), blank];
    }
    edit({ text: write(board, columns) });
  };
  /** @param {string} size */
  const resize = (size) => {
    const [height, width] = size.split("x").map(Number);
    edit({ text: write(solved(height * width), width), flags: {} });
  };
  const cells = tiles.map((tile, cell) => {
    if (tile === 0) return element("span");
    const canSlide = areAdjacent(cell, tiles.indexOf(0));
    const tileButton = button(
      `${tile}`,
      () => canSlide && edit({ text: write(slide(tiles, cell), columns) }),
      `tile ${tile}`,
    );
    return Object.assign(tileButton, { ariaDisabled: `${!canSlide}` });
  });
  const board = composite("The tiles", element("div", { className: "board" }, ...cells));
  board.style.gridTemplateColumns = `repeat(${columns}, minmax(0, 3.6rem))`;
  return [
    board,
    row(
      menu("size", ["2x3", "2x4", "3x3", "4x4"], `${rows.length}x${columns}`, resize),
      button("Scramble", scramble),
    ),
  ];
}

/** The code that the dead-end wheels show. It is not part of the setup. */
let deadEndCode = "";

/**
 * Edits the target and the dead ends of a lock.
 * @type {Editor}
 */
export function lockEditor({ text, flags }, edit) {
  const target = text.trim();
  if (!/^\d{1,8}$/.test(target) || /[^\d, ]/.test(flags.deadends ?? "")) return [];
  if (deadEndCode.length !== target.length) deadEndCode = "1".padStart(target.length, "0");
  const deadEnds = flags.deadends?.match(/\d+/g) ?? /** @type {string[]} */ ([]);
  /** @type {(name: string, code: string, set: (code: string) => void) => HTMLElement} */
  const wheels = (name, code, set) => {
    const columns = [...code].map((digit, wheel) => {
      /** @type {(amount: number) => () => void} */
      const turn = (amount) => () =>
        set([...code].with(wheel, `${(Number(digit) + amount) % 10}`).join(""));
      const [up, down] = ["up", "down"].map(
        (direction) => `${name} wheel ${wheel + 1} ${direction}`,
      );
      return element(
        "div",
        {},
        button("▲", turn(1), up),
        element("b", {}, digit),
        button("▼", turn(9), down),
      );
    });
    const legend = element("legend", {}, name);
    return composite(name, element("fieldset", { className: "wheels" }, legend, ...columns));
  };
  /** @param {string} code */
  const toggle = (code) => {
    const deadends = deadEnds.includes(code)
      ? deadEnds.filter((end) => end !== code)
      : [...deadEnds, code];
    edit({ flags: withFlags(flags, { deadends: deadends.join(",") }) });
  };
  /** @param {string} code */
  const dial = (code) => {
    deadEndCode = code;
    edit({});
  };
  const mark = button(`${deadEnds.includes(deadEndCode) ? "Unmark" : "Mark"} ${deadEndCode}`, () =>
    toggle(deadEndCode),
  );
  const deadEndButtons = deadEnds
    .slice(0, 40)
    .map((end) => button(`${end} ✕`, () => toggle(end), `unmark dead end ${end}`));
  return [
    row(
      wheels("target", target, (text) => edit({ text })),
      wheels("dead end", deadEndCode, dial),
    ),
    composite("The dead ends", row(mark, ...deadEndButtons)),
  ];
}

/** @typedef {{value: string, children: (BinaryNode | null)[]}} BinaryNode */

/**
 * Edits a binary tree that is written in level order, as LeetCode writes it.
 * @type {Editor}
 */
export function treeEditor({ text }, edit) {
  const items = text
    .replace(/^\s*\[|\]\s*$/g, "")
    .split(",")
    .map((item) => item.trim());
  if (
    items.length > 80 ||
    !(items.join("") === "" || items.every((item) => /^(-?\d+|null)$/.test(item)))
  )
    return [];
  const nodes = items.map((value) =>
    /\d/.test(value) ? /** @type {BinaryNode} */ ({ value, children: [null, null] }) : null,
  );
  const parents = nodes.filter((node) => node !== null);
  // Every node except the root must be the child of an earlier node.
  if (nodes.some((node, index) => node && index > 0 && parents.indexOf(node) <= (index - 1) >> 1))
    return [];
  parents.forEach(
    (parent, index) =>
      (parent.children = [nodes[2 * index + 1] ?? null, nodes[2 * index + 2] ?? null]),
  );
  const sentinel = { value: "", children: [nodes[0]] };
  /** @type {(parent: BinaryNode, side: number, child: BinaryNode | null) => void} */
  const set = (parent, side, child) => {
    parent.children[side] = child;
    const order = [...sentinel.children];
    for (const node of order) order.push(...(node?.children ?? []));
    edit({
      text: `[${order.slice(0, order.findLastIndex(Boolean) + 1).map((node) => node?.value ?? "null")}]`,
    });
  };
  const unused = `${range(parents.length + 2).find((value) => value > 0 && !items.includes(`${value}`))}`;
  /** @type {(parent: BinaryNode, side: number) => HTMLElement} */
  const draw = (parent, side) => {
    const node = parent.children[side];
    const where =
      parent === sentinel ? "a root" : `a ${side ? "right" : "left"} child of ${parent.value}`;
    if (!node)
      return element(
        "li",
        { className: "empty" },
        button(
          "+",
          () => set(parent, side, { value: unused, children: [null, null] }),
          `add ${where}`,
        ),
      );
    const remove = button(node.value, () => set(parent, side, null), `remove ${node.value}`);
    return element("li", {}, remove, element("ul", {}, draw(node, 0), draw(node, 1)));
  };
  return [
    composite("The tree", element("ul", { className: "branches scrolls" }, draw(sentinel, 0))),
    element("small", {}, "Press + to add a node. Press a node to remove it and its subtree."),
  ];
}

const MAX_EDGE_ROWS = 30;

/**
 * Edits a graph as a table of edges.
 * @type {Editor}
 */
export function graphEditor({ text, flags }, edit) {
  const edges = text
    .split("\n")
    .filter(Boolean)
    .map((edge) => edge.split(","));
  if (
    edges.length > MAX_EDGE_ROWS ||
    text.includes('"') ||
    edges.some((edge) => edge.length < 2 || edge.length > 3)
  )
    return [];
  /** @type {(edges: string[][], isContinuous?: boolean) => void} */
  const write = (edges, isContinuous) => {
    // The text has a column of costs only if some cost is not 1. An empty cost is then written as
    // 1.
    const hasCosts = edges.some((edge) => (edge[2] || "1") !== "1");
    edit(
      {
        text: edges
          .map(([from, to, cost]) => (hasCosts ? [from, to, cost || "1"] : [from, to]))
          .join("\n"),
      },
      isContinuous,
    );
  };
  const rows = edges.map((edge, index) => {
    const fields = ["from", "to", "cost"].map((name, column) =>
      textField(`edge ${index + 1} ${name}`, edge[column] ?? "", (value) => {
        edge[column] = value.replaceAll('"', "").replaceAll(",", name === "cost" ? "." : "");
        write(edges, true);
      }),
    );
    // An empty cost and a cost of 1 are equivalent, so the field keeps whichever the user is
    // typing.
    const [typed, cost] = [document.activeElement, fields[2]];
    if (
      typed instanceof HTMLInputElement &&
      typed.name === cost.name &&
      (typed.value || "1") === (cost.value || "1")
    )
      cost.value = typed.value;
    return element(
      "div",
      { className: "edge" },
      ...fields,
      button("✕", () => write(edges.toSpliced(index, 1)), `remove edge ${index + 1}`),
    );
  });
  const headings = element(
    "div",
    { className: "edge" },
    ...["from", "to", "cost"].map((name) => element("small", {}, name)),
  );
  const unused =
    [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((name) => !edges.flat().includes(name)) ?? "new";
  const add = () => {
    write([...edges, [flags.from ?? "start", unused]]);
    const table = document.querySelector("#editor .edges");
    table?.scrollTo(0, table.scrollHeight);
  };
  const more =
    edges.length < MAX_EDGE_ROWS
      ? button("Add an edge", add)
      : element("small", {}, "To add more edges, type them in the text box.");
  const table = element("div", { className: "edges scrolls" }, headings, ...rows);
  // The button is above the table, so that it stays in place as the table grows.
  return [row(more), composite("The edges", table)];
}
