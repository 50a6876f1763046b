// The list of keys.

import { el, fold } from "./dom.js";

const BOARD_KEYS = [
  ["Arrows", "Move"],
  ["Enter", "Pick the place, as a click does"],
  ["Shift and arrows", "Draw, as a drag does"],
  ["[ and ]", "Change the pen"],
  ["A digit or a letter", "Write that value"],
  ["Backspace", "Erase"],
  ["Ctrl-Z, Ctrl-Y", "Undo, redo"],
];

/** @param {string[][]} own The view's own keys, each with what it does. */
export function keyList(...own) {
  const entries = [...BOARD_KEYS, ...own].flatMap(([key, use]) => [
    el("dt", {}, key),
    el("dd", {}, use),
  ]);
  return Object.assign(fold("Keys", el("dl", { className: "keys" }, ...entries)), {
    className: "card for-keys",
  });
}
