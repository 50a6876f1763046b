// A tool, with where its places lie on the picture.

/** @import { Tool } from "../api.js" @import { Point, Spot } from "./geometry.js" */
import { alike, areaOf, cornersOf, covers, isCell, least, topmost } from "./geometry.js";

/** Picking a place again steps through its values if there are no more than these. */
const MOST_CYCLED = 3;

export class Layer {
  /** @param {Tool} tool @param {Spot[]} spots All of the picture's. */
  constructor(tool, spots) {
    const places = new Set(tool.places);
    const cells = spots.filter(isCell);
    this.tool = tool;
    this.spots = spots.filter((it) => places.has(it.place));
    this.cellSize = cells[0]?.width ?? 0;
    /** Where the cursor can stand. */
    this.stops = topmost(alike(spots, this.spots));
    if (tool.gesture === "cell_to_cell") this.stops = cells;
    if (tool.gesture === "corner_to_corner") this.stops = cornersOf(cells);
    this.isLink = tool.gesture.includes("_to_");
    this.isTyped = ["write", "write_list", "pencil"].includes(tool.gesture);
  }

  /** The smallest, if several overlap. @param {Point} point */
  spotAt(point) {
    return least(
      this.spots.filter((it) => covers(it, point)),
      areaOf,
    );
  }

  /** What is at a place; empty for nothing. @param {string} place */
  held(place) {
    return Object.hasOwn(this.tool.held, place) ? this.tool.held[place] : "";
  }

  /** @param {string} place @param {string} value */
  action(place, value) {
    return `${this.tool.name} at ${place} = ${value}`.trim();
  }

  /** Its numbers, up to `most` of them. @param {number} most */
  numbers(most) {
    const [first, last] = this.tool.numbers ?? [1, 0];
    return Array.from({ length: Math.min(most, last - first + 1) }, (_, at) => `${first + at}`);
  }

  /** The values that picking a place steps through; none if it has too many. */
  cycle() {
    const values = [...this.numbers(MOST_CYCLED + 1), ...this.tool.values.map((it) => it.name)];
    return values.length <= MOST_CYCLED ? values : [];
  }

  /**
   * What picking a place gives it: the pen's value, then each later one of a short cycle, then nothing.
   * @param {string} place @param {string} pen
   */
  next(place, pen, cycle = this.cycle()) {
    const held = this.held(place);
    if (cycle.includes(pen) && cycle.indexOf(held) >= cycle.indexOf(pen))
      return cycle[cycle.indexOf(held) + 1] ?? "";
    return held === pen ? "" : pen;
  }
}
