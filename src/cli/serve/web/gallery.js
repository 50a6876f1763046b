// The kinds by family, each with a picture, its rules and its examples.

/** @import { Kind } from "./api.js" */
import { addressOf } from "./address.js";
import { ask, exampleOf, examples, kinds } from "./api.js";
import { box, button, capitalised, coded, el, select, title } from "./dom.js";
import { kindName, nameOf } from "./names.js";
import { kept } from "./saved/shelf.js";
import { thumbnail } from "./thumbnail.js";

const MOST_RECENT = 4;

/** What was last searched for, and the family that was picked. */
const filter = { words: "", family: "" };

/** @param {Kind} kind @param {AbortSignal} signal */
function card(kind, signal) {
  const own = examples.filter((it) => it.kind === kind.name);
  const cover = thumbnail(signal);
  const play = el("a", { className: "button primary", ariaLabel: `Play ${kind.name}` }, "Play");
  const set = el("a", { className: "button", ariaLabel: `Set ${kind.name}` }, "Set");
  const choose = (/** @type {string} */ name) => {
    const text = own.find((it) => it.name === name)?.text;
    const puzzle = { ...exampleOf(kind), puzzle: text ?? kind.example.puzzle };
    play.href = addressOf("play", puzzle);
    set.href = addressOf("set", puzzle);
    cover.show(addressOf("play", puzzle), () => ask("draw", puzzle, {}, signal));
  };
  choose("");
  /** @type {[string, string][]} */
  const names = own.map(({ name }) => [name, name.replace(/\.\w+$/, "")]);
  const menu =
    own.length > 0 && select(`Examples of ${kind.name}`, [["", "Basic"], ...names], choose);
  return el(
    "article",
    { className: "card" },
    cover.element,
    el("h3", {}, kindName({ kind: kind.name })),
    el("p", { className: "soft" }, ...coded(kind.rules)),
    box("row", play, set, menu),
  );
}

/** Without capitals, accents, spaces and hyphens. @param {string} text */
const plain = (text) =>
  text
    .normalize("NFD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/** @param {Kind} kind @param {string} words */
function fits({ name, other_names, genre, rules, own_options, puzzle_format, source }, words) {
  const variants = own_options.flatMap((it) => it.choices ?? []).map((it) => it.name);
  // The formats of rule files are all in the same words.
  const format = source ? "" : puzzle_format;
  const said = [name, ...other_names, genre ?? "", rules, format, ...variants].map(plain).join(" ");
  return words.split(/\s+/).every((word) => said.includes(plain(word)));
}

/** The latest games and drafts. */
function recent() {
  const all = [...kept("play").filter((it) => !it.isSolved), ...kept("set"), ...kept("write")];
  const latest = all.sort((a, b) => b.changed - a.changed).slice(0, MOST_RECENT);
  const links = latest.map((it) =>
    el("a", { className: "button", href: addressOf(it.view, it.puzzle) }, nameOf(it, it.puzzle)),
  );
  return (
    links.length > 0 &&
    el("section", { className: "card row recent" }, el("h2", {}, "Go on with"), ...links)
  );
}

/** @param {AbortSignal} signal */
export function gallery(signal) {
  const sorted = kinds.toSorted((a, b) => a.name.localeCompare(b.name));
  const families = [...Map.groupBy(sorted, (kind) => kind.genre ?? "")].map(([name, own]) => {
    const cards = own.map((kind) => ({ kind, element: card(kind, signal) }));
    const grid = box("gallery", ...cards.map((it) => it.element));
    return {
      name,
      cards,
      element: el("section", { className: "stack" }, el("h2", {}, capitalised(name)), grid),
    };
  });
  families.sort((a, b) => b.cards.length - a.cards.length);
  const search = el("input", {
    type: "search",
    ariaLabel: "Search",
    placeholder: "Search by name or rule",
    value: filter.words,
  });
  const count = el("p", { className: "soft", role: "status" });
  const names = ["", ...families.map((it) => it.name)];
  const chips = names.map((name) => button(capitalised(name || "all"), () => sift(name), "small"));

  /** @param {string} family */
  function sift(family) {
    Object.assign(filter, { family, words: search.value });
    chips.forEach((chip, at) => (chip.ariaPressed = String(names[at] === family)));
    let shown = 0;
    for (const { name, cards, element } of families) {
      for (const it of cards)
        it.element.hidden = (family && name !== family) || !fits(it.kind, search.value);
      const own = cards.filter((it) => !it.element.hidden).length;
      element.hidden = !own;
      shown += own;
    }
    count.textContent = `${shown} of ${kinds.length} kinds`;
  }
  search.oninput = () => sift(filter.family);
  sift(filter.family);
  return [
    title(
      "Pick a puzzle",
      "Play with hints that give their reasons, set your own, or write new rules.",
    ),
    box(
      "stack families",
      recent(),
      box("row sieve", search, ...chips, count),
      ...families.map((it) => it.element),
    ),
  ];
}
