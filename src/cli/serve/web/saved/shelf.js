// What the browser keeps: games, puzzles that are being set, and rule files. Nothing is ever pushed out.
//
// In version 2, each has a key of its own, so that tabs do not write over each other. A game's is
// `quandary/2/play/` and its puzzle, and its trail holds work. A draft's is `quandary/2/set/` or
// `quandary/2/write/` and a random name, and its trail holds puzzles. A game's long text stands once,
// under `quandary/2/text/` and its digest, since each level of a collection is a game of the same text.
//
// Version 1 had the one key `games`.

/** @import { Puzzle } from "../api.js" @import { PackedTrail } from "./trail.js" */
import { fieldsOf, puzzleIn } from "../address.js";
import { digest } from "./digest.js";
import { Trail } from "./trail.js";

/**
 * @typedef {"play" | "set" | "write"} View
 * @typedef {{name?: string, trail: PackedTrail, changed: number, isSolved?: boolean}} Entry
 */

const PREFIX = "quandary/2/";
const TEXTS = `${PREFIX}text/`;
const LONGEST_IN_KEY = 1000;
const FIRST_KEY = "games";

/** @param {View} view @param {string} id */
export const keyOf = (view, id) => `${PREFIX}${view}/${id}`;

/** A game's key, and what stores the text that it refers to. @param {Puzzle} puzzle */
export function placeOfGame(puzzle) {
  if (puzzle.puzzle.length <= LONGEST_IN_KEY)
    return { key: keyOf("play", fieldsOf(puzzle)), prepare: () => true };
  const name = digest(puzzle.puzzle);
  const key = keyOf("play", `${fieldsOf({ ...puzzle, puzzle: "" })}&text=${name}`);
  return { key, prepare: () => read(TEXTS + name) !== null || write(TEXTS + name, puzzle.puzzle) };
}

/** @param {string} key */
const textKeyIn = (key) => key.match(/&text=(\w+)$/)?.[1].replace(/^/, TEXTS);

/** @param {string} key */
function puzzleOfGame(key) {
  const puzzle = puzzleIn(key.slice(keyOf("play", "").length));
  const textKey = textKeyIn(key);
  return puzzle && textKey ? { ...puzzle, puzzle: read(textKey) ?? "" } : puzzle;
}

/** Drops the long texts whose games have all been deleted. */
export function tidy() {
  const used = new Set(keys().map(textKeyIn));
  keys()
    .filter((key) => key.startsWith(TEXTS) && !used.has(key))
    .forEach(remove);
}

/** A browser may refuse a page its storage. @param {string} key */
export function read(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Gives whether there was room. @param {string} key @param {string} text */
export function write(key, text) {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key */
export const remove = (key) => localStorage.removeItem(key);

/** One that is damaged counts as none. @param {string | null} json */
export function entryIn(json) {
  try {
    /** @type {Entry} */
    const entry = JSON.parse(json ?? "");
    const trail = Trail.unpack(entry.trail);
    return trail.now === undefined ? undefined : { ...entry, trail };
  } catch {
    return undefined;
  }
}

function keys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** What is kept for a view, the latest first. @param {View} view */
export function kept(view) {
  const prefix = keyOf(view, "");
  const described = (/** @type {string} */ key) => {
    const entry = entryIn(read(key));
    const puzzle = entry && (view === "play" ? puzzleOfGame(key) : puzzleIn(entry.trail.now));
    return puzzle ? [{ ...entry, key, view, puzzle }] : [];
  };
  const own = keys().filter((key) => key.startsWith(prefix));
  return own.flatMap(described).sort((a, b) => b.changed - a.changed);
}

/** @typedef {ReturnType<typeof kept>[number]} Kept */

/** @param {string} key @param {Partial<Entry>} change */
export function amend(key, change) {
  const json = read(key);
  return json !== null && write(key, JSON.stringify({ ...JSON.parse(json), ...change }));
}

/** @returns {[string, {texts: string[], at: number}][]} */
function firstGames() {
  try {
    return Object.entries(JSON.parse(read(FIRST_KEY) ?? "{}"));
  } catch {
    return [];
  }
}

/** Moves the games of version 1 over. It also kept puzzles that were only looked at, which are dropped. */
export function migrate() {
  const games = firstGames();
  const move = (/** @type {typeof games[number]} */ [address, game], /** @type {number} */ at) => {
    const puzzle = puzzleIn(address.replace(/^#\?/, ""));
    if (!puzzle || !game?.texts?.some(Boolean)) return true;
    const { key, prepare } = placeOfGame(puzzle);
    if (!prepare()) return false;
    const old = new Trail(game.texts, game.at);
    const later = entryIn(read(key));
    if (later?.trail.texts.includes(old.now)) return true;
    later?.trail.add(old.now);
    const changed = Date.now() - games.length + at;
    return write(key, JSON.stringify({ ...later, trail: (later?.trail ?? old).pack(), changed }));
  };
  if (games.length && games.map(move).every(Boolean)) remove(FIRST_KEY);
}
