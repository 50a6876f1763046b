// Shows how each clue in English was understood.

/** @import { Reply } from "./api.js" */
import { el, fill, fold } from "./dom.js";

export class Readings {
  #list = el("dl", { className: "readings" });
  element = Object.assign(
    fold(
      "How the clues were read",
      this.#list,
      el("p", { className: "soft" }, "To correct a clue, write its plain form in its place."),
    ),
    { hidden: true },
  );

  /** @param {Reply} reply */
  show({ readings = [] }) {
    this.element.hidden = !readings.length;
    const entries = readings.flatMap(({ clue, text, plain }) => [
      el("dt", {}, `${clue}. ${text}`),
      el("dd", {}, el("code", {}, plain)),
    ]);
    fill(this.#list, ...entries);
  }
}
