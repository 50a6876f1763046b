// Edits a rule file, with its errors in place and its solution beside it.

/** @import { Puzzle } from "./api.js" */
import { go, keep } from "./address.js";
import { RULES, examples, isUnanswered, kindOf, kinds } from "./api.js";
import { box, button, el, fill, select, title } from "./dom.js";
import { downloads } from "./download.js";
import { Draft } from "./draft.js";
import { Editor } from "./editor.js";
import { OptionForm } from "./forms.js";
import { referencePanel } from "./reference.js";
import { undoButtons } from "./undo.js";
import { Verdict, faultsIn } from "./verdict.js";
import { latest, settle } from "./waiting.js";

/** Rule files to start from, by name. */
function models() {
  /** @type {Map<string, Puzzle>} */
  const found = new Map();
  for (const { name, text } of examples.filter((it) => it.name.endsWith(".rules"))) {
    const partner = name.replace(/rules$/, "txt");
    const puzzle = examples.find((it) => it.kind === RULES && it.name === partner)?.text;
    if (puzzle) found.set(name, { kind: RULES, rules: text, puzzle, options: {} });
  }
  for (const { name, source, example } of kinds) {
    if (source) found.set(`${name}.rules`, { kind: RULES, rules: source, ...example });
  }
  return found;
}

/** A puzzle with its kind's rule file, if that has one. @param {Puzzle | undefined} given */
function withRules(given) {
  const rules = given?.rules ?? kinds.find(({ name }) => name === given?.kind)?.source;
  return given && typeof rules === "string" ? { ...given, kind: RULES, rules } : undefined;
}

/** @param {Puzzle | undefined} given @param {AbortSignal} signal */
export function write(given, signal) {
  const starts = models();
  // Until there is an edit, the other views keep their puzzle.
  const draft = new Draft("write", withRules(given) ?? [...starts.values()][0]);
  const verdict = new Verdict(false);
  const fresh = latest(signal);
  const settings = box("");
  /** @type {OptionForm | undefined} */
  let options;

  const typeInto = (/** @type {"puzzle" | "rules"} */ field) => (/** @type {string} */ text) => {
    draft.type(field, text);
    judge();
  };
  const rules = new Editor("Rules", draft.puzzle.rules ?? "", typeInto("rules"), true);
  const text = new Editor("Puzzle text", draft.puzzle.puzzle, typeInto("puzzle"));
  const restore = () => {
    const { puzzle } = draft;
    keep(puzzle);
    rules.set(puzzle.rules ?? "");
    text.set(puzzle.puzzle);
    options?.show(puzzle.options);
    judge();
  };
  const undo = undoButtons(
    draft.work,
    (by) => {
      draft.work.move(by);
      restore();
    },
    signal,
  );

  async function judge() {
    undo.refresh();
    const judging = fresh();
    await settle(judging);
    const { puzzle } = draft;
    const kind = await kindOf(puzzle, judging);
    if (!("name" in kind)) {
      rules.mark(faultsIn(kind, "rules"));
      return verdict.failed(kind, isUnanswered(kind) && button("Try again", judge, "small"));
    }
    if (!options) {
      // Only the first, which sets the `given`s, is the same for every rule file.
      options = new OptionForm(
        [{ ...kind.own_options[0], help: "Values for the rules' `given`s" }],
        (values) => {
          draft.change({ options: values });
          judge();
        },
      );
      options.show(puzzle.options);
      fill(settings, options.element);
    }
    return verdict.judge(kind, puzzle, judging, (reply) => {
      rules.mark(faultsIn(reply, "rules"));
      text.mark(faultsIn(reply, "puzzle"));
      options?.mark(reply);
    });
  }

  draft.work.watch(restore, signal);
  judge();
  const menu = select(
    "Start from",
    [...starts.keys()].map((name) => [name, name]),
  );
  menu.value = [...starts].find(([, it]) => it.rules === draft.puzzle.rules)?.[0] ?? menu.value;
  const start = button("Start from this", () =>
    go("write", starts.get(menu.value) ?? draft.puzzle),
  );
  const sheet = box(
    "card stack undone",
    box("row", menu, start, ...undo.buttons),
    rules.element,
    el("h2", {}, "A puzzle for them"),
    text.element,
    settings,
  );
  const onward = box(
    "row",
    button("Play it", () => go("play", draft.puzzle), "primary"),
    button("Set it", () => go("set", draft.puzzle)),
  );
  const panel = box(
    "stack",
    box("card stack", onward, verdict.message.element),
    referencePanel(),
    verdict.details,
    downloads(() => draft, kinds[0], signal),
  );
  return [
    title(
      "Write rules",
      "State what is to be found, or what moves there are. The solution follows as you type.",
    ),
    draft.reminder,
    box("columns", sheet, panel),
  ];
}
