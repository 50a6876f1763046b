// Forms that are made from what a kind says of its options.

/** @import { Kind, Option, Options, Puzzle, Reply } from "./api.js" */
import { fieldsOf, go } from "./address.js";
import { ask, optionOf, taken } from "./api.js";
import { box, capitalised, coded, el, fill, fold, select } from "./dom.js";
import { Message, faultWords } from "./message.js";
import { latest } from "./waiting.js";

/**
 * `read` gives "" for no value, or an Error for one that cannot be read.
 * @typedef {{input: HTMLElement, read: () => unknown, write: (value: unknown) => void}} Field
 */

/** @param {Option} option @returns {Field} */
function choiceField({ name, choices = [], default: usual }) {
  const names = [...(usual ? [] : [""]), ...choices.map((it) => it.name)];
  const input = select(
    capitalised(name),
    names.map((it) => [it, it || "any"]),
  );
  return {
    input,
    read: () => (input.value === usual ? "" : input.value),
    write: (value) => (input.value = String(value ?? usual ?? "")),
  };
}

/** @returns {Field} */
function flagField() {
  const input = el("input", { type: "checkbox" });
  return {
    input,
    read: () => input.checked || "",
    write: (value) => (input.checked = value === true),
  };
}

/** @returns {Field} */
function settingsField() {
  const input = el("input", { placeholder: "name=value; …", autocapitalize: "off" });
  const read = () => {
    const pairs = input.value.split(";").filter((it) => it.trim());
    const parsed = pairs.map((it) => it.match(/^\s*([^\s=]+)\s*=\s*(\S.*?)\s*$/)?.slice(1) ?? []);
    if (parsed.some((it) => !it.length))
      return new Error("Write each as a name, “=” and a value, with “;” between them.");
    return parsed.length ? Object.fromEntries(parsed) : "";
  };
  const write = (/** @type {unknown} */ value) =>
    (input.value = Object.entries(value ?? {})
      .map((pair) => pair.join("="))
      .join("; "));
  return { input, read, write };
}

/** @param {Option} option @returns {Field} */
function textField({ type, default: usual }) {
  const isNumber = type !== "text";
  const input = el("input", { placeholder: String(usual ?? "usual"), autocapitalize: "off" });
  if (isNumber) input.inputMode = "decimal";
  const read = () => {
    const text = input.value.trim();
    if (!isNumber || !text) return text;
    return Number.isFinite(Number(text)) ? Number(text) : new Error("This must be a number.");
  };
  return { input, read, write: (value) => (input.value = String(value ?? "")) };
}

/** @param {Option} option */
function fieldFor(option) {
  if (option.choices) return choiceField(option);
  if (option.type === "flag") return flagField();
  return option.type === "settings" ? settingsField() : textField(option);
}

let fieldCount = 0;

export class OptionForm {
  element = box("row fields");
  #fields;
  /** The field that an error in the options is laid to: the last to be changed. */
  #suspect;

  /** @param {Option[]} options @param {(values: Options) => unknown} [change] */
  constructor(options, change) {
    this.#fields = options.map((option) => {
      const field = {
        ...fieldFor(option),
        option,
        note: el("small", { id: `note-${++fieldCount}` }),
      };
      const label = el("label", {}, capitalised(option.name.replaceAll("_", " ")), field.input);
      field.input.setAttribute("aria-describedby", field.note.id);
      field.input.onchange = () => {
        this.#suspect = field;
        const values = this.read();
        if (values) change?.(values);
      };
      this.element.append(box("field", label, field.note));
      return field;
    });
    this.#suspect = this.#fields.at(0);
    this.show({});
  }

  /** @param {Options} values */
  show(values) {
    for (const field of this.#fields) field.write(values[field.option.name]);
    this.read();
  }

  /** None if a field cannot be read, which is then marked. @returns {Options | undefined} */
  read() {
    const values = this.#fields.map((field) => {
      const value = field.read();
      this.#explain(field, value instanceof Error ? value.message : "");
      return /** @type {const} */ ([field.option.name, value]);
    });
    if (values.some(([, value]) => value instanceof Error)) return undefined;
    return Object.fromEntries(values.filter(([, value]) => value !== ""));
  }

  /** Marks a reply's error if it is in an option, and gives whether it is. @param {Reply} reply */
  mark({ error }) {
    const isReadable = Boolean(this.read());
    if (!isReadable || error?.source !== "option" || !this.#suspect) return false;
    this.#explain(this.#suspect, faultWords(error));
    return true;
  }

  /** @param {Field & {option: Option, note: HTMLElement}} field @param {string} fault */
  #explain({ input, option, note }, fault) {
    input.ariaInvalid = String(Boolean(fault));
    note.role = fault ? "alert" : null;
    fill(note, ...coded(fault || option.help));
  }
}

/** @param {Kind} kind @param {string} verb @param {string[]} names */
export const optionsNamed = (kind, verb, names) =>
  names.flatMap((it) => optionOf(kind, verb, it) ?? []);

/** A puzzle's options as `generate` takes them: it makes one puzzle, so none is picked. @param {Kind} kind @param {Puzzle} puzzle */
export const forGenerating = (kind, puzzle) => ({
  ...puzzle,
  options: taken(
    kind,
    "generate",
    Object.fromEntries(Object.entries(puzzle.options).filter(([name]) => name !== "level")),
  ),
});

/** What was last asked for, by kind. @type {Map<string, Options>} */
const orders = new Map();

/** @param {Kind} kind @param {() => Puzzle} current @param {string} view Where the new one opens. @param {AbortSignal} signal */
export function newPuzzleForm(kind, current, view, signal) {
  if (!kind.verbs.includes("generate")) return undefined;
  const fields = new OptionForm(optionsNamed(kind, "generate", ["size", "difficulty"]));
  const message = new Message();
  const fresh = latest(signal);
  fields.show(orders.get(kind.name) ?? {});
  const submit = box("row", el("button", {}, "New puzzle"));
  const form = el("form", { className: "stack" }, fields.element, submit, message.element);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const options = fields.read();
    if (!options) return;
    orders.set(kind.name, options);
    message.say("", "", "Making a puzzle…");
    const model = forGenerating(kind, current());
    const reply = await ask("generate", model, { options }, fresh());
    message.clear();
    if (fields.mark(reply) || message.failed(reply)) return;
    const made = { ...model, puzzle: reply.puzzle ?? "" };
    if (fieldsOf(made) === fieldsOf(current()))
      message.say("", "", "That is the same puzzle again.");
    go(view, made);
  };
  return Object.assign(fold("Another one", form), { open: view === "play" });
}
