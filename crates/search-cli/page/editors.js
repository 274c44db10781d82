// Editors for the bundled puzzles. Each only rewrites the text and the flags: the rules stay with the
// engines. Where it cannot follow a text, it gives nothing, and the text box remains.

/** @typedef {(setup: Setup, edit: Edit, start: string) => (Node | string)[]} Editor `start` is as the engines write it. */

/** @type {(count: number) => number[]} */
const range = (count) => Array.from({ length: count }, (_, index) => index);

/** @type {Editor} */
function boardEditor({ text, flags }, edit, start) {
  const written = [text, start].find((board) => /^\d+( \d+)+(\/\d+( \d+)+)+$/.test(board)) ?? "";
  const rows = written.split("/").map((tiles) => tiles.split(" ").map(Number));
  const [tiles, columns] = [rows.flat(), rows[0].length];
  if (!written || !tiles.includes(0) || tiles.length !== rows.length * columns || tiles.length > 64)
    return [];
  /** @type {(tiles: number[], columns: number) => string} */
  const write = (tiles, columns) =>
    range(tiles.length / columns)
      .map((row) => tiles.slice(row * columns, (row + 1) * columns).join(" "))
      .join("/");
  /** @type {(a: number, b: number) => boolean} */
  const touch = (a, b) =>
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
      const cells = range(tiles.length).filter((cell) => touch(cell, blank) && cell !== before);
      [board, before] = [slide(board, cells[Math.floor(Math.random() * cells.length)]), blank];
    }
    edit({ text: write(board, columns) });
  };
  /** @param {string} size */
  const resize = (size) => {
    const [down, across] = size.split("x").map(Number);
    edit({ text: write(solved(down * across), across), flags: {} });
  };
  const cells = tiles.map((tile, cell) => {
    if (tile === 0) return element("span");
    const slides = touch(cell, tiles.indexOf(0));
    const made = button(
      `${tile}`,
      () => slides && edit({ text: write(slide(tiles, cell), columns) }),
      `tile ${tile}`,
    );
    return Object.assign(made, { ariaDisabled: `${!slides}` });
  });
  const board = element("div", { className: "board" }, ...cells);
  board.style.gridTemplateColumns = `repeat(${columns}, minmax(0, 3.6rem))`;
  return [
    board,
    row(
      menu("size", ["2x3", "2x4", "3x3", "4x4"], `${rows.length}x${columns}`, resize),
      button("Scramble", scramble),
    ),
  ];
}

/** The code on the wheels that mark dead ends. */
let dialled = "";

/** @type {Editor} */
function lockEditor({ text, flags }, edit) {
  const target = text.trim();
  if (!/^\d{1,8}$/.test(target) || /[^\d, ]/.test(flags.deadends ?? "")) return [];
  if (dialled.length !== target.length) dialled = "1".padStart(target.length, "0");
  const ends = flags.deadends?.match(/\d+/g) ?? /** @type {string[]} */ ([]);
  /** @type {(name: string, code: string, set: (code: string) => void) => HTMLElement} */
  const wheels = (name, code, set) => {
    const columns = [...code].map((digit, wheel) => {
      /** @type {(by: number) => () => void} */
      const turn = (by) => () =>
        set([...code].with(wheel, `${(Number(digit) + by) % 10}`).join(""));
      const [up, down] = ["up", "down"].map((way) => `${name} wheel ${wheel + 1} ${way}`);
      return element(
        "div",
        {},
        button("▲", turn(1), up),
        element("b", {}, digit),
        button("▼", turn(9), down),
      );
    });
    return element("fieldset", { className: "wheels" }, element("legend", {}, name), ...columns);
  };
  /** @param {string} code */
  const toggle = (code) => {
    const deadends = ends.includes(code) ? ends.filter((end) => end !== code) : [...ends, code];
    edit({ flags: withFlags(flags, { deadends: deadends.join(",") }) });
  };
  /** @param {string} code */
  const dial = (code) => {
    dialled = code;
    edit({});
  };
  const mark = button(`${ends.includes(dialled) ? "Unmark" : "Mark"} ${dialled}`, () =>
    toggle(dialled),
  );
  const chips = ends
    .slice(0, 40)
    .map((end) => button(`${end} ✕`, () => toggle(end), `unmark dead end ${end}`));
  return [
    row(
      wheels("target", target, (text) => edit({ text })),
      wheels("dead end", dialled, dial),
    ),
    row(...chips, mark),
  ];
}

/** @typedef {{value: string, children: (Branch | null)[]}} Branch */

/** @type {Editor} */
function treeEditor({ text }, edit) {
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
    /\d/.test(value) ? /** @type {Branch} */ ({ value, children: [null, null] }) : null,
  );
  const parents = nodes.filter((node) => node !== null);
  // Each item must be the child of an earlier one.
  if (nodes.some((node, at) => node && at > 0 && parents.indexOf(node) <= (at - 1) >> 1)) return [];
  parents.forEach(
    (parent, at) => (parent.children = [nodes[2 * at + 1] ?? null, nodes[2 * at + 2] ?? null]),
  );
  const top = { value: "", children: [nodes[0]] };
  /** @type {(parent: Branch, side: number, child: Branch | null) => void} */
  const set = (parent, side, child) => {
    parent.children[side] = child;
    const order = [...top.children];
    for (const node of order) order.push(...(node?.children ?? []));
    edit({
      text: `[${order.slice(0, order.findLastIndex(Boolean) + 1).map((node) => node?.value ?? "null")}]`,
    });
  };
  const unused = `${range(parents.length + 2).find((value) => value > 0 && !items.includes(`${value}`))}`;
  /** @type {(parent: Branch, side: number) => HTMLElement} */
  const draw = (parent, side) => {
    const node = parent.children[side];
    const where =
      parent === top ? "a root" : `a ${side ? "right" : "left"} child of ${parent.value}`;
    if (!node)
      return element(
        "li",
        { className: "bud" },
        button(
          "+",
          () => set(parent, side, { value: unused, children: [null, null] }),
          `add ${where}`,
        ),
      );
    const cut = button(node.value, () => set(parent, side, null), `remove ${node.value}`);
    return element("li", {}, cut, element("ul", {}, draw(node, 0), draw(node, 1)));
  };
  return [
    element("ul", { className: "branches" }, draw(top, 0)),
    element("small", {}, "Press + to add a node, or a node to cut it off."),
  ];
}

const MOST_EDGE_ROWS = 30;

/** @type {Editor} */
function graphEditor({ text, flags }, edit) {
  const edges = text
    .split("\n")
    .filter(Boolean)
    .map((edge) => edge.split(","));
  if (
    edges.length > MOST_EDGE_ROWS ||
    text.includes('"') ||
    edges.some((edge) => edge.length < 2 || edge.length > 3)
  )
    return [];
  /** @type {(edges: string[][], isOngoing?: boolean) => void} */
  const write = (edges, isOngoing) => {
    // An edge with no cost of its own costs 1, once any costs something else.
    const hasCosts = edges.some((edge) => (edge[2] || "1") !== "1");
    edit(
      {
        text: edges
          .map(([from, to, cost]) => (hasCosts ? [from, to, cost || "1"] : [from, to]))
          .join("\n"),
      },
      isOngoing,
    );
  };
  const rows = edges.map((edge, at) => {
    const fields = ["from", "to", "cost"].map((name, column) =>
      textField(`edge ${at + 1} ${name}`, edge[column] ?? "", (value) => {
        edge[column] = value.replaceAll('"', "").replaceAll(",", name === "cost" ? "." : "");
        write(edges, true);
      }),
    );
    // No cost and a cost of 1 are the same, so whichever is being typed stays.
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
      button("✕", () => write(edges.toSpliced(at, 1)), `remove edge ${at + 1}`),
    );
  });
  const heads = element(
    "div",
    { className: "edge" },
    ...["from", "to", "cost"].map((name) => element("small", {}, name)),
  );
  const unused =
    [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((name) => !edges.flat().includes(name)) ?? "new";
  const add = () => write([...edges, [flags.from ?? "start", unused]]);
  const more =
    edges.length < MOST_EDGE_ROWS
      ? button("Add an edge", add)
      : element("small", {}, "Type any more edges in the text.");
  return [element("div", {}, heads, ...rows), row(more)];
}
