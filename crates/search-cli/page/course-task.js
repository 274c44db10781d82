// One task of a lesson. What the student does produces an outcome, which is a short string, and the
// task shows the response that `course.md` gives for that outcome.
//
// | Kind    | What the student does          | The outcome                                      |
// | choice  | Presses one of the answers     | The answer                                       |
// | number  | Types a whole number           | The number                                       |
// | solve   | Reaches a goal by hand         | The number of moves                              |
// | predict | Answers in the Predict mode    | The number of right answers so far, or `mistake` |
// | edit    | Changes the problem            | The new answer of the search, or `no path`       |
// | code    | Runs code in the Code mode     | `passed` or `failed`                             |

import { element } from "search-trace/dom.js";

/** @import { LessonTask } from "search-cli/protocol.js" */

/**
 * Creates an element from HTML that was rendered from `course.md`. It never contains a user's text.
 * @param {string} html
 */
export const prose = (html) => element("div", { className: "prose", innerHTML: html });

export class TaskView {
  #feedback = element("div", { className: "feedback", role: "status" });

  /**
   * @param {LessonTask} task
   * @param {(outcome: string) => void} onAnswer Receives an answer that is given in the task itself.
   */
  constructor(task, onAnswer) {
    this.task = task;
    const hints = task.hints.map(({ title, html }) =>
      element("details", {}, element("summary", {}, `Hint: ${title}`), prose(html)),
    );
    this.root = element("div", { className: "task" }, element("h3", {}, "Your turn"));
    this.root.append(prose(task.html));
    if (task.kind === "choice") this.root.append(this.#choices(onAnswer));
    if (task.kind === "number") this.root.append(this.#numberForm(onAnswer));
    this.root.append(this.#feedback, ...hints);
  }

  /** @param {(outcome: string) => void} onAnswer */
  #choices(onAnswer) {
    const buttons = this.task.responses.map(({ outcome }) =>
      element("button", { value: outcome, onclick: () => onAnswer(outcome) }, outcome),
    );
    return element("div", { className: "answers" }, ...buttons);
  }

  /** @param {(outcome: string) => void} onAnswer */
  #numberForm(onAnswer) {
    const input = element("input", { ariaLabel: "Your answer", inputMode: "numeric", size: 8 });
    const form = element("form", { className: "row" }, input, element("button", {}, "Check"));
    form.onsubmit = (event) => {
      event.preventDefault();
      // People separate thousands with a comma, a point or a space.
      const typed = input.value.normalize("NFKC").trim();
      if (/^(\d+|\d{1,3}([,. ]\d{3})+)$/.test(typed)) onAnswer(`${+typed.replace(/\D/g, "")}`);
      else this.#showFeedback("", element("p", {}, "Type a whole number in digits, such as 12."));
    };
    return form;
  }

  /**
   * Returns the response to an outcome, if the task has one.
   * @param {string} outcome
   */
  responseTo(outcome) {
    const { responses } = this.task;
    return (
      responses.find((response) => response.outcome === outcome) ??
      responses.find((response) => response.outcome === "")
    );
  }

  /**
   * Shows the response to an outcome, or removes the previous response if there is none.
   * @param {string | null} outcome
   */
  showResponse(outcome) {
    for (const choice of this.root.querySelectorAll("button"))
      if (choice.value) choice.ariaPressed = `${choice.value === outcome}`;
    const input = this.root.querySelector("input");
    if (input && !input.value) input.value = outcome ?? "";
    const response = outcome === null ? undefined : this.responseTo(outcome);
    if (!response) return this.#showFeedback("");
    const verdict = element("b", {}, response.isRight ? "✓ Right. " : "✗ Not yet. ");
    const explanation = prose(response.html);
    explanation.firstElementChild?.prepend(verdict);
    this.#showFeedback(response.isRight ? "right" : "wrong", explanation);
  }

  /** @type {(verdict: string, ...content: Node[]) => void} */
  #showFeedback(verdict, ...content) {
    this.#feedback.dataset.verdict = verdict;
    this.#feedback.replaceChildren(...content);
  }

  /**
   * Scrolls the lesson's text, but not the page, until the response is visible.
   * @param {HTMLElement} scroller
   */
  revealResponse(scroller) {
    if (!this.#feedback.firstChild) return;
    const [box, view] = [this.#feedback, scroller].map((part) => part.getBoundingClientRect());
    // The margin shows the student that there is more text below.
    const margin = Math.min(70, Math.max(0, view.height - box.height));
    scroller.scrollTop += Math.min(
      box.top - view.top,
      Math.max(0, box.bottom + margin - view.bottom),
    );
  }
}
