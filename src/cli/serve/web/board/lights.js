// The colours on a board, and the key that says what they mean.

import { el, fill } from "../dom.js";

export const LIGHTS = {
  reason: "the reasons",
  fact: "what follows",
  open: "where solutions differ",
  spare: "a clue that could go",
  offer: "a suggested clue",
  fault: "a mistake or a clash",
  picked: "picked",
  vacant: "room for a clue",
};

/** @typedef {Partial<Record<keyof typeof LIGHTS, string[]>>} Lights */

/** The inks in which the server draws. */
const INKS = [
  { name: "given", colour: "#1d2129", meaning: "the puzzle" },
  { name: "found", colour: "#1f5fbf", meaning: "found" },
];

/** @param {string} name @param {string} meaning */
const entry = (name, meaning) =>
  el("li", {}, el("span", { className: `sample ${name}`, ariaHidden: "true" }), meaning);

/**
 * Lists the colours that are in use.
 * @param {HTMLElement} key @param {string[]} lights @param {Element | undefined} inked A picture whose inks matter.
 */
export function explainColours(key, lights, inked) {
  const isUsed = (/** @type {{colour: string}} */ { colour }) =>
    inked?.querySelector(`[fill="${colour}"], [stroke="${colour}"]`);
  const inks = INKS.every(isUsed) ? INKS : [];
  const lit = Object.entries(LIGHTS).filter(([name]) => lights.includes(name));
  fill(key, ...inks.map((it) => entry(it.name, it.meaning)), ...lit.map((it) => entry(...it)));
}
