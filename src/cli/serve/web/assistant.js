// Suggests a clue to a setter, or finishes the puzzle.

/**
 * @import { Board } from "./board/board.js" @import { Draft } from "./draft.js"
 * @import { Kind } from "./api.js" @import { Message } from "./message.js"
 */
import { ask, optionOf } from "./api.js";
import { box, button, el } from "./dom.js";
import { OptionForm, forGenerating, optionsNamed } from "./forms.js";

/**
 * `take` makes an edit. `fresh` gives a signal that the next edit aborts. `changed` shows the draft anew.
 * @typedef {{kind: Kind, draft: Draft, board: Board, message: Message, take: (action: string) => unknown,
 *   changed: () => unknown, fresh: () => AbortSignal}} Desk
 */

/** The audit of a puzzle that has several solutions; for any other, the user is told why not. @param {Desk} desk */
async function audit({ draft, message, fresh }) {
  message.say("", "", "Thinking…");
  const reply = await ask("audit", draft.puzzle, {}, fresh());
  if (message.failed(reply)) return undefined;
  if (reply.status === "unique") message.say("good", "Unique", "It needs no more clues.");
  else if (reply.status === "unsolvable")
    message.say("bad", "Impossible", "Take out a clue that clashes first.");
  else if (!reply.suggested)
    message.say("warn", "Ambiguous", "No clue was found that would settle it.");
  return reply.suggested && reply;
}

/** @param {Desk} desk */
async function suggest(desk) {
  const { suggested, edits = [], open } = (await audit(desk)) ?? {};
  if (!suggested) return;
  const [clue] = suggested;
  const rest = suggested.length - 1;
  const add = () => {
    desk.board.focus();
    if (edits.length) desk.take(edits.splice(0)[0]);
  };
  desk.board.light({ open, offer: clue.places });
  const words = `Add ${clue.text}. ${rest ? `With ${rest} more, that` : "That"} leaves one solution.`;
  desk.message.say("", "A suggestion", words, edits.length > 0 && button("Add it", add, "small"));
}

/** By the generator where that can start from a puzzle, and else by all the clues that an audit suggests. @param {Desk} desk @param {OptionForm} level */
async function finish(desk, level) {
  const { kind, draft, message } = desk;
  const { puzzle } = draft;
  if (!optionOf(kind, "generate", "start") || puzzle.options.level) {
    const { edits, suggested } = (await audit(desk)) ?? {};
    if (edits) desk.take(edits.join("\n"));
    else if (suggested)
      message.say("warn", "Ambiguous", `Add ${suggested.map((it) => it.text).join("; ")}.`);
    return;
  }
  message.say("", "Finishing…", "Your clues stay. An edit will cancel this.");
  const signal = desk.fresh();
  const begun = await ask("play", puzzle, { options: { edit: true, tools: true } }, signal);
  const options = { ...level.read(), start: begun.start ?? puzzle.puzzle };
  const reply = await ask("generate", forGenerating(kind, puzzle), { options }, signal);
  if (
    message.failed(
      reply,
      button("Try a new seed", () => finish(desk, level), "small"),
    )
  )
    return;
  draft.change({ puzzle: reply.puzzle });
  desk.changed();
}

/** @param {Desk} desk */
export function assistant(desk) {
  if (!desk.kind.verbs.includes("audit")) return undefined;
  const names = optionOf(desk.kind, "generate", "start") ? ["difficulty"] : [];
  const level = new OptionForm(optionsNamed(desk.kind, "generate", names));
  const buttons = [
    button("Suggest a clue", () => suggest(desk)),
    button("Finish my puzzle", () => finish(desk, level)),
  ];
  return box(
    "card stack",
    el("h2", {}, "Help with the clues"),
    box("row", ...buttons),
    level.element,
  );
}
