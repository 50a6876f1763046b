// What the server says of the rule language.

/**
 * In all text but a block of code, backticks stand round code.
 * @typedef {{type: "paragraph" | "code", text: string} | {type: "list", items: string[]}
 *   | {type: "table", head: string[], rows: string[][]}} Block
 * @typedef {{page: string, title: string, blocks: Block[]}} Section
 * @typedef {{name: string, role: "declaration" | "keyword" | "name", signature: string,
 *   meaning: string}} Word
 * @typedef {{sections: Section[], words: Word[]}} Language
 */

/** @type {Promise<Language | undefined> | undefined} */
let asked;

/** Gives nothing if the server cannot be reached. The next call then asks again. */
export function language() {
  asked ??= fetch("api/language")
    .then((response) => (response.ok ? response.json() : Promise.reject()))
    .catch(() => (asked = undefined));
  return asked;
}
