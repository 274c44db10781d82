const MOST_CHOICES = 8;

/** Asks which state comes off the frontier next, and says why. The answer is the real engine's next step. */
class Quiz {
  root = part("#predict");
  #asked = 0;
  #right = 0;

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
  }

  /** Begins on the search that the player has. */
  begin() {
    [this.#asked, this.#right] = [0, 0];
    this.player.jump(0);
    this.#ask();
  }

  /** @type {(words: string, choices: Node[]) => void} */
  #say(words, choices) {
    part(".prompt", this.root).textContent = words;
    part(".score", this.root).textContent =
      this.#asked > 0 ? `${this.#right} of ${this.#asked} right` : "";
    redraw(part(".choices", this.root), choices);
  }

  /** Goes on to just before the next step at which there is a choice. */
  #ask() {
    const { player } = this;
    const { replay } = player.lanes[0];
    if (!(replay instanceof Replay) || replay.trace.order === "stack") {
      const cause =
        replay instanceof Replay
          ? "follows one path at a time, so its next state is never a choice"
          : "is too long here to show step by step";
      return this.#say(`${replay.trace.algorithm} ${cause}. Pick another engine or problem.`, []);
    }
    for (const step of replay.steps.slice(replay.time)) {
      // A goal that was found as it was generated was never chosen.
      const isChosen =
        step.kind === "expand" || (step.kind === "goal" && replay.trace.order === "priority");
      if (!isChosen || step.removed === null) continue;
      replay.seek(step.time - 1);
      const frontier = [...replay.frontiers[step.side]];
      if (new Set(frontier.map((entry) => entry.state)).size < 2) continue;
      player.jump(step.time - 1);
      return this.#offer(step, frontier, replay);
    }
    player.jump(player.end);
    const ending =
      this.#asked > 0
        ? "That was the last choice."
        : "This search never has two states to choose between.";
    this.#say(ending, [button("Start again", () => this.begin())]);
  }

  /** @type {(step: Step, frontier: Step[], replay: Replay) => void} */
  #offer(step, frontier, { trace, frontiers }) {
    const taken = frontier[step.removed ?? 0];
    const others = frontier.filter(
      (entry, at) =>
        entry.state !== taken.state &&
        frontier.findIndex(({ state }) => state === entry.state) === at,
    );
    const every = Math.ceil(others.length / (MOST_CHOICES - 1));
    // In the order of their names, which gives nothing away.
    const entries = [taken, ...others.filter((_, at) => at % every === 0)].sort((a, b) =>
      a.state.text.localeCompare(b.state.text),
    );
    const choices = entries.map((entry) => {
      const numbers = trace.order === "queue" ? "" : `, ${clues(entry, trace)}`;
      const made = element("button", {
        name: entry.state.text,
        onclick: () => this.#judge(entry, taken, step, trace),
      });
      made.append(
        element("code", {}, entry.state.text),
        element("small", {}, `joined at step ${entry.time}${numbers}`),
      );
      return made;
    });
    const which = frontiers.length > 1 ? ["forward ", "backward "][step.side] : "";
    const some =
      entries.length <= others.length
        ? ` Here are ${entries.length} of its ${grouped(frontier.length)}.`
        : "";
    this.#say(`Which state comes off the ${which}${trace.frontierName} next?${some}`, choices);
  }

  /** @type {(picked: Step, taken: Step, step: Step, trace: Trace) => void} */
  #judge(picked, taken, step, trace) {
    const [isRight, why] = verdict(picked, taken, trace);
    this.#asked++;
    this.#right += Number(isRight);
    this.player.jump(step.time);
    this.#say(`${isRight ? "✓ Right." : "✗ Not quite."} ${why}`, [
      button("Next", () => this.#ask()),
    ]);
  }
}

/**
 * The numbers that a pick can go by. The sum is left to the student, unless it has other terms.
 * @type {(entry: Step, trace: Trace) => string}
 */
function clues({ g, h, f }, { isInformed, formula }) {
  if (!isInformed || h === null) return `g ${g}`;
  return `g ${g}, h ${h}${/^(f = )?(g \+ )?h$|^$/.test(formula ?? "") ? "" : `, f ${f}`}`;
}

/**
 * Whether a pick is right, and why. One that ties with the state that was taken is as good.
 * @type {(picked: Step, taken: Step, trace: Trace) => [boolean, string]}
 */
function verdict(picked, taken, trace) {
  const [pick, next, isSame] = [picked.state.text, taken.state.text, picked === taken];
  if (trace.order === "queue" || trace.order === "other") {
    const line = trace.pseudocode.find(([, kinds]) => kinds.includes("expand"))?.[0];
    const rule =
      trace.order === "queue"
        ? "A queue gives the state that has waited longest"
        : `${trace.algorithm} has the rule “${line?.trim().replace(/:$/, "") ?? "expand"}”`;
    return [
      isSame,
      `${rule}: ${next} joined at step ${taken.time}${isSame ? "" : `, and ${pick} at step ${picked.time}`}.`,
    ];
  }
  const rule = `The least ${trace.formula} comes first${trace.order === "layers" ? ", a level at a time" : ""}`;
  if (isSame) return [true, `${rule}, and ${next} has ${rank(taken, trace)}.`];
  if (trace.order === "layers" && picked.depth !== taken.depth)
    return [
      false,
      `${rule}: ${next} is on level ${taken.depth}, and ${pick} on level ${picked.depth}.`,
    ];
  if ((picked.f ?? picked.g) === (taken.f ?? taken.g))
    return [
      true,
      `${rule}, and ${pick} ties with ${next}, so either would do. This engine takes ${next}.`,
    ];
  return [
    false,
    `${rule}: ${next} has ${rank(taken, trace)}, and ${pick} has ${rank(picked, trace)}.`,
  ];
}
