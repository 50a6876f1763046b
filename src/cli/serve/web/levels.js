// Steps through the puzzles of a text that has many.

/** @import { Puzzle, Reply } from "./api.js" */
import { box, button, el, fill } from "./dom.js";

export class Levels {
  element = box("row levels");
  #pick;

  /** @param {(level: number) => unknown} pick */
  constructor(pick) {
    this.#pick = pick;
  }

  /** @param {Puzzle} puzzle @param {Reply} reply */
  show({ options }, { levels = 1 }) {
    const level = Number(options.level);
    const words = `Puzzle ${level} of ${levels}`;
    if (levels === 1) return fill(this.element);
    if (this.element.querySelector("span")?.textContent === words) return;
    const step = (/** @type {string} */ name, /** @type {number} */ to) =>
      Object.assign(
        button(name, () => this.#pick(to), "small"),
        { ariaDisabled: String(to < 1 || to > levels) },
      );
    const focused = [...this.element.children].indexOf(
      /** @type {Element} */ (document.activeElement),
    );
    const parts = [
      step("Previous puzzle", level - 1),
      el("span", {}, words),
      step("Next puzzle", level + 1),
    ];
    fill(this.element, ...parts);
    parts[focused]?.focus();
  }
}
