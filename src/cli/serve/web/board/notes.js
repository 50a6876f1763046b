// The words that go with a picture: a line or two as its caption, or a story and its clues on a card.

/** @import { Reason } from "../api.js" @import { Lights } from "./lights.js" */
import { box, el, fill } from "../dom.js";

const MOST_IN_CAPTION = 2;

export class Notes {
  caption = box("notes caption");
  card = el("section", { className: "card notes", ariaLabel: "Clues", tabIndex: 0, hidden: true });
  /** @type {Reason[]} */ #notes = [];
  /** @type {HTMLElement[]} */ #lines = [];

  /** @param {Reason[]} notes */
  show(notes) {
    if (JSON.stringify(notes) === JSON.stringify(this.#notes)) return;
    this.#notes = notes;
    this.#lines = notes.map((it) => el("p", {}, it.text));
    this.card.hidden = notes.length <= MOST_IN_CAPTION;
    fill(this.caption);
    fill(this.card.hidden ? this.caption : this.card, ...this.#lines);
  }

  /** @param {string} place */
  has(place) {
    return this.#notes.some((it) => it.places.includes(place));
  }

  /** @param {Lights} lights */
  light(lights) {
    this.#notes.forEach(({ places: [place] }, at) => {
      const names = Object.entries(lights).filter(([, places]) => places?.includes(place));
      this.#lines[at].className = names.map(([name]) => name).join(" ");
    });
  }
}
