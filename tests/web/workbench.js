// All that a test of the page needs: the rig, and a player's words for the page.

export { checkAccessibility } from "./accessibility.js";
export { FAILED_REQUEST, browserName, launch, visit } from "./browser.js";
export { copy, drag, touchDrag, touchTap } from "./input.js";
export { serve } from "./server.js";

export function addressOf(view, { options = {}, ...texts }) {
  return `#${view}?${new URLSearchParams({ puzzle: "", ...texts, options: JSON.stringify(options) })}`;
}

export const settled = (page) => page.locator('.board[aria-busy="false"]').waitFor();
export const says = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export async function pick(page, place) {
  await page
    .locator(`.board [data-place=${JSON.stringify(place)}]`)
    .first()
    .click();
  await settled(page);
}
