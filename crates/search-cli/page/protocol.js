// The JSON that the page exchanges with the Rust code in `src/playground`, where the same types are
// declared.

import { query } from "search-trace/dom.js";

/** @import { Trace } from "search-trace/data.js" */

/**
 * @typedef {{puzzle: string, text: string, flags: Record<string, string>}} Problem
 *
 * @typedef {object} Flag
 * @property {string} name
 * @property {string} help
 * @property {boolean} isSwitch
 * @property {string[]} choices
 * @property {boolean} isFormatOption Whether the flag controls how the text is parsed.
 *
 * @typedef {object} Puzzle
 * @property {string} name
 * @property {string} about
 * @property {{name: string, help: string, isFile: boolean} | null} text
 * @property {Flag[]} flags
 * @property {string | null} editor
 * @property {Problem} example
 *
 * @typedef {object} Algorithm
 * @property {string} name
 * @property {boolean} isInformed
 * @property {boolean} isMistake
 * @property {"weight" | "width" | null} setting
 *
 * @typedef {object} Instance A problem that was read successfully.
 * @property {string} title
 * @property {string | null} start The start state, in the notation of the puzzle.
 * @property {Algorithm[]} algorithms
 * @property {string[]} heuristics
 * @property {{expansions: number, seconds: number, bytes: number}} limits
 *
 * @typedef {{action: string, state: string, cost: number | null, costText: string}} Move
 * @typedef {{played: Move[], available: Move[], hasUnitCosts: boolean}} Game
 *
 * @typedef {{states: string[], moves: {to: number, cost: number}[][], goals: number[], estimates: number[]}} Graph
 *
 * @typedef {object} Case An input for the student's function.
 * @property {{graph?: Graph, board?: number[][], lock?: {deadends: string[], target: string}, tree?: (number | null)[]}} input
 * @property {number} maxExpansions
 * @property {number} maxRecorded
 *
 * @typedef {Record<string, unknown>} Ending It has one key, which says how a run ended.
 * @typedef {{ending: Ending, calls: [string, number][], expansions: number}} Attempt
 * @typedef {{exercise: string, attempts?: Attempt[], showsOwn?: boolean}} MarkingTask
 * @typedef {{cases: Case[], maxUnfinished: number}} CaseList The reply to a task without attempts.
 *
 * @typedef {object} Grade
 * @property {boolean} passed
 * @property {string} summary
 * @property {{index: number, input: string, sentence: string, line: number | null} | null} failure
 * @property {string | null} diagnosis
 * @property {string | null} remark
 *
 * @typedef {object} Marks The reply to a task with attempts.
 * @property {Grade} grade
 * @property {number | null} own The index of the case that is the open puzzle.
 * @property {number | null} shown The index of the case that the traces show.
 * @property {{step: number, sentence: string} | null} difference
 *
 * @typedef {object} ReplyError
 * @property {string} message
 * @property {string | null} [flag] The flag that caused the error.
 * @property {number | null} [line] The line of the text that caused the error, counted from 1.
 * @property {number | null} [column]
 * @property {boolean} [canRetry] Whether the same question may succeed if it is asked again. The
 *   page sets this, not the backend.
 *
 * @typedef {object} Reply
 * @property {Instance | null} [instance]
 * @property {Game | null} [game] It is present if the question had `moves`.
 * @property {CaseList | Marks | null} [marking] It is present if the question had `marking`.
 * @property {string[]} runs The run that produced each trace.
 * @property {string[]} notes
 * @property {ReplyError | null} error
 *
 * @typedef {[Reply, Trace[]]} Answer
 * @typedef {{runs: string[]} | {moves: number[]} | {marking: MarkingTask}} Task What a question
 *   asks for: a race, a game that is played by hand, or the marking of a student's function.
 */

/**
 * @typedef {object} LessonTask
 * @property {string} kind One of the kinds that `course-task.js` describes.
 * @property {string} html
 * @property {{title: string, html: string}[]} hints
 * @property {{outcome: string, isRight: boolean, html: string}[]} responses
 *
 * @typedef {object} Lesson
 * @property {string} name The name that links use.
 * @property {string} title
 * @property {Problem & {runs: string[], mode?: string, exercise?: string}} setup
 * @property {string} html
 * @property {LessonTask[]} tasks
 */

const QUESTION_VERSION = 1;

/** @type {{puzzles: Puzzle[], start: [Problem, string[]], lessons: Lesson[], hasWorker: boolean, maxQuestionBytes: number}} */
export const PAGE_DATA = JSON.parse(query("#data").textContent);

/** @param {string} name */
export const findPuzzle = (name) => PAGE_DATA.puzzles.find((puzzle) => puzzle.name === name);

/**
 * Returns the JSON of a question.
 * @type {(setup: Problem & {weight?: string, width?: string}, task: Task) => string}
 */
export function encodeQuestion({ puzzle, text, flags, weight, width }, task) {
  return JSON.stringify({ version: QUESTION_VERSION, puzzle, text, flags, weight, width, ...task });
}
