// Opens a file or pasted text. The server says which kinds it fits.

/** @import { Puzzle } from "./api.js" */
import { addressIn, go } from "./address.js";
import { RULES, exampleOf, kinds, recognise } from "./api.js";
import { box, button, el, fill, select } from "./dom.js";
import { faultWords } from "./message.js";
import { kindName } from "./names.js";
import { latest, settle } from "./waiting.js";

const area = el("textarea", { rows: 8, spellcheck: false, oninput: () => offer() });
const file = el("input", { type: "file", onchange: () => load(file.files?.[0]) });
const found = el("div", { className: "stack", role: "status" });
const menu = select("Kind", []);
const dialog = el("dialog", { className: "card", ariaLabel: "Open a puzzle" });
const fresh = latest(new AbortController().signal);

/** @param {string} view @param {Puzzle} puzzle */
function leave(view, puzzle) {
  dialog.close();
  go(view, puzzle);
}

const asRules = () => ({ kind: RULES, rules: area.value, puzzle: "", options: {} });

/** @param {{kind: string, puzzles: number, options: Puzzle["options"]}} fit @param {number} rank */
function offerOf({ kind, puzzles, options }, rank) {
  const puzzle = {
    kind,
    puzzle: area.value,
    options: puzzles > 1 ? { ...options, level: 1 } : options,
  };
  const name = kindName(puzzle);
  return box(
    "row offer-of-kind",
    button(`Play as ${name}`, () => leave("play", puzzle), rank ? "" : "primary"),
    Object.assign(
      button("Set", () => leave("set", puzzle)),
      { ariaLabel: `Set as ${name}` },
    ),
    puzzles > 1 && el("span", { className: "soft" }, `${puzzles} puzzles`),
  );
}

async function offer() {
  const signal = fresh();
  fill(found);
  if (!area.value.trim()) return;
  const address = addressIn(area.value);
  if (address) {
    const link = el("a", { className: "button primary", href: address }, "Open this address");
    link.onclick = () => dialog.close();
    return fill(found, box("row", link));
  }
  await settle(signal);
  const { kinds: fits = [], is_rules: isRules, error } = await recognise(area.value, signal);
  const why = error ? faultWords(error) : "No kind can read this. Choose one below to see why.";
  fill(
    found,
    isRules &&
      box(
        "row",
        button("Open as rules", () => leave("write", asRules()), "primary"),
      ),
    ...fits.map(offerOf),
    !isRules && !fits.length && el("p", { className: "soft" }, why),
  );
}

/** @param {File} [chosen] */
async function load(chosen) {
  if (chosen) open(await chosen.text());
  file.value = "";
}

export function open(text = "") {
  const names = [RULES, ...kinds.map((it) => it.name).sort()];
  const option = (/** @type {string} */ kind) =>
    el("option", { value: kind }, kind === RULES ? "A rule file" : kindName({ kind }));
  if (menu.length < names.length) fill(menu, ...names.map(option));
  area.value = text;
  if (!dialog.open) dialog.showModal();
  offer();
}

function edit() {
  const kind = kinds.find(({ name }) => name === menu.value);
  if (kind) leave("set", { ...exampleOf(kind), puzzle: area.value });
  else leave("write", asRules());
}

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

document.onpaste = (event) => {
  const { target, clipboardData } = event;
  if (target instanceof Element && target.matches("textarea, input:not([type=file])")) return;
  // The dialog's field takes the focus, and the browser would paste there too.
  event.preventDefault();
  open(clipboardData?.getData("text"));
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  if (event.dataTransfer?.files.length) event.preventDefault();
  load(event.dataTransfer?.files[0]);
};
