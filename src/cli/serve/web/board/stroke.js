// One drag of a pen, as the actions that it comes to. Its first place decides whether it draws or erases.

/** @import { Point } from "./geometry.js" @import { Layer } from "./layer.js" */
import { nearest, pointsBetween } from "./geometry.js";

/** A line goes on to the next point once the pointer is this share of the way there. */
const REACH = 0.6;

/** The value of a region pen that starts a region. Any other extends the one that it starts in. */
export const NEW_REGION = "new";

export class Stroke {
  #pen;
  #start;
  /** For a line, the last cell's middle or corner that it reached. @type {Point} */ #at;
  /** @type {string[]} */ #places = [];
  /** @type {string | undefined} */ #value;

  /** @param {Layer} layer @param {string} pen @param {Point} start */
  constructor(layer, pen, start) {
    this.#pen = pen;
    this.#start = start;
    this.#at = (layer.isLink && nearest(layer.stops, start)) || start;
  }

  /** Until it has, it may still be a tap. */
  get hasMoved() {
    return this.#places.length > 0;
  }

  /** @param {Layer} layer As it is now. @param {Point} point @returns {string[]} */
  extend(layer, point) {
    const crossed = layer.isLink ? this.#linksTo(layer, point) : this.#spotsTo(layer, point);
    const actions = [];
    for (const place of crossed) {
      if (this.#places.includes(place)) continue;
      const value = this.#valueFor(layer, place);
      this.#places.push(place);
      if (value !== undefined) actions.push(layer.action(place, value));
    }
    return actions;
  }

  /** @param {Layer} layer @param {string} place */
  #valueFor(layer, place) {
    if (layer.tool.gesture === "region")
      return this.#places.at(-1) ?? (this.#pen === NEW_REGION ? NEW_REGION : undefined);
    // The last value of a line is its cross. To draw over a line takes it away, and leaves no cross.
    const cycle = layer.isLink ? layer.cycle().slice(0, -1) : layer.cycle();
    return (this.#value ??= layer.next(place, this.#pen, cycle));
  }

  /** @param {Layer} layer @param {Point} point */
  #spotsTo(layer, point) {
    const path = pointsBetween(this.#at, point, 4);
    this.#at = point;
    const places = path.flatMap((it) => layer.spotAt(it)?.place ?? []);
    if (this.hasMoved) return places;
    const first = layer.spotAt(this.#start)?.place;
    if (places.every((it) => it === first)) return [];
    return first === undefined ? places : [first, ...places];
  }

  /** @param {Layer} layer @param {Point} point */
  #linksTo(layer, point) {
    const places = [];
    for (;;) {
      const { x, y } = this.#at;
      const across = (point.x - x) / layer.cellSize;
      const down = (point.y - y) / layer.cellSize;
      if (!(Math.max(Math.abs(across), Math.abs(down)) > REACH)) return places;
      const isAcross = Math.abs(across) >= Math.abs(down);
      const next = {
        x: x + (isAcross ? Math.sign(across) : 0) * layer.cellSize,
        y: y + (isAcross ? 0 : Math.sign(down)) * layer.cellSize,
      };
      const link = layer.spotAt({ x: (x + next.x) / 2, y: (y + next.y) / 2 });
      if (link) places.push(link.place);
      this.#at = next;
    }
  }
}
