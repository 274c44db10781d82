/** Play by hand. The engines give the moves that are open, and the best way on. */
class Hand {
  root = part("#hand");
  #canvas = part("canvas", this.root, HTMLCanvasElement);
  #view = new View(this.#canvas, { change: () => this.draw(), point() {} });
  /** @type {Tree | Terrain | Network | undefined} */
  #scene;
  /** The least cost from the start, for the latest question that had no moves. */
  #least = { question: "", cost: NaN };

  constructor() {
    new ResizeObserver(() => this.draw()).observe(this.#canvas);
    addEventListener("keydown", (event) => {
      const isTyping =
        event.target instanceof Element && event.target.matches("input, select, textarea");
      const way = event.key in ARROWS && event.key.slice("Arrow".length).toLowerCase();
      const move = way && this.root.querySelector(`.choices [name="${way}"]`);
      if (
        this.root.hidden ||
        this.root.inert ||
        isTyping ||
        event.defaultPrevented ||
        event.altKey ||
        !(move instanceof HTMLElement)
      )
        return;
      event.preventDefault();
      move.click();
    });
  }

  /** @type {(setup: Setup, answer: Answer, edit: Edit) => void} */
  show(setup, [{ made = [], open = [] }, [trace]], edit) {
    // With no path and no wave, a scene shows only where one stands.
    const replay = new Replay({ ...trace, path: [] });
    this.#scene = sceneOf(replay, this.#view);
    this.draw();

    const [{ moves }, left] = [setup, trace.path.length - 1];
    const isCounted =
      [...made, ...open].every(({ cost }) => cost === 1) && !/cost/.test(trace.summary);
    const question = questionFor({ ...setup, moves: [] });
    if (moves.length === 0)
      this.#least = { question, cost: isCounted ? left : Number(trace.answer) };
    const best = open
      .filter(({ state }) => left > 0 && state === replay.states[trace.path[1][1]].text)
      .sort((a, b) => (a.cost ?? 0) - (b.cost ?? 0))[0];
    const choices = open.slice(0, 200).map((move, index) => {
      const words = [
        element("b", {}, move.action === move.state ? "" : move.action),
        element(
          "code",
          {},
          move.action && move.action !== move.state && move.state.length > 16 ? "" : move.state,
        ),
        element("small", {}, isCounted ? "" : `cost ${move.costText}`),
      ];
      return element(
        "button",
        { name: move.action, onclick: () => edit({ moves: [...moves, index] }) },
        ...words,
      );
    });
    const prompt = part(".prompt", this.root);
    const way = isCounted
      ? `${counted(left, "move")} left at best.`
      : `The best way on has ${counted(left, "move")}, and ${/cost .+?(?= \([^(]*\)\.)/.exec(trace.summary) ?? "the least cost"}.`;
    const ending =
      trace.status === "stopped"
        ? `How many moves are left is not known. ${trace.summary}`
        : trace.summary;
    const least = this.#least.question === question ? this.#least.cost : undefined;
    prompt.textContent = left === 0 ? marking(made, isCounted, least) : left > 0 ? way : ending;
    part("h2", this.root).textContent = replay.starts[0]?.text ?? "";
    part(".made", this.root).textContent =
      made.length > 0
        ? `Your ${counted(made.length, "move")}: ${made.map((move) => move.action || move.state).join(", ")}`
        : "";
    redraw(part(".choices", this.root), choices);
    const hint = () => {
      prompt.textContent = `${way} Try ${best.action ? `“${best.action}”` : best.state}.`;
      choices[open.indexOf(best)]?.focus();
      choices[open.indexOf(best)]?.classList.add("hinted");
    };
    Object.assign(part("#hint"), { disabled: !best, onclick: hint });
    Object.assign(part("#undo"), {
      disabled: moves.length === 0,
      onclick: () => edit({ moves: moves.slice(0, -1) }),
    });
    Object.assign(part("#again"), {
      disabled: moves.length === 0,
      onclick: () => edit({ moves: [] }),
    });
  }

  draw() {
    this.#scene?.draw(new CanvasPen(this.#canvas), readPalette(), undefined);
  }
}

/** @param {number} cost */
const rounded = (cost) => Number(cost.toPrecision(7));

/**
 * What to say of a game that has reached a goal.
 * @type {(made: Move[], isCounted: boolean, least: number | undefined) => string}
 */
function marking(made, isCounted, least) {
  const cost = rounded(made.reduce((sum, move) => sum + (move.cost ?? NaN), 0));
  const price = isCounted || Number.isNaN(cost) ? "" : `, at cost ${cost}`;
  const solved = `✓ Solved, in ${counted(made.length, "move")}${price}.`;
  if (least === undefined || !(least >= 0)) return solved;
  return `${solved} ${cost > rounded(least) ? `The best is ${rounded(least)}.` : "That is the best."}`;
}
