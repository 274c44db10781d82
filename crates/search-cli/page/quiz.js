import { element, query } from "search-trace/dom.js";
import { formatCount } from "search-trace/format.js";
import { describePriority } from "search-trace/narration.js";
import { Replay } from "search-trace/replay.js";
import { composite } from "search-cli/composite.js";
import { button, replaceControls } from "search-cli/controls.js";

/** @import { Step, Trace } from "search-trace/data.js" */
/** @import { Player } from "search-trace/player.js" */

const MAX_CHOICES = 8;

/**
 * The Predict mode. It asks which state leaves the frontier next, and explains the answer. The
 * correct answer comes from the recorded search.
 */
export class Quiz {
  root = query("#predict");
  #asked = 0;
  #correct = 0;

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    // Each press replaces the buttons. The second half of a double click, or a key that is held
    // down, would then press a button that the user has not seen yet.
    const choices = query(".choices", this.root);
    choices.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), {
      capture: true,
    });
    choices.addEventListener("keydown", (event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    });
  }

  /** Starts a quiz on the search that the player has loaded. */
  begin() {
    [this.#asked, this.#correct] = [0, 0];
    this.player.jump(0);
    this.#ask();
  }

  /** @type {(prompt: string, choices: Node[]) => void} */
  #display(prompt, choices) {
    query(".prompt", this.root).textContent = prompt;
    query(".score", this.root).textContent =
      this.#asked > 0 ? `${this.#correct} of ${this.#asked} right` : "";
    replaceControls(query(".choices", this.root), choices);
    composite("Choices", query(".choices", this.root));
  }

  /** Advances to just before the next step at which the frontier has more than one state. */
  #ask() {
    const { player } = this;
    const { replay } = player.lanes[0];
    if (!(replay instanceof Replay) || replay.trace.order === "stack") {
      const cause =
        replay instanceof Replay
          ? "follows one path at a time, so there is no frontier to choose from"
          : "takes too many steps on this problem to show them one by one";
      return this.#display(
        `${replay.trace.algorithm} ${cause}. Choose another algorithm or problem.`,
        [],
      );
    }
    for (const step of replay.steps.slice(replay.time)) {
      // A goal that is detected when it is generated was never selected from the frontier.
      const isChosen =
        step.kind === "expand" || (step.kind === "goal" && replay.trace.order === "priority");
      if (!isChosen || step.removed === null) continue;
      replay.seek(step.time - 1);
      const frontier = [...replay.frontiers[step.side]];
      if (new Set(frontier.map((entry) => entry.state)).size < 2) continue;
      player.jump(step.time - 1);
      return this.#showQuestion(step, frontier, replay);
    }
    player.jump(player.end);
    const ending =
      this.#asked > 0
        ? "That was the last question."
        : "This search never has two states to choose between.";
    this.#display(ending, [button("Start again", () => this.begin())]);
  }

  /** @type {(step: Step, frontier: Step[], replay: Replay) => void} */
  #showQuestion(step, frontier, { trace, frontiers }) {
    const taken = frontier[step.removed ?? 0];
    const others = frontier.filter(
      (entry, index) =>
        entry.state !== taken.state &&
        frontier.findIndex(({ state }) => state === entry.state) === index,
    );
    const stride = Math.ceil(others.length / (MAX_CHOICES - 1));
    // The choices are sorted by name, so that their order does not reveal the answer.
    const entries = [taken, ...others.filter((_, index) => index % stride === 0)].sort((a, b) =>
      a.state.text.localeCompare(b.state.text),
    );
    const choices = entries.map((entry) => {
      const numbers = trace.order === "queue" ? "" : `, ${visibleValues(entry, trace)}`;
      const choice = element("button", {
        name: entry.state.text,
        onclick: () => this.#showResult(entry, taken, step, trace),
      });
      choice.append(
        element("code", {}, entry.state.text),
        element("small", {}, `added at step ${entry.time}${numbers}`),
      );
      return choice;
    });
    const sideName = frontiers.length > 1 ? ["forward ", "backward "][step.side] : "";
    const sampleNote =
      entries.length <= others.length
        ? ` Here are ${entries.length} of its ${formatCount(frontier.length)} entries.`
        : "";
    this.#display(
      `Which state leaves the ${sideName}${trace.frontierName} next?${sampleNote}`,
      choices,
    );
  }

  /** @type {(picked: Step, taken: Step, step: Step, trace: Trace) => void} */
  #showResult(picked, taken, step, trace) {
    const [isRight, explanation] = gradeChoice(picked, taken, trace);
    this.#asked++;
    this.#correct += Number(isRight);
    document.dispatchEvent(new CustomEvent("predicted", { detail: { isRight } }));
    this.player.jump(step.time);
    this.#display(`${isRight ? "✓ Right." : "✗ Not quite."} ${explanation}`, [
      button("Next", () => this.#ask()),
    ]);
  }
}

/**
 * Returns the values that the student needs to choose an entry. If the priority is just `h` or
 * `g + h`, it is left out, so that the student works it out.
 * @type {(entry: Step, trace: Trace) => string}
 */
function visibleValues({ g, h, f }, { isInformed, formula }) {
  if (!isInformed || h === null) return `g ${g}`;
  return `g ${g}, h ${h}${/^(f = )?(g \+ )?h$|^$/.test(formula ?? "") ? "" : `, f ${f}`}`;
}

/**
 * Returns whether a choice is correct, and an explanation. A state that ties with the expanded
 * state is also correct.
 * @type {(picked: Step, taken: Step, trace: Trace) => [boolean, string]}
 */
function gradeChoice(picked, taken, trace) {
  const [pick, next, isSame] = [picked.state.text, taken.state.text, picked === taken];
  if (trace.order === "queue" || trace.order === "other") {
    const line = trace.pseudocode.find(([, kinds]) => kinds.includes("expand"))?.[0];
    const rule =
      trace.order === "queue"
        ? "A queue returns the state that has waited longest"
        : `${trace.algorithm} has the rule “${line?.trim().replace(/:$/, "") ?? "expand"}”`;
    return [
      isSame,
      `${rule}: ${next} was added at step ${taken.time}${isSame ? "" : `, and ${pick} at step ${picked.time}`}.`,
    ];
  }
  const rule = `The state with the lowest ${trace.formula} comes first${trace.order === "layers" ? ", one level at a time" : ""}`;
  if (isSame) return [true, `${rule}, and ${next} has ${describePriority(taken, trace)}.`];
  if (trace.order === "layers" && picked.depth !== taken.depth)
    return [
      false,
      `${rule}: ${next} is on level ${taken.depth}, and ${pick} on level ${picked.depth}.`,
    ];
  if ((picked.f ?? picked.g) === (taken.f ?? taken.g))
    return [
      true,
      `${rule}, and ${pick} ties with ${next}, so both are correct. This implementation takes ${next}.`,
    ];
  return [
    false,
    `${rule}: ${next} has ${describePriority(taken, trace)}, and ${pick} has ${describePriority(picked, trace)}.`,
  ];
}
