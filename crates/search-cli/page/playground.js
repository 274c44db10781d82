/** A run of typing or painting ends after this many milliseconds. */
const LULL = 400;

/** Holds the set-up. Every edit changes that, and the page, the address and the answer follow from it. */
class Playground {
  setup = freshSetup(...PROGRAM.start);
  /** The latest that got as far as reading the puzzle's instance. @type {Reply} */
  #known = {};
  /** What the answer on the page, or the one under way, is to. */
  #asked = "";
  #lull = 0;
  #player = new Player();
  #quiz = new Quiz(this.#player);
  #hand = new Hand();
  #grid = new GridEditor();
  #flags = new FlagFields();
  /** @type {Edit} */
  #edit = (change, isOngoing) => this.edit(change, isOngoing);
  #text = new TextBox(this.#edit);
  #asker = new Asker({
    answer: (answer) => this.#showAnswer(answer),
    slow: () => (part("#busy").hidden = false),
  });
  /** Each with the flags that it has no use for. @type {Record<string, [Editor, string[]]>} */
  #editors = {
    board: [boardEditor, ["size"]],
    lock: [lockEditor, []],
    tree: [treeEditor, []],
    graph: [graphEditor, []],
    grid: [(...inputs) => this.#grid.show(...inputs), ["from", "to"]],
  };

  constructor() {
    const [puzzles, lessons] = ["#puzzle", "#lesson"].map((id) =>
      part(id, document, HTMLSelectElement),
    );
    puzzles.append(...PROGRAM.puzzles.map(({ name }) => new Option(name)));
    puzzles.onchange = () =>
      this.edit({
        ...freshSetup(puzzleNamed(puzzles.value)?.example ?? this.setup),
        mode: this.setup.mode,
      });
    const taught = Object.entries(LESSONS).filter(
      ([, lesson]) => puzzleNamed(lesson.problem.puzzle)?.editor,
    );
    part("#lessons").hidden = taught.length === 0;
    lessons.append(
      new Option("none", ""),
      ...taught.map(([name, { title }]) => new Option(title, name)),
    );
    lessons.onchange = () => {
      const lesson = LESSONS[lessons.value];
      this.edit({ ...(lesson && freshSetup(lesson.problem, lesson.runs)), lesson: lessons.value });
    };
    for (const choice of part("#modes").querySelectorAll("button"))
      choice.onclick = () => this.edit({ mode: choice.value, moves: [] });
    part("#menu").append(part("#theme"));
    part("#stop").onclick = () => this.#asker.stop();
    this.#player.onRepaint = () => (this.#grid.draw(), this.#hand.draw());
    addEventListener("popstate", () => this.#followAddress());
    this.#followAddress();
  }

  /** @type {Edit} */
  edit(change, isOngoing = false) {
    const isNewProblem = change.text !== undefined || change.flags !== undefined;
    this.#adopt({ ...this.setup, ...(isNewProblem && { moves: [] }), ...change });
    const remember = () =>
      linkTo(this.setup) === location.hash || history.pushState(null, "", linkTo(this.setup));
    if (isOngoing) this.#lull = setTimeout(remember, LULL);
    else remember();
  }

  #followAddress() {
    const [usual, linked] = [
      freshSetup(...PROGRAM.start),
      location.hash ? readLink(location.hash) : null,
    ];
    this.#adopt(linked && typeof linked !== "string" ? linked : usual);
    if (typeof linked === "string")
      part("#damage").textContent =
        `This link is damaged: ${linked}. Here is the usual start in its place.`;
    if (!linked) history.replaceState(null, "", linkTo(usual));
  }

  /** @param {Setup} setup */
  #adopt(setup) {
    clearTimeout(this.#lull);
    if (setup.puzzle !== this.setup.puzzle) this.#known = {};
    if (setup.text !== this.setup.text || setup.flags !== this.setup.flags)
      this.#known.start = null;
    this.setup = setup;
    part("#damage").textContent = "";
    const question = questionFor(setup);
    if (setup.mode + question !== this.#asked) {
      this.#asked = setup.mode + question;
      part("#answer").ariaBusy = "true";
      this.#asker.ask(question);
    }
    this.#showControls();
  }

  #showControls() {
    const { setup } = this;
    const puzzle = puzzleNamed(setup.puzzle) ?? PROGRAM.puzzles[0];
    const lesson = Object.hasOwn(LESSONS, setup.lesson ?? "") ? (setup.lesson ?? "") : "";
    document.body.dataset.editor = puzzle.editor ?? "";
    part("#puzzle", document, HTMLSelectElement).value = puzzle.name;
    part("#lesson", document, HTMLSelectElement).value = lesson;
    part("#teaching").textContent = LESSONS[lesson]?.words ?? puzzle.about;
    for (const choice of part("#modes").querySelectorAll("button"))
      choice.ariaPressed = `${choice.value === setup.mode}`;

    const [editor, unused = []] = this.#editors[puzzle.editor ?? ""] ?? [];
    const controls = editor?.(setup, this.#edit, this.#known.start ?? "") ?? [];
    redraw(part("#editor"), controls);
    this.#grid.draw();
    this.#text.show(setup.text, puzzle, controls.length > 0);
    const flags = puzzle.flags.filter(
      ({ name }) => controls.length === 0 || !unused.includes(name) || name in setup.flags,
    );
    this.#flags.show(setup, flags, this.#edit);
    part("#engines").hidden = setup.mode === "hand" || !this.#known.algorithms;
    redraw(part("#engines"), enginePicker(setup, this.#known, this.#edit));
  }

  /** Redraws only for news, since a control that is replaced loses a press under way. @param {Reply} reply */
  #learn(reply) {
    const [before, now] = [this.#known, reply].map(({ algorithms, heuristics, runs }) =>
      JSON.stringify([algorithms, heuristics, runs]),
    );
    this.#known = reply;
    if (before !== now || !part("#editor").firstChild) this.#showControls();
  }

  /** @param {Answer} answer */
  #showAnswer(answer) {
    const [[reply, traces], { mode }] = [answer, this.setup];
    const { error = "", notes = [], limits, runs = [] } = reply;
    part("#busy").hidden = true;
    part("#answer").ariaBusy = null;
    // What was on the page is no answer to this problem.
    for (const id of ["#player", "#predict", "#hand"]) part(id).inert = Boolean(error);
    part("#fault").textContent = error;
    part("#gist").textContent = error || (mode === "watch" ? traces[0].summary : "");
    this.#text.blame(error);
    const isStopped = limits && traces.some((trace) => trace.status === "stopped");
    const bounds =
      isStopped &&
      `Here a search may make ${grouped(limits.expansions)} expansions, in ${limits.seconds} seconds and ${limits.bytes / 1e6} MB.`;
    part("#notes").replaceChildren(
      ...[...notes, ...(bounds ? [bounds] : [])].map((note) => element("p", {}, note)),
    );
    if (reply.algorithms) this.#learn(reply);
    if (error) {
      this.#asked = "";
      return this.#player.jump(this.#player.time);
    }

    part("#answer").dataset.mode = mode;
    this.#quiz.root.hidden = mode !== "predict";
    this.#hand.root.hidden = mode !== "hand";
    part("#player").hidden = mode === "hand";
    if (mode === "hand") return this.#hand.show(this.setup, answer, this.#edit);
    const named = traces.map((trace, at) => ({
      ...trace,
      algorithm: runs[at].replace(/:(.*)/, " ($1)"),
    }));
    this.#player.load(
      named,
      `${this.setup.puzzle}: ${reply.title}`,
      mode === "watch" ? Infinity : 0,
    );
    if (mode === "predict") this.#quiz.begin();
  }
}

new Playground();
