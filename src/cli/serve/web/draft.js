// What Set and Rules share: a puzzle whose edits are kept, and can be undone.

/** @import { Puzzle } from "./api.js" @import { View } from "./saved/shelf.js" */
import { addressOf, fieldsOf, keep } from "./address.js";
import { el } from "./dom.js";
import { nameOf } from "./names.js";
import { draftOf, puzzleOf } from "./saved/work.js";

/** Typing with no pause of this many milliseconds is undone in one step. */
const BURST = 1000;

export class Draft {
  #burst = { field: "", at: 0 };

  /** @param {View} view @param {Puzzle} start */
  constructor(view, start) {
    const { draft, begun } = draftOf(view, start);
    this.work = draft;
    /** Offers a draft that began as this puzzle. */
    this.reminder =
      begun &&
      el(
        "p",
        { className: "message reminder" },
        el(
          "a",
          { href: addressOf(view, begun.puzzle) },
          `Go on with your edits of this: ${nameOf(begun, begun.puzzle)}`,
        ),
      );
    if (draft.isKept) keep(this.puzzle);
  }

  get puzzle() {
    return puzzleOf(this.work.now);
  }

  /** @param {Partial<Puzzle>} change @param {unknown} [cause] */
  change(change, cause) {
    this.work.add(fieldsOf({ ...this.puzzle, ...change }), cause);
    keep(this.puzzle);
  }

  /** @param {"puzzle" | "rules"} field @param {string} text */
  type(field, text) {
    const at = performance.now();
    if (field !== this.#burst.field || at - this.#burst.at > BURST) this.#burst = { field, at };
    this.#burst.at = at;
    this.change({ [field]: text }, this.#burst);
  }
}
