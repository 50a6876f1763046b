// What the page tells its user.

/** @import { Fault, Kind, Reply, Step } from "./api.js" @import { Child } from "./dom.js" */
import { capitalised, coded, el, fill } from "./dom.js";

const SHORT = 100;

/** @param {Fault} fault */
export const faultWords = ({ message, hint }) => capitalised(message) + (hint ? ` (${hint})` : "");

/**
 * A move's own text goes on to draw its position, which the board shows better.
 * @param {Step} step @param {Kind} kind
 */
export function stepWords({ text, facts }, kind) {
  const isMove = kind.family === "moves" && facts.length > 0;
  return isMove ? `${capitalised(facts[0].text)}.` : text;
}

export class Message {
  element = el("div", { className: "message", role: "status" });

  /** @param {"" | "good" | "warn" | "bad"} tone @param {string} heading @param {...Child} more */
  say(tone, heading, words = "", ...more) {
    this.element.className = `message ${tone}`;
    // A long one scrolls, which the keys must be able to do.
    const text = words && el("p", words.length > SHORT ? { tabIndex: 0 } : {}, ...coded(words));
    fill(this.element, heading && el("strong", {}, heading), text, ...more);
  }

  clear() {
    this.say("", "");
  }

  /** Says why a reply has no result, and gives whether that is so. @param {Reply} reply @param {...Child} more */
  failed({ status, error, summary = "" }, ...more) {
    const heading = error?.source === "action" ? "Not allowed" : "That did not work";
    if (error) this.say("bad", heading, faultWords(error), ...more);
    else if (status === "unknown") this.say("warn", "Not known", capitalised(summary));
    return Boolean(error) || status === "unknown";
  }
}
