// Edits a puzzle on its board or as text, with a verdict after each edit.

/** @import { Kind, Puzzle } from "./api.js" */
import { Trail, keep } from "./address.js";
import { ask, latest } from "./api.js";
import { Board } from "./board.js";
import { box, coded, el, title } from "./dom.js";
import { downloads } from "./download.js";
import { Editor } from "./editor.js";
import { optionForm } from "./forms.js";
import { nameOf } from "./gallery.js";
import { Readings } from "./readings.js";
import { undoButtons } from "./undo.js";
import { Verdict, faultsIn, settle } from "./verdict.js";

/** @param {Kind} kind @param {Puzzle} start @param {AbortSignal} signal */
export function set(kind, start, signal) {
  const [trail, verdict, fresh] = [new Trail([start.puzzle]), new Verdict(), latest(signal)];
  const hasBoard = kind.options.play.some(({ name }) => name === "edit");
  const readings = new Readings();
  readings.element.open = true;
  let { options } = start;
  const current = () => ({ ...start, options, puzzle: trail.now });
  const board = new Board(update, true);
  const editor = new Editor("Puzzle text", trail.now, async (text) => {
    trail.add(text);
    keep(current());
    await settle(fresh());
    board.inTurn(update);
  });
  const restore = () => {
    editor.set(trail.now);
    return update();
  };
  const undo = undoButtons(trail, board, restore, signal);
  const form = optionForm(kind.own_options, options, (values) => {
    options = values;
    board.inTurn(update);
  });

  async function update(action = "") {
    const judging = fresh();
    const shown = await (hasBoard
      ? ask("play", current(), { action, options: { edit: true } }, signal)
      : ask("draw", current(), {}, signal));
    if (action && shown.puzzle !== undefined) {
      trail.add(shown.puzzle);
      editor.set(shown.puzzle);
    }
    keep(current());
    undo.refresh();
    editor.mark(faultsIn(shown, "puzzle"));
    if (verdict.failed(shown)) return readings.show(shown);
    board.show(shown);
    // The next edit does not wait for the verdict.
    verdict.judge(kind, current(), judging, (reply) => {
      editor.mark(faultsIn(reply, "puzzle"));
      readings.show(reply);
      board.light({ open: reply.open, fault: reply.conflict, spare: reply.redundant });
    });
  }

  board.inTurn(update);
  const hasText = kind.needs_puzzle || hasBoard || start.puzzle !== "";
  const words = [
    el("h2", {}, "As text"),
    editor.element,
    el("p", { className: "soft" }, ...coded(kind.puzzle_format)),
  ];
  const text = box(
    "card stack",
    ...(hasText ? words : []),
    form.element,
    box("row", ...undo.buttons),
  );
  return [
    title(`Set a puzzle: ${nameOf(kind)}`, kind.rules),
    box(
      "columns",
      hasBoard ? board.element : text,
      box(
        "stack beside",
        verdict.element,
        readings.element,
        downloads(current, verdict.message, signal),
      ),
      hasBoard ? text : board.element,
    ),
  ];
}
