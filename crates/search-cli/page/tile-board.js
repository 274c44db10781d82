// The board of a sliding puzzle in the By hand mode. The backend names a move by the direction in
// which the blank goes, but a player thinks of the tile, which goes the opposite way.

import { element } from "search-trace/dom.js";

/** @import { Picture } from "search-trace/data.js" */

/** @type {Record<string, string>} */
export const OPPOSITE = { left: "right", right: "left", up: "down", down: "up" };

/** Shows the tiles as buttons. Each cell keeps its button, so a move never interrupts a press. */
export class TileBoard {
  root = element("div", { className: "tiles", role: "group", ariaLabel: "The board" });
  /**
   * The label of each cell. It is empty for the blank.
   * @type {string[]}
   */
  #tiles = [];
  #columns = 0;

  /** @param {(cell: number) => void} onPress */
  constructor(onPress) {
    this.onPress = onPress;
  }

  /** @param {Picture} picture */
  show({ columns, cells }) {
    [this.#tiles, this.#columns] = [cells.map(([label]) => label), columns];
    if (this.root.children.length !== cells.length)
      // The arrow keys and the move buttons serve the keyboard, so the tiles are not tab stops.
      this.root.replaceChildren(
        ...cells.map((_, cell) =>
          element("button", { tabIndex: -1, onclick: () => this.onPress(cell) }),
        ),
      );
    this.root.style.setProperty("--columns", `${columns}`);
    this.root.style.setProperty("--rows", `${cells.length / columns}`);
    this.root.querySelectorAll("button").forEach((button, cell) => {
      const [label, tone] = cells[cell];
      button.textContent = label;
      button.ariaLabel = label ? `slide tile ${label}` : "the blank";
      button.dataset.tone = tone;
      button.ariaDisabled = `${!this.actionAt(cell)}`;
    });
  }

  /**
   * Returns how far the blank's index changes when it moves in a direction.
   * @param {string} action
   */
  #offset(action) {
    return { left: -1, right: 1, up: -this.#columns, down: this.#columns }[action] ?? 0;
  }

  /**
   * Returns the move that slides the tile in a cell, if that tile is next to the blank.
   * @param {number} cell
   */
  actionAt(cell) {
    const blank = this.#tiles.indexOf("");
    const isInSameRow = Math.floor(cell / this.#columns) === Math.floor(blank / this.#columns);
    const actions = isInSameRow ? ["left", "right"] : ["up", "down"];
    return actions.find((action) => blank + this.#offset(action) === cell);
  }

  /**
   * Names an available move by its tile, as in “5 right”.
   * @param {string} action
   */
  nameMove(action) {
    return `${this.#tiles[this.#tiles.indexOf("") + this.#offset(action)]} ${OPPOSITE[action]}`;
  }

  /**
   * Names the moves that led to this board, by undoing them one at a time.
   * @param {string[]} actions
   */
  namePlayed(actions) {
    const tiles = [...this.#tiles];
    const names = actions.toReversed().map((action) => {
      const blank = tiles.indexOf("");
      const cell = blank - this.#offset(action);
      [tiles[blank], tiles[cell]] = [tiles[cell], ""];
      return `${tiles[blank]} ${OPPOSITE[action]}`;
    });
    return names.reverse();
  }
}
