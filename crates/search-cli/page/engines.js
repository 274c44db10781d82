const MOST_RUNS = 5;
const SETTINGS = /** @type {const} */ (["weight", "width"]);

/**
 * The controls that pick the engines of a race, their heuristics and their settings.
 * @type {(setup: Setup, reply: Reply, edit: Edit) => (Node | string)[]}
 */
function enginePicker(setup, { algorithms = [], heuristics = [], runs: ran = [] }, edit) {
  const runs = setup.runs.length > 0 ? setup.runs : ran;
  /** @param {string} run */
  const engineOf = (run) => algorithms.find(({ name }) => name === run.split(":")[0]);
  const [sound, mistaken] = [false, true].map((isMistake) =>
    algorithms.filter((engine) => engine.isMistake === isMistake).map(({ name }) => name),
  );
  /** A setting goes with the last engine that takes it. @param {string[]} runs */
  const race = (runs) => {
    const unused = SETTINGS.filter((name) => !runs.some((run) => engineOf(run)?.setting === name));
    edit({ runs, ...Object.fromEntries(unused.map((name) => [name, undefined])) });
  };
  const shown = setup.mode === "predict" ? runs.slice(0, 1) : runs;
  const rows = shown.map((run, at) => {
    const [algorithm, heuristic = ""] = run.split(":");
    /** @param {string[]} parts */
    const set = (...parts) => {
      const chosen = parts.filter(Boolean).join(":");
      // One that is out of sight in this mode changes places, so that the race keeps both.
      race(
        runs.map((old, index) =>
          index === at ? chosen : old === chosen && index >= shown.length ? run : old,
        ),
      );
    };
    const engine = menu(`engine ${at + 1}`, [...sound, ...mistaken], algorithm, set);
    const mistakes = [...engine.options].filter(({ value }) => mistaken.includes(value));
    engine.append(element("optgroup", { label: "Classic mistakes" }, ...mistakes));
    engine.value = algorithm;
    const guide = menu(`heuristic ${at + 1}`, ["", ...heuristics], heuristic, (name) =>
      set(algorithm, name),
    );
    guide.options[0].text = "default h";
    guide.hidden = !engineOf(run)?.isInformed || heuristics.length < 2;
    const remove = button("✕", () => race(runs.toSpliced(at, 1)), `remove engine ${at + 1}`);
    return element(
      "div",
      { className: "run" },
      engine,
      guide,
      Object.assign(remove, { hidden: shown.length < 2 }),
    );
  });
  const settings = SETTINGS.flatMap((name) => {
    if (!setup[name] && !shown.some((run) => engineOf(run)?.setting === name)) return [];
    const field = textField(name, setup[name] ?? "", (value) =>
      edit({ [name]: value || undefined }, true),
    );
    return [
      element(
        "label",
        {},
        name,
        Object.assign(field, { placeholder: "default", inputMode: "decimal" }),
      ),
    ];
  });
  const next = ["astar", "bidirectional-bfs", ...sound].find(
    (name) => sound.includes(name) && !runs.includes(name),
  );
  const add = button("Add an engine to the race", () => edit({ runs: [...runs, next ?? ""] }));
  add.hidden = !next || runs.length >= MOST_RUNS || setup.mode === "predict";
  return [element("h2", {}, "Engines"), ...rows, ...settings, add];
}
