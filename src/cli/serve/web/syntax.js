// Reads a rule file just well enough to colour it, to indent it and to complete its words.

/** @import { Word } from "./language.js" */

const TOKENS = /(?<string>"(?:[^"\\]|\\.?)*"?)|(?<comment>#.*)|[\p{L}\p{N}_]+/gu;
const NAME = /(?<![\p{L}\p{N}_])[\p{L}_][\p{L}\p{N}_]*/gu;
const DECLARED = /^(?:type|given|find|helper|state|clue|let) +([\p{L}\p{N}_]+)/u;

/** What stands before a name that is being made up, which no list can know. */
const BEFORE_NEW_NAME =
  /^(?:type|given|find|helper|state|clue|let) +$|^let [^=]*$|^type .*\| *$|\bfor +$/;

const INDENT = "    ";
const LONGEST_SIGNATURE = 120;

/** A line with its strings and its comment blanked out. @param {string} line */
const codeOf = (line) =>
  line.replace(TOKENS, (token) => (/^["#]/.test(token) ? " ".repeat(token.length) : token));

/** The names that a file declares, each with its line. @param {string} text */
function declaredIn(text) {
  /** @type {Map<string, string>} */
  const declared = new Map();
  for (const line of text.split("\n")) {
    const name = line.match(DECLARED)?.[1];
    if (name) declared.set(name, line);
  }
  return declared;
}

/**
 * Gives a function from a line to the class of each of its characters.
 * @param {string} text @param {Word[]} words
 */
export function colouring(text, words) {
  const declared = declaredIn(text);
  const having = (/** @type {Word["role"]} */ role) =>
    new Set(words.filter((it) => it.role === role).map((it) => it.name));
  const declarations = having("declaration");
  const keywords = having("keyword");
  return (/** @type {string} */ line) => {
    /** @type {string[]} */
    const styles = Array(line.length).fill("");
    for (const { index, groups, 0: token } of line.matchAll(TOKENS)) {
      const paint = (/** @type {string} */ style) =>
        styles.fill(style, index, index + token.length);
      const isKeyword =
        index === 0 ? declarations.has(token) : keywords.has(token) && !declared.has(token);
      if (groups?.string) paint("words");
      else if (groups?.comment) paint("comment");
      else if (isKeyword) paint("keyword");
    }
    return styles;
  };
}

/** The indent of a new line. @param {string} before The line above it. */
export function indentAfter(before) {
  const indent = before.match(/^[ \t]*/)?.[0] ?? "";
  const uncommented = before.replace(TOKENS, (token) => (token.startsWith("#") ? "" : token));
  const opens = /[:([]\s*$/.test(uncommented) && !endsInWords(uncommented);
  return opens ? indent + INDENT : indent;
}

/** Whether what comes next is in a string or a comment. @param {string} start A line's start. */
function endsInWords(start) {
  const last = [...`${start}x`.matchAll(TOKENS)].at(-1)?.groups;
  return Boolean(last?.string || last?.comment);
}

/**
 * The part of a word that is before the caret, and the words that it may become, the likeliest first.
 * @param {string} text @param {number} caret @param {Word[]} words
 */
export function completionsAt(text, caret, words) {
  const above = text.slice(0, caret);
  const line = above.slice(above.lastIndexOf("\n") + 1);
  const last = [...line.matchAll(NAME)].at(-1);
  const typed = last && last.index + last[0].length === line.length ? last[0] : "";
  const lead = line.slice(0, line.length - typed.length);
  const isMidWord = /^[\p{L}\p{N}_]/u.test(text.slice(caret));
  if (isMidWord || endsInWords(line) || BEFORE_NEW_NAME.test(codeOf(lead))) {
    return { typed, offers: [] };
  }
  const others = text.slice(0, caret - typed.length) + text.slice(caret);
  const known =
    lead === "" ? words.filter((it) => it.role === "declaration") : namesAndKeywords(others, words);
  const offers = known.filter((it) => it.name.toLowerCase().startsWith(typed.toLowerCase()));
  const rank = (/** @type {Word} */ { name }) =>
    Number(name !== typed) + Number(!name.startsWith(typed));
  return { typed, offers: offers.sort((a, b) => rank(a) - rank(b)) };
}

/** @param {string} name @param {string} signature @param {string} meaning @returns {Word} */
const own = (name, signature, meaning) => ({ name, role: "name", signature, meaning });

/**
 * The names that a file declares, which hide the language's; the words that it uses; and then the rest.
 * @param {string} text @param {Word[]} words
 */
function namesAndKeywords(text, words) {
  /** @type {Map<string, Word>} */
  const known = new Map();
  for (const [name, line] of declaredIn(text)) {
    known.set(name, own(name, `\`${line.slice(0, LONGEST_SIGNATURE)}\``, "Declared in this file"));
  }
  const inner = words.filter((it) => it.role !== "declaration");
  const byName = new Map(inner.map((it) => [it.name, it]));
  for (const line of text.split("\n")) {
    for (const { index, 0: name } of codeOf(line).matchAll(NAME)) {
      if (index === 0 || known.has(name)) continue;
      known.set(name, byName.get(name) ?? own(name, "", "Used in this file"));
    }
  }
  for (const word of [...byName.values()].sort((a, b) => a.name.length - b.name.length)) {
    if (!known.has(word.name)) known.set(word.name, word);
  }
  return [...known.values()];
}
