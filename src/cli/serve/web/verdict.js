// Says what a puzzle's solutions are like and how hard it is, beside a picture of one solution.

/** @import { Kind, Puzzle, Reply } from "./api.js" @import { Child } from "./dom.js" */
import { ask } from "./api.js";
import { box, capitalised, el, fill, picture } from "./dom.js";
import { Message, stepWords } from "./message.js";
import { excused } from "./waiting.js";

/** @type {Record<string, ["good" | "warn" | "bad", string]>} */
const VERDICTS = {
  unique: ["good", "Unique"],
  solved: ["good", "Solvable"],
  ambiguous: ["warn", "Ambiguous"],
  unsolvable: ["bad", "Impossible"],
};

const MOST_STEPS_LISTED = 200;

/** @param {Reply} reply @param {string} source */
export const faultsIn = ({ error }, source) =>
  error?.source === source ? [error, ...(error.more ?? [])] : [];

/** @param {Reply} explained */
function grade({ difficulty, score, techniques = [] }) {
  const entry = (/** @type {string} */ name, /** @type {string} */ words) => [
    el("dt", {}, name),
    el("dd", {}, words),
  ];
  const entries = [
    ...(difficulty ? entry("Difficulty", `${capitalised(difficulty)}, score ${score}`) : []),
    ...(techniques.length ? entry("Techniques", capitalised(techniques.join(", "))) : []),
  ];
  return entries.length > 0 && el("dl", { className: "keys grade" }, ...entries);
}

/** @param {Reply} explained @param {Kind} kind */
function stepList({ steps = [] }, kind) {
  const items = steps.slice(0, MOST_STEPS_LISTED).map((it) => el("li", {}, stepWords(it, kind)));
  if (steps.length > items.length)
    items.push(el("li", {}, `and ${steps.length - items.length} more`));
  return (
    items.length > 0 && el("ol", { className: "answer", tabIndex: 0, ariaLabel: "Steps" }, ...items)
  );
}

export class Verdict {
  message = new Message();
  #grade = box("");
  #solution = box("stack");
  /** What follows the message. */
  details = box("card stack details", this.#grade, this.#solution);

  #isLit;

  /** @param {boolean} isLit Whether the places that it is about are lit elsewhere, and so need no list. */
  constructor(isLit) {
    this.#isLit = isLit;
  }

  /** @param {Reply} reply */
  #words({ summary = "", open, redundant = [], difficulty, reasons }) {
    if (!this.#isLit || reasons) return capitalised(summary);
    if (open) return "It has several solutions. The places where they differ are lit.";
    if (!redundant.length) return capitalised(summary);
    return `One solution; ${difficulty}. Any one of the clues that are lit could go.`;
  }

  /** Shows that there is no verdict, if the reply is a failure. @param {Reply} reply @param {...Child} more */
  failed(reply, ...more) {
    if (!this.message.failed(reply, ...more)) return false;
    const { error } = reply;
    if (error?.line && error.source !== "action")
      this.message.say("bad", "It cannot be read yet", `Line ${error.line}: ${error.message}`);
    this.#clear();
    return true;
  }

  #clear() {
    fill(this.#grade);
    fill(this.#solution);
  }

  /** @param {Kind} kind @param {Puzzle} puzzle @param {AbortSignal} signal @param {(reply: Reply) => void} judged */
  async judge(kind, puzzle, signal, judged) {
    const audits = kind.verbs.includes("audit");
    const reply = await excused(ask(audits ? "audit" : "solve", puzzle, {}, signal), signal, () => {
      this.message.say("", "Working…", "Another edit will cancel this.");
      this.#clear();
    });
    judged(reply);
    if (this.failed(reply)) return;
    const { status } = reply;
    this.message.say(...VERDICTS[status], this.#words(reply));
    fill(this.#grade, grade(reply));

    const { answer } = audits ? await ask("solve", puzzle, {}, signal) : reply;
    const drawn = await ask(
      "draw",
      puzzle,
      audits && !answer ? { options: { audit: true } } : { answer },
      signal,
    );
    const heading = status === "ambiguous" ? "One of the solutions" : "The solution";
    fill(
      this.#solution,
      el("h2", {}, answer === undefined ? "The puzzle" : heading),
      drawn.picture && box("paper", picture(drawn.picture)),
    );
    if (status !== "unique" && status !== "solved") return;
    const explained = await ask("explain", puzzle, {}, signal);
    if (explained.steps) fill(this.#grade, grade(explained));
    if (!audits) this.#solution.append(stepList(explained, kind) || "");
  }
}
