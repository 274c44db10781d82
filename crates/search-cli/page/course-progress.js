// What the student has done in the course. Each fact is stored under its own key, so two tabs never
// overwrite each other's progress.

import { recall, remember } from "search-trace/storage.js";

/** @import { Lesson } from "search-cli/protocol.js" */

/** @param {string} key */
const read = (key) => recall(`course.${key}`);
/** @type {(key: string, value: string) => void} */
const write = (key, value) => void remember(`course.${key}`, value);

export class Progress {
  /** The name of the lesson that was opened most recently. */
  get lastLesson() {
    return read("last");
  }

  /** @param {Lesson} lesson */
  visit(lesson) {
    write("last", lesson.name);
  }

  /**
   * Returns the outcome with which the student completed a task, or `null` if it is not complete.
   * @type {(lesson: Lesson, task: number) => string | null}
   */
  outcome(lesson, task) {
    return read(`${lesson.name}.${task}`);
  }

  /** @type {(lesson: Lesson, task: number, outcome: string) => void} */
  complete(lesson, task, outcome) {
    write(`${lesson.name}.${task}`, outcome);
  }

  /** @param {Lesson} lesson */
  countCompleted(lesson) {
    return lesson.tasks.filter((_, task) => this.outcome(lesson, task) !== null).length;
  }

  /** @param {Lesson} lesson */
  isDone(lesson) {
    return this.countCompleted(lesson) === lesson.tasks.length;
  }
}
