// All that a test of the page needs: the rig, and a player's words for the page.

import { visit, launch } from "./browser.js";
import { serve } from "./server.js";

export { checkAccessibility } from "./accessibility.js";
export { FAILED_REQUEST, browserName, launch, visit } from "./browser.js";
export { copy, drag, touchDrag, touchTap } from "./input.js";
export { serve } from "./server.js";

export const PHONE = { hasTouch: true, viewport: { width: 390, height: 720 } };

/** An address as the page's first version wrote them. */
export function addressOf(view, { options = {}, ...texts }) {
  return `#${view}?${new URLSearchParams({ puzzle: "", ...texts, options: JSON.stringify(options) })}`;
}

/** A server and a browser. `open` visits a view of a puzzle. */
export async function workbench(...flags) {
  const server = await serve(...flags);
  const browser = await launch();
  const kinds = await (await fetch(`${server.address}api/kinds`)).json();
  const at = (view, puzzle) => server.address + (puzzle ? addressOf(view, puzzle) : `#${view}`);
  const edit = (puzzle, action) =>
    server.ask({
      verb: "play",
      ...puzzle,
      action,
      options: { ...puzzle.options, edit: true, tools: true },
    });
  return {
    server,
    edit,
    toolsOf: async (puzzle) => (await edit(puzzle)).tools ?? [],
    kinds,
    at,
    ask: server.ask,
    example: (name) => ({ kind: name, ...kinds.find((it) => it.name === name).example }),
    open: (view, puzzle, use, settings) => visit(browser, at(view, puzzle), use, settings),
  };
}

export const settled = (page) => page.locator('.board[aria-busy="false"]').waitFor();
export const says = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();
export const spot = (page, place) =>
  page.locator(`.board [data-place=${JSON.stringify(place)}]`).last();
export const puzzleText = (page) => page.getByLabel("Puzzle text").inputValue();

/** The middle of a place, in the viewport. */
export async function middle(page, place) {
  const { x, y, width, height } = await spot(page, place).evaluate((it) =>
    it.getBoundingClientRect().toJSON(),
  );
  return { x: x + width / 2, y: y + height / 2 };
}

export async function pick(page, ...places) {
  for (const place of places) {
    await settled(page);
    await spot(page, place).evaluate((it) => it.scrollIntoView({ block: "nearest" }));
    const { x, y } = await middle(page, place);
    await page.mouse.click(x, y);
  }
  await settled(page);
}

export async function keys(page, ...names) {
  await settled(page);
  for (const name of names) await page.keyboard.press(name);
  await settled(page);
}

/** The work of each game that the browser keeps, the latest first. */
export const games = (page) =>
  page.evaluate(async () =>
    (await import("./saved/shelf.js")).kept("play").map((it) => it.trail.now),
  );
