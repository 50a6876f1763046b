// A text area that marks errors where they are.

/** @import { Fault } from "./api.js" */
import { box, button, el, fill } from "./dom.js";
import { faultWords } from "./message.js";

const TOKENS = /(?<words>"[^"]*")|(?<comment>#.*)|(?<keyword>^[a-z]+\b|\b(?:for|in|if|with)\b)/g;

/** Where a column starts. Columns count characters from 1. @param {string} line @param {number} column */
const offset = (line, column) => [...line].slice(0, column - 1).join("").length;

export class Editor {
  #copy = el("pre", { ariaHidden: "true" });
  #list = el("div", { className: "errors", role: "alert" });
  #area = el("textarea", { spellcheck: false, autocapitalize: "off", wrap: "off" });
  element = box("stack", box("editor", box("", this.#copy, this.#area)), this.#list);
  #isCode;

  /** @param {string} name @param {string} text @param {(text: string) => unknown} change */
  constructor(name, text, change, isCode = false) {
    this.#area.ariaLabel = name;
    this.#isCode = isCode;
    this.#area.oninput = () => {
      this.#paint([]);
      change(this.#area.value);
    };
    this.set(text);
  }

  /** @param {string} text */
  set(text) {
    this.#area.value = text;
    this.mark([]);
  }

  /** @param {Fault[]} faults */
  mark(faults) {
    const entry = (/** @type {Fault} */ fault) =>
      button((fault.line ? `Line ${fault.line}: ` : "") + faultWords(fault), () =>
        this.#goTo(fault),
      );
    fill(this.#list, ...faults.map(entry));
    this.#area.ariaInvalid = String(faults.length > 0);
    this.#paint(faults);
  }

  /** @param {Fault} fault */
  #goTo({ line = 1, column = 1, length = 0 }) {
    const lines = this.#area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, it) => sum + it.length + 1, 0);
    const [from, to] = [column, column + length].map(
      (it) => start + offset(lines[line - 1] ?? "", it),
    );
    this.#area.focus();
    this.#area.setSelectionRange(from, to);
  }

  /** @param {Fault[]} faults */
  #paint(faults) {
    const line = (/** @type {string} */ text, /** @type {number} */ at) =>
      el(
        "span",
        { className: "line" },
        ...this.#pieces(
          `${text} `,
          faults.filter((it) => it.line === at + 1),
        ),
      );
    fill(this.#copy, ...this.#area.value.split("\n").map(line));
  }

  /** @param {string} line @param {Fault[]} faults */
  #pieces(line, faults) {
    const styles = Array(line.length).fill("");
    for (const { index, groups = {}, 0: token } of this.#isCode ? line.matchAll(TOKENS) : []) {
      styles.fill(
        Object.keys(groups).find((name) => groups[name]),
        index,
        index + token.length,
      );
    }
    for (const { column = 1, length } of faults) {
      styles.fill("mark", offset(line, column), offset(line, column + (length || 1)));
    }
    const starts = [...styles.keys()].filter((at) => styles[at] !== styles[at - 1]);
    return starts.map((start, at) => {
      const text = line.slice(start, starts[at + 1]);
      return styles[start] === "mark"
        ? el("mark", {}, text)
        : el("span", { className: styles[start] }, text);
    });
  }
}
