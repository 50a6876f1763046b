// What kinds, puzzles and their files are called.

/** @import { Puzzle } from "./api.js" */
import { RULES } from "./api.js";
import { capitalised } from "./dom.js";
import { digest } from "./saved/digest.js";
import { kept } from "./saved/shelf.js";

/** A user's own kind goes by the name of its rule file's draft. @param {{kind: string, rules?: string}} puzzle */
export function kindName({ kind, rules }) {
  if (kind !== RULES) return capitalised(kind.replaceAll("-", " "));
  return kept("write").find((it) => it.puzzle.rules === rules)?.name ?? "Own rules";
}

/** The name of a game or a draft: the user's, or else one that follows from its key. @param {{name?: string, key: string}} work @param {Puzzle} puzzle */
export const nameOf = ({ name, key }, puzzle) =>
  name ?? `${kindName(puzzle)} ${digest(key).slice(-4)}`;

/** @param {string} name @param {string} extension */
export function fileName(name, extension) {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["puzzle"];
  return `${words.join("-").slice(0, 80)}.${extension}`;
}
