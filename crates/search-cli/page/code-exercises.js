// The functions that a student can write. Each key is the name that links and the Rust code use.

/**
 * @typedef {object} Exercise
 * @property {string} title
 * @property {string[]} functions The names under which the function may be defined.
 * @property {string[]} runs The algorithms to show before the student's first run.
 * @property {string} starter The code that the editor starts with.
 */

/** @type {Record<string, Exercise>} */
export const EXERCISES = {
  bfs: {
    title: "Breadth-first search",
    functions: ["search", "bfs"],
    runs: [],
    starter: `// Return the fewest moves from start to a goal,
// or -1 if there is no path. A state is a string.
//   successors(state) returns an array of states.
//   isGoal(state) returns true or false.
function search(start, successors, isGoal) {
  return -1;
}
`,
  },
  bidirectional: {
    title: "Bidirectional BFS",
    functions: ["bidirectional"],
    runs: ["bidirectional-bfs"],
    starter: `// Return the fewest moves from start to goal,
// or -1 if there is no path. A state is a string.
//   successors(state): where its moves lead.
//   predecessors(state): states with a move to it.
function bidirectional(start, goal,
                       successors, predecessors) {
  return -1;
}
`,
  },
  astar: {
    title: "A*",
    functions: ["astar", "aStar"],
    runs: ["astar"],
    starter: `// Return the least cost from start to a goal,
// or -1 if there is no path. A state is a string.
//   successors(state) returns [state, cost] pairs.
//   isGoal(state) returns true or false.
//   heuristic(state) estimates the remaining cost.
function astar(start, successors,
               isGoal, heuristic) {
  return -1;
}
`,
  },
  sliding: {
    title: "LeetCode 773: Sliding Puzzle",
    functions: ["slidingPuzzle"],
    runs: [],
    starter: `// board is like [[4,1,2],[5,0,3]]. 0 is the blank.
// Return the fewest moves to [[1,2,3],[4,5,0]],
// or -1 if it cannot be reached.
function slidingPuzzle(board) {
  return -1;
}
`,
  },
  lock: {
    title: "LeetCode 752: Open the Lock",
    functions: ["openLock"],
    runs: [],
    starter: `// deadends is like ["0201","0101"], and target is
// like "0202". Return the fewest turns from "0000"
// to target that avoid every dead end, or -1.
function openLock(deadends, target) {
  return -1;
}
`,
  },
  "min-depth": {
    title: "LeetCode 111: Minimum Depth",
    functions: ["minDepth"],
    runs: [],
    starter: `// A node has val, left and right. A missing node
// is null. Return the number of nodes on the
// shortest path from the root to a leaf.
function minDepth(root) {
  return 0;
}
`,
  },
};

const LEETCODE = ["sliding", "lock", "min-depth"];

/**
 * Chooses the function to mark. A solution from LeetCode is recognised whichever exercise is
 * selected, even if it has a helper that is called `search` or `bfs`.
 * @type {(defined: string[], selected: string) => {exercise: string, name: string} | undefined}
 */
export function chooseFunction(defined, selected) {
  const first = LEETCODE.includes(selected) ? [selected] : [];
  const order = [...first, ...LEETCODE, selected, ...Object.keys(EXERCISES)];
  const candidates = order.flatMap((exercise) =>
    EXERCISES[exercise].functions.map((name) => ({ exercise, name })),
  );
  return candidates.find(({ name }) => defined.includes(name));
}
