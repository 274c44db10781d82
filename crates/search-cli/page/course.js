// The course: the panel that shows a lesson, and the controls that open one. The lessons come from
// `src/playground/course.md`.

import { query } from "search-trace/dom.js";
import { counted } from "search-trace/format.js";
import { Progress } from "search-cli/course-progress.js";
import { prose, TaskView } from "search-cli/course-task.js";
import { PAGE_DATA } from "search-cli/protocol.js";
import { newSetup } from "search-cli/setup.js";

/** @import { Answer, Lesson, Problem } from "search-cli/protocol.js" */
/** @import { Edit, Setup } from "search-cli/setup.js" */

const LESSONS = PAGE_DATA.lessons;

/** @param {string | null | undefined} name */
const findLesson = (name) => LESSONS.find((lesson) => lesson.name === name);

/** @type {(lesson: Lesson) => Setup} */
const setupOf = ({ name, setup }) => ({ ...newSetup(setup), ...setup, lesson: name });

/** @param {Setup} setup */
const searchOf = ({ mode, exercise, runs }) => JSON.stringify([mode, exercise, runs]);

/** @type {(a: Problem, b: Problem) => boolean} */
function isSameProblem(a, b) {
  const flags = Object.keys({ ...a.flags, ...b.flags });
  const hasSameFlags = flags.every((flag) => a.flags[flag] === b.flags[flag]);
  return a.puzzle === b.puzzle && a.text === b.text && hasSameFlags;
}

export class Course {
  #root = query("#course");
  #text = query("#lesson-text");
  #menu = query("#lesson", document, HTMLSelectElement);
  #progress = new Progress();
  /** @type {Lesson | undefined} */
  #lesson;
  /** @type {TaskView[]} */
  #tasks = [];
  #rightPredictions = 0;

  /** @param {Edit} edit */
  constructor(edit) {
    this.edit = edit;
    query("#lessons").hidden = LESSONS.length === 0;
    this.#menu.append(new Option("none", ""), ...LESSONS.map(({ name }) => new Option("", name)));
    this.#menu.onchange = () => this.#open(findLesson(this.#menu.value));
    query("#enter-course").onclick = () => this.#open(this.#lessonToResume());
    query("#leave-course").onclick = () => this.#open(undefined);
    query("#reset-lesson").onclick = () => this.#open(this.#lesson);
    query("#previous-lesson").onclick = () => this.#open(LESSONS[this.#index - 1]);
    query("#next-lesson").onclick = (event) => {
      // The second click of a double click would skip a lesson.
      if (event.detail < 2) this.#open(LESSONS[this.#index + 1]);
    };

    document.addEventListener("predicted", (event) => {
      const { isRight } = /** @type {CustomEvent} */ (event).detail;
      this.#report("predict", isRight ? `${++this.#rightPredictions}` : "mistake");
    });
    document.addEventListener("graded", (event) => {
      const { exercise, passed } = /** @type {CustomEvent} */ (event).detail;
      if (exercise === this.#lesson?.setup.exercise)
        this.#report("code", passed ? "passed" : "failed");
    });
  }

  get #index() {
    return LESSONS.findIndex((lesson) => lesson === this.#lesson);
  }

  /** Returns the lesson that was open last or, if it is done, the next one that is not. */
  #lessonToResume() {
    const last = findLesson(this.#progress.lastLesson) ?? LESSONS[0];
    const remaining = LESSONS.slice(LESSONS.indexOf(last));
    return remaining.find((lesson) => !this.#progress.isDone(lesson)) ?? last;
  }

  /**
   * Opens a lesson. Without one, this leaves the course and keeps the problem.
   * @param {Lesson | undefined} lesson
   */
  #open(lesson) {
    const hadFocusInMenu = document.activeElement === this.#menu;
    this.edit(lesson ? setupOf(lesson) : { lesson: undefined });
    scrollTo(0, 0);
    if (!hadFocusInMenu) (lesson ? this.#text : this.#menu).focus({ preventScroll: true });
  }

  /**
   * Shows the lesson that a setup names, or hides the panel if it names none.
   * @param {Setup} setup
   */
  show(setup) {
    const lesson = findLesson(setup.lesson);
    if (lesson !== this.#lesson) {
      this.#lesson = lesson;
      this.#tasks = [];
      if (lesson) this.#showLesson(lesson);
    }
    this.#root.hidden = !lesson;
    this.#menu.value = lesson?.name ?? "";
    this.#showProgress();
    if (!lesson) return void delete document.body.dataset.lesson;

    const original = setupOf(lesson);
    const isEdited = !isSameProblem(setup, original);
    const hasOtherSearch = searchOf(setup) !== searchOf(original);
    query("#lesson-changed").hidden = !isEdited && !hasOtherSearch;
    const needsEditor = isEdited || lesson.tasks.some(({ kind }) => kind === "edit");
    const layout = needsEditor ? "editor" : "picture";
    document.body.dataset.lesson = setup.mode === "code" ? "code" : layout;
  }

  /** @param {Lesson} lesson */
  #showLesson(lesson) {
    this.#progress.visit(lesson);
    this.#rightPredictions = 0;
    this.#tasks = lesson.tasks.map((task, index) => {
      const view = new TaskView(task, (outcome) => this.#respond(index, outcome));
      view.showResponse(this.#progress.outcome(lesson, index));
      return view;
    });
    query("h2", this.#root).textContent = `${this.#index + 1}. ${lesson.title}`;
    this.#text.replaceChildren(prose(lesson.html), ...this.#tasks.map((view) => view.root));
    this.#root.hidden = false;
    this.#text.scrollTop = 0;
    query("#previous-lesson", document, HTMLButtonElement).disabled = this.#index === 0;
    query("#next-lesson").textContent = this.#index + 1 < LESSONS.length ? "Next" : "Finish";
  }

  #showProgress() {
    const [progress, lesson] = [this.#progress, this.#lesson];
    LESSONS.forEach((each, index) => {
      const label = `${index + 1}. ${each.title}${progress.isDone(each) ? " ✓" : ""}`;
      const option = this.#menu.options[index + 1];
      if (option.text !== label) option.text = label;
    });
    const enter = query("#enter-course");
    enter.hidden = Boolean(lesson) || LESSONS.length === 0;
    enter.textContent = progress.lastLesson ? "Continue the course" : "Start the course";
    if (!lesson) return;
    const tasks = counted(lesson.tasks.length, "task");
    query("#lesson-progress").textContent =
      `Lesson ${this.#index + 1} of ${LESSONS.length}\n${progress.countCompleted(lesson)} of ${tasks} done`;
    query("#next-lesson").classList.toggle("primary", progress.isDone(lesson));
  }

  /**
   * Lets the tasks respond to an answer from the backend that has no error.
   * @type {(setup: Setup, answer: Answer) => void}
   */
  observe(setup, [{ game }, [trace]]) {
    if (!this.#lesson || !trace) return;
    const isEdited = !isSameProblem(setup, this.#lesson.setup);
    if (setup.mode === "hand" && game) {
      const isAtGoal = trace.path.length === 1;
      this.#report("solve", isAtGoal && !isEdited ? `${game.played.length}` : null);
    } else if (setup.mode === "watch") {
      const result = trace.status === "unsolvable" ? "no path" : trace.answer;
      this.#report("edit", isEdited ? result : null);
    }
  }

  /**
   * Passes an outcome to the lesson's task of that kind. A task that is complete ignores anything
   * but another success, so that the student can go on experimenting.
   * @type {(kind: string, outcome: string | null) => void}
   */
  #report(kind, outcome) {
    const index = this.#tasks.findIndex((view) => view.task.kind === kind);
    if (!this.#lesson || index < 0) return;
    const isRight = outcome !== null && this.#tasks[index].responseTo(outcome)?.isRight;
    const isComplete = this.#progress.outcome(this.#lesson, index) !== null;
    // Code that fails is reported even then, or the task would praise it.
    if (isRight || !isComplete || kind === "code") this.#respond(index, outcome);
  }

  /** @type {(index: number, outcome: string | null) => void} */
  #respond(index, outcome) {
    const view = this.#tasks[index];
    view.showResponse(outcome);
    view.revealResponse(this.#text);
    if (this.#lesson && outcome !== null && view.responseTo(outcome)?.isRight)
      this.#progress.complete(this.#lesson, index, outcome);
    this.#showProgress();
  }
}
