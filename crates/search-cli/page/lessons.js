// The lessons of `docs/course.md`, and the classic mistakes. Each mistake runs beside the correct
// algorithm.

import { range } from "search-trace/util.js";

/** @import { Problem } from "search-cli/protocol.js" */

/** @typedef {{title: string, words: string, problem: Problem, runs: string[]}} Lesson */

/** @type {(puzzle: string, text: string, flags?: Record<string, string>) => Problem} */
const problem = (puzzle, text, flags = {}) => ({ puzzle, text, flags });

/**
 * Returns the problem of getting from 2 to `goal` by adding one and by doubling.
 * @param {number} goal
 */
function doubling(goal) {
  const edges = range(goal)
    .slice(2)
    .flatMap((n) => [n + 1, 2 * n].filter((next) => next <= goal).map((next) => `${n},${next}`));
  return problem("graph", edges.join("\n"), { from: "2", to: `${goal}` });
}

const STREET = [
  ...range(12).map((house) => `${house},${house + 1},1`),
  "wells,1,0",
  "wells,8,0",
  "wells,12,0",
];
const FIELD = problem("grid", "S.....\n......\n......\n......\n.....E");
const OPEN_FIELD = range(9)
  .map((y) => (y === 4 ? "....S......E..." : ".".repeat(15)))
  .join("\n");

/**
 * Each key is the name that links use.
 * @type {Record<string, Lesson>}
 */
export const LESSONS = {
  levels: {
    title: "1. Level by level",
    words:
      "From 2 to 14 by adding one and doubling. A state first seen on level d is d moves away, so the first goal that BFS meets is a nearest one. Press Start, and then Next level.",
    problem: doubling(14),
    runs: ["bfs"],
  },
  "nearest-leaf": {
    title: "2. The nearest leaf",
    words:
      "BFS stops at the first leaf, and never looks below it. Backtracking goes deep first, and then gives up any branch that cannot beat its best. Cut off the 3, and compare the counts again.",
    problem: problem("tree", "[1,2,3,4,5,null,null,6,7,8,null,9]"),
    runs: ["bfs", "branch-and-bound"],
  },
  forbidden: {
    title: "3. Forbidden states",
    words:
      "Treat a forbidden state as if it were not there. The dead end at 3 sends this wheel the long way round to 4. What if 0 is a dead end too?",
    problem: problem("lock", "4", { deadends: "3" }),
    runs: ["bfs"],
  },
  encoding: {
    title: "4. Encoding a board",
    words:
      "A state must be cheap to copy, compare and hash. The queue shows each board as six digits, row by row, with 0 for the blank.",
    problem: problem("sliding", "4 1 2/5 0 3"),
    runs: ["bfs"],
  },
  "both-ends": {
    title: "5. From both ends",
    words:
      "Two searches that meet in the middle each go half as deep, and see far fewer states. The backward one follows moves in reverse: from 54 it subtracts and halves.",
    problem: doubling(54),
    runs: ["bfs", "bidirectional-bfs"],
  },
  "many-sources": {
    title: "6. Many sources",
    words:
      "How far is house 5 from the nearest well? Put all three wells on level 0, as these edges of cost 0 do, and one search does the work of three.",
    problem: problem("graph", STREET.join("\n"), { from: "wells", to: "5", undirected: "true" }),
    runs: ["dijkstra"],
  },
  weights: {
    title: "7. Weighted moves",
    words:
      "The fewest moves need not be the cheapest. BFS takes one road of length 10. Dijkstra's algorithm trusts a cost only when its state comes out, and finds four roads that total 7.",
    problem: problem("graph", "s,t,10\ns,a,2\ns,b,5\na,b,1\nb,c,2\nc,t,2", { from: "s", to: "t" }),
    runs: ["dijkstra", "bfs-ignoring-costs"],
  },
  heuristics: {
    title: "8. Heuristics",
    words:
      "A* takes the state of least g + h: the cost so far, and an estimate of the rest. It gets the same answer for less work. Paint a wall in its way.",
    problem: problem("grid", OPEN_FIELD),
    runs: ["bfs", "astar"],
  },
  complexity: {
    title: "9. What BFS costs",
    words:
      "Each state joins the queue once and leaves it once, and then each of its edges is looked along once. So the counts grow with the states and the edges, and no faster. Try a larger size.",
    problem: FIELD,
    runs: ["bfs"],
  },
  "mark-on-pop": {
    title: "Mistake: marking visited on pop",
    words:
      "A state that is marked only as it leaves the queue joins once for each shortest way to it. The answer is right, but compare the counts.",
    problem: FIELD,
    runs: ["bfs", "mark-on-pop"],
  },
  "no-visited-set": {
    title: "Mistake: no visited set",
    words:
      "With no visited set every move can be undone again, so the queue fills with old states. Scramble the board, and see how far apart the counts grow.",
    problem: problem("sliding", "4 1 2/5 0 3"),
    runs: ["bfs", "no-visited-set"],
  },
  "stack-for-queue": {
    title: "Mistake: a stack for a queue",
    words:
      "Taking the newest state, and not the oldest, still finds a path. It is no longer the shortest.",
    problem: problem("grid", "S.....E\n.......\n.......\n.......\n......."),
    runs: ["bfs", "stack-for-queue"],
  },
  overestimating: {
    title: "Mistake: a heuristic that overestimates",
    words:
      "With three times the true estimate, A* rushes at the goal, and takes it off the list before a cheaper way has had its turn. Compare the two costs.",
    problem: problem("grid", "..........\n..........\nS..4444..E\n...4444...\n...4444..."),
    runs: ["astar", "overestimating-astar"],
  },
};
