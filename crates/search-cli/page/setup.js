// All that the student has chosen, and how an address holds it.

/**
 * @typedef {{puzzle: string, text: string, flags: Record<string, string>}} Problem
 *
 * @typedef {object} Choices
 * @property {string[]} runs Each is an algorithm, or `algorithm:heuristic`.
 * @property {string} mode `watch`, `predict` or `hand`.
 * @property {number[]} moves Made by hand, each by its place among those from its state.
 * @property {string} [weight]
 * @property {string} [width]
 * @property {string} [lesson]
 *
 * @typedef {Problem & Choices} Setup
 * @typedef {(change: Partial<Setup>, isOngoing?: boolean) => void} Edit Typing and painting are
 *   ongoing, and Back undoes a whole run of either.
 *
 * @typedef {{name: string, help: string, isSwitch: boolean, choices: string[], isRare: boolean}} Flag
 * @typedef {object} Puzzle As `form.rs` describes it.
 * @property {string} name
 * @property {string} about
 * @property {{name: string, help: string, isFile: boolean} | null} text
 * @property {Flag[]} flags
 * @property {string | null} editor
 * @property {Problem} example
 *
 * @typedef {{name: string, isInformed: boolean, isMistake: boolean, setting: "weight" | "width" | null}} Engine
 * @typedef {{action: string, state: string, cost: number | null, costText: string}} Move
 * @typedef {object} Reply As `question.rs` fills it in, as far as it got.
 * @property {string} [error]
 * @property {string[]} [notes]
 * @property {string} [title]
 * @property {string | null} [start]
 * @property {string | null} [read]
 * @property {Engine[]} [algorithms]
 * @property {string[]} [heuristics]
 * @property {{expansions: number, seconds: number, bytes: number}} [limits]
 * @property {string[]} [runs] Those that ran.
 * @property {Move[]} [made]
 * @property {Move[]} [open]
 *
 * @typedef {[Reply, Trace[]]} Answer
 */

/** @type {{puzzles: Puzzle[], start: [Problem, string[]], hasWorker: boolean, mostBytes: number}} */
const PROGRAM = JSON.parse(part("#data").textContent);
const LINK_VERSION = "1";
const MODES = ["watch", "predict", "hand"];

/** @param {string} name */
const puzzleNamed = (name) => PROGRAM.puzzles.find((puzzle) => puzzle.name === name);

/**
 * The set-up that has nothing of any earlier one.
 * @type {(problem: Problem, runs?: string[]) => Setup}
 */
function freshSetup({ puzzle, text, flags }, runs = []) {
  const [weight, width, lesson] = /** @type {undefined[]} */ ([]);
  return { puzzle, text, flags, runs, mode: "watch", moves: [], weight, width, lesson };
}

/**
 * The version comes last, so that a link that was cut short is noticed.
 * @param {Setup} setup
 */
function linkTo({ puzzle, text, flags, runs, mode, moves, weight, width, lesson }) {
  const others = Object.entries({ weight, width, lesson, moves: moves.join(".") });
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
 * The set-up in an address's fragment, or else what is wrong with it.
 * @param {string} fragment
 * @returns {Setup | string}
 */
function readLink(fragment) {
  try {
    decodeURIComponent(fragment);
  } catch {
    return "one of its characters is garbled";
  }
  const fields = new URLSearchParams(fragment.slice(1));
  const known = ["v", "puzzle", "text", "mode", "moves", "weight", "width", "lesson"];
  const [version, puzzle, text, mode = "watch", moves = "", weight, width, lesson] = known.map(
    (name) => fields.get(name) ?? undefined,
  );
  const stray = [...fields.keys()].find(
    (name) =>
      name !== "run" &&
      (fields.getAll(name).length > 1 || !(known.includes(name) || name.startsWith("--"))),
  );
  if (!version) return "its end is missing";
  if (version !== LINK_VERSION)
    return `it is of version “${shortened(version, 20)}”, and this page reads version ${LINK_VERSION}`;
  if (stray !== undefined) return `its part “${shortened(stray, 40)}” is unknown or repeated`;
  if (puzzle === undefined || text === undefined) return "it has no problem in it";
  if (!puzzleNamed(puzzle)) return `there is no puzzle “${shortened(puzzle, 60)}” here`;
  if (!MODES.includes(mode) || !/^(\d{1,6}(\.\d{1,6})*)?$/.test(moves))
    return "its mode or its moves are garbled";
  const flags = [...fields]
    .filter(([name]) => name.startsWith("--"))
    .map(([name, value]) => [name.slice(2), value]);
  const setup = freshSetup(
    { puzzle, text, flags: Object.fromEntries(flags) },
    fields.getAll("run"),
  );
  return {
    ...setup,
    mode,
    moves: moves ? moves.split(".").map(Number) : [],
    weight,
    width,
    lesson,
  };
}

/**
 * What the engines are asked for a set-up.
 * @param {Setup} setup
 */
function questionFor({ puzzle, text, flags, runs, mode, moves, weight, width }) {
  const work = mode === "hand" ? { moves } : { runs: mode === "predict" ? runs.slice(0, 1) : runs };
  return JSON.stringify({ version: 1, puzzle, text, flags, weight, width, ...work });
}
