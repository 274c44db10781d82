// What a lane says.

/** For an algorithm with no lines of its own: what any algorithm's events mean. */
const EVENTS = /** @type {Trace["pseudocode"]} */ ([
  ["take a start", ["start"]],
  ["expand a state", ["expand"]],
  ["  a new successor waits", ["generate"]],
  ["  a cheaper way to one replaces the old", ["improve"]],
  ["  one seen before is skipped", ["duplicate"]],
  ["drop a state", ["prune"]],
  ["step back", ["backtrack"]],
  ["start again", ["deepen"]],
  ["reach a goal", ["goal", "meet"]],
]);

/**
 * An algorithm's lines, each with the kinds of event that light it.
 * @param {Trace} trace
 */
function pseudocode({ pseudocode, texts }) {
  if (pseudocode.length > 0) return pseudocode;
  return EVENTS.filter(([, kinds]) => kinds.some((kind) => texts.includes(kind)));
}

/**
 * What has just happened.
 * @param {Replay | Wave} replay
 */
function sentence(replay) {
  const { trace, isFinished, length } = replay;
  if (isFinished && trace.isCut) {
    const cut = `The drawing stops after ${counted(length, "step")}; the counts are the whole search's.`;
    return `${trace.summary} ${cut}`;
  }
  if (isFinished) return trace.summary;
  if (replay instanceof Wave && replay.turn)
    return `Expand ${replay.turn.place.text}. So long a search is shown as its wave alone.`;
  if (replay instanceof Replay && replay.step) return describe(replay.step, replay);
  return "Nothing has happened yet: press Play or Step.";
}

/**
 * The numbers that put a state where it is in the frontier.
 * @param {Step} step
 * @param {Trace} trace
 */
function rank({ g, h, f }, { isInformed }) {
  return isInformed && f !== null && h !== null ? `f = ${f} (g ${g}, h ${h})` : `g = ${g}`;
}

/**
 * The route that a step gave its state.
 * @param {Step} step
 */
function route({ parent, g }) {
  return parent ? `through ${parent.text} at cost ${g}` : "as a start";
}

/**
 * @param {Step} step
 * @param {Replay} replay
 */
function describe(step, replay) {
  const { kind, side, state, parent, action, g, f } = step;
  const { trace } = replay;
  const frontier = `the ${side ? "backward " : ""}${trace.frontierName}`;
  const move = action && action !== state.text ? `“${action}”` : "A move";
  const gives = `${move} ${side ? "comes from" : "gives"} ${state.text}`;
  const old = replay.arrival(state, side, step.time - 1);
  const weighs = trace.order === "priority";
  switch (kind) {
    case "start":
      return `The ${side ? "goal" : "start"}, ${state.text}, goes into ${frontier}.`;
    case "expand":
      return taking(step, replay, frontier);
    case "generate":
      if (old) return `${gives}. It has been seen before, but it joins ${frontier} again.`;
      return `${gives}, which is new, so it joins ${frontier}${weighs ? ` with ${rank(step, trace)}` : ""}.`;
    case "improve":
      return `${gives} at cost ${g}, which beats its old route${old ? `, ${route(old)}` : ""}.`;
    case "duplicate": {
      if (!weighs || !old) return `${gives}, which was seen already, so it is skipped.`;
      const verdict = Number(g) < Number(old.g) ? "Even so it keeps" : "That does not beat";
      return `${gives} at cost ${g}. ${verdict} its route ${route(old)}.`;
    }
    case "refuse":
      return `${state === parent ? `${move} is refused:` : `${gives},`} ${step.reason}.`;
    case "prune":
      if (parent)
        return `${gives}, which is past the bound${f === null ? "" : ` at f = ${f}`}, so it is skipped.`;
      return `${state.text} is dropped unexpanded${trace.order === "layers" ? ": the beam has no room for it" : ""}.`;
    case "backtrack":
      return `Nothing is left to try from ${state.text}, so step back.`;
    case "deepen":
      return `No goal lies within the bound, so raise it to ${g}${replay.restarts ? " and start again" : ""}.`;
    case "meet":
      return `The two sides meet at ${state.text}.`;
    case "goal":
      return `${state.text} is a goal.`;
    default:
      return `${kind}: ${state.text}`;
  }
}

/**
 * Why a state was taken. It claims an order only where the frontier bears it out.
 * @param {Step} step
 * @param {Replay} replay
 * @param {string} frontier Its name.
 */
function taking(step, { trace, frontiers }, frontier) {
  const { state, depth, removed, side, f } = step;
  const isBest = removed === 0 || (f !== null && frontiers[side][0]?.f === f);
  if (trace.order === "stack") return `Try the moves from ${state.text}, on level ${depth}.`;
  if (trace.order === "queue" && removed === 0)
    return `Take ${state.text}, on level ${depth}, from the front of ${frontier}.`;
  if (trace.order === "priority" && isBest)
    return `Take ${state.text}: nothing in ${frontier} beats its ${rank(step, trace)}.`;
  if (trace.order === "layers" && isBest)
    return `Take ${state.text}, the best that is left on level ${depth}, with ${rank(step, trace)}. Deeper states wait their turn.`;
  return `Take ${state.text}, with ${rank(step, trace)}, from ${frontier}.`;
}

/** @type {Record<Standing, string>} */
const STANDINGS = {
  frontier: "in the frontier",
  backward: "in the backward frontier",
  visited: "visited",
  dropped: "left unexpanded",
  refused: "refused",
};

/**
 * What is known of a state at this moment.
 * @param {State} state
 * @param {Replay | Wave} replay
 */
function facts(state, replay) {
  const standing = replay.standing(state);
  const step =
    replay instanceof Replay ? (replay.arrival(state) ?? replay.refusal(state)) : undefined;
  const leg = replay.isFinished ? replay.path.findIndex((leg) => leg.node === state) : -1;
  return [
    standing ? STANDINGS[standing] : leg < 0 && "not reached",
    step && (step.reason ?? `level ${step.depth}, ${rank(step, replay.trace)}`),
    step?.parent && `from ${step.parent.text}${step.action ? ` by “${step.action}”` : ""}`,
    leg >= 0 && `on the solution, after ${counted(leg, "move")}`,
  ].filter((fact) => typeof fact === "string");
}
