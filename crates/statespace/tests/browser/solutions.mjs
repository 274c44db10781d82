// Solutions to the exercises of the Code mode, as students might write them. The right ones differ
// from each other as much as possible. Most wrong ones are a right one with one edit.

/** Replaces a piece of code, and fails if that piece is missing. */
function edited(code, ...edits) {
  for (const [before, after] of edits) {
    if (!code.includes(before)) throw new Error(`the code does not contain ${before}`);
    code = code.replace(before, after);
  }
  return code;
}

export const BFS = `function search(start, successors, isGoal) {
  if (isGoal(start)) return 0;
  const seen = new Set([start]);
  const queue = [[start, 0]];
  while (queue.length > 0) {
    const [state, moves] = queue.shift();
    for (const next of successors(state)) {
      if (seen.has(next)) continue;
      if (isGoal(next)) return moves + 1;
      seen.add(next);
      queue.push([next, moves + 1]);
    }
  }
  return -1;
}`;

const BIDIRECTIONAL = `function bidirectional(start, goal, successors, predecessors) {
  if (start === goal) return 0;
  const sides = [[start, successors], [goal, predecessors]].map(([state, moves]) =>
    ({ queue: [state], depth: new Map([[state, 0]]), moves }));
  while (sides[0].queue.length && sides[1].queue.length) {
    const [side, other] = sides;
    for (const state of side.queue.splice(0))
      for (const next of side.moves(state)) {
        if (other.depth.has(next)) return side.depth.get(state) + 1 + other.depth.get(next);
        if (side.depth.has(next)) continue;
        side.depth.set(next, side.depth.get(state) + 1);
        side.queue.push(next);
      }
    sides.reverse();
  }
  return -1;
}`;

const ASTAR = `function astar(start, successors, isGoal, heuristic) {
  const best = new Map([[start, 0]]);
  const open = [{ state: start, g: 0 }];
  const priority = (entry) => entry.g + heuristic(entry.state);
  while (open.length) {
    open.sort((a, b) => priority(a) - priority(b));
    const { state, g } = open.shift();
    if (isGoal(state)) return g;
    for (const [next, cost] of successors(state)) {
      if (best.has(next) && best.get(next) <= g + cost) continue;
      best.set(next, g + cost);
      open.push({ state: next, g: g + cost });
    }
  }
  return -1;
}`;

export const SLIDING = `/**
 * @param {number[][]} board
 * @return {number}
 */
var slidingPuzzle = function(board) {
    const around = [[1, 3], [0, 2, 4], [1, 5], [0, 4], [1, 3, 5], [2, 4]];
    const start = board.flat().join("");
    const seen = new Set([start]);
    const queue = [[start, 0]];
    let taken = 0;
    while (queue.length) {
        const [state, moves] = queue.shift();
        if (state === "123450") return moves;
        taken++;
        const blank = state.indexOf("0");
        for (const to of around[blank]) {
            const cells = [...state];
            [cells[blank], cells[to]] = [cells[to], cells[blank]];
            const next = cells.join("");
            if (!seen.has(next)) { seen.add(next); queue.push([next, moves + 1]); }
        }
    }
    return -1;
};`;

const LOCK = `var openLock = function(deadends, target) {
    const dead = new Set(deadends), seen = new Set(["0000"]);
    if (dead.has("0000")) return -1;
    const queue = [["0000", 0]];
    for (let front = 0; front < queue.length; front++) {
        const [code, turns] = queue[front];
        if (code === target) return turns;
        for (let i = 0; i < 4; i++)
            for (const step of [1, 9]) {
                const digit = (+code[i] + step) % 10;
                const next = code.slice(0, i) + digit + code.slice(i + 1);
                if (dead.has(next) || seen.has(next)) continue;
                seen.add(next);
                queue.push([next, turns + 1]);
            }
    }
    return -1;
};`;

const DEPTH = `var minDepth = function(root) {
    if (!root) return 0;
    if (!root.left || !root.right) return 1 + minDepth(root.left ?? root.right);
    return 1 + Math.min(minDepth(root.left), minDepth(root.right));
};`;

/** Each entry has a description, the code, and whether the code does no more work than it needs to. */
export const RIGHT = [
  ["a goal test on generation", BFS, true],
  [
    "successors in reverse",
    edited(BFS, ["successors(state)", "successors(state).reverse()"]),
    true,
  ],
  [
    "whole levels as sets",
    `const search = (start, successors, isGoal) => {
      const seen = new Set();
      for (let level = new Set([start]), depth = 0; level.size; depth++) {
        if ([...level].some(isGoal)) return depth;
        level.forEach((state) => seen.add(state));
        level = new Set([...level].sort().flatMap(successors).filter((state) => !seen.has(state)));
      }
      return -1;
    };`,
    true,
  ],
  [
    "marking on dequeue, with the copies skipped",
    `"use strict";
    function bfs(start, successors, isGoal) {
      const queue = new Queue([[start, 0n]]), done = {};
      while (!queue.isEmpty()) {
        const [state, depth] = queue.dequeue();
        if (done[state]) continue;
        done[state] = true;
        const children = successors(state);
        if (isGoal(state)) return depth;
        while (children.length) queue.enqueue([children.pop(), depth + 1n]);
      }
      return -1;
    }
    module.exports = bfs;`,
    true,
  ],
  [
    "recursion over levels, with its own class called Queue",
    `class Queue extends Array {}
    function search(start, successors, isGoal, level = Queue.of(start), seen = new Set(level)) {
      if (!level.length) return -1;
      if (level.some(isGoal)) return 0;
      const next = level.flatMap((s) => successors(s)).filter((s) => !seen.has(s) && seen.add(s));
      const rest = search(start, successors, isGoal, next, seen);
      return rest < 0 ? -1 : rest + 1;
    }`,
    true,
  ],
  ["a start that is not marked", edited(BFS, ["new Set([start])", "new Set()"]), false],
  [
    "a search of the whole graph",
    `function search(start, successors, isGoal) {
      const depth = new Map([[start, 0]]);
      for (const [state, d] of depth)
        for (const next of successors(state)) if (!depth.has(next)) depth.set(next, d + 1);
      return [...depth].find(([state]) => isGoal(state))?.[1] ?? -1;
    }`,
    false,
  ],
  [
    "iterative deepening",
    `function search(start, successors, isGoal) {
      for (let limit = 0, known = 0; ; limit++) {
        const best = new Map();
        const visit = (state, depth) => {
          if (best.get(state) <= depth) return false;
          best.set(state, depth);
          return isGoal(state) || (depth < limit && successors(state).some((s) => visit(s, depth + 1)));
        };
        if (visit(start, 0)) return limit;
        if (best.size === known) return -1;
        known = best.size;
      }
    }`,
    false,
  ],
  ["alternating sides", BIDIRECTIONAL, true],
  [
    "the smaller side first",
    edited(BIDIRECTIONAL, [
      "sides.reverse()",
      "sides.sort((a, b) => a.queue.length - b.queue.length)",
    ]),
    true,
  ],
  ["A* with outdated entries", ASTAR, true],
  [
    "A* with a closed set",
    edited(
      ASTAR,
      [
        "if (isGoal(state))",
        "if (best.get(state) < 0) continue; best.set(state, -1); if (isGoal(state))",
      ],
      ["if (best.has(next) && best.get(next) <= g + cost) continue;", ""],
      ["best.set(next, g + cost);", ""],
    ),
    true,
  ],
  ["Dijkstra's algorithm", edited(ASTAR, [" + heuristic(entry.state)", ""]), false],
  ["LeetCode's sliding puzzle", SLIDING, true],
  [
    "a sliding puzzle that changes its argument, and has a helper called search",
    `function search() {} ${edited(SLIDING, ["board.flat()", "board.splice(0).flat()"])}`,
    true,
  ],
  ["LeetCode's lock", LOCK, true],
  [
    "a lock that is searched from both ends with sets",
    `const openLock = (deadends, target) => {
      const seen = new Set(deadends);
      let [near, far] = [new Set(["0000"]), new Set([target])];
      for (let turns = 0; near.size && far.size; turns++) {
        const next = new Set();
        for (const code of near) {
          if (deadends.includes(code)) continue;
          if (far.has(code)) return turns;
          seen.add(code);
          for (let i = 0; i < 8; i++) {
            const digits = [...code];
            digits[i >> 1] = (+digits[i >> 1] + (i % 2 ? 1 : 9)) % 10;
            if (!seen.has(digits.join(""))) next.add(digits.join(""));
          }
        }
        [near, far] = [far, next];
      }
      return -1;
    };`,
    true,
  ],
  ["a recursive minimum depth", DEPTH, true],
  [
    "a minimum depth that writes into the nodes",
    `function minDepth(root) {
      const queue = root instanceof TreeNode ? [Object.assign(root, { val: 1 })] : [];
      for (const node of queue) {
        if (node.left === null && node.right === null) return node.val;
        for (const child of [node.left, node.right]) if (child) queue.push(Object.assign(child, { val: node.val + 1 }));
      }
      return 0;
    }`,
    true,
  ],
];

const MARK_ON_DEQUEUE = [
  ["seen.add(next);", ""],
  ["for (const next", "seen.add(state); for (const next"],
];
export const STACK = edited(BFS, ["shift()", "pop()"]);
const FLAT_NEIGHBOURS = "[1, -1, 3, -3].map((d) => blank + d).filter((i) => i >= 0 && i < 6)";

/** Each entry has the code, and a pattern that its diagnosis must match. */
export const WRONG = [
  [STACK, /stack instead of a queue/],
  [
    `function search(state, successors, isGoal, seen = new Set()) {
      if (isGoal(state)) return 0;
      seen.add(state);
      for (const next of successors(state)) {
        const rest = seen.has(next) ? -1 : search(next, successors, isGoal, seen);
        if (rest >= 0) return rest + 1;
      }
      return -1;
    }`,
    /stack instead of a queue/,
  ],
  [edited(BFS, ["if (seen.has(next)) continue;", ""]), /no visited set/],
  [edited(BFS, ...MARK_ON_DEQUEUE), /on dequeue/],
  [edited(BFS, ["[start, 0]", "[start, 1]"]), /counts states instead of moves/],
  [edited(BFS, ["return moves + 1", "return moves"]), /one too low/],
  [edited(BFS, ["if (isGoal(start)) return 0;", ""]), /whether the start is already the goal/],
  [edited(BFS, ["return -1;", ""]), /not when there is none/],
  [edited(BFS, ["return moves + 1", "return [start, next]"]), /does not return a number/],
  [edited(BFS, ["return moves + 1", "return moves === 2 ? 7 : moves + 1"]), /cannot tell/],
  [edited(BIDIRECTIONAL, ["[goal, predecessors]", "[goal, successors]"]), /Call predecessors/],
  [edited(BIDIRECTIONAL, ["splice(0)", "splice(0, 1)"]), /Expand a whole level/],
  [edited(ASTAR, ["entry.g + ", ""]), /lowest g \+ h/],
  [edited(ASTAR, [" && best.get(next) <= g + cost", ""]), /keeps the first path/],
  [
    edited(ASTAR, ["best.set(next", "if (isGoal(next)) return g + cost; best.set(next"]),
    /as soon as it sees the goal/,
  ],
  [edited(ASTAR, ["[next, cost] of", "[next, , cost = 1] of"]), /returns the fewest moves/],
  [edited(SLIDING, ["around[blank]", FLAT_NEIGHBOURS]), /wraps round the end of a row/],
  [edited(SLIDING, ["shift()", "pop()"]), /stack instead of a queue/],
  [edited(SLIDING, ["return moves", "return moves + 1"]), /counts states instead of moves/],
  [edited(SLIDING, ["return moves", "return taken"]), /takes from the queue/],
  [edited(SLIDING, ["!seen.has(next)", "true"]), /no visited set/],
  [edited(LOCK, ['if (dead.has("0000")) return -1;', ""]), /whether the start is a dead end/],
  [edited(LOCK, ["dead.has(next) || ", ""]), /passes through dead ends/],
  [edited(LOCK, ["[1, 9]", "[1]"]), /only one direction/],
  [
    edited(LOCK, ["const next =", "if (Math.abs(digit - code[i]) > 1) continue; const next ="]),
    /between 9 and 0/,
  ],
  [edited(LOCK, [" || seen.has(next)", ""]), /no visited set/],
  [
    edited(LOCK, ["seen.add(next);", ""], ["for (let i", "seen.add(code); for (let i"]),
    /on dequeue/,
  ],
  [edited(DEPTH, ["if (!root.left || !root.right)", "if (false)"]), /one child for a leaf/],
  [edited(DEPTH, ["Math.min", "Math.max"]), /deepest leaf/],
  [
    edited(DEPTH, ["if (!root) return 0;", "if (!root.left && !root.right) return 1;"]),
    /empty tree/,
  ],
];
