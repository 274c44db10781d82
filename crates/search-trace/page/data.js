// Declares the JSON that `render/lane.rs` writes, and decodes it into states and steps.

/**
 * @typedef {"plain" | "marked" | "empty" | "wall" | "hidden"} Tone
 * @typedef {[label: string, tone: Tone, colour: number[] | null]} Cell
 * @typedef {[shape: string, hundredths: number[], look: Cell]} Part
 * @typedef {[columns: number, cells: number[], links: number[][], parts: number[]]} PictureData
 * @typedef {{columns: number, cells: Cell[], links: number[][], parts: Part[]}} Picture
 * @typedef {[text: string, row: number | null, PictureData | null, place: number[] | null]}
 *   StateData
 * @typedef {{nodes: number[], edges: [from: number, to: number, cost: string][]}} GraphData
 * @typedef {{window: number[], runs: string, costs: string}} MapData
 *
 * @typedef {object} Trace
 * @property {string} algorithm
 * @property {"queue" | "stack" | "lifo" | "priority" | "layers" | "other"} order
 * @property {string} formula The formula for the priority, such as `g + h`.
 * @property {string} frontierName
 * @property {boolean} isInformed
 * @property {"push" | "pop" | "never"} marking Whether the algorithm marks a state as visited when
 *   the state joins the frontier, when it leaves the frontier, or never.
 * @property {boolean} deepens
 * @property {[line: string, kinds: string[]][]} pseudocode
 * @property {(StateData | 0)[]} states A state that the page does not need is 0. A wavefront needs
 *   few states.
 * @property {Cell[]} cells
 * @property {Part[]} parts
 * @property {string} steps The steps, as packed numbers.
 * @property {string[]} texts The strings that the steps refer to by index.
 * @property {{graph?: GraphData, map?: MapData, wave?: string | null}} scene
 * @property {number[]} starts
 * @property {number[]} goals
 * @property {[node: number, state: number, action: string | null][]} path
 * @property {"solved" | "unsolvable" | "stopped"} status
 * @property {string} summary
 * @property {string | null} note A sentence to show at every step.
 * @property {string | null} answer The puzzle's answer as a number. It is usually the cost of the
 *   path.
 * @property {string | null} answerText The answer in words, such as `5 moves` or `cost 7.5`.
 * @property {boolean} isCut Whether the recording ends before the search did.
 * @property {number} events This count and the next two cover the whole search, even if the
 *   recording does not.
 * @property {number} expanded
 * @property {number} generated
 *
 * @typedef {{text: string, row: number | null, picture: Picture | null, place: number[] | null}}
 *   State
 *
 * @typedef {object} Step An event of the search, or a move that the puzzle refused.
 * @property {number} time The position of the step in the recording, counted from 1.
 * @property {string} kind
 * @property {number} side 0 for the forward search, and 1 for the backward search.
 * @property {State} state
 * @property {State | null} parent
 * @property {string | null} action
 * @property {number} depth
 * @property {string} g
 * @property {string | null} h
 * @property {string | null} f
 * @property {number | null} removed The index of the frontier entry that the step removes.
 * @property {number | null} inserted The index at which the step inserts a frontier entry.
 * @property {string} [reason] Why the move was refused.
 */

/** Reads a sequence of numbers in the text encoding of `packed.rs`. */
export class PackedReader {
  #position = 0;

  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }

  get isEmpty() {
    return this.#position >= this.text.length;
  }

  number() {
    for (let number = 0, weight = 1; ; weight *= 45) {
      const code = this.text.charCodeAt(this.#position++);
      const digit = code - 35 - Number(code > 60) - Number(code > 92);
      number += (digit % 45) * weight;
      if (!(digit >= 45)) return number;
    }
  }

  signed() {
    const number = this.number();
    return number % 2 ? (1 - number) / 2 : number / 2;
  }

  optional() {
    const number = this.number();
    return number === 0 ? null : number - 1;
  }
}

/**
 * Decodes a picture. Pictures share their cell and part objects, so `===` tells whether two are
 * equal.
 * @param {PictureData} picture
 * @param {{cells: Cell[], parts: Part[]}} lists
 * @returns {Picture}
 */
function readPicture([columns, cells, links, parts], lists) {
  return {
    columns,
    cells: cells.map((cell) => lists.cells[cell]),
    links,
    parts: parts.map((index) => lists.parts[index]),
  };
}

/**
 * Decodes the states of a trace.
 * @param {Pick<Trace, "states" | "cells" | "parts">} trace
 * @returns {State[]}
 */
export function readStates(trace) {
  return trace.states.map((state) => {
    const [text, row, picture, place] = state || ["", null, null, null];
    return { text, row, picture: picture && readPicture(picture, trace), place };
  });
}

/**
 * Decodes the steps of a trace. Each refused move becomes a separate step.
 * @param {Trace} trace
 * @param {State[]} states
 */
export function readSteps(trace, states) {
  const packed = new PackedReader(trace.steps);
  const number = () => packed.optional() ?? 0;
  const text = () => trace.texts[packed.optional() ?? -1] ?? null;
  const state = () => states[packed.optional() ?? -1] ?? null;
  /** @type {Step[]} */
  const steps = [];
  while (!packed.isEmpty) {
    const step = {
      time: steps.length + 1,
      kind: text(),
      side: number(),
      state: state(),
      parent: state(),
      action: text(),
      depth: number(),
      g: text(),
      h: text(),
      f: text(),
      removed: packed.optional(),
      inserted: packed.optional(),
    };
    steps.push(step);
    for (let refused = number(); refused > 0; refused--) {
      steps.push({
        ...step,
        time: steps.length + 1,
        kind: "refuse",
        action: text(),
        state: state() ?? step.state,
        reason: text(),
        parent: step.state,
        depth: step.depth + 1,
        removed: null,
        inserted: null,
      });
    }
  }
  return steps;
}
