// Where a picture's places are, in the picture's own units.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number, place: string}} Spot Its point is its middle.
 */

/** @type {Record<string, Point | undefined>} */
export const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowRight: { x: 1, y: 0 },
};

const CELL_NAME = /^\(\d+,\d+\)$/;

/** @param {SVGRectElement} rect @returns {Spot} */
export function spotOf(rect) {
  const number = (/** @type {string} */ name) => Number(rect.getAttribute(name));
  const width = number("width");
  const height = number("height");
  const place = rect.dataset.place ?? "";
  return { x: number("x") + width / 2, y: number("y") + height / 2, width, height, place };
}

/** @param {Spot} spot */
export const isCell = (spot) => CELL_NAME.test(spot.place);

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Spot} spot @param {Point} point */
export const covers = (spot, { x, y }) =>
  Math.abs(x - spot.x) <= spot.width / 2 && Math.abs(y - spot.y) <= spot.height / 2;

/** The first of those that score least. @template T @param {T[]} items @param {(item: T) => number} score */
export function least(items, score) {
  /** @type {T | undefined} */
  let best;
  let lowest = Infinity;
  for (const item of items) {
    const own = score(item);
    if (own >= lowest) continue;
    best = item;
    lowest = own;
  }
  return best;
}

/** @param {Spot[]} spots @param {Point} point */
export const nearest = (spots, point) => least(spots, (it) => distance(it, point));

/** @param {Spot} spot */
export const areaOf = (spot) => spot.width * spot.height;

/** The spots that are as large as one of some others. @param {Spot[]} spots @param {Spot[]} models */
export function alike(spots, models) {
  const sizeOf = (/** @type {Spot} */ it) => `${it.width} ${it.height}`;
  const sizes = new Set(models.map(sizeOf));
  return spots.filter((it) => sizes.has(sizeOf(it)));
}

/** Of spots that share a middle, as a cell and its region do, the last. @param {Spot[]} spots */
export function topmost(spots) {
  const last = new Map(spots.map((it) => [`${it.x} ${it.y}`, it]));
  return spots.filter((it) => last.get(`${it.x} ${it.y}`) === it);
}

/** The corners of some cells, each once for each of its cells. @param {Spot[]} cells @returns {Spot[]} */
export function cornersOf(cells) {
  const corner = (/** @type {Spot} */ cell, /** @type {number} */ at) => ({
    x: cell.x + ((at % 2) - 0.5) * cell.width,
    y: cell.y + (Math.floor(at / 2) - 0.5) * cell.height,
    width: cell.width * 0.4,
    height: cell.height * 0.4,
    place: "",
  });
  return cells.flatMap((cell) => [0, 1, 2, 3].map((at) => corner(cell, at)));
}

/**
 * The nearest spot in a direction, where straight ahead counts as nearer than aside.
 * @param {Spot[]} spots @param {Spot} from @param {Point} way
 */
export function nextSpot(spots, from, way) {
  const effort = (/** @type {Spot} */ { x, y }) => {
    const ahead = (x - from.x) * way.x + (y - from.y) * way.y;
    const aside = Math.abs((x - from.x) * way.y + (y - from.y) * way.x);
    return ahead > 1 ? ahead + 4 * aside : Infinity;
  };
  return least(spots, effort) ?? from;
}

/** Points from just after one to another, no more than `gap` apart. @param {Point} from @param {Point} to @param {number} gap */
export function pointsBetween(from, to, gap) {
  const count = Math.ceil(distance(from, to) / gap);
  return Array.from({ length: count }, (_, at) => ({
    x: from.x + ((to.x - from.x) * (at + 1)) / count,
    y: from.y + ((to.y - from.y) * (at + 1)) / count,
  }));
}
