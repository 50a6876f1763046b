// The kinds, each with a picture, its rules and its examples.

/** @import { Kind } from "./api.js" */
import { addressOf } from "./address.js";
import { ask, exampleOf, examples, kinds } from "./api.js";
import { box, capitalised, coded, el, fill, picture, select, title } from "./dom.js";

/** @param {Kind} kind */
export const nameOf = ({ name }) => capitalised(name.replaceAll("-", " "));

/** @param {Kind} kind @param {AbortSignal} signal */
function card(kind, signal) {
  const own = examples.filter((it) => it.kind === kind.name);
  const cover = el("a", { className: "paper", tabIndex: -1, ariaHidden: "true" });
  const play = el("a", { className: "button primary", ariaLabel: `Play ${kind.name}` }, "Play");
  const set = el("a", { className: "button", ariaLabel: `Set ${kind.name}` }, "Set");
  const choose = async (/** @type {string} */ name) => {
    const puzzle = {
      ...exampleOf(kind),
      puzzle: own.find((it) => it.name === name)?.text ?? kind.example.puzzle,
    };
    cover.href = play.href = addressOf("play", puzzle);
    set.href = addressOf("set", puzzle);
    const reply = await ask("draw", puzzle, {}, signal);
    fill(cover, reply.picture && picture(reply.picture));
  };
  choose("");
  /** @type {[string, string][]} */
  const names = own.map(({ name }) => [name, name.replace(/\.\w+$/, "")]);
  const menu =
    own.length > 0 && select(`Examples of ${kind.name}`, [["", "Basic"], ...names], choose);
  const words = el("p", { className: "soft" }, ...coded(kind.rules));
  return el(
    "article",
    { className: "card" },
    cover,
    el("h2", {}, nameOf(kind)),
    words,
    box("row", play, set, menu),
  );
}

/** @param {AbortSignal} signal */
export const gallery = (signal) => [
  title(
    "Pick a puzzle",
    "Play with hints that give their reasons, set your own, or write new rules.",
  ),
  box("gallery", ...kinds.map((kind) => card(kind, signal))),
];
