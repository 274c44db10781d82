// The setup, which is everything that the user has chosen, and its encoding as a link.

import { truncate } from "search-trace/format.js";
import { findPuzzle } from "search-cli/protocol.js";

/** @import { Problem } from "search-cli/protocol.js" */

/**
 * @typedef {object} Choices
 * @property {string[]} runs Each run is `algorithm` or `algorithm:heuristic`.
 * @property {string} mode The name of a mode in `modes.js`.
 * @property {number[]} moves The moves made by hand. Each is an index into the moves of the state
 *   that it was made from.
 * @property {string} [weight]
 * @property {string} [width]
 * @property {string} [lesson]
 * @property {string} [exercise] The exercise of the Code mode.
 * @property {string} [code] Code that came in a link.
 *
 * @typedef {Problem & Choices} Setup
 * @typedef {(change: Partial<Setup>, isContinuous?: boolean) => void} Edit Changes the setup. A
 *   continuous edit, such as typing or painting, shares one history entry with the edits that
 *   immediately follow it.
 */

const LINK_VERSION = "1";

/**
 * Creates a setup with default choices. Every optional field is present, so merging the result into
 * another setup resets them all.
 * @type {(problem: Problem, runs?: string[]) => Setup}
 */
export function newSetup({ puzzle, text, flags }, runs = []) {
  return {
    puzzle,
    text,
    flags,
    runs,
    mode: "watch",
    moves: [],
    weight: undefined,
    width: undefined,
    lesson: undefined,
    exercise: undefined,
    code: undefined,
  };
}

/**
 * Encodes a setup as a URL fragment. The version comes last, so that a truncated link can be
 * detected.
 * @param {Setup} setup
 */
export function linkTo(setup) {
  const { puzzle, text, flags, runs, mode, moves, weight, width, lesson, exercise, code } = setup;
  const others = Object.entries({ weight, width, lesson, exercise, code, moves: moves.join(".") });
  return `#${new URLSearchParams([
    ["puzzle", puzzle],
    ["text", text],
    ...Object.entries(flags).map(([name, value]) => [`--${name}`, value]),
    ...runs.map((run) => ["run", run]),
    ...others.flatMap(([name, value]) => (value ? [[name, value]] : [])),
    ["mode", mode],
    ["v", LINK_VERSION],
  ])}`;
}

/**
 * Decodes a URL fragment. If the link is invalid, this returns the reason instead.
 * @param {string} fragment
 * @param {string[]} modeNames
 * @returns {Setup | string}
 */
export function readLink(fragment, modeNames) {
  try {
    decodeURIComponent(fragment);
  } catch {
    return "it contains an invalid percent-encoded character";
  }
  const fields = new URLSearchParams(fragment.slice(1));
  const known = "v puzzle text mode moves weight width lesson exercise code".split(" ");
  const [ending, puzzle, text, mode = "watch", moves = "", weight, width, lesson, exercise, code] =
    known.map((name) => fields.get(name) ?? undefined);
  // A link that was copied from a sentence may end with that sentence's punctuation.
  const version = ending?.replace(/(?<=\d)[\p{P}\p{S}\s]+$/u, "");
  const badField = [...fields.keys()].find(
    (name) =>
      name !== "run" &&
      (fields.getAll(name).length > 1 || !(known.includes(name) || name.startsWith("--"))),
  );
  if (!version) return "its end is missing";
  if (version !== LINK_VERSION)
    return `it has version “${truncate(version, 20)}”, but this page reads version ${LINK_VERSION}`;
  if (badField !== undefined) return `the field “${truncate(badField, 40)}” is unknown or repeated`;
  if (puzzle === undefined || text === undefined) return "it does not contain a problem";
  if (!findPuzzle(puzzle)) return `there is no puzzle “${truncate(puzzle, 60)}” in this playground`;
  if (!modeNames.includes(mode) || !/^(\d{1,6}(\.\d{1,6})*)?$/.test(moves))
    return "its mode or its list of moves is invalid";
  const flags = [...fields]
    .filter(([name]) => name.startsWith("--"))
    .map(([name, value]) => [name.slice(2), value]);
  const setup = newSetup({ puzzle, text, flags: Object.fromEntries(flags) }, fields.getAll("run"));
  return {
    ...setup,
    mode,
    moves: moves ? moves.split(".").map(Number) : [],
    weight,
    width,
    lesson,
    exercise,
    code,
  };
}

/**
 * Returns a copy of the flags with some of them changed. A flag with an empty value is removed.
 * @type {(flags: Record<string, string>, changes: Record<string, string>) => Record<string, string>}
 */
export const withFlags = (flags, changes) =>
  Object.fromEntries(Object.entries({ ...flags, ...changes }).filter(([, value]) => value));
