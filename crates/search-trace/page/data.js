// A trace as `render/lane.rs` writes it, and as the rest of the page wants it.

/**
 * @typedef {"plain" | "marked" | "empty" | "wall" | "hidden"} Tone
 * @typedef {[label: string, tone: Tone, colour: number[] | null]} Cell
 * @typedef {[shape: string, hundredths: number[], look: Cell]} Part
 * @typedef {[columns: number, cells: number[], links: number[][], parts: number[]]} PictureData
 * @typedef {{columns: number, cells: Cell[], links: number[][], parts: Part[]}} Picture
 * @typedef {[text: string, row: number | null, PictureData | null, place: number[] | null]} StateData
 * @typedef {{nodes: number[], edges: [from: number, to: number, cost: string][]}} GraphData
 * @typedef {{window: number[], runs: string}} MapData
 *
 * @typedef {object} Trace
 * @property {string} algorithm
 * @property {"queue" | "stack" | "priority" | "layers" | "other"} order
 * @property {string} formula What a priority is, such as `g + h`.
 * @property {string} frontierName
 * @property {boolean} isInformed
 * @property {boolean} keepsVisited
 * @property {boolean} deepens
 * @property {[line: string, kinds: string[]][]} pseudocode
 * @property {(StateData | 0)[]} states A wave leaves most out.
 * @property {Cell[]} cells
 * @property {Part[]} parts
 * @property {string} steps
 * @property {string[]} texts
 * @property {{graph?: GraphData, map?: MapData, wave?: string | null}} scene
 * @property {number[]} starts
 * @property {number[]} goals
 * @property {[node: number, state: number, action: string | null][]} path
 * @property {"solved" | "unsolvable" | "stopped"} status
 * @property {string} summary
 * @property {string | null} answer A number, such as the cost.
 * @property {boolean} isCut
 * @property {number} events Of the whole search, like the next two.
 * @property {number} expanded
 * @property {number} generated
 *
 * @typedef {{text: string, row: number | null, picture: Picture | null, place: number[] | null}} State
 *
 * @typedef {object} Step An event, or a move that the space refused.
 * @property {number} time How many steps have happened once it has.
 * @property {string} kind
 * @property {number} side 0 forward, 1 backward.
 * @property {State} state
 * @property {State | null} parent
 * @property {string | null} action
 * @property {number} depth
 * @property {string} g
 * @property {string | null} h
 * @property {string | null} f
 * @property {number | null} removed Where it takes from its side's frontier.
 * @property {number | null} inserted Where it adds to it.
 * @property {string} [reason] Why the move was refused.
 */

/** Reads the numbers that `packed.rs` wrote. */
class Packed {
  #at = 0;

  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }

  get isEmpty() {
    return this.#at >= this.text.length;
  }

  number() {
    for (let number = 0, worth = 1; ; worth *= 45) {
      const code = this.text.charCodeAt(this.#at++);
      const digit = code - 35 - Number(code > 60) - Number(code > 92);
      number += (digit % 45) * worth;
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
 * Equal cells, and equal parts, are the same object in all pictures that share the lists.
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
 * @param {Pick<Trace, "states" | "cells" | "parts">} trace
 * @returns {State[]}
 */
function readStates(trace) {
  return trace.states.map((state) => {
    const [text, row, picture, place] = state || ["", null, null, null];
    return { text, row, picture: picture && readPicture(picture, trace), place };
  });
}

/**
 * @param {Trace} trace
 * @param {State[]} states
 */
function readSteps(trace, states) {
  const packed = new Packed(trace.steps);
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
