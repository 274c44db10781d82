// What the student has done in the course. It is kept in `localStorage`. If the browser does not
// allow that, it lasts until the page is closed.

/** @import { Lesson } from "search-cli/protocol.js" */

const KEY_PREFIX = "statespace.course.";

export class Progress {
  /** @type {Map<string, string>} */
  #unsaved = new Map();

  /** The name of the lesson that was opened most recently. */
  get lastLesson() {
    return this.#read("last");
  }

  /** @param {Lesson} lesson */
  visit(lesson) {
    this.#write("last", lesson.name);
  }

  /**
   * Returns the outcome with which the student completed a task, or `null` if it is not complete.
   * @type {(lesson: Lesson, task: number) => string | null}
   */
  outcome(lesson, task) {
    return this.#read(`${lesson.name}.${task}`);
  }

  /** @type {(lesson: Lesson, task: number, outcome: string) => void} */
  complete(lesson, task, outcome) {
    this.#write(`${lesson.name}.${task}`, outcome);
  }

  /** @param {Lesson} lesson */
  countCompleted(lesson) {
    return lesson.tasks.filter((_, task) => this.outcome(lesson, task) !== null).length;
  }

  /** @param {Lesson} lesson */
  isDone(lesson) {
    return this.countCompleted(lesson) === lesson.tasks.length;
  }

  /**
   * Each fact has its own key, so two tabs never overwrite each other's progress.
   * @param {string} key
   */
  #read(key) {
    try {
      return this.#unsaved.get(key) ?? localStorage.getItem(KEY_PREFIX + key);
    } catch {
      return null;
    }
  }

  /** @type {(key: string, value: string) => void} */
  #write(key, value) {
    try {
      localStorage.setItem(KEY_PREFIX + key, value);
    } catch {
      this.#unsaved.set(key, value);
    }
  }
}
