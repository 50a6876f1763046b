// One game or draft, kept in step with the browser's storage and so with other tabs.

/** @import { Puzzle } from "../api.js" @import { View } from "./shelf.js" */
import { fieldsOf, puzzleIn } from "../address.js";
import { amend, entryIn, kept, keyOf, placeOfGame, read, write } from "./shelf.js";
import { Trail } from "./trail.js";

export class Work {
  key;
  #trail;
  #prepare;
  /** The stored text that the trail is in step with. @type {string | null} */
  #stored = null;
  /** What made the last change. More changes by it are undone together with that. @type {unknown} */
  #cause;
  /** What the stored text says. */
  #isSolved = false;
  /** What the user calls it. @type {string | undefined} */
  name;

  /**
   * Nothing is stored until the first change.
   * @param {string} key @param {string} start
   * @param {() => boolean} prepare Stores what else it needs, and gives whether there was room.
   */
  constructor(key, start, prepare = () => true) {
    this.#prepare = prepare;
    this.key = key;
    this.#trail = new Trail([start]);
    this.#catchUp();
  }

  get now() {
    this.#catchUp();
    return this.#trail.now;
  }

  get isKept() {
    return this.#stored !== null;
  }

  /** The state so many steps on, if there is one. @param {number} by @returns {string | undefined} */
  peek(by) {
    this.#catchUp();
    return this.#trail.texts[this.#trail.at + by];
  }

  /** @param {string} text @param {unknown} [cause] */
  add(text, cause) {
    if (text === this.now) return;
    this.#trail.add(text, cause !== undefined && cause === this.#cause);
    this.#cause = cause;
    this.#save();
  }

  /**
   * Adds what `next` makes of the current state, if anything. If that state changes meanwhile, as by a
   * move in another tab, `next` is asked again.
   * @param {(now: string) => Promise<string | undefined>} next @param {unknown} [cause]
   */
  async advance(next, cause) {
    for (;;) {
      const start = this.now;
      const text = await next(start);
      if (this.now === start) return text === undefined ? undefined : this.add(text, cause);
    }
  }

  /** Undoes or redoes. @param {number} by */
  move(by) {
    if (this.peek(by) === undefined) return;
    this.#trail.at += by;
    this.#cause = undefined;
    this.#save();
  }

  /** @param {boolean} isSolved */
  markSolved(isSolved) {
    this.#catchUp();
    if (this.#isSolved === isSolved || !amend(this.key, { isSolved })) return;
    this.#isSolved = isSolved;
    this.#stored = read(this.key);
  }

  /** Calls back when another tab changes it. @param {() => unknown} changed @param {AbortSignal} signal */
  watch(changed, signal) {
    addEventListener("storage", ({ key }) => key === this.key && changed(), { signal });
  }

  #catchUp() {
    const stored = read(this.key);
    const entry = stored === this.#stored ? undefined : entryIn(stored);
    if (!entry) return;
    this.#stored = stored;
    this.#trail = entry.trail;
    this.#cause = undefined;
    this.#isSolved = Boolean(entry.isSolved);
    this.name = entry.name;
  }

  /** If there is no room for the undo history, the current state is kept alone. */
  #save() {
    const saves = (/** @type {Trail} */ trail) =>
      write(
        this.key,
        JSON.stringify({ name: this.name, trail: trail.pack(), changed: Date.now() }),
      );
    const isSaved = this.#prepare() && (saves(this.#trail) || saves(new Trail([this.#trail.now])));
    if (isSaved) this.#isSolved = false;
    this.#stored = read(this.key);
    dispatchEvent(new CustomEvent("saved", { detail: isSaved }));
  }
}

/** @param {Puzzle} puzzle */
export function gameOf(puzzle) {
  const { key, prepare } = placeOfGame(puzzle);
  return new Work(key, "", prepare);
}

/** The puzzle that a draft's state holds. @param {string} state */
export const puzzleOf = (state) => /** @type {Puzzle} */ (puzzleIn(state));

/**
 * The draft that is this puzzle or once was, or else a new one. `begun` is a draft that started from it.
 * @param {View} view @param {Puzzle} puzzle
 */
export function draftOf(view, puzzle) {
  const state = fieldsOf(puzzle);
  const drafts = kept(view);
  const own =
    drafts.find(({ trail }) => trail.now === state) ??
    drafts.find(({ trail }) => trail.texts.includes(state, 1));
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const begun = own ? undefined : drafts.find(({ trail }) => trail.texts[0] === state);
  return { draft: new Work(own?.key ?? keyOf(view, id), state), begun };
}
