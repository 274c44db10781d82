/* exported pseudocode, sentence */
"use strict";

/** What an open list is ordered by, where that is not g + h. */
const PRIORITIES = {
  dijkstra: "g",
  "bidirectional-dijkstra": "g",
  "bidirectional-astar": "f = 2g + h − h back",
  "weighted-astar": "f = g + w·h",
  greedy: "h",
  beam: "depth, then g + h",
};

/** An algorithm's lines, each followed by the kinds of event that mark it. */
function pseudocode({ algorithm, frontierName }) {
  if (frontierName === "stack") {
    const bounded = algorithm !== "dfs";
    return [
      ["push the start", "start"],
      ["while the stack is not empty:"],
      ["  take the top state's next move", "expand"],
      ["  if there is none: pop the state", "backtrack"],
      [
        bounded ? "  if it leads onto the stack: skip" : "  if its state was seen: skip",
        "duplicate",
      ],
      [bounded ? "  if g + h is past the bound: skip" : "  if it is past a limit: skip", "prune"],
      ["  push the new state", "generate"],
      [
        algorithm === "branch-and-bound"
          ? "  if it is a goal: bound = its g"
          : "  if it is a goal: return the stack",
        "goal",
      ],
      ...(algorithm.startsWith("id") ? [["raise the bound and start again", "deepen"]] : []),
    ];
  }
  if (frontierName === "open list") {
    const both = algorithm.startsWith("bidirectional");
    return [
      [both ? "open the start; open the goal" : "put the start in the open list", "start"],
      [both ? "for each side in turn:" : "while the list is not empty:"],
      [`  take the state of least ${PRIORITIES[algorithm] ?? "f = g + h"}`, "expand"],
      both
        ? ["  if it cannot beat the best meeting: join", "meet"]
        : ["  if it is a goal: return its path", "goal"],
      ["  for each successor:"],
      [`    if it is past ${algorithm === "beam" ? "the width: drop" : "a limit: skip"}`, "prune"],
      ["    if it is new: add it", "generate"],
      ["    if this way is cheaper: move it up", "improve"],
      ["    otherwise: skip", "duplicate"],
    ];
  }
  const both = algorithm !== "bfs";
  return [
    [both ? "queue the start; queue the goal" : "mark the start and queue it", "start"],
    [both ? "for a whole level of the smaller side:" : "while the queue is not empty:"],
    ["  take the state at the front", "expand"],
    ["  for each neighbour:"],
    ["    if it is marked: skip", "duplicate"],
    ["    mark it and queue it", "generate"],
    [
      both ? "    if the other side has it: join" : "    if it is a goal: return its path",
      "goal",
      "meet",
    ],
  ];
}

/** What has just happened. */
function sentence({ step, trace, isFinished, steps }) {
  if (isFinished && trace.isCut) {
    return `The recording was cut after ${steps.length.toLocaleString("en")} events, and the search went on. ${trace.summary}`;
  }
  const ending = isFinished ? trace.summary : "";
  if (!step) return ending || "Nothing has happened yet: press Play or Step.";
  return `${describe(step, trace)} ${ending}`.trim();
}

function describe({ kind, side, node, action, depth, g, h, f }, { algorithm, frontierName }) {
  const state = node.text;
  const frontier = `the ${side === 1 ? "backward " : ""}${frontierName}`;
  const move = action ? `“${action}”` : "A move";
  const gives = side === 1 ? `${move} comes from ${state}` : `${move} gives ${state}`;
  const rank = algorithm.endsWith("dijkstra") ? `g = ${g}` : `f = ${f} (g ${g}, h ${h})`;
  const expand = {
    queue: `Take ${state}, on level ${depth}, from the front of ${frontier}.`,
    stack: `Try the moves from ${state}, on level ${depth}.`,
    "open list": `Take ${state}: nothing in ${frontier} beats its ${rank}.`,
  };
  const sentences = {
    start: `${side === 1 ? "The goal" : "The start"}, ${state}, goes into ${frontier}.`,
    expand: expand[frontierName],
    generate: `${gives}, which is new, so it joins ${frontier}.`,
    improve: `${gives} more cheaply than before, so it moves up to ${rank}.`,
    duplicate: `${gives}, which was seen already, so it is skipped.`,
    prune:
      action === null && algorithm === "beam"
        ? `The beam has no room for ${state}, so it is dropped.`
        : `${gives}, which is past the bound${f === null ? "" : ` at f = ${f}`}, so it is skipped.`,
    backtrack: `Nothing is left to try from ${state}, so step back.`,
    deepen: `No goal lies within the bound, so raise it to ${g} and start again.`,
    meet: `The two sides meet at ${state}.`,
    goal: `${state} is a goal.`,
  };
  return sentences[kind] ?? `${kind}: ${state}`;
}
