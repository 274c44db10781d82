// The modes of the playground. To add a mode, add its panel to `playground.html` and an entry to
// `createModes`. The mode buttons and the links follow from that entry.

import { EXERCISES } from "search-cli/code-exercises.js";
import { CodeMode, exerciseOf } from "search-cli/code-mode.js";
import { ManualPlay } from "search-cli/manual-play.js";
import { Quiz } from "search-cli/quiz.js";

/** @import { Player } from "search-trace/player.js" */
/** @import { Answer, Task } from "search-cli/protocol.js" */
/** @import { Edit, Setup } from "search-cli/setup.js" */

/**
 * @typedef {object} Mode
 * @property {string} label The text on its button.
 * @property {number} maxRuns The number of algorithms that the user can choose. If it is 0, the
 *   algorithm picker is hidden.
 * @property {HTMLElement[]} panels The parts of the page that it shows. The panels of other modes
 *   are hidden.
 * @property {(setup: Setup) => Task} task Returns what to ask the backend for.
 * @property {(setup: Setup, answer: Answer) => void} show Displays an answer that has no error.
 * @property {(answer: Answer) => string} [summary] Returns one sentence, which stays visible on a
 *   phone.
 * @property {(setup: Setup) => void} [update] Is called after every edit, in whichever mode.
 * @property {() => void} [repaint] Redraws its canvases after the theme has changed.
 */

/** This must equal `MAX_RUNS` in `question.rs`. */
const MAX_RUNS = 5;

/**
 * Creates the modes. Each key is the name that links use.
 * @type {(player: Player, edit: Edit) => Record<string, Mode>}
 */
export function createModes(player, edit) {
  const quiz = new Quiz(player);
  const code = new CodeMode(player, edit);
  const manualPlay = new ManualPlay(edit);

  /** @type {(setup: Setup, answer: Answer, time: number) => void} */
  function loadTraces(setup, [{ runs, instance }, traces], time) {
    const titled = traces.map((trace, index) => {
      const [algorithm, heuristic] = runs[index].split(":");
      return { ...trace, algorithm: heuristic ? `${algorithm} (${heuristic})` : algorithm };
    });
    player.load(titled, `${setup.puzzle}: ${instance?.title}`, time);
  }

  return {
    watch: {
      label: "Watch",
      maxRuns: MAX_RUNS,
      panels: [player.root],
      task: ({ runs }) => ({ runs }),
      show: (setup, answer) => loadTraces(setup, answer, Infinity),
      summary: ([, traces]) => traces[0].summary,
    },
    predict: {
      label: "Predict",
      maxRuns: 1,
      panels: [quiz.root, player.root],
      task: ({ runs }) => ({ runs: runs.slice(0, 1) }),
      show(setup, answer) {
        loadTraces(setup, answer, 0);
        quiz.begin();
      },
    },
    hand: {
      label: "By hand",
      maxRuns: 0,
      panels: [manualPlay.root],
      task: ({ moves }) => ({ moves }),
      update: (setup) => manualPlay.update(setup),
      show: (setup, answer) => manualPlay.show(setup, answer),
      repaint: () => manualPlay.draw(),
    },
    code: {
      label: "Code",
      maxRuns: 0,
      panels: [code.root, player.root],
      task: (setup) => ({ runs: EXERCISES[exerciseOf(setup)].runs }),
      show: (setup, answer) => loadTraces(setup, answer, Infinity),
      update: (setup) => code.update(setup),
    },
  };
}
