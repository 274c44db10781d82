/** One search's part of the page. */
class Lane {
  /** Its place in a race, once it has finished. */
  placing = "";
  /** @type {Palette} */
  #palette = {};

  /**
   * @param {Trace} trace
   * @param {string} title Of the problem.
   */
  constructor(trace, title) {
    const template = part("#lane", document, HTMLTemplateElement);
    this.root = part(".lane", document.importNode(template.content, true));
    this.replay = trace.scene.wave ? new Wave(trace) : new Replay(trace);
    this.stage = new Stage(this.root, this.replay, title);
    const { path, starts } = this.replay;
    this.solution = new Solution(this.#part(".solution"), path, () => this.draw(this.#palette));
    this.code = pseudocode(trace);
    this.#part("h2").textContent = trace.algorithm;
    this.#part(".code").append(...this.code.map(([text]) => element("li", {}, text)));
    this.hasPictures = Boolean(starts[0]?.picture) && !trace.scene.map;
    this.root.classList.toggle("pictured", this.hasPictures);
    this.root.classList.toggle("wave", this.replay instanceof Wave);
  }

  /** @param {string} selector */
  #part(selector) {
    return part(selector, this.root);
  }

  /** The marks that need a legend. */
  get marks() {
    return [...this.stage.scene.marks, ...(this.hasPictures ? ["changed"] : [])];
  }

  /** @param {Palette} palette */
  draw(palette) {
    const { replay, root } = this;
    const { isFinished, trace } = replay;
    const isSolved = isFinished && replay.path.length > 0;
    this.#palette = palette;
    root.classList.toggle("finished", isFinished);
    root.classList.toggle("solved", isSolved);
    const { expanded, generated } = isFinished ? trace : replay;
    const counts = [
      element("b", {}, grouped(expanded)),
      ` expanded · ${grouped(generated)} generated`,
    ];
    this.#part(".counters").replaceChildren(...counts);
    this.#part(".placing").textContent = isFinished ? this.placing : "";
    this.#part(".level").textContent =
      isFinished && (trace.isCut || !trace.deepens) ? "" : (replay.level?.name ?? "");
    this.#part(".sentence").textContent = sentence(replay);
    const tables = replay instanceof Replay ? this.#drawLists(replay) : [];
    if (isSolved) this.#drawLeg();
    else this.#drawStep();
    // Last, since measuring has the browser lay the page out.
    for (const table of tables) keepInSight(table, table.querySelector(".fresh"));
  }

  /** Gives the frontiers' tables. @param {Replay} replay */
  #drawLists(replay) {
    const kind = replay.step?.kind ?? "";
    [...this.#part(".code").children].forEach((row, at) => {
      row.ariaCurrent = this.code[at][1].includes(kind) ? "step" : null;
    });
    const tables = replay.frontiers.map((_, side) => frontierTable(replay, side));
    this.#part(".frontiers").replaceChildren(...tables);
    this.#part(".visited").replaceChildren(...visitedList(replay));
    return tables;
  }

  #drawStep() {
    const { replay } = this;
    this.solution.pause();
    const step = replay instanceof Replay ? replay.step : undefined;
    const state = replay instanceof Wave ? replay.turn?.place : step?.state;
    const from = step?.parent === state ? null : step?.parent;
    const focus = state && { state, from, isTaken: step?.inserted !== null };
    if (replay.isFinished || !state) this.#drawMove(null, replay.starts[0]);
    else if (step?.side && from) this.#drawMove(state, from);
    else this.#drawMove(from, state);
    this.stage.draw(this.#palette, replay.isFinished ? undefined : focus);
  }

  #drawLeg() {
    const { path, leg } = this.solution;
    this.solution.draw();
    this.#drawMove(path[leg - 1]?.state, path[leg].state);
    const isWalking = leg < path.length - 1;
    const focus = { state: path[leg].node, from: path[leg - 1]?.node, isTaken: true };
    this.stage.draw(this.#palette, isWalking ? focus : undefined);
  }

  /** @type {(before: State | null | undefined, after: State | undefined) => void} */
  #drawMove(before, after) {
    const text = after?.text ?? "";
    const caption = before ? [before.text, " → ", ...markChange(text, before.text)] : [text];
    this.#part("figcaption").replaceChildren(...caption);
    const pen = new CanvasPen(part(".picture", this.root, HTMLCanvasElement));
    if (after?.picture && this.hasPictures)
      drawMove(pen, before?.picture, after.picture, this.#palette);
  }
}
