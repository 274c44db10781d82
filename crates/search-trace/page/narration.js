// The sentences that explain each step of a search.

import { counted } from "search-trace/format.js";
import { Replay } from "search-trace/replay.js";
import { Wavefront } from "search-trace/wavefront.js";

/** @import { State, Step, Trace } from "search-trace/data.js" */
/** @import { StateStatus } from "search-trace/playback.js" */

/** Pseudocode for an algorithm that does not supply its own. */
const GENERIC_PSEUDOCODE = /** @type {Trace["pseudocode"]} */ ([
  ["add a start state to the frontier", ["start"]],
  ["expand a state", ["expand"]],
  ["  add a new successor to the frontier", ["generate"]],
  ["  update a successor if this path is cheaper", ["improve"]],
  ["  skip a successor that was seen before", ["duplicate"]],
  ["prune a state", ["prune"]],
  ["backtrack", ["backtrack"]],
  ["start the next iteration", ["deepen"]],
  ["reach a goal", ["goal", "meet"]],
]);

/**
 * Returns the lines of an algorithm's pseudocode, each with the kinds of event that highlight it.
 * @param {Trace} trace
 */
export function pseudocode({ pseudocode, texts }) {
  if (pseudocode.length > 0) return pseudocode;
  return GENERIC_PSEUDOCODE.filter(([, kinds]) => kinds.some((kind) => texts.includes(kind)));
}

/**
 * Describes the most recent step, or the result if the search has finished.
 * @param {Replay | Wavefront} replay
 */
export function narrate(replay) {
  const { trace, isFinished, length } = replay;
  if (isFinished && trace.isCut) {
    const cut = `The recording stops after ${counted(length, "step")}, but the counts cover the whole search.`;
    return `${trace.summary} ${cut}`;
  }
  if (isFinished) {
    const last = replay instanceof Replay && (replay.decisiveStep ?? replay.step);
    return last ? `${describeStep(last, replay)} ${trace.summary}` : trace.summary;
  }
  if (replay instanceof Wavefront && replay.turn)
    return `Expand ${replay.turn.place.text}. This search is too long to show in detail, so only its wavefront is shown.`;
  if (replay instanceof Replay && replay.step) return describeStep(replay.step, replay);
  return "Nothing has happened yet. Press Play or Step.";
}

/**
 * Describes the values that decide the position of an entry in the frontier.
 * @param {Step} step
 * @param {Trace} trace
 */
export function describePriority({ g, h, f }, { isInformed }) {
  if (h === "∞") return `g = ${g} and h = ∞ (a dead end)`;
  return isInformed && f !== null && h !== null ? `f = ${f} (g ${g}, h ${h})` : `g = ${g}`;
}

/**
 * Describes the path by which a step reached its state.
 * @param {Step} step
 */
function describeParent({ parent, g, side }) {
  return parent ? `through ${parent.text} at cost ${g}` : `as a ${side ? "goal" : "start"} state`;
}

/**
 * Describes the move between a step's state and its parent, in the direction of play. A backward
 * search finds predecessors, so its moves lead from the state to the parent.
 * @param {Step} step
 */
function describeLink({ kind, side, parent, action }) {
  const direction = side && kind !== "refuse" ? "leads to" : "from";
  return parent && `${direction} ${parent.text}${action ? ` by “${action}”` : ""}`;
}

/**
 * @param {Step} step
 * @param {Replay} replay
 */
function describeStep(step, replay) {
  const { kind, side, state, parent, action, g, f } = step;
  const { trace } = replay;
  const frontier = `the ${side ? "backward " : ""}${trace.frontierName}`;
  const isReversed = side === 1 && kind !== "refuse";
  const move = action && action !== (isReversed ? parent : state)?.text ? `“${action}”` : "A move";
  const gives = isReversed
    ? `${move} leads to ${parent?.text} from ${state.text}`
    : `${move} gives ${state.text}`;
  const old = replay.lastInsertion(state, side, step.time - 1);
  const hasPriorities = trace.order === "priority";
  switch (kind) {
    case "start":
      return `The ${side ? "goal" : "start"}, ${state.text}, is added to ${frontier}.`;
    case "expand":
      return describeExpansion(step, replay, frontier);
    case "generate":
      if (old) return `${gives}. It has been seen before, but it is added to ${frontier} again.`;
      return `${gives}, which is new, so it is ${trace.marking === "push" ? "marked and " : ""}added to ${frontier}${hasPriorities ? ` with ${describePriority(step, trace)}` : ""}.`;
    case "improve":
      return `${gives} at cost ${g}, which is cheaper than its previous path${old ? `, ${describeParent(old)}` : ""}.`;
    case "duplicate": {
      if (!hasPriorities || !old) return `${gives}, which has been seen before, so it is skipped.`;
      const comparison =
        Number(g) < Number(old.g) ? "That is cheaper, but it keeps" : "That is no cheaper than";
      return `${gives} at cost ${g}. ${comparison} its path ${describeParent(old)}.`;
    }
    case "refuse":
      return `${state === parent ? `${move} is refused:` : `${gives},`} ${step.reason}.`;
    case "prune":
      if (parent)
        return `${gives}, which exceeds the bound${f === null ? "" : ` at f = ${f}`}, so it is skipped.`;
      return `${state.text} is dropped without being expanded${trace.order === "layers" ? ", because the beam is full" : ""}.`;
    case "backtrack":
      return `Every move from ${state.text} has been tried, so the search backtracks.`;
    case "deepen":
      return `There is no goal within the bound, so raise the bound to ${g}${replay.restarts ? " and start again" : ""}.`;
    case "meet":
      return `The forward and backward searches meet at ${state.text}.`;
    case "goal":
      return `${state.text} is a goal.`;
    default:
      return `${kind}: ${state.text}`;
  }
}

/**
 * Explains why a state was expanded next. It gives the order of the frontier as the reason only if
 * the recording confirms that order.
 * @param {Step} step
 * @param {Replay} replay
 * @param {string} frontier The name of the frontier.
 */
function describeExpansion(step, { trace, frontiers }, frontier) {
  const { state, depth, removed, side, f } = step;
  const isBest = removed === 0 || (f !== null && frontiers[side][0]?.f === f);
  if (trace.order === "stack") return `Try the moves from ${state.text}, on level ${depth}.`;
  if (trace.order === "queue" && removed === 0)
    return `Take ${state.text}, on level ${depth}, from the front of ${frontier}${trace.marking === "pop" ? ", and mark it only now" : ""}.`;
  if (trace.order === "lifo" && removed === 0)
    return `Take ${state.text}, on level ${depth}, from the top of ${frontier}.`;
  if (trace.order === "priority" && isBest)
    return `Take ${state.text}: it has ${describePriority(step, trace)}, and no state in ${frontier} has a lower value.`;
  if (trace.order === "layers" && isBest)
    return `Take ${state.text}, the best remaining state on level ${depth}, with ${describePriority(step, trace)}. States on the next level come later.`;
  return `Take ${state.text}, with ${describePriority(step, trace)}, from ${frontier}.`;
}

/** @type {Record<StateStatus, string>} */
export const STATUS_LABELS = {
  frontier: "in the frontier",
  backward: "in the backward frontier",
  visited: "expanded",
  dropped: "dropped without expansion",
  refused: "refused",
};

/**
 * Returns what is known about a state at the current time, as lines of text.
 * @param {State} state
 * @param {Replay | Wavefront} replay
 */
export function describeState(state, replay) {
  const status = replay.statusOf(state);
  const step =
    replay instanceof Replay
      ? (replay.lastInsertion(state) ?? replay.lastRefusal(state))
      : undefined;
  const pathIndex = replay.isFinished ? replay.path.findIndex((entry) => entry.node === state) : -1;
  const decisive = replay instanceof Replay ? replay.decisiveStep : undefined;
  const isMeeting = decisive?.kind === "meet" && decisive.state === state;
  return [
    status ? STATUS_LABELS[status] : pathIndex < 0 && "not reached",
    step &&
      (step.reason ??
        `${step.side ? "backward " : ""}level ${step.depth}, ${describePriority(step, replay.trace)}`),
    step && describeLink(step),
    pathIndex >= 0 && isMeeting && "where the two sides meet",
    pathIndex >= 0 && `on the solution path, after ${counted(pathIndex, "move")}`,
  ].filter((fact) => typeof fact === "string");
}
