// Hints that give away a little more each time, and the check for mistakes.

/**
 * @import { Board } from "./board/board.js" @import { Kind, Puzzle, Step } from "./api.js"
 * @import { Message } from "./message.js"
 */
import { ask, optionOf } from "./api.js";
import { box, button, el, fold } from "./dom.js";
import { stepWords } from "./message.js";
import { lightsOf, placesIn } from "./solution.js";
import { excused } from "./waiting.js";

/**
 * `places` are those that an action is taken at.
 * @typedef {{kind: Kind, puzzle: Puzzle, board: Board, message: Message, work: () => string,
 *   take: (action: string) => unknown, places: (action: string) => string[], fresh: () => AbortSignal}} Game
 */

export class Hints {
  #game;
  #stages;
  /** How many stages of this position's hint have been given. */
  #given = 0;
  /** The step that is on show in full. @type {Step | undefined} */ #step;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#stages = optionOf(game.kind, "explain", "stage")?.choices?.map((it) => it.name) ?? [];
  }

  reset() {
    this.#given = 0;
    this.#step = undefined;
  }

  async check() {
    this.reset();
    if (await this.#nextStep(this.#stages[0])) this.#game.message.say("good", "No mistakes so far");
  }

  /** The next stage. After the last, the step is made. */
  async hint() {
    if (this.#step?.action) return this.#apply(this.#step);
    const { board, places } = this.#game;
    const stage = Math.min(this.#given + 1, this.#stages.length);
    const step = await this.#nextStep(this.#stages[stage - 1]);
    if (!step) return;
    this.#given = stage;
    const lights = lightsOf(step);
    board.light({ ...lights, fact: [...lights.fact, ...places(step.action ?? "")] });
    board.revealLights();
    // A step that has no reasons to light says that nothing is left, and is whole at once.
    const isWhole = stage === this.#stages.length || !step.because.length;
    const heading = isWhole ? "Hint" : `Hint ${stage} of ${this.#stages.length}`;
    if (!isWhole) {
      const more = button("Tell me more", () => this.hint(), "small");
      return this.#say(heading, step, more);
    }
    this.#step = step;
    const reasons = el("ul", {}, ...step.because.map((it) => el("li", {}, it.text)));
    const apply = step.action && button("Do it", () => this.#apply(step), "small");
    this.#say(
      heading,
      step,
      box("row", apply, step.because.length > 0 && fold("Reasons", reasons)),
    );
  }

  /** @param {string} heading @param {Step} step @param {HTMLElement} more */
  #say(heading, step, more) {
    this.#game.message.say("", heading, stepWords(step, this.#game.kind), more);
  }

  /** A step is made once, however often it is asked for. @param {Step} step */
  #apply(step) {
    if (step !== this.#step) return;
    this.reset();
    this.#game.board.focus();
    this.#game.take(step.action ?? "");
  }

  /** None if there is a mistake or a failure, which the user is then told of. @param {string} [stage] */
  async #nextStep(stage) {
    const { board, message, puzzle, work, fresh } = this.#game;
    await new Promise((resume) => board.inTurn(() => resume(undefined)));
    if (message.element.contains(document.activeElement)) board.focus();
    const signal = fresh();
    const asked = ask("explain", puzzle, { work: work(), options: { stage } }, signal);
    const reply = await excused(asked, signal, () => message.say("", "", "Thinking…"));
    if (message.failed(reply) || !reply.steps) return undefined;
    const [step] = reply.steps;
    const isWrong = reply.mistake || reply.status === "unsolvable";
    board.light(isWrong ? { fault: placesIn(step.because) } : {});
    if (!isWrong) return step;
    board.revealLights();
    message.say("bad", reply.mistake ? "A mistake" : "This puzzle has no solution", step.text);
    return undefined;
  }
}
