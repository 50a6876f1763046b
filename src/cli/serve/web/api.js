// Asks the server. All that the page knows of puzzles comes through here.

/**
 * @typedef {Record<string, unknown>} Options
 * @typedef {{kind: string, puzzle: string, rules?: string, options: Options}} Puzzle
 * @typedef {{text: string, places: string[]}} Reason
 * @typedef {{text: string, technique?: string, facts: Reason[], because: Reason[], action?: string}} Step
 * @typedef {{clue: string, text: string, plain: string}} Reading
 * @typedef {{action: string, places: string[], words?: string, key?: string}} Control
 * @typedef {"paint" | "write" | "write_list" | "pencil" | "cell_to_cell" | "corner_to_corner" |
 *   "region"} Gesture
 * @typedef {{name: string, gesture: Gesture, places: string[], values: {name: string, key: string}[],
 *   numbers?: [number, number], held: Record<string, string>}} Tool
 * @typedef {{message: string, source: string, line?: number, column?: number, length?: number,
 *   hint?: string, more?: Fault[]}} Fault
 * @typedef {{status: string, summary?: string, error?: Fault, picture?: string, puzzle?: string,
 *   answer?: string, work?: string, actions?: string[], controls?: Control[], tools?: Tool[],
 *   notes?: Reason[], form?: import("./form-row.js").FormList[], levels?: number, start?: string, steps?: Step[],
 *   mistake?: boolean, reasons?: Reason[], open?: string[], conflict?: string[],
 *   redundant?: string[], suggested?: Reason[], edits?: string[], readings?: Reading[],
 *   optimal?: boolean, difficulty?: string, score?: number, techniques?: string[]}} Reply
 * @typedef {{name: string, help: string, type: string, default?: unknown,
 *   choices?: {name: string}[]}} Option
 * @typedef {{name: string, family: string, genre: string | null, other_names: string[], rules: string,
 *   puzzle_format: string, needs_puzzle: boolean, source: string | null, verbs: string[],
 *   own_options: Option[], options: Record<string, Option[] | undefined>,
 *   example: {puzzle: string, options: Options}}} Kind
 * @typedef {{kinds?: {kind: string, puzzles: number, options: Options}[], is_rules?: boolean,
 *   error?: Fault}} Recognition
 * @typedef {{kind: string, name: string, text: string}} Example
 * @typedef {{options?: Options, work?: string, action?: string, answer?: string}} Extra
 */

import { pause, unlessAbandoned } from "./waiting.js";

/** The kind of every request that brings its own rule file. */
export const RULES = "rules";

/** The source of an error that says nothing of the request: the server is away, or busy. */
const SERVER = "server";
const BUSY = 503;
const PAUSE_WHEN_BUSY = 1000;

/** @type {Kind[]} */
export const kinds = [];
/** @type {Example[]} */
export const examples = [];

/** @param {string} message @param {string} hint */
const unanswered = (message, hint) => ({
  status: "error",
  error: { message, hint, source: SERVER },
});

/** @param {Reply} reply */
export const isUnanswered = (reply) => reply.error?.source === SERVER;

/**
 * A failure to reach the server comes back as an error reply.
 * @param {string} route @param {RequestInit} request
 */
async function call(route, request = {}) {
  try {
    let response = await fetch(route, request);
    if (response.status === BUSY) {
      await pause(PAUSE_WHEN_BUSY, request.signal);
      response = await fetch(route, request);
    }
    if (response.status === BUSY) return unanswered("the server is busy", "try again in a moment");
    return await response.json();
  } catch {
    return unanswered(
      "the server cannot be reached",
      "your work stays here; try again when it is back",
    );
  } finally {
    await unlessAbandoned(request.signal);
  }
}

/** @param {string} route @param {string} body @param {AbortSignal} [signal] */
const post = (route, body, signal) => call(route, { method: "POST", body, signal });

/** Fills `kinds` and `examples`, once. Gives the reply of a failure. @returns {Promise<Reply | undefined>} */
export async function loadCatalogue() {
  if (kinds.length) return undefined;
  const lists = await Promise.all([call("api/kinds"), call("api/examples")]);
  const failure = lists.find((it) => it.error);
  if (failure || kinds.length) return failure;
  kinds.push(...lists[0]);
  examples.push(...lists[1]);
  return undefined;
}

/** @param {string} text @param {AbortSignal} signal @returns {Promise<Recognition>} */
export const recognise = (text, signal) => post("api/recognise", text, signal);

/** @param {Kind} kind @param {string} verb @param {string} name */
export const optionOf = (kind, verb, name) => kind.options[verb]?.find((it) => it.name === name);

/** Those of some options that a verb takes. @param {Kind} kind @param {string} verb @param {Options} options */
export const taken = (kind, verb, options) =>
  Object.fromEntries(Object.entries(options).filter(([name]) => optionOf(kind, verb, name)));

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
