// Edits a rule file, with its errors in place and its solution beside it.

/** @import { Puzzle } from "./api.js" */
import { go, keep } from "./address.js";
import { RULES, examples, kindOf, kinds, latest } from "./api.js";
import { box, button, el, fill, select, title } from "./dom.js";
import { downloads } from "./download.js";
import { Editor } from "./editor.js";
import { optionForm } from "./forms.js";
import { Verdict, faultsIn, settle } from "./verdict.js";

/** Rule files to start from, by name. @type {Map<string, Puzzle>} */
const starts = new Map();
for (const { name, text } of examples.filter((it) => it.name.endsWith(".rules"))) {
  const puzzle = examples.find(
    (it) => it.kind === RULES && it.name === name.replace(/rules$/, "txt"),
  )?.text;
  if (puzzle) starts.set(name, { kind: RULES, rules: text, puzzle, options: {} });
}
for (const { name, source, example } of kinds) {
  if (source) starts.set(`${name}.rules`, { kind: RULES, rules: source, ...example });
}

/** @param {Puzzle | undefined} given @param {AbortSignal} signal */
export function write(given, signal) {
  const source = given?.rules ?? kinds.find(({ name }) => name === given?.kind)?.source;
  const puzzle =
    given && typeof source === "string"
      ? { ...given, kind: RULES, rules: source }
      : { ...[...starts.values()][0] };
  const [verdict, fresh, settings] = [new Verdict(), latest(signal), box("row")];
  const edit = async (/** @type {Partial<Puzzle> | null} */ change) => {
    // Just looking at this view leaves the other views their puzzle.
    if (change) keep(Object.assign(puzzle, change));
    const judging = fresh();
    await settle(judging);
    const kind = await kindOf(puzzle, judging);
    if (!("name" in kind)) {
      rules.mark(faultsIn(kind, "rules"));
      return verdict.failed(kind);
    }
    if (!settings.firstChild) {
      fill(
        settings,
        optionForm(kind.own_options.slice(0, 1), puzzle.options, (options) => edit({ options }))
          .element,
      );
    }
    return verdict.judge(kind, puzzle, judging, (reply) => {
      rules.mark(faultsIn(reply, "rules"));
      text.mark(faultsIn(reply, "puzzle"));
    });
  };
  const rules = new Editor("Rules", puzzle.rules ?? "", (it) => edit({ rules: it }), true);
  const text = new Editor("Puzzle text", puzzle.puzzle, (it) => edit({ puzzle: it }));
  const names = [...starts.keys()].map((name) => /** @type {[string, string]} */ ([name, name]));
  const menu = select("Start from", names);
  const start = box(
    "row",
    menu,
    button("Start from this", () => go("write", starts.get(menu.value) ?? puzzle)),
  );
  edit(null);
  return [
    title(
      "Write rules",
      "State what is to be found, or what moves there are. The solution follows as you type.",
    ),
    box(
      "columns even",
      box(
        "card stack",
        start,
        rules.element,
        el("h2", {}, "A puzzle for them"),
        text.element,
        settings,
      ),
      box(
        "stack",
        verdict.element,
        box(
          "row",
          button("Play it", () => go("play", puzzle), "primary"),
        ),
        downloads(() => puzzle, verdict.message, signal),
      ),
    ),
  ];
}
