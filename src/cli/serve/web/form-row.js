// One row of a puzzle's form: its fields, its line of text, and what is wrong with it.

/** @import { Fault } from "./api.js" */
import { box, button, capitalised, coded, el, fill } from "./dom.js";
import { faultWords } from "./message.js";

/**
 * @typedef {{line: number, number?: string, values: string[], verbatim?: boolean}} FormRow
 * @typedef {{title: string, noun: string, pattern: string,
 *   fields: {label: string, example: string}[], rows: FormRow[]}} FormList
 * @typedef {{edit: () => unknown, remove: () => unknown,
 *   continueWith: (lines: string[]) => unknown}} Handlers
 */

/** A pasted line may bring a number along. */
const LEADING_NUMBER = /^\s*\d+[.)]\s+/;

const TAGS = { "": "", clashes: "✕ Clashes", spare: "○ Spare" };

let rowsMade = 0;

/**
 * Words that have not changed are left alone, so they are not announced again.
 * @param {HTMLElement} holder @param {Fault[]} faults
 */
export function showFaults(holder, faults) {
  const paragraphs = faults.map((it) => el("p", {}, ...coded(faultWords(it))));
  const words = paragraphs.map((it) => it.textContent).join("");
  if (words !== holder.textContent) fill(holder, ...paragraphs);
}

export class Row {
  element = box("form-row");
  #numeral = el("span", { className: "numeral", ariaHidden: "true" });
  #tag = el("span", { className: "tag", id: `row-tag-${++rowsMade}` });
  #faults = el("div", {
    className: "form-faults",
    id: `row-faults-${rowsMade}`,
    ariaLive: "polite",
  });
  #list;
  #areas;
  #remover;

  /** @param {FormList} list @param {FormRow} given @param {Handlers} handlers */
  constructor(list, given, handlers) {
    this.#list = list;
    /** Where it starts in the text, or 0 if it is not there. */
    this.line = given.line;
    this.number = given.number ?? "";
    this.isVerbatim = Boolean(given.verbatim);
    const fields = this.isVerbatim ? [{ label: "", example: "" }] : list.fields;
    this.#areas = fields.map(({ example }, at) => {
      const area = el("textarea", { rows: 1, value: given.values[at] ?? "", placeholder: example });
      area.autocapitalize = this.isVerbatim ? "sentences" : "off";
      area.setAttribute("aria-describedby", `${this.#tag.id} ${this.#faults.id}`);
      area.oninput = () => this.#edited(area, handlers);
      area.onbeforeinput = (event) => {
        if (this.isVerbatim || event.inputType !== "insertLineBreak") return;
        event.preventDefault();
        if (at + 1 < fields.length) this.focus(at + 1);
        else handlers.continueWith([]);
      };
      return area;
    });
    this.#remover = button("×", handlers.remove, "remove");
    const captioned = (/** @type {HTMLElement} */ area, /** @type {number} */ at) =>
      fields.length > 1 ? el("label", {}, el("span", {}, fields[at].label), area) : area;
    this.element.classList.toggle("verbatim", this.isVerbatim);
    fill(
      this.element,
      this.#isNumbered && this.#numeral,
      box("fields", ...this.#areas.map(captioned)),
      list.fields.length > 0 && this.#remover,
      box("remarks", this.#tag, this.#faults),
    );
  }

  get #pattern() {
    return this.isVerbatim ? "{0}" : this.#list.pattern;
  }

  get #isNumbered() {
    return this.#pattern.includes("{number}");
  }

  get isBlank() {
    return this.#areas.every((it) => it.value.trim() === "");
  }

  get text() {
    return this.#filled(this.#pattern);
  }

  /** @param {string} pattern */
  #filled(pattern) {
    return pattern.replace(/\{(\w+)\}/g, (_, key) =>
      key === "number" ? this.number : this.#areas[Number(key)].value,
    );
  }

  /** Brings the names of its controls up to date with its number. */
  label() {
    const { title, noun, fields } = this.#list;
    let name = `${noun} ${this.number}`;
    if (this.isVerbatim) name = fields.length > 0 ? `note among the ${title.toLowerCase()}` : title;
    for (const [at, area] of this.#areas.entries()) {
      area.ariaLabel =
        this.#areas.length > 1 ? `${fields[at].label} of ${name}` : capitalised(name);
    }
    this.#remover.ariaLabel = this.#remover.title = `Remove ${name}`;
    fill(this.#numeral, `${this.number}.`);
  }

  /** @param {number} field */
  focus(field) {
    const area = this.#areas[field] ?? this.#areas[0];
    area.focus();
    area.setSelectionRange(area.value.length, area.value.length);
  }

  focusedField() {
    return this.#areas.findIndex((it) => it === document.activeElement);
  }

  /** @param {Fault} fault */
  holds({ line = 0 }) {
    const end = this.line + this.text.split("\n").length;
    return this.line > 0 && !this.isBlank && this.line <= line && line < end;
  }

  /** @param {Fault[]} faults */
  mark(faults) {
    const blamed = faults.map((it) => this.#fieldOf(it));
    this.#areas.forEach((area, at) => (area.ariaInvalid = String(blamed.includes(at))));
    showFaults(this.#faults, faults);
  }

  /** @param {keyof typeof TAGS} state */
  tag(state) {
    this.element.dataset.state = this.#isNumbered ? state : "";
    fill(this.#tag, this.#isNumbered && TAGS[state]);
  }

  /** The field in which a fault ends, unless it takes in one that is blank. @param {Fault} fault */
  #fieldOf({ column = 1, length = 0 }) {
    const blank = this.#areas.findIndex((it) => it.value.trim() === "");
    if (blank >= 0) return blank;
    const startOf = (/** @type {number} */ at) =>
      [...this.#filled(this.#pattern.split(`{${at}}`)[0])].length;
    const end = column - 1 + Math.max(length, 1);
    return Math.max(
      0,
      this.#areas.findLastIndex((_, at) => startOf(at) < end),
    );
  }

  /** A field holds one line. Several that are pasted become rows, or else one list. @param {HTMLTextAreaElement} area @param {Handlers} handlers */
  #edited(area, handlers) {
    if (this.isVerbatim || !area.value.includes("\n")) return handlers.edit();
    const lines = area.value.split("\n").filter((it) => it.trim() !== "");
    if (this.#areas.length > 1) {
      area.value = lines.join(", ");
      return handlers.edit();
    }
    const values = lines.map((it) => it.replace(LEADING_NUMBER, ""));
    area.value = values.shift() ?? "";
    return values.length > 0 ? handlers.continueWith(values) : handlers.edit();
  }
}
