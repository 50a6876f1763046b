// The picture on a board: its size, its lit places and its cursor.

/** @import { Point, Spot } from "./geometry.js" @import { Lights } from "./lights.js" */
import { el, fill, picture } from "../dom.js";
import { isCell, spotOf } from "./geometry.js";
import { LIGHTS } from "./lights.js";

const SVG = "http://www.w3.org/2000/svg";

export class Paper {
  element = el("div", {
    className: "paper board",
    tabIndex: 0,
    role: "application",
    ariaLabel: "Board",
  });
  /** @type {SVGSVGElement | undefined} */ drawing;
  /** @type {Spot[]} */ spots = [];
  /** @type {SVGRectElement[]} */ #rects = [];
  #cursor = document.createElementNS(SVG, "rect");

  /** @param {string} svg @param {string[]} live The places that must be large enough to touch. */
  draw(svg, live) {
    const drawing = /** @type {SVGSVGElement} */ (/** @type {Element} */ (picture(svg)));
    this.#rects = [...drawing.querySelectorAll("rect")].filter((it) => it.dataset.place);
    this.spots = this.#rects.map(spotOf);
    const unit = this.spots.find(isCell) ?? this.spots.find((it) => it.place === live[0]);
    if (unit) this.element.style.setProperty("--unit", String(Math.max(unit.width, unit.height)));
    this.#cursor.setAttribute("class", "cursor");
    drawing.append(this.#cursor);
    // A finger's drag would end if the element under it were taken away, so the first one stays.
    if (!this.drawing) fill(this.element, (this.drawing = drawing));
    if (drawing === this.drawing) return;
    for (const name of ["width", "height", "viewBox"])
      this.drawing.setAttribute(name, drawing.getAttribute(name) ?? "");
    this.drawing.style.cssText = drawing.style.cssText;
    this.drawing.replaceChildren(...drawing.childNodes);
  }

  /** Where an event is, in the picture's units. @param {MouseEvent} event @returns {Point} */
  pointOf({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.drawing?.getScreenCTM()?.inverse());
  }

  /** @param {Lights & {live: string[]}} lights */
  light(lights) {
    for (const name of /** @type {(keyof typeof lights)[]} */ ([...Object.keys(LIGHTS), "live"])) {
      const places = new Set(lights[name]);
      for (const rect of this.#rects)
        rect.classList.toggle(name, places.has(rect.dataset.place ?? ""));
    }
  }

  /** @param {Spot | undefined} spot */
  showCursor(spot) {
    const { x = 0, y = 0, width = 0, height = 0 } = spot ?? {};
    const sides = { x: x - width / 2, y: y - height / 2, width, height };
    for (const [name, value] of Object.entries(sides)) this.#cursor.setAttribute(name, `${value}`);
  }

  revealLights() {
    const { element } = this;
    const lit = element.querySelector(".fact, .fault") ?? element.querySelector(".reason");
    if (!lit) return;
    const place = lit.getBoundingClientRect();
    const frame = element.getBoundingClientRect();
    const isOutside =
      place.left < frame.left ||
      place.right > frame.right ||
      place.top < frame.top ||
      place.bottom > frame.bottom;
    if (isOutside)
      element.scrollBy(
        place.left - frame.left - frame.width / 2,
        place.top - frame.top - frame.height / 2,
      );
  }

  revealCursor() {
    if (this.#cursor.getAttribute("width") !== "0")
      this.#cursor.scrollIntoView({ block: "nearest" });
  }
}
