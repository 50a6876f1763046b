// Moves among a picture's places by the arrow keys.

/** @type {Record<string, [number, number] | undefined>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};

/** @param {SVGRectElement} spot */
const middle = ({ x, y, width, height }) => [
  x.baseVal.value + width.baseVal.value / 2,
  y.baseVal.value + height.baseVal.value / 2,
];

/**
 * The nearest spot in a direction, where straight ahead counts as nearer than aside.
 * @param {SVGRectElement[]} spots @param {SVGRectElement} from @param {[number, number]} way
 */
export function nextSpot(spots, from, [right, down]) {
  const [x, y] = middle(from);
  let [best, least] = [from, Infinity];
  for (const spot of spots) {
    const [toX, toY] = middle(spot);
    const ahead = (toX - x) * right + (toY - y) * down;
    const distance = ahead + 4 * Math.abs((toX - x) * down + (toY - y) * right);
    if (ahead > 1 && distance < least) [best, least] = [spot, distance];
  }
  return best;
}
