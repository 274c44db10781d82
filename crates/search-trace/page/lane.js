/* global drawPicture, Graph, prepare, pseudocode, Replay, sentence, Terrain */
/* exported Lane */
"use strict";

const MOST_LISTED = 40;

/** An element holding these children. Strings go in as text, never as markup. */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** One search's part of the page. */
class Lane {
  constructor(trace) {
    this.root = document.getElementById("lane").content.firstElementChild.cloneNode(true);
    this.replay = new Replay(trace);
    this.graph = new (trace.map ? Terrain : Graph)(this.#part(".graph"), this.replay);
    if (trace.map) this.#part(".graph").ariaLabel = "The search, spreading over the map";
    this.code = pseudocode(trace);
    this.#part("h2").textContent = trace.algorithm;
    this.#part(".code").append(...this.code.map(([line]) => element("li", line)));
    this.#part(".picture").hidden = !this.replay.nodes[0]?.picture;
    this.root.classList.toggle("wide", this.replay.nodes[0]?.picture?.columns > 5);
    const isInformed = this.replay.steps.some((step) => step.f !== null && step.f !== step.g);
    this.columns = isInformed ? ["g", "h", "f"] : ["g"];
  }

  #part(selector) {
    return this.root.querySelector(selector);
  }

  draw(palette) {
    const { replay } = this;
    const { step } = replay;
    const count = (number) => number.toLocaleString("en");
    this.root.classList.toggle("finished", replay.isFinished);
    this.#part(".counters").textContent =
      `${count(replay.expanded)} expanded · ${count(replay.generated)} generated`;
    this.#part(".sentence").textContent = sentence(replay);
    this.#part("figcaption").textContent = step?.node.text ?? "";
    this.#part(".frontiers").replaceChildren(
      ...replay.frontiers.map((frontier, side) => this.#table(frontier, side)),
    );
    this.code.forEach(([, ...kinds], line) => {
      this.#part(".code").children[line].ariaCurrent = kinds.includes(step?.kind) ? "step" : null;
    });

    this.graph.draw(palette);
    const { pen, width, height } = prepare(this.#part(".picture"));
    if (step?.node.picture)
      drawPicture(pen, step.node.picture, { x: width / 2, y: height / 2, width, height }, palette);
  }

  #table(frontier, side) {
    const { frontiers, trace, step } = this.replay;
    const name = frontiers.length > 1 ? ["forward", "backward"][side] : trace.frontierName;
    const row = (tag, cells) => element("tr", ...cells.map((cell) => element(tag, cell)));
    const rows = frontier.slice(0, MOST_LISTED).map((entry) => {
      const made = row("td", [entry.node.text, ...this.columns.map((column) => entry[column])]);
      made.classList.toggle("fresh", entry === step);
      return made;
    });
    const rest =
      frontier.length > MOST_LISTED ? [row("td", [`${frontier.length - MOST_LISTED} more`])] : [];
    const head = row("th", [`${name} (${frontier.length})`, ...this.columns]);
    return element(
      "table",
      element("thead", head),
      element("tbody", ...rows),
      element("tfoot", ...rest),
    );
  }
}
