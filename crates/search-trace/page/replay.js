/* exported Replay */
"use strict";

/**
 * One recorded search, at a moment that can move either way.
 *
 * Each step says where it removed from and inserted into its side's frontier, so stepping back
 * undoes just that, and no algorithm is written here.
 */
class Replay {
  constructor(trace) {
    const cells = trace.cells.map(([label, tone, colour]) => ({ label, tone, colour }));
    const picture = ([columns, ids, links]) => ({
      columns,
      cells: ids.map((id) => cells[id]),
      links,
    });
    this.trace = trace;
    this.nodes = trace.states.map(([text, row, drawn]) => ({
      text,
      row,
      picture: drawn && picture(drawn),
      /** The steps that have placed it so far, and how many frontiers hold it. */
      placings: [],
      waiting: 0,
    }));
    this.steps = trace.steps.map(
      ([kind, side, state, parent, action, depth, g, h, f, removed, inserted]) => {
        const node = this.nodes[state];
        return {
          kind,
          side,
          node,
          parent: this.nodes[parent],
          action,
          depth,
          g,
          h,
          f,
          removed,
          inserted,
        };
      },
    );
    this.path = trace.path.map((state) => this.nodes[state]);
    this.frontiers = this.steps.some((step) => step.side === 1) ? [[], []] : [[]];
    this.time = 0;
    this.expanded = 0;
    this.generated = 0;
  }

  get isFinished() {
    return this.time === this.steps.length;
  }

  /** The step that has just happened. */
  get step() {
    return this.steps[this.time - 1];
  }

  seek(time) {
    while (this.time < Math.min(time, this.steps.length)) this.#apply(this.steps[this.time++]);
    while (this.time > time) this.#undo(this.steps[--this.time]);
  }

  /** The time at which the next level begins: a greater depth, priority or bound. */
  nextLevel() {
    const reached = [-Infinity, -Infinity];
    const index = this.steps.findIndex((step, index) => {
      const level = step.f === null ? step.depth : parseFloat(step.f.replace("(", ""));
      const rises = step.kind === "expand" && level > reached[step.side];
      if (rises) reached[step.side] = level;
      return index >= this.time && (rises || step.kind === "deepen");
    });
    return index < 0 ? this.steps.length : index + 1;
  }

  #apply(step) {
    const frontier = this.frontiers[step.side];
    if (step.removed !== null) [step.displaced] = frontier.splice(step.removed, 1);
    if (step.inserted !== null) {
      frontier.splice(step.inserted, 0, step);
      step.node.placings.push(step);
    }
    this.#count(step, 1);
  }

  #undo(step) {
    const frontier = this.frontiers[step.side];
    if (step.inserted !== null) {
      frontier.splice(step.inserted, 1);
      step.node.placings.pop();
    }
    if (step.removed !== null) frontier.splice(step.removed, 0, step.displaced);
    this.#count(step, -1);
  }

  #count(step, sign) {
    step.node.waiting += sign * ((step.inserted !== null) - (step.removed !== null));
    this.expanded += sign * (step.kind === "expand");
    this.generated += sign * (step.action !== null);
  }
}
