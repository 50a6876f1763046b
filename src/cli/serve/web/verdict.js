// Says what a puzzle's solutions are like, beside a picture of one.

/** @import { Kind, Puzzle, Reply } from "./api.js" */
import { ask } from "./api.js";
import { box, capitalised, el, fill, picture } from "./dom.js";
import { Message } from "./message.js";

/** @type {Record<string, ["good" | "warn" | "bad", string]>} */
const VERDICTS = {
  unique: ["good", "Unique"],
  solved: ["good", "Solvable"],
  ambiguous: ["warn", "Ambiguous"],
  unsolvable: ["bad", "Impossible"],
};

/** @param {Reply} reply @param {string} source */
export const faultsIn = ({ error }, source) =>
  error?.source === source ? [error, ...(error.more ?? [])] : [];

/** Waits for a pause in typing. @param {AbortSignal} signal */
export async function settle(signal) {
  await new Promise((resume) => setTimeout(resume, 200));
  signal.throwIfAborted();
}

export class Verdict {
  message = new Message();
  #shown = box("stack");
  element = box("card stack", this.message.element, this.#shown);

  /** Shows that there is no verdict, if the reply is a failure. @param {Reply} reply */
  failed(reply) {
    if (!this.message.failed(reply)) return false;
    if (reply.error?.line)
      this.message.say("bad", "It cannot be read yet", "The text is marked where it goes wrong.");
    fill(this.#shown);
    return true;
  }

  /** @param {Kind} kind @param {Puzzle} puzzle @param {AbortSignal} signal @param {(reply: Reply) => void} judged */
  async judge(kind, puzzle, signal, judged) {
    const slow = setTimeout(() => {
      this.message.say("", "Working…", "Another edit will cancel this.");
      fill(this.#shown);
    }, 300);
    const audits = kind.verbs.includes("audit");
    const reply = await ask(audits ? "audit" : "solve", puzzle, {}, signal).finally(() =>
      clearTimeout(slow),
    );
    judged(reply);
    if (this.failed(reply)) return;
    this.message.say(...VERDICTS[reply.status], capitalised(reply.summary ?? ""));
    const { answer } = audits ? await ask("solve", puzzle, {}, signal) : reply;
    const drawn = await ask(
      "draw",
      puzzle,
      audits && !answer ? { options: { audit: true } } : { answer },
      signal,
    );
    fill(
      this.#shown,
      el(
        "h2",
        {},
        reply.status === "ambiguous"
          ? "One of the solutions"
          : answer === undefined
            ? "The puzzle"
            : "The solution",
      ),
      drawn.picture && box("paper", picture(drawn.picture)),
      !audits && answer && el("pre", { className: "answer", tabIndex: 0 }, answer),
    );
  }
}
