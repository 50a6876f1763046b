// The states of some work, for undo and redo.

import { difference } from "../difference.js";

/**
 * A text, as what it shares with the one before: so many characters at the start, what is new, and so
 * many at the end.
 * @typedef {[start: number, middle: string, end: number]} Change
 * @typedef {{changes: Change[], at: number}} PackedTrail
 */

const MOST_STATES = 500;

/** @param {string} before @param {string} after @returns {Change} */
function changeBetween(before, after) {
  const { start, end } = difference(before, after);
  return [start, after.slice(start, end), after.length - end];
}

export class Trail {
  /** @param {string[]} texts @param {number} at Which of them is current. */
  constructor(texts, at = 0) {
    this.texts = texts;
    this.at = at;
  }

  get now() {
    return this.texts[this.at];
  }

  /** @param {string} text @param {boolean} amends Whether it takes the place of the current one. */
  add(text, amends = false) {
    const kept = this.texts.slice(0, amends ? this.at : this.at + 1);
    this.texts = [...kept, text].slice(-MOST_STATES);
    this.at = this.texts.length - 1;
  }

  /** @returns {PackedTrail} */
  pack() {
    const changes = this.texts.map((text, at) => changeBetween(this.texts[at - 1] ?? "", text));
    return { changes, at: this.at };
  }

  /** @param {PackedTrail} packed */
  static unpack({ changes, at }) {
    let text = "";
    const next = (/** @type {Change} */ [start, middle, end]) =>
      (text = text.slice(0, start) + middle + text.slice(text.length - end));
    return new Trail(changes.map(next), at);
  }
}
