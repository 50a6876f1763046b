// An editor's errors. While their place on the page is out of sight, they float at the window's edge.

/** @import { Fault } from "./api.js" */
import { box, coded, el, fill } from "./dom.js";
import { faultWords } from "./message.js";

/** The share of the list's place that must be in sight for the list to stay there. */
const IN_SIGHT = 0.95;

export class ErrorList {
  #list = el("div", { className: "errors", role: "alert" });
  element = box("errors-place", this.#list);
  #watcher = new IntersectionObserver((entries) => this.#float(entries.at(-1)), {
    threshold: [0, IN_SIGHT],
  });
  #shown = "";
  #isNew = false;
  #pick;
  #appeared;

  /** @param {(index: number) => unknown} pick @param {() => unknown} appeared Called once new errors are in place. */
  constructor(pick, appeared) {
    this.#appeared = appeared;
    this.#pick = pick;
    new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(this.element);
  }

  /** A list that has not changed is left alone, so it is not announced again. @param {Fault[]} faults */
  show(faults) {
    const texts = faults.map((it) => (it.line ? `Line ${it.line}: ` : "") + faultWords(it));
    if (texts.join("\n") === this.#shown) return;
    this.#isNew = true;
    this.#shown = texts.join("\n");
    const entry = (/** @type {string} */ text, /** @type {number} */ at) =>
      el(
        "button",
        { type: "button", onclick: () => this.#pick(at) },
        el("span", {}, ...coded(text)),
      );
    fill(this.#list, ...texts.map(entry));
    this.#fit();
  }

  /** Scrolls the page if the list floats over a place. @param {DOMRect} place */
  uncover(place) {
    const { top, bottom, height } = this.#list.getBoundingClientRect();
    const { classList } = this.#list;
    if (getComputedStyle(this.#list).position !== "fixed" || height === 0) return;
    if (place.bottom < top || place.top > bottom) return;
    const isAbove = classList.contains("above");
    scrollBy(0, isAbove ? place.top - bottom - place.height : place.bottom - top + place.height);
  }

  /** @param {IntersectionObserverEntry} [entry] */
  #float(entry) {
    if (!entry) return;
    const { width, top } = entry.boundingClientRect;
    this.#list.classList.toggle("floating", width > 0 && entry.intersectionRatio < IN_SIGHT);
    this.#list.classList.toggle("above", top < 0);
    if (this.#isNew) this.#appeared();
    this.#isNew = false;
  }

  /** The list and its place keep one size, so that floating moves nothing else. */
  #fit() {
    this.#list.style.width = this.element.offsetWidth ? `${this.element.offsetWidth}px` : "";
    this.element.style.height = `${this.#list.offsetHeight}px`;
    // A place that appears out of sight crosses no threshold, but watching afresh reports it.
    this.#watcher.disconnect();
    this.#watcher.observe(this.element);
  }
}
