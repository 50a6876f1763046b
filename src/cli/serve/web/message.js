// What the page tells its user.

/** @import { Fault, Reply, Step } from "./api.js" @import { Child } from "./dom.js" */
import { capitalised, coded, el, fill } from "./dom.js";

/** @param {Fault} fault */
export const faultWords = ({ message, hint }) => capitalised(message) + (hint ? ` (${hint})` : "");

/** A move's step goes on to draw its position, which the board shows better. @param {Step} step */
export const stepWords = (step) =>
  step.technique ? step.text : step.text.split("\n")[0].replace(/:$/, ".");

export class Message {
  element = el("div", { className: "message", role: "status" });

  /** @param {"" | "good" | "warn" | "bad"} tone @param {string} heading @param {...Child} more */
  say(tone, heading, words = "", ...more) {
    this.element.className = `message ${tone}`;
    fill(
      this.element,
      heading && el("strong", {}, heading),
      words && el("p", {}, ...coded(words)),
      ...more,
    );
  }

  /** Says why a reply has no result, and gives whether that is so. @param {Reply} reply */
  failed({ status, error, summary = "" }) {
    if (error)
      this.say(
        "bad",
        error.source === "action" ? "Not allowed" : "That did not work",
        faultWords(error),
      );
    else if (status === "unknown") this.say("warn", "Not known", capitalised(summary));
    return Boolean(error) || status === "unknown";
  }
}
