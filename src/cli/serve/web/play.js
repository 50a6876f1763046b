// Plays a puzzle.

/** @import { Extra, Kind, Puzzle, Reply } from "./api.js" */
import { go } from "./address.js";
import { ask, isUnanswered, optionOf, taken } from "./api.js";
import { Board } from "./board/board.js";
import { box, button, capitalised, fill, isForField, titleWithRules } from "./dom.js";
import { downloads } from "./download.js";
import { newPuzzleForm } from "./forms.js";
import { Hints } from "./hints.js";
import { keyList } from "./keys.js";
import { Levels } from "./levels.js";
import { Message, stepWords } from "./message.js";
import { Moves } from "./moves.js";
import { kindName } from "./names.js";
import { Readings } from "./readings.js";
import { gameOf } from "./saved/work.js";
import { placesIn, solution } from "./solution.js";
import { undoButtons } from "./undo.js";
import { latest } from "./waiting.js";

/** The seconds that may go into finding whether a win could be shorter. */
const TIME_FOR_BEST = 10;

/** @param {Kind} kind @param {Puzzle} puzzle @param {AbortSignal} signal */
export function play(kind, puzzle, signal) {
  const game = gameOf(puzzle);
  const message = new Message();
  const readings = new Readings();
  const fresh = latest(signal);
  const say = (/** @type {string} */ words) => message.say("warn", "", words);
  const board = new Board({ act, say }, signal);
  const take = (/** @type {string} */ action) => board.inTurn(() => act(action));
  const moves = new Moves(board, take);
  const levels = new Levels((level) =>
    go("play", { ...puzzle, options: { ...puzzle.options, level } }),
  );
  const undo = undoButtons(
    game,
    (by) => board.inTurn(() => revisit(game.peek(by), () => game.move(by))),
    signal,
  );
  /** @type {Reply} */
  let turn = { status: "playing" };
  const places = (/** @type {string} */ action) =>
    turn.controls?.find((it) => it.action === action)?.places ?? [];
  const hints = new Hints({
    kind,
    puzzle,
    board,
    message,
    take,
    places,
    fresh,
    work: () => game.now,
  });

  const usual = box(
    "row commands",
    button("Hint", () => hints.hint(), "primary"),
    button("Check", () => hints.check()),
    ...undo.buttons,
  );
  const commands = box("", usual);
  const restart = () => board.inTurn(() => revisit("", () => game.add("")));
  const others = box("row", button("Solution", explain), button("Restart", restart));

  /** @param {Extra} extra @param {AbortSignal} signal */
  function position(extra, signal) {
    const options = taken(kind, "play", { tools: true, axes: true });
    return ask("play", puzzle, { ...extra, options }, signal);
  }

  /** An empty action shows the game as it stands. @param {string} action @param {unknown} [cause] */
  async function act(action, cause) {
    let reply = turn;
    await game.advance(async (work) => {
      reply = await position({ work, action }, signal);
      return action && !reply.error ? reply.work : undefined;
    }, cause);
    const retry = !action && isUnanswered(reply) && button("Try again", () => take(""), "small");
    if (!message.failed(reply, retry)) show(reply);
  }

  /** The game changes only once the board can follow. @param {string | undefined} work @param {() => void} change */
  async function revisit(work, change) {
    if (work === undefined) return;
    const reply = await position({ work }, signal);
    if (message.failed(reply)) return;
    change();
    await (game.now === work ? show(reply) : act(""));
  }

  /** @param {Reply} reply */
  function show(reply) {
    turn = reply;
    const showing = fresh();
    if (!commands.contains(usual)) fill(commands, usual);
    game.markSolved(reply.status === "won");
    hints.reset();
    undo.refresh();
    board.show(reply);
    board.light({ fault: placesIn(reply.reasons) });
    moves.show(reply);
    levels.show(puzzle, reply);
    readings.show(reply);
    const summary = capitalised(reply.summary ?? "");
    if (reply.status === "won") congratulate(reply, showing);
    else message.say(reply.reasons ? "bad" : "", reply.reasons ? "Not yet" : "", summary);
  }

  /** @param {Reply} won @param {AbortSignal} signal */
  async function congratulate({ answer, summary = "" }, signal) {
    if (!optionOf(kind, "check", "best"))
      return message.say("good", "Solved!", capitalised(summary));
    message.say("good", "Done", `${capitalised(summary)}. Can it be done in fewer? Looking…`);
    const options = { best: true, time_limit: TIME_FOR_BEST };
    const best = await ask("check", puzzle, { answer, options }, signal);
    if (best.optimal === false)
      message.say("warn", "Done, but it can be done in fewer", capitalised(best.summary ?? ""));
    else if (best.optimal) message.say("good", "Solved!", capitalised(best.summary ?? ""));
    else
      message.say(
        "good",
        "Solved!",
        `${capitalised(summary)}; whether fewer would do is not known`,
      );
  }

  async function explain() {
    message.say("", "", "Thinking…");
    const showing = fresh();
    const reply = await ask("explain", puzzle, {}, showing);
    if (message.failed(reply) || !reply.steps) return;
    if (reply.status === "unsolvable")
      return message.say("bad", "This puzzle has no solution", reply.steps[0].text);
    const close = () => {
      board.focus();
      take("");
    };
    const chosen = reply.status === "ambiguous" ? [await ask("solve", puzzle, {}, showing)] : [];
    const text = "There are several solutions. This is one.";
    const steps = [
      ...reply.steps.map((step) => ({ ...step, text: stepWords(step, kind) })),
      ...chosen.map((it) => ({ text, facts: [], because: [], work: it.answer })),
    ];
    moves.element.hidden = true;
    fill(commands, solution(position, steps, board, message, showing, close));
    commands.querySelectorAll("button")[1].focus();
    board.element.scrollIntoView({ block: "nearest" });
  }

  /** @type {Record<string, (() => unknown) | undefined>} */
  const shortcuts = { "?": () => hints.hint(), "!": () => hints.check() };
  const press = (/** @type {KeyboardEvent} */ event) => {
    const shortcut = shortcuts[event.key];
    if (!shortcut || isForField(event) || !usual.isConnected) return;
    event.preventDefault();
    shortcut();
  };
  addEventListener("keydown", press, { signal, capture: true });
  game.watch(() => take(""), signal);
  board.inTurn(async () => {
    await act("");
    board.focus();
  });

  const panel = box(
    "stack panel",
    box("card stack", others, levels.element),
    moves.element,
    readings.element,
    newPuzzleForm(kind, () => puzzle, "play", signal),
    downloads(() => ({ puzzle, work: game }), kind, signal),
    keyList(["?", "Hint"], ["!", "Check"]),
  );
  const dock = box("card stack dock", commands, message.element);
  return [
    titleWithRules(kindName(puzzle), kind.rules),
    box("desk", board.element, board.notes.card, dock, panel),
  ];
}
