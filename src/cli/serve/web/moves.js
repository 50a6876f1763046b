// The legal moves as buttons, in words.

/** @import { Board } from "./board/board.js" @import { Reply } from "./api.js" */
import { box, button, capitalised, fill, fold } from "./dom.js";

const MOST_MOVES = 200;

export class Moves {
  #list = box("row moves");
  element = Object.assign(fold("Legal moves", this.#list), { hidden: true });
  #board;
  #take;

  /** @param {Board} board @param {(action: string) => unknown} take */
  constructor(board, take) {
    this.#board = board;
    this.#take = take;
  }

  /** @param {Reply} reply */
  show({ actions = [], controls = [] }) {
    const hadFocus = this.#list.contains(document.activeElement);
    const move = (/** @type {string} */ action) => {
      const words = controls.find((it) => it.action === action)?.words ?? action;
      const made = button(capitalised(words), () => this.#take(action));
      // The second click of a double click would fall on another move.
      made.addEventListener(
        "click",
        (event) => event.detail > 1 && event.stopImmediatePropagation(),
        true,
      );
      return made;
    };
    this.element.hidden = !actions.length;
    this.element.open ||= controls.some((it) => !it.places.length);
    fill(this.#list, ...actions.slice(0, MOST_MOVES).map(move));
    if (hadFocus) (this.#list.querySelector("button") ?? this.#board).focus();
  }
}
