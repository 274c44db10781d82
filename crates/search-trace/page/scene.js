// Declares what all scenes have in common. A scene draws the states of a search as a tree, a map or
// a graph.

/** @import { State } from "search-trace/data.js" */
/** @import { Pen } from "search-trace/pen.js" */
/** @import { Point } from "search-trace/shapes.js" */
/** @import { Palette } from "search-trace/theme.js" */

/**
 * @typedef {object} Focus The state that a scene highlights.
 * @property {State} state
 * @property {State | null} [from] The state from which the search moved to it.
 * @property {boolean} [isAccepted] False if the move added nothing to the frontier. Such a move is
 *   drawn dashed.
 * @property {string} [label] A few words to write beside the state.
 *
 * @typedef {object} Scene
 * @property {string} label A description for screen readers.
 * @property {State[]} states Every state that the scene may draw.
 * @property {string[]} markers The markers that the legend must explain.
 * @property {(state: State) => boolean} isVisible Whether a state is drawn at the current time.
 * @property {(state: State) => Point} locate The position of a state on the canvas.
 * @property {(state: State) => string[]} [describe] What the scene itself knows about a state.
 * @property {(pen: Pen, palette: Palette, focus: Focus | undefined) => void} draw
 */
