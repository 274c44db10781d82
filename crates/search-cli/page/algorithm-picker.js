// The controls that choose the algorithms of a race, their heuristics and their settings.

import { element } from "search-trace/dom.js";
import { button, menu, textField } from "search-cli/controls.js";

/** @import { Instance } from "search-cli/protocol.js" */
/** @import { Edit, Setup } from "search-cli/setup.js" */

const SETTINGS = /** @type {const} */ (["weight", "width"]);

/**
 * Creates the controls. `maxRuns` is the number of runs that the current mode allows.
 * @type {(setup: Setup, instance: Instance, maxRuns: number, edit: Edit) => HTMLElement[]}
 */
export function algorithmPicker(setup, { algorithms, heuristics }, maxRuns, edit) {
  const { runs } = setup;
  const shown = maxRuns === 1 ? runs.slice(0, 1) : runs;
  const correct = algorithms.filter(({ isMistake }) => !isMistake).map(({ name }) => name);
  const mistaken = algorithms.filter(({ isMistake }) => isMistake).map(({ name }) => name);
  /** @param {string} run */
  const algorithmOf = (run) => algorithms.find(({ name }) => name === run.split(":")[0]);
  /** @type {(runs: string[], setting: string) => boolean} */
  const usesSetting = (runs, setting) => runs.some((run) => algorithmOf(run)?.setting === setting);

  /**
   * Replaces the runs, and clears each setting that none of them uses.
   * @param {string[]} newRuns
   */
  function setRuns(newRuns) {
    const unused = SETTINGS.filter((name) => !usesSetting(newRuns, name));
    edit({ runs: newRuns, ...Object.fromEntries(unused.map((name) => [name, undefined])) });
  }

  /** @type {(index: number, algorithm: string, heuristic?: string) => void} */
  function replaceRun(index, algorithm, heuristic) {
    const chosen = heuristic ? `${algorithm}:${heuristic}` : algorithm;
    // If this mode hides a run that equals the chosen one, the two swap places, so that the race
    // keeps both.
    const swapped = runs.map((run, other) =>
      run === chosen && other >= shown.length ? runs[index] : run,
    );
    setRuns(swapped.with(index, chosen));
  }

  const rows = shown.map((run, index) => {
    const [algorithm, heuristic = ""] = run.split(":");
    const algorithmMenu = menu(
      `algorithm ${index + 1}`,
      [...correct, ...mistaken],
      algorithm,
      (name) => replaceRun(index, name),
    );
    const mistakes = [...algorithmMenu.options].filter(({ value }) => mistaken.includes(value));
    algorithmMenu.append(element("optgroup", { label: "Classic mistakes" }, ...mistakes));
    algorithmMenu.value = algorithm;

    const heuristicMenu = menu(`heuristic ${index + 1}`, ["", ...heuristics], heuristic, (name) =>
      replaceRun(index, algorithm, name),
    );
    heuristicMenu.options[0].text = "default heuristic";
    heuristicMenu.hidden = !algorithmOf(run)?.isInformed || heuristics.length < 2;

    const remove = button(
      "✕",
      () => setRuns(runs.toSpliced(index, 1)),
      `remove algorithm ${index + 1}`,
    );
    remove.hidden = shown.length < 2;
    return element("div", { className: "run" }, algorithmMenu, heuristicMenu, remove);
  });

  const settings = SETTINGS.filter((name) => setup[name] || usesSetting(shown, name)).map(
    (name) => {
      const field = textField(name, setup[name] ?? "", (value) =>
        edit({ [name]: value || undefined }, true),
      );
      field.placeholder = "default";
      field.inputMode = "decimal";
      return element("label", {}, name, field);
    },
  );

  const next = ["astar", "bidirectional-bfs", ...correct].find(
    (name) => correct.includes(name) && !runs.includes(name),
  );
  const add = button("Add an algorithm to the race", () => edit({ runs: [...runs, next ?? ""] }));
  add.hidden = !next || maxRuns === 1 || runs.length >= maxRuns;
  return [element("h2", {}, "Algorithms"), ...rows, ...settings, add];
}
