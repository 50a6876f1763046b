// Opens a file or pasted text. Its kind is found by asking each kind to read it.

/** @import { Puzzle } from "./api.js" */
import { go } from "./address.js";
import { RULES, ask, exampleOf, kindOf, kinds, latest } from "./api.js";
import { box, button, el, fill, select } from "./dom.js";

const area = el("textarea", { rows: 8, spellcheck: false, oninput: () => recognise() });
const file = el("input", { type: "file", onchange: () => load(file.files?.[0]) });
const found = el("div", { className: "row", role: "status" });
const dialog = el("dialog", { className: "card", ariaLabel: "Open a puzzle" });
const fresh = latest(new AbortController().signal);

/** @param {string} view @param {Puzzle} puzzle */
function leave(view, puzzle) {
  dialog.close();
  go(view, puzzle);
}

const asRules = () => ({ kind: RULES, rules: area.value, puzzle: "", options: {} });
const asPuzzles = () => kinds.map((kind) => ({ ...exampleOf(kind), puzzle: area.value }));

async function recognise() {
  const signal = fresh();
  if (!area.value.trim()) return fill(found);
  const puzzles = asPuzzles();
  const replies = await Promise.all(
    puzzles.map((it) => ask("draw", it, { options: { format: "text" } }, signal)),
  );
  const offers = puzzles
    .filter((_, at) => replies[at].picture !== undefined)
    .map((puzzle) => button(`Play as ${puzzle.kind}`, () => leave("play", puzzle), "primary"));
  if ("name" in (await kindOf(asRules(), signal))) {
    offers.unshift(button("Open as rules", () => leave("write", asRules()), "primary"));
  }
  const none = el(
    "p",
    { className: "soft" },
    "No kind can read this. Choose one below to see why.",
  );
  fill(found, ...offers, !offers.length && none);
}

/** @param {File} [chosen] */
async function load(chosen) {
  if (chosen) open(await chosen.text());
  file.value = "";
}

export function open(text = "") {
  area.value = text;
  if (!dialog.open) dialog.showModal();
  recognise();
}

const menu = select("Kind", [
  [RULES, "a rule file"],
  ...kinds.map(({ name }) => /** @type {[string, string]} */ ([name, name])),
]);
const edit = () => {
  const puzzle = asPuzzles().find(({ kind }) => kind === menu.value);
  leave(puzzle ? "set" : "write", puzzle ?? asRules());
};
dialog.append(
  box(
    "stack",
    el("h2", {}, "Open a puzzle"),
    el("label", {}, "Paste a puzzle, a rule file or a puzz.link address", area),
    el("label", {}, "Or choose a file", file),
    found,
    box(
      "row",
      el("label", {}, "Or edit it as", menu),
      button("Edit", edit),
      button("Cancel", () => dialog.close()),
    ),
  ),
);
document.body.append(dialog);

document.onpaste = ({ target, clipboardData }) => {
  if (target instanceof HTMLTextAreaElement || target instanceof HTMLInputElement) return;
  open(clipboardData?.getData("text"));
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  if (event.dataTransfer?.files.length) event.preventDefault();
  load(event.dataTransfer?.files[0]);
};
