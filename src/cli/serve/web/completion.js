// The list of words at an editor's caret.

/** @import { Word } from "./language.js" */
import { box, coded, el, fill } from "./dom.js";

const MOST_OFFERS = 50;

/** The pixels between the list and the window's edge. */
const MARGIN = 6;

let listsMade = 0;

export class Completion {
  element = el("div", {
    className: "completions",
    id: `completions-${++listsMade}`,
    role: "listbox",
    ariaLabel: "Completions",
    tabIndex: -1,
    hidden: true,
  });
  /** @type {Word[]} */
  #offers = [];
  /** The offer that Enter takes, or -1. */
  #chosen = -1;
  #area;
  #take;

  /** @param {HTMLTextAreaElement} area @param {(name: string) => unknown} take */
  constructor(area, take) {
    this.#area = area;
    this.#take = take;
    area.ariaAutoComplete = "list";
    area.ariaHasPopup = "listbox";
    area.setAttribute("aria-controls", this.element.id);
    // The text keeps the focus, and so a phone keeps its keyboard.
    this.element.onmousedown = (event) => event.preventDefault();
  }

  get isOpen() {
    return !this.element.hidden;
  }

  /** After a whole word none is chosen, so that Enter ends the line. @param {Word[]} offers @param {string} typed */
  open(offers, typed) {
    this.#offers = offers.filter((it) => it.name !== typed).slice(0, MOST_OFFERS);
    if (this.#offers.length === 0) return this.close();
    fill(this.element, ...this.#offers.map((word, at) => this.#option(word, at)));
    this.element.hidden = false;
    this.element.scrollTop = 0;
    this.#choose(offers.some((it) => it.name === typed) ? -1 : 0);
  }

  close() {
    this.element.hidden = true;
    this.#choose(-1);
  }

  /** Puts the list below the caret, or above it if there is more room there. @param {DOMRect} caret */
  placeAt(caret) {
    const { style } = this.element;
    const top = visualViewport?.offsetTop ?? 0;
    const bottom = top + (visualViewport?.height ?? innerHeight);
    const roomAbove = caret.top - top - MARGIN;
    const roomBelow = bottom - caret.bottom - MARGIN;
    const isBelow = roomBelow > 180 || roomBelow > roomAbove;
    const rightmost = document.documentElement.clientWidth - this.element.offsetWidth - MARGIN;
    style.setProperty("--room", `${isBelow ? roomBelow : roomAbove}px`);
    style.left = `${Math.max(MARGIN, Math.min(caret.left, rightmost))}px`;
    style.top = `${isBelow ? caret.bottom + 2 : caret.top - 2}px`;
    style.translate = isBelow ? "" : "0 -100%";
  }

  /** Acts on a key, and gives whether it was the list's. @param {KeyboardEvent} event */
  press({ key, shiftKey, ctrlKey, altKey, metaKey }) {
    if (!this.isOpen || shiftKey || ctrlKey || altKey || metaKey) return false;
    const count = this.#offers.length;
    if (key === "ArrowDown") this.#choose((this.#chosen + 1) % count);
    else if (key === "ArrowUp") this.#choose(this.#chosen > 0 ? this.#chosen - 1 : count - 1);
    else if (key === "Escape") this.close();
    else if (key === "Tab") this.#accept(Math.max(this.#chosen, 0));
    else if (key === "Enter" && this.#chosen >= 0) this.#accept(this.#chosen);
    else return false;
    return true;
  }

  /** @param {Word} word @param {number} at */
  #option({ name, signature, meaning }, at) {
    return el(
      "div",
      { id: `${this.element.id}-${at}`, role: "option", onclick: () => this.#accept(at) },
      el("b", {}, name),
      " ",
      box("about", ...coded(signature), " ", ...coded(meaning)),
    );
  }

  /** @param {number} at */
  #accept(at) {
    this.close();
    this.#take(this.#offers[at].name);
  }

  /** @param {number} chosen */
  #choose(chosen) {
    this.#chosen = chosen;
    const options = [...this.element.children];
    options.forEach((option, at) => (option.ariaSelected = String(at === chosen)));
    if (chosen < 0) return this.#area.removeAttribute("aria-activedescendant");
    this.#area.setAttribute("aria-activedescendant", options[chosen].id);
    if (chosen === 0) this.element.scrollTop = 0;
    else options[chosen].scrollIntoView({ block: "nearest" });
  }
}
