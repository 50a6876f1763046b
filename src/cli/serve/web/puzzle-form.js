// A puzzle's text as a form that the server describes. The text is written here, from the fields.

/** @import { Fault } from "./api.js" @import { FormList, FormRow } from "./form-row.js" */
import { box, button, el, fill } from "./dom.js";
import { Row, showFaults } from "./form-row.js";

/** @typedef {{list: FormList, rows: Row[], holder: HTMLElement, adder: HTMLElement}} Part */

/** @param {Part} part */
const entriesOf = (part) => part.rows.filter((it) => !it.isVerbatim);

export class PuzzleForm {
  #lists = box("stack");
  /** For the faults that belong to no field. */
  #others = el("div", { className: "form-faults", role: "alert" });
  element = box("puzzle-form", this.#lists, this.#others);
  /** @type {Part[]} */
  #parts = [];
  #change;

  /** @param {(text: string) => unknown} change */
  constructor(change) {
    this.#change = change;
  }

  /** The focus stays in the same place of the form. @param {FormList[]} form */
  show(form) {
    const focused = this.#focusedPlace();
    this.#parts = form.map((list) => this.#part(list));
    const view = (/** @type {Part} */ { list, holder, adder }) =>
      el("fieldset", {}, el("legend", {}, list.title), holder, list.fields.length > 0 && adder);
    fill(this.#lists, ...this.#parts.map(view));
    fill(this.#others);
    if (!focused) return;
    const part = this.#parts[focused.part];
    const row = part?.rows[focused.row] ?? part?.rows.at(-1);
    if (row) row.focus(focused.field);
    else part?.adder.focus();
  }

  /** Lines are those of the text that was last shown or written. @param {Fault[]} faults */
  mark(faults) {
    const rows = this.#parts.flatMap((it) => it.rows);
    for (const row of rows) row.mark(faults.filter((it) => row.holds(it)));
    const others = faults.filter((fault) => !rows.some((it) => it.holds(fault)));
    showFaults(this.#others, others);
  }

  /** Tags rows by their numbers. @param {{fault?: string[], spare?: string[]}} lit */
  light({ fault = [], spare = [] }) {
    for (const row of this.#parts.flatMap(entriesOf)) {
      if (fault.includes(row.number)) row.tag("clashes");
      else if (spare.includes(row.number)) row.tag("spare");
      else row.tag("");
    }
  }

  #focusedPlace() {
    for (const [part, { rows }] of this.#parts.entries()) {
      const row = rows.findIndex((it) => it.element.contains(document.activeElement));
      if (row >= 0) return { part, row, field: rows[row].focusedField() };
    }
  }

  /** @param {FormList} list */
  #part(list) {
    const add = () => this.#insert(part, part.rows.length, [""]);
    /** @type {Part} */
    const part = { list, rows: [], holder: box("rows"), adder: button(`Add a ${list.noun}`, add) };
    part.rows = list.rows.map((it) => this.#row(part, it));
    fill(part.holder, ...part.rows.map((it) => it.element));
    this.#label(part);
    return part;
  }

  /** @param {Part} part @param {FormRow} given */
  #row(part, given) {
    /** @type {Row} */
    const row = new Row(part.list, given, {
      edit: () => this.#write(),
      remove: () => this.#remove(part, row),
      continueWith: (lines) => this.#continue(part, row, lines),
    });
    return row;
  }

  /** Enter goes on to the next row, and pasted lines get a row each. @param {Part} part @param {Row} row @param {string[]} lines */
  #continue(part, row, lines) {
    const at = part.rows.indexOf(row) + 1;
    if (lines.length > 0) this.#insert(part, at, lines);
    else if (at < part.rows.length) part.rows[at].focus(0);
    else if (!row.isBlank) this.#insert(part, at, [""]);
  }

  /** @param {Part} part @param {number} at @param {string[]} lines Each new row's first value. */
  #insert(part, at, lines) {
    const rows = lines.map((line) => this.#row(part, { line: 0, values: [line] }));
    const next = part.rows[at]?.element ?? null;
    for (const row of rows) part.holder.insertBefore(row.element, next);
    part.rows.splice(at, 0, ...rows);
    this.#label(part);
    rows.at(-1)?.focus(0);
    if (rows.some((it) => !it.isBlank)) this.#write();
  }

  /** @param {Part} part @param {Row} row */
  #remove(part, row) {
    const at = part.rows.indexOf(row);
    part.rows.splice(at, 1);
    row.element.remove();
    this.#label(part, true);
    const heir = part.rows[at] ?? part.rows[at - 1];
    if (heir) heir.focus(0);
    else part.adder.focus();
    this.#write();
  }

  /**
   * Names the rows. Those that have numbers keep them, and new ones at the end count on.
   * @param {Part} part
   */
  #label(part, afresh = false) {
    const entries = entriesOf(part);
    const hasGap = entries.some((it, at) => !it.number && entries[at + 1]?.number);
    let highest = 0;
    for (const row of entries) {
      if (afresh || hasGap || !row.number) row.number = String(highest + 1);
      highest = Math.max(highest, Number(row.number));
    }
    for (const row of part.rows) row.label();
  }

  #write() {
    /** @type {string[]} */
    const lines = [];
    for (const part of this.#parts) {
      const numbers = entriesOf(part).map((it) => it.number);
      if (new Set(numbers).size < numbers.length) this.#label(part, true);
      if (lines.length > 0 && part.rows.some((it) => !it.isBlank)) lines.push("");
      for (const row of part.rows) {
        row.line = row.isBlank ? 0 : lines.length + 1;
        if (!row.isBlank) lines.push(...row.text.split("\n"));
      }
    }
    this.#change(lines.join("\n"));
  }
}
