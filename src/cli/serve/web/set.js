// Edits a puzzle on its board, in a form or as text, with a verdict after each edit.

/** @import { Kind, Puzzle, Reply } from "./api.js" */
import { fieldsOf, go, keep } from "./address.js";
import { ask, isUnanswered, optionOf, taken } from "./api.js";
import { assistant } from "./assistant.js";
import { Board } from "./board/board.js";
import { box, button, capitalised, coded, el, fill, titleWithRules } from "./dom.js";
import { downloads } from "./download.js";
import { Draft } from "./draft.js";
import { Editor } from "./editor.js";
import { OptionForm, newPuzzleForm } from "./forms.js";
import { keyList } from "./keys.js";
import { Levels } from "./levels.js";
import { kindName } from "./names.js";
import { PuzzleForm } from "./puzzle-form.js";
import { Readings } from "./readings.js";
import { puzzleOf } from "./saved/work.js";
import { undoButtons } from "./undo.js";
import { Verdict, faultsIn } from "./verdict.js";
import { latest, settle } from "./waiting.js";

/** @param {Kind} kind @param {Puzzle} start @param {AbortSignal} signal */
export function set(kind, start, signal) {
  const draft = new Draft("set", start);
  const verdict = new Verdict(true);
  const { message } = verdict;
  const readings = new Readings();
  const fresh = latest(signal);
  const isEditable = Boolean(optionOf(kind, "play", "edit"));
  const board = new Board({ act, say: (words) => message.say("warn", "", words) }, signal, true);
  const take = (/** @type {string} */ action) => board.inTurn(() => act(action));
  const commands = box("row");
  const undo = undoButtons(draft.work, (by) => board.inTurn(() => revisit(by)), signal);

  /** What the text editor, the form and the options each hold. Each is written to only when it differs. */
  const held = {
    text: draft.puzzle.puzzle,
    form: /** @type {string | undefined} */ (undefined),
    options: "",
  };
  const editor = new Editor("Puzzle text", held.text, (text) => typed((held.text = text)));
  const form = new PuzzleForm((text) => typed((held.form = text)));
  form.element.hidden = true;
  const setOptions = (/** @type {Puzzle["options"]} */ options) => {
    draft.change({ options });
    take("");
  };
  const level = optionOf(kind, "play", "level");
  const own = kind.own_options.filter(
    ({ name }) => name !== "level" && optionOf(kind, "play", name),
  );
  const options = new OptionForm(level ? [...own, level] : own, setOptions);
  const levels = new Levels((level) => setOptions({ ...draft.puzzle.options, level }));

  /** @param {string} text */
  async function typed(text) {
    draft.type("puzzle", text);
    if (held.text !== text) editor.set((held.text = text));
    undo.refresh();
    await settle(fresh());
    take("");
  }

  /** @param {Puzzle} puzzle @param {string} action */
  function drawn(puzzle, action) {
    if (!isEditable)
      return ask("draw", puzzle, { options: taken(kind, "draw", { axes: true }) }, signal);
    const options = taken(kind, "play", { edit: true, tools: true, axes: true });
    return ask("play", puzzle, { action, options }, signal);
  }

  /** An empty action shows the draft as it stands. @param {string} action @param {unknown} [cause] */
  async function act(action, cause) {
    /** @type {Reply} */
    let reply = { status: "error" };
    await draft.work.advance(async (state) => {
      const puzzle = puzzleOf(state);
      reply = await drawn(puzzle, action);
      const text = reply.error ? undefined : reply.puzzle;
      return action && text !== undefined ? fieldsOf({ ...puzzle, puzzle: text }) : undefined;
    }, cause);
    // An edit that was refused leaves all as it was.
    if (!action || !message.failed(reply)) show(reply);
  }

  /** The draft changes only once the board can follow. @param {number} by */
  async function revisit(by) {
    const state = draft.work.peek(by);
    if (state === undefined) return;
    const reply = await drawn(puzzleOf(state), "");
    if (isUnanswered(reply)) return void message.failed(reply);
    draft.work.move(by);
    loss.textContent = "";
    await (draft.work.now === state ? show(reply) : act(""));
  }

  /** Brings the fields in step with the draft. @param {Puzzle} puzzle @param {Reply} reply */
  function showFields(puzzle, reply) {
    if (held.text !== puzzle.puzzle) editor.set((held.text = puzzle.puzzle));
    if (reply.form && held.form !== puzzle.puzzle) {
      held.form = puzzle.puzzle;
      form.show(reply.form);
    }
    if (!isUnanswered(reply)) form.element.hidden = !reply.form;
    const values = JSON.stringify(puzzle.options);
    if (held.options !== values) options.show(puzzle.options);
    held.options = values;
    levels.show(puzzle, reply);
    undo.refresh();
  }

  /** @param {Reply} reply */
  function mark(reply) {
    editor.mark(faultsIn(reply, "puzzle"));
    form.mark(faultsIn(reply, "puzzle"));
    form.light({ fault: reply.conflict, spare: reply.redundant });
    options.mark(reply);
    readings.show(reply);
  }

  /** @param {Reply} reply */
  function show(reply) {
    const judging = fresh();
    const { puzzle } = draft;
    keep(puzzle);
    showFields(puzzle, reply);
    mark(reply);
    const retry = isUnanswered(reply) && button("Try again", () => take(""), "small");
    if (verdict.failed(reply, retry)) return board.outdate();
    board.show({ ...reply, controls: [], notes: reply.form ? [] : reply.notes });
    showCommands(reply.actions ?? []);
    if (reply.tools && reply.summary)
      loss.textContent = `${capitalised(reply.summary)}. Undo brings it back.`;
    // The next edit does not wait for the verdict.
    verdict.judge(kind, puzzle, judging, (judged) => {
      mark(judged);
      board.light({ open: judged.open, fault: judged.conflict, spare: judged.redundant });
    });
  }

  /** @param {string[]} actions */
  function showCommands(actions) {
    const names = actions.map(capitalised);
    if (names.join("") === commands.textContent) return;
    const hadFocus = commands.contains(document.activeElement);
    fill(commands, ...actions.map((action, at) => button(names[at], () => take(action), "small")));
    if (hadFocus) board.focus();
  }

  const loss = el("p", { className: "soft", role: "alert" });
  draft.work.watch(() => take(""), signal);
  take("");
  readings.element.open = true;
  board.element.append(commands, loss);
  const hasText = kind.needs_puzzle || isEditable || start.puzzle !== "";
  const format = el("p", { className: "soft" }, ...coded(kind.puzzle_format));
  const text = box(
    "card stack undone fields-of-puzzle",
    form.element,
    ...(hasText ? [el("h2", {}, "As text"), editor.element, format] : []),
    levels.element,
    options.element,
  );
  const playIt = button("Play it", () => go("play", draft.puzzle), "primary");
  const dock = box(
    "card stack dock",
    box("row commands", playIt, ...undo.buttons),
    message.element,
  );
  const panel = box(
    "stack panel",
    assistant({ kind, draft, board, message, take, fresh, changed: () => take("") }),
    verdict.details,
    readings.element,
    newPuzzleForm(kind, () => draft.puzzle, "set", signal),
    downloads(() => draft, kind, signal),
    isEditable && keyList(),
  );
  const sheets = box("stack sheets", board.element, board.notes.card, text);
  return [
    titleWithRules(`Set a puzzle: ${kindName(start)}`, kind.rules),
    draft.reminder,
    box("desk", sheets, dock, panel),
  ];
}
