// Checks the numbers and the claims in the course against the engines. Each claim is a phrase that
// is built from the results of a search, and the lesson must contain that phrase.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { readStates, readSteps } from "../../../search-trace/page/data.js";
import { serveCommand } from "./backends.mjs";

const { url, close } = await serveCommand(process.env.COMMAND);
after(close);
const page = await (await fetch(url)).text();
const { lessons } = JSON.parse(
  /<script type="application\/json"[^>]*>([^]*?)<\/script>/.exec(page)[1],
);

/** Runs a lesson's searches, after applying `change` to its setup. */
async function search({ puzzle, text, flags, runs }, change) {
  const body = JSON.stringify({ version: 1, puzzle, text, flags, runs, ...change });
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`${url}ask`, { method: "POST", headers, body });
  const [{ error, notes }, traces] = await response.json();
  assert.deepEqual([error, notes], [null, []]);
  return traces.map((trace) => {
    const states = readStates(trace);
    const steps = trace.scene.wave ? [] : readSteps(trace, states);
    const events = (kind, state) =>
      steps.filter((step) => step.kind === kind && (!state || step.state.text === state));
    return { ...trace, events, route: trace.path.map(([, state]) => states[state].text) };
  });
}

const textsOf = (steps) => steps.map((step) => step.state.text);
const OPEN_MAZE = "S.....\n......\n......\n......\n.....E";

/**
 * The claims of each lesson. A function gets the lesson's searches, and a function that runs them
 * again with a change. It returns the phrases. "Right: X" is the right outcome of a task.
 */
const CLAIMS = {
  states: ([{ answer, route, events }]) => {
    const successors = events("generate").filter((step) => step.depth === 1);
    const tiles = successors.map((step) => step.state.text[0]).sort();
    return [
      `this board is ${route[0]}`,
      `which here is ${route.at(-1)}`,
      `Right: ${answer}. You reached the goal in ${answer} moves`,
      `in only ${answer} moves`,
      `Right: ${successors.length}. The gap is in a corner, so only tile ${tiles[0]} and tile ${tiles[1]}`,
    ];
  },
  paths: ([{ answer, route }]) => [
    `Right: ${answer}. The path ${route.join(", ")} has ${answer} moves`,
  ],
  async levels([{ events }], rerun) {
    const level = (depth) => textsOf(events("generate").filter((step) => step.depth === depth));
    const [{ route, answer }] = await rerun({ flags: { from: "2", to: "10" } });
    assert.equal(events("duplicate", "4")[0].parent.text, "3");
    return [
      `Level 1 holds its successors, ${level(1).join(" and ")}`,
      `Right: ${events("generate", "10")[0].depth}. The path ${route.join(", ")} has ${answer} moves`,
      `6 is on level ${events("generate", "6")[0].depth}`,
    ];
  },
  queue: ([{ events }]) => {
    const { time } = events("expand", "4")[0];
    const before = (kind) => textsOf(events(kind).filter((step) => step.time < time));
    const waiting = before("generate").filter((state) => !before("expand").includes(state));
    return [`Right: ${waiting.join(", then ")}.`];
  },
  async "no-visited-set"([bfs, mistake], rerun) {
    assert.equal(bfs.answer, mistake.answer);
    const unsolvable = await rerun({ puzzle: "grid", text: "S.#E" });
    assert.equal(unsolvable[0].status, "unsolvable");
    assert.equal(mistake.events("duplicate").length, 0);
    return [
      `a path of ${bfs.answer} moves`,
      `BFS expands ${bfs.expanded} states, and the mistake expands ${mistake.expanded}`,
    ];
  },
  "mark-on-pop": ([bfs, mistake]) => {
    assert.equal(bfs.answer, mistake.answer);
    assert.equal(bfs.events("generate", "1,1").length, 1);
    // Six shortest paths lead to this cell.
    assert.equal(mistake.events("generate", "2,2").length, 6);
    const parents = mistake.events("generate", "1,1").map((step) => step.parent.text);
    return [
      `S is ${bfs.route[0]}`,
      `expands ${mistake.expanded} states instead of ${bfs.expanded}`,
      `Right: ${parents.length}. It joins once from ${parents.join(" and once from ")}`,
    ];
  },
  "stack-for-queue": ([bfs, mistake]) => [
    `straight to G in ${bfs.answer} moves`,
    `and takes ${mistake.answer}.`,
  ],
  async complexity([bfs], rerun) {
    const edgesOfCells = OPEN_MAZE.split("\n").flatMap((row, y, rows) =>
      [...row].map((_, x) => [row[x - 1], row[x + 1], rows[y - 1], rows[y + 1]].filter(Boolean)),
    );
    const rows = Array(100).fill(".".repeat(100)).join("\n");
    const [large] = await rerun({ text: `S${rows.slice(1, -1)}E` });
    assert.ok(large.expanded > 9_990 && large.expanded <= 10_000);
    assert.equal((await rerun({ text: OPEN_MAZE }))[0].steps, bfs.steps);
    return [
      `${edgesOfCells.length} cells and ${edgesOfCells.flat().length} edges`,
      `${bfs.expanded} states expanded, and ${bfs.generated} generated`,
      "Right: 10000.",
    ];
  },
  async "nearest-leaf"([bfs, backtracking], rerun) {
    const [edited] = await rerun({ text: "[1,2,null,4,5,6,7,8,null,9]" });
    return [
      `Here it is ${bfs.answer}, for the nodes ${bfs.route.join(" and ")}`,
      `after expanding ${bfs.expanded} node.`,
      `here it expands ${backtracking.expanded} nodes`,
      `Right: ${edited.answer}.`,
      `then ${edited.route.at(-1)} and 8, at depth ${edited.answer}`,
    ];
  },
  async forbidden([{ route, answer }], rerun) {
    for (const change of [{ flags: { deadends: "3,7" } }, { text: "0", flags: { deadends: "0" } }])
      assert.equal((await rerun(change))[0].status, "unsolvable");
    return [`through ${route[1]}, and has ${answer} moves`];
  },
  "write-lock": async (_, rerun) => {
    const [{ generated, expanded }] = await rerun({ text: "1111", flags: {} });
    return [`each state has ${Math.ceil(generated / expanded)} successors`];
  },
  async encoding([{ route }], rerun) {
    const [{ events }] = await rerun({ text: "4 1 0/5 3 2" });
    const successors = textsOf(events("generate").filter((step) => step.depth === 1));
    const cells = successors.map((board) => board.indexOf("0")).sort();
    return [`starts at ${route[0]}`, `Right: ${cells.join(" and ")}.`];
  },
  async "many-sources"([bfs], rerun) {
    const starts = bfs.events("start");
    assert.equal(bfs.algorithm, "bfs");
    assert.deepEqual(
      starts.map((step) => step.depth),
      [0, 0, 0],
    );
    const distances = {};
    for (const from of textsOf(starts))
      distances[from] = (await rerun({ flags: { from } }))[0].answer;
    assert.equal(distances["0,0"], distances["0,6"]);
    return [
      `Right: ${bfs.answer}. The station at the top right is ${distances["10,0"]} moves away`,
      `the other two are ${distances["0,0"]} moves away`,
    ];
  },
  "both-ends": ([bfs, bidirectional]) => {
    assert.equal(bfs.answer, bidirectional.answer);
    return [`expands ${bfs.expanded} states`, `need only ${bidirectional.expanded}.`];
  },
  weights: ([dijkstra, bfs]) => {
    assert.deepEqual([bfs.route.length - 1, dijkstra.route.length - 1], [1, 4]);
    const g = (kind, state) => dijkstra.events(kind, state)[0].g;
    return [
      `the single road of cost ${bfs.answer}`,
      `four roads that cost ${dijkstra.answer} in total`,
      `The direct road to b costs ${g("generate", "b")}`,
      `Right: ${g("expand", "b")}. The state a leaves first, with g = ${g("expand", "a")}`,
      `its g is ${g("generate", "t")}, and the path of cost ${dijkstra.answer}`,
    ];
  },
  heuristics: ([bfs, astar]) => {
    assert.equal(bfs.answer, astar.answer);
    assert.deepEqual(astar.events("expand", "3,4"), []);
    const [{ f, g, h }] = astar.events("generate", "3,4");
    return [
      `a path of ${bfs.answer} moves`,
      `BFS expands ${bfs.expanded} states, and A* expands only ${astar.expanded}`,
      `Right: ${f}. Its g is ${g}, and its h is ${h}`,
      `has f = ${[...new Set(astar.events("expand").map((step) => step.f))]},`,
    ];
  },
  overestimating: ([astar, mistake]) => {
    assert.ok(mistake.expanded < astar.expanded);
    assert.ok(mistake.route.every((cell) => cell.endsWith(",2")));
    assert.equal(+mistake.events("start")[0].f, 3 * astar.events("start")[0].f);
    return [`at a cost of ${astar.answer}`, `and pays ${mistake.answer}`];
  },
};

/** Returns all the text of a lesson, without markup. */
function plainText({ html, tasks }) {
  const responses = tasks
    .flatMap((task) => task.responses)
    .map(({ isRight, outcome, html }) => (isRight ? `Right: ${outcome}. ${html}` : html));
  const parts = [html, ...tasks.map((task) => task.html), ...responses];
  return parts.join("\n").replace(/<[^>]*>/g, "");
}

for (const [name, claims] of Object.entries(CLAIMS))
  test(`the lesson ${name} agrees with the engines`, async () => {
    const lesson = lessons.find((lesson) => lesson.name === name);
    const rerun = (change) => search(lesson.setup, change);
    const text = plainText(lesson);
    for (const phrase of await claims(await rerun(), rerun))
      assert.ok(text.includes(phrase), `the lesson does not say “${phrase}”`);
  });

test("the claims of every lesson that shows a finished search are checked", () => {
  const watched = lessons.filter(({ setup }) => !setup.mode).map(({ name }) => name);
  assert.deepEqual(
    watched.filter((name) => !(name in CLAIMS)),
    [],
  );
});
