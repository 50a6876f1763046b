// Asks the server. All that the page knows of puzzles comes through here.

/**
 * @typedef {Record<string, unknown>} Options
 * @typedef {{kind: string, puzzle: string, rules?: string, options: Options}} Puzzle
 * @typedef {{text: string, places: string[]}} Reason
 * @typedef {{text: string, technique?: string, facts: Reason[], because: Reason[], action?: string}} Step
 * @typedef {{clue: string, text: string, plain: string}} Reading
 * @typedef {{action: string, places: string[], label?: string, key?: string, on?: boolean}} Control
 * @typedef {{message: string, source: string, line?: number, column?: number, length?: number,
 *   hint?: string, more?: Fault[]}} Fault
 * @typedef {{status: string, summary?: string, error?: Fault, picture?: string, puzzle?: string,
 *   answer?: string, work?: string, actions?: string[], controls?: Control[], steps?: Step[],
 *   mistake?: boolean, reasons?: Reason[], open?: string[], conflict?: string[],
 *   redundant?: string[], readings?: Reading[]}} Reply
 * @typedef {{name: string, help: string, type: string, default?: unknown,
 *   choices?: {name: string}[]}} Option
 * @typedef {{name: string, rules: string, puzzle_format: string, needs_puzzle: boolean,
 *   source: string | null, verbs: string[], own_options: Option[],
 *   options: Record<string, Option[]>, example: {puzzle: string, options: Options}}} Kind
 * @typedef {{kind: string, name: string, text: string}} Example
 * @typedef {{options?: Options, work?: string, action?: string, answer?: string}} Extra
 */

/** The kind of every request that brings its own rule file. */
export const RULES = "rules";

/** @type {[Kind[], Example[]]} */
export const [kinds, examples] = await Promise.all([
  fetch("api/kinds").then((response) => response.json()),
  fetch("api/examples").then((response) => response.json()),
]);

/**
 * A failure to reach the server comes back as an error reply. Only an abort throws.
 * @param {string} route @param {string} body @param {AbortSignal} [signal]
 */
async function post(route, body, signal) {
  try {
    return await (await fetch(route, { method: "POST", body, signal })).json();
  } catch {
    signal?.throwIfAborted();
    const [message, hint] = ["the server cannot be reached", "is `quandary serve` running?"];
    return { status: "error", error: { message, hint, source: "request" } };
  }
}

/**
 * @param {string} verb @param {Puzzle} puzzle @param {Extra} extra @param {AbortSignal} [signal]
 * @returns {Promise<Reply>}
 */
export function ask(verb, puzzle, extra, signal) {
  const options = { ...puzzle.options, ...extra.options };
  return post("api", JSON.stringify({ verb, ...puzzle, ...extra, options }), signal);
}

/** @param {Puzzle} puzzle @param {AbortSignal} [signal] @returns {Promise<Kind | Reply>} */
export async function kindOf({ kind, rules }, signal) {
  if (kind === RULES) return post("api/kinds", rules ?? "", signal);
  const error = { message: `there is no kind “${kind}”`, source: "request" };
  return kinds.find(({ name }) => name === kind) ?? { status: "error", error };
}

/** @param {Kind} kind @returns {Puzzle} */
export const exampleOf = (kind) => ({ kind: kind.name, ...kind.example });

/**
 * Gives a fresh signal each time, and aborts the one before, which cancels its work on the server.
 * @param {AbortSignal} view
 */
export function latest(view) {
  let last = new AbortController();
  return () => {
    last.abort();
    last = new AbortController();
    return AbortSignal.any([view, last.signal]);
  };
}
