// "My puzzles": the games, puzzles and rule files that this browser keeps.

/** @import { Kept, View } from "./saved/shelf.js" */
import { addressOf } from "./address.js";
import { ask } from "./api.js";
import { box, button, el, fill, title } from "./dom.js";
import { Message } from "./message.js";
import { kindName, nameOf } from "./names.js";
import { amend, kept, placeOfGame, read, remove, tidy, write } from "./saved/shelf.js";
import { thumbnail } from "./thumbnail.js";

/** @type {{heading: string, view: View, isSolved?: boolean, none?: string}[]} */
const LISTS = [
  { heading: "Games in progress", view: "play", none: "A game is kept from its first move." },
  { heading: "Puzzles you set", view: "set", none: "A puzzle is kept from its first edit in Set." },
  {
    heading: "Rule files you wrote",
    view: "write",
    none: "A file is kept from its first edit in Rules.",
  },
  { heading: "Games you won", view: "play", isSolved: true },
];

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Kept} item @param {(item: Kept) => unknown} discard @param {AbortSignal} signal */
function row(item, discard, signal) {
  const { key, view, puzzle, trail, changed } = item;
  const href = addressOf(view, puzzle);
  const cover = thumbnail(signal);
  const isGame = view === "play";
  const extra = isGame ? { work: trail.now, options: { tools: true } } : {};
  cover.show(href, () => ask(isGame ? "play" : "draw", puzzle, extra, signal));
  const name = el("input", { ariaLabel: "Name", value: nameOf(item, puzzle), maxLength: 100 });
  name.oninput = () => amend(key, { name: (item.name = name.value.trim() || undefined) });
  name.onchange = () => (name.value = nameOf(item, puzzle));
  return el(
    "li",
    { className: "card kept" },
    cover.element,
    name,
    el("p", { className: "soft" }, `${kindName(puzzle)}, ${DATE.format(changed)}`),
    box(
      "row",
      el("a", { className: "button primary", href }, "Open"),
      button("Delete", () => discard(item)),
    ),
  );
}

/** @param {AbortSignal} signal */
export function mine(signal) {
  const lists = box("stack families");
  const message = new Message();

  /** @param {Kept} item */
  function discard(item) {
    const stored = read(item.key) ?? "";
    const restore = button(
      "Bring it back",
      () => {
        const isReady = item.view !== "play" || placeOfGame(item.puzzle).prepare();
        if (!isReady || !write(item.key, stored)) return;
        message.clear();
        refresh();
      },
      "small",
    );
    remove(item.key);
    tidy();
    message.say("", "", `“${nameOf(item, item.puzzle)}” is deleted.`, restore);
    refresh();
    restore.focus();
  }

  /** @param {typeof LISTS[number]} list */
  function section({ heading, view, isSolved = false, none }) {
    const items = kept(view).filter((it) => Boolean(it.isSolved) === isSolved);
    if (!items.length && !none) return false;
    const rows = el("ul", { className: "shelf" }, ...items.map((it) => row(it, discard, signal)));
    const content = items.length ? rows : el("p", { className: "soft" }, none);
    return el(
      "section",
      { className: "stack", ariaLabel: heading },
      el("h2", {}, heading),
      content,
    );
  }

  const refresh = () => fill(lists, ...LISTS.map(section));
  addEventListener("storage", refresh, { signal });
  refresh();
  return [
    title(
      "My puzzles",
      "This browser keeps them until you delete them. Type over a name to change it.",
    ),
    message.element,
    lists,
  ];
}
