// Plays a puzzle.

/** @import { Kind, Puzzle, Reply } from "./api.js" */
import { Trail } from "./address.js";
import { ask, latest } from "./api.js";
import { Board } from "./board.js";
import { box, button, capitalised, el, fill, fold, title } from "./dom.js";
import { downloads } from "./download.js";
import { newPuzzleForm } from "./forms.js";
import { nameOf } from "./gallery.js";
import { Message, stepWords } from "./message.js";
import { Readings } from "./readings.js";
import { lightsOf, placesIn, solution } from "./solution.js";
import { undoButtons } from "./undo.js";

const MOST_MOVES = 200;

/** @param {Kind} kind @param {Puzzle} puzzle @param {AbortSignal} signal */
export function play(kind, puzzle, signal) {
  const [trail, message, fresh] = [Trail.load(puzzle), new Message(), latest(signal)];
  const board = new Board(act);
  const undo = undoButtons(trail, board, () => act(""), signal);
  const readings = new Readings();
  const moves = box("row moves");
  const moveList = Object.assign(fold("Legal moves", moves), { hidden: true });
  /** @type {Reply} */
  let turn = { status: "playing" };

  const restart = () =>
    board.inTurn(() => {
      trail.add("");
      return act("");
    });
  const usual = box(
    "stack",
    box(
      "row",
      button("Hint", () => advise(true), "primary"),
      button("Check", () => advise(false)),
      button("Solution", explain),
    ),
    box("row", ...undo.buttons, button("Restart", restart)),
  );
  const tools = box("", usual);

  /** @param {string} action */
  async function act(action) {
    fresh();
    if (!tools.contains(usual)) fill(tools, usual);
    const reply = await ask("play", puzzle, { work: trail.now, action }, signal);
    if (message.failed(reply)) return;
    if (action) trail.add(reply.work ?? "");
    trail.save(puzzle);
    undo.refresh();
    board.show((turn = reply));
    board.light({ fault: placesIn(reply.reasons) });
    const summary = capitalised(reply.summary ?? "");
    if (reply.status === "won") message.say("good", "Solved!", summary);
    else message.say(reply.reasons ? "bad" : "", reply.reasons ? "Not yet" : "", summary);
    listMoves(reply);
    readings.show(reply);
  }

  /** @param {Reply} reply */
  function listMoves({ actions = [], controls = [] }) {
    const hadFocus = moves.contains(document.activeElement);
    const move = (/** @type {string} */ action) =>
      button(action, () => board.inTurn(() => act(action)));
    moveList.hidden = !actions.length || controls.some((it) => it.label);
    moveList.open ||= controls.some((it) => !it.places.length);
    fill(moves, ...(moveList.hidden ? [] : actions.slice(0, MOST_MOVES).map(move)));
    if (hadFocus) (moves.querySelector("button") ?? board).focus();
  }

  /** @param {boolean} hints Whether to give the next step, or only to look for a mistake. */
  async function advise(hints) {
    message.say("", "", "Thinking…");
    const reply = await ask("explain", puzzle, { work: trail.now }, fresh());
    if (message.failed(reply) || !reply.steps) return;
    const [step] = reply.steps;
    const { action } = step;
    if (reply.mistake || reply.status === "unsolvable") {
      board.light({ fault: placesIn(step.because) });
      return message.say(
        "bad",
        reply.mistake ? "A mistake" : "This puzzle has no solution",
        stepWords(step),
      );
    }
    if (!hints) return message.say("good", "No mistakes so far");
    const lights = lightsOf(step);
    lights.fact.push(...(turn.controls?.find((it) => it.action === action)?.places ?? []));
    board.light(lights);
    const reasons = step.because.map((it) => el("li", {}, it.text));
    const apply = () => {
      board.focus();
      board.inTurn(() => act(action ?? ""));
    };
    message.say(
      "",
      "Hint",
      stepWords(step),
      fold("Reasons", el("ul", {}, ...reasons)),
      action && button("Do it", apply),
    );
  }

  async function explain() {
    message.say("", "", "Thinking…");
    const showing = fresh();
    const reply = await ask("explain", puzzle, {}, showing);
    if (message.failed(reply) || !reply.steps) return;
    if (reply.status === "unsolvable")
      return message.say("bad", "This puzzle has no solution", stepWords(reply.steps[0]));
    const close = () => {
      board.focus();
      board.inTurn(() => act(""));
    };
    const chosen = reply.status === "ambiguous" ? [await ask("solve", puzzle, {}, showing)] : [];
    const text = "There are several solutions. This is one.";
    const steps = [
      ...reply.steps,
      ...chosen.map((it) => ({ text, facts: [], because: [], work: it.answer })),
    ];
    moveList.hidden = true;
    fill(tools, solution(puzzle, steps, board, message, showing, close));
    tools.querySelectorAll("button")[1].focus();
  }

  board.inTurn(async () => {
    await act("");
    board.focus();
  });
  const panel = [
    box("card stack", tools, message.element),
    moveList,
    readings.element,
    newPuzzleForm(kind, puzzle, message, latest(signal)),
    downloads(() => puzzle, message, signal),
  ];
  return [title(nameOf(kind), kind.rules), box("columns", board.element, box("stack", ...panel))];
}
