/* exported pseudocode, sentence */
"use strict";

/** For an algorithm with no lines of its own: what any algorithm's events mean. */
const EVENTS = [
  ["take a start", "start"],
  ["expand a state", "expand"],
  ["  a new successor waits", "generate"],
  ["  a cheaper way to one replaces the old", "improve"],
  ["  one seen before is skipped", "duplicate"],
  ["drop a state", "prune"],
  ["step back", "backtrack"],
  ["start again", "deepen"],
  ["reach a goal", "goal", "meet"],
];

/**
 * An algorithm's lines, each followed by the kinds of event that mark it.
 * @param {{pseudocode: string[][], steps: unknown[][]}} trace
 * @returns {string[][]}
 */
function pseudocode(trace) {
  if (trace.pseudocode.length > 0) return trace.pseudocode;
  const happened = new Set(trace.steps.map(([kind]) => kind));
  return EVENTS.filter(([, ...kinds]) => kinds.some((kind) => happened.has(kind)));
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

function describe(
  { kind, side, node, action, depth, g, h, f },
  { frontierName, isInformed, isLayered },
) {
  const state = node.text;
  const frontier = `the ${side === 1 ? "backward " : ""}${frontierName}`;
  const move = action ? `“${action}”` : "A move";
  const gives = side === 1 ? `${move} comes from ${state}` : `${move} gives ${state}`;
  const rank = isInformed && f !== null ? `f = ${f} (g ${g}, h ${h})` : `g = ${g}`;
  const expand = {
    queue: `Take ${state}, on level ${depth}, from the front of ${frontier}.`,
    stack: `Try the moves from ${state}, on level ${depth}.`,
    "open list": `Take ${state}: nothing in ${isLayered ? "its level" : frontier} beats its ${rank}.`,
    frontier: `Take ${state}, at ${rank}, from ${frontier}.`,
  };
  const sentences = {
    start: `${side === 1 ? "The goal" : "The start"}, ${state}, goes into ${frontier}.`,
    expand: expand[frontierName],
    generate: `${gives}, which is new, so it joins ${frontier}.`,
    improve: `${gives} more cheaply than before, so it moves up to ${rank}.`,
    duplicate: `${gives}, which was seen already, so it is skipped.`,
    prune:
      action === null && frontierName !== "stack"
        ? `${state} is dropped unexpanded${isLayered ? ": the beam has no room for it" : ""}.`
        : `${gives}, which is past the bound${f === null ? "" : ` at f = ${f}`}, so it is skipped.`,
    backtrack: `Nothing is left to try from ${state}, so step back.`,
    deepen: `No goal lies within the bound, so raise it to ${g} and start again.`,
    meet: `The two sides meet at ${state}.`,
    goal: `${state} is a goal.`,
  };
  return sentences[kind] ?? `${kind}: ${state}`;
}
