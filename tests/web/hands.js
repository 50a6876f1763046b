// Three ways to do the same things on a board: with a mouse, with a finger and with the keys.
//
// Each has `pen(tool, label)`, `tap(place)`, `write(text)` and `trace(points)`. A point is a place, or
// `[place, across, down]` for one that is so many cells from a place's middle.

import assert from "node:assert/strict";
import { drag, touchDrag } from "./input.js";
import { PHONE, keys, middle, settled, spot } from "./workbench.js";

async function locate(page, point) {
  const [place, across = 0, down = 0] = [point].flat();
  const { x, y } = await middle(page, place);
  if (!across && !down) return { x, y };
  const cell = await page.locator(".board svg").evaluate((it) => 32 * it.getScreenCTM().a);
  return { x: x + across * cell, y: y + down * cell };
}

const penButton = (page, tool, label) =>
  page
    .getByRole("group", { name: tool, exact: true })
    .getByRole("button", { name: label, exact: true });

/** The keypad's buttons for a value: one, or else one for each character. */
async function keypadButtons(page, text) {
  const named = (name) => page.locator(".keypad").getByRole("button", { name, exact: true });
  return (await named(text).count())
    ? [named(text)]
    : [...text].map((it) => named(it === " " ? "space" : it));
}

function pointing(page, move) {
  const hit = async (button) => {
    const box = await button.evaluate((it) => {
      it.scrollIntoView({ block: "center" });
      return it.getBoundingClientRect().toJSON();
    });
    await move(page, [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }]);
    await settled(page);
  };
  const trace = async (points) => {
    await settled(page);
    const first = spot(page, [points[0]].flat()[0]);
    await first.evaluate((it) => it.scrollIntoView({ block: "center", inline: "center" }));
    const located = [];
    for (const point of points) located.push(await locate(page, point));
    await move(page, located);
    await settled(page);
  };
  return {
    trace,
    tap: (place) => trace([place]),
    async pen(tool, label) {
      await settled(page);
      const button = penButton(page, tool, label);
      if (!(await button.count()) || (await button.getAttribute("aria-pressed")) === "true") return;
      await hit(button);
      await button.and(page.locator('[aria-pressed="true"]')).waitFor();
    },
    async write(text) {
      for (const button of await keypadButtons(page, text)) await hit(button);
    },
  };
}

function typing(page) {
  const cursor = () =>
    page.locator(".board .cursor").evaluate((it) => {
      const { x, y, width, height } = it.getBoundingClientRect();
      return it.getAttribute("width") === "0" ? null : { x: x + width / 2, y: y + height / 2 };
    });
  /** Takes the longer way first, and any other where it has been before. */
  const walk = async (point) => {
    const visits = new Map();
    for (let step = 0; step < 300; step++) {
      if (await page.locator(".board.won").count()) return;
      const at = await cursor();
      const goal = await locate(page, point);
      const [across, down] = at ? [goal.x - at.x, goal.y - at.y] : [9, 0];
      if (Math.hypot(across, down) < 3) return;
      const ways = [across > 0 ? "Right" : "Left", down > 0 ? "Down" : "Up"];
      if (Math.abs(down) > Math.abs(across)) ways.reverse();
      const name = `${Math.round(across)} ${Math.round(down)}`;
      visits.set(name, (visits.get(name) ?? -1) + 1);
      await keys(page, `Arrow${[...ways, "Up", "Left", "Down", "Right"][visits.get(name) % 6]}`);
    }
    assert.fail(`the arrows do not reach ${point}`);
  };
  return {
    async tap(place) {
      await settled(page);
      await walk(place);
      await keys(page, "Enter");
    },
    async trace([first, ...rest]) {
      await settled(page);
      await walk(first);
      await page.keyboard.down("Shift");
      for (const point of rest) await walk(point);
      await page.keyboard.up("Shift");
      await settled(page);
    },
    async pen(tool, label) {
      await settled(page);
      const button = penButton(page, tool, label);
      while ((await button.count()) && (await button.getAttribute("aria-pressed")) !== "true")
        await keys(page, "]");
    },
    write: (text, key = text) => keys(page, ...key),
  };
}

/** By name: what makes the hand for a page, and the settings for its visit. */
export const HANDS = {
  mouse: [(page) => pointing(page, drag), {}],
  touch: [(page) => pointing(page, touchDrag), PHONE],
  keys: [typing, {}],
};

/** The two ends of a line's or a border's place, as points. */
function endsOf(place, gesture) {
  const [row, otherRow] = [...place.matchAll(/\((\d+),/g)].map((it) => it[1]);
  const isAcross =
    otherRow === undefined
      ? /^(top|bottom)/.test(place)
      : (row === otherRow) === (gesture === "cell_to_cell");
  return [-0.5, 0.5].map((half) => (isAcross ? [place, half, 0] : [place, 0, half]));
}

/** Gives an empty place a value, as its tool is meant to be used. */
export async function put(hand, { name, gesture, values }, place, value) {
  const isTyped = gesture.startsWith("write") || gesture === "pencil";
  await hand.pen(name, isTyped ? name : value);
  if (gesture.includes("_to_")) return hand.trace(endsOf(place, gesture));
  await hand.tap(place);
  if (isTyped) await hand.write(value, values.find((it) => it.name === value)?.key);
}
