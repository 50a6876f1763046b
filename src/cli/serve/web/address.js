// The page's address holds the view and the puzzle.
//
// Version 2 is `#VIEW?v=2&kind=…&puzzle=…&rules=…&options=…&end`. The last word shows that nothing was
// cut off, and keeps a puzzle's last dots from being taken for the end of a sentence. Version 1 has
// neither `v` nor `end`.

/** @import { Options, Puzzle } from "./api.js" */

const VERSION = 2;

/** The same puzzle always gives the same text. @param {Puzzle} puzzle */
export function fieldsOf({ kind, puzzle, rules, options }) {
  const fields = new URLSearchParams({ kind, puzzle });
  if (rules !== undefined) fields.set("rules", rules);
  const given = Object.entries(options).sort(([a], [b]) => (a < b ? -1 : 1));
  if (given.length) fields.set("options", JSON.stringify(Object.fromEntries(given)));
  // Chat programs take these two for emphasis.
  return String(fields).replaceAll("*", "%2A").replaceAll("_", "%5F");
}

/** @param {string | null} json @returns {Options} */
function optionsIn(json) {
  try {
    return { ...JSON.parse(json ?? "{}") };
  } catch {
    return {};
  }
}

/** @param {string} query @returns {Puzzle | undefined} */
export function puzzleIn(query) {
  const fields = new URLSearchParams(query);
  const kind = fields.get("kind");
  if (!kind) return undefined;
  const puzzle = fields.get("puzzle") ?? "";
  const rules = fields.get("rules") ?? undefined;
  return { kind, puzzle, rules, options: optionsIn(fields.get("options")) };
}

/** @param {string} view @param {Puzzle} [puzzle] */
export const addressOf = (view, puzzle) =>
  puzzle ? `#${view}?v=${VERSION}&${fieldsOf(puzzle)}&end` : `#${view}`;

/** `fault` says why the address cannot be used. @returns {{view: string, puzzle?: Puzzle, fault?: string}} */
export function here() {
  const [view, ...rest] = location.hash.slice(1).split("?");
  const query = rest.join("?");
  const version = Number(new URLSearchParams(query).get("v") ?? 1);
  if (version > VERSION) return { view, fault: "This address comes from a later Quandary." };
  if (version > 1 && !query.includes("&end"))
    return { view, fault: "The end of this address is missing. Ask for the whole of it." };
  return { view, puzzle: puzzleIn(query) };
}

/** The part from `#` on, if a text is an address of some workbench. @param {string} text */
export const addressIn = (text) =>
  text.trim().match(/^\S*(#(?:play|set|write)\?\S*kind=\S+)$/)?.[1];

/** @param {string} view @param {Puzzle} puzzle */
export function go(view, puzzle) {
  location.hash = addressOf(view, puzzle);
}

/** Puts a puzzle in the address without leaving the view. @param {Puzzle} puzzle */
export function keep(puzzle) {
  const address = addressOf(here().view, puzzle);
  // Browsers limit how often the address may be replaced.
  if (address === location.hash) return;
  history.replaceState(null, "", address);
  dispatchEvent(new Event("edited"));
}
