// Makes moves on a board. The server's controls say which places and keys make each.

/**
 * @import { Control } from "../api.js" @import { Host } from "./board.js"
 * @import { Point, Spot } from "./geometry.js"
 */
import { box, button } from "../dom.js";
import { ARROWS, alike, covers, distance, isCell, least, nearest, nextSpot } from "./geometry.js";

/** For this many milliseconds after a piece has moved at a click, a click where it went is part of that. */
const FOLLOW_THROUGH = 1500;

export class Picker {
  #host;
  /** @type {Control[]} */ #controls = [];
  /** @type {Spot[]} */ #stops = [];
  /** The places picked so far, on the way to a move. @type {string[]} */ #picked = [];
  /** @type {{start: Point, end: Point} | undefined} */ #drag;
  #landing = { places: [""], until: 0 };
  /** @type {Spot | undefined} */ cursor;
  showsCursor = false;
  description = "";

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /** @param {Control[]} controls @param {Spot[]} spots */
  update(controls, spots) {
    const places = new Set(controls.flatMap((it) => it.places));
    const live = spots.filter((it) => places.has(it.place));
    const stops = new Set(alike(spots, live));
    this.#controls = controls;
    this.#stops = spots.filter((it) => stops.has(it));
    this.#picked = [];
    this.cursor = this.#stops.find((it) => it.place === this.cursor?.place);
  }

  get #walks() {
    return this.#controls.some((it) => (it.key ?? "") in ARROWS);
  }

  get isDragged() {
    return this.#controls.some((it) => it.places.length === 2);
  }

  get places() {
    return { live: this.#controls.flatMap((it) => it.places), vacant: [], picked: this.#picked };
  }

  get tip() {
    const counts = this.#controls.map((it) => it.places.length).filter(Boolean);
    if (!counts.length) return "";
    if (this.#walks) return "Use the arrow keys, or pick a neighbouring cell.";
    if (counts.includes(1) && Math.max(...counts) <= 2) return "Pick what is to move.";
    if (Math.max(...counts) === 2) return "Pick where a move starts and where it ends, or drag.";
    const longest = this.#controls.find((it) => it.places.length > 2);
    return `Pick in turn, as in: ${longest?.places.join(", ")}.`;
  }

  pad() {
    const arrow = (/** @type {string} */ key, /** @type {number} */ at) => {
      const made = button("←↑↓→"[at], () => this.#host.inTurn(() => this.press({ key })));
      return Object.assign(made, { ariaLabel: key.replace("Arrow", "") });
    };
    return [this.#walks && box("row arrows", ...Object.keys(ARROWS).map(arrow))];
  }

  /** @param {Point} start */
  down(start) {
    this.#drag = { start, end: start };
  }

  /** @param {Point[]} points */
  move(points) {
    if (this.#drag) this.#drag.end = points[points.length - 1];
  }

  up() {
    if (!this.#drag) return undefined;
    const from = this.#spotAt(this.#drag.start);
    const to = this.#spotAt(this.#drag.end);
    this.#drag = undefined;
    if (!from || !to) return undefined;
    this.cursor = to;
    if (from.place === to.place) return this.#pick(to.place);
    const starts = this.#controls.filter(
      (it) => it.places.length === 2 && it.places[0] === from.place,
    );
    const move =
      isCell(from) && isCell(to)
        ? this.#slide(starts, { x: to.x - from.x, y: to.y - from.y })
        : starts.find((it) => it.places[1] === to.place);
    return move ? this.#take(move) : this.#pick(from.place);
  }

  /**
   * The move that takes a piece most nearly as far as it was dragged, and that way.
   * @param {Control[]} moves @param {Point} drag
   */
  #slide(moves, drag) {
    const spotOf = (/** @type {string} */ place) => this.#stops.filter((it) => it.place === place);
    const miss = (/** @type {Control} */ { action, places: [, place] }) => {
      const [end] = spotOf(place);
      // A long piece can be picked at any of its cells, but goes as far as its front does.
      const same = this.#controls.filter((it) => it.action === action && it.places[1] === place);
      const front =
        end &&
        nearest(
          same.flatMap((it) => spotOf(it.places[0])),
          end,
        );
      if (!front) return Infinity;
      const way = { x: end.x - front.x, y: end.y - front.y };
      const isThatWay =
        Math.sign(way.x) === Math.sign(drag.x) && Math.sign(way.y) === Math.sign(drag.y);
      return isThatWay ? distance(way, drag) : Infinity;
    };
    return least(moves, miss);
  }

  /** @param {{key: string}} event */
  press({ key }) {
    const way = ARROWS[key];
    const move = this.#controls.find((it) => it.key === key);
    if (move) return this.#take(move);
    if (this.#walks) return way && this.#host.say("There is no way there.");
    if (key === "Escape") this.#picked = [];
    if (this.#stops.some((it) => it.place === key)) return this.#pick(key);
    const from = this.cursor;
    this.cursor ??= this.#stops[0];
    if (from && way) this.cursor = nextSpot(this.#stops, from, way);
    return this.cursor && (key === "Enter" || key === " ") && this.#pick(this.cursor.place);
  }

  /** Later spots lie on earlier ones. @param {Point} point */
  #spotAt(point) {
    const under = this.#stops.filter((it) => covers(it, point));
    const live = new Set(this.places.live);
    return under.findLast((it) => live.has(it.place)) ?? under.at(-1);
  }

  /** @param {Control} control */
  #take({ action, places }) {
    const longer = this.#controls.filter(
      (it) => it.action === action && places.length === 1 && it.places[0] === places[0],
    );
    const ends = longer.flatMap((it) => it.places.slice(1));
    this.#landing = { places: ends, until: performance.now() + FOLLOW_THROUGH };
    this.#picked = [];
    return this.#host.act(action);
  }

  /** @param {string} place @returns {unknown} */
  #pick(place) {
    const { places, until } = this.#landing;
    this.#landing = { places: [], until: 0 };
    if (places.includes(place) && performance.now() < until) return undefined;
    const picked = this.#picked;
    const isLeadIn = (/** @type {Control} */ control, /** @type {string} */ one) =>
      control.places.slice(0, -1).includes(one);
    const open = this.#controls.filter((it) => picked.every((one) => isLeadIn(it, one)));
    const whole = open.find(
      ({ places }) => places.length === picked.length + 1 && places.at(-1) === place,
    );
    if (whole) return this.#take(whole);
    if (picked.includes(place)) this.#picked = picked.filter((it) => it !== place);
    else if (open.some((it) => isLeadIn(it, place))) picked.push(place);
    else if (this.#controls.some((it) => isLeadIn(it, place))) this.#picked = [place];
    else {
      this.#picked = [];
      if (picked.length && this.#controls.some((it) => String(it.places) === place))
        return this.#pick(place);
      this.#host.say(picked.length ? "No move ends there." : "No move starts there.");
    }
    return undefined;
  }
}
