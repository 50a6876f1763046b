// Forms that are made from what a kind says of its options.

/** @import { Kind, Option, Options, Puzzle } from "./api.js" @import { Message } from "./message.js" */
import { go } from "./address.js";
import { ask } from "./api.js";
import { box, capitalised, el, fold, select } from "./dom.js";

/** @param {Option} option @param {unknown} value @returns {[HTMLElement, () => unknown]} */
function input({ name, type, choices, default: usual }, value) {
  if (choices) {
    const names = [...(usual ? [] : [""]), ...choices.map((it) => it.name)];
    const menu = select(
      name,
      names.map((it) => [it, it || "any"]),
    );
    menu.value = String(value ?? usual ?? "");
    return [menu, () => (menu.value === usual ? "" : menu.value)];
  }
  if (type === "flag") {
    const tick = el("input", { type: "checkbox", checked: value === true });
    return [tick, () => tick.checked || ""];
  }
  if (type === "settings") {
    const text = Object.entries(value ?? {})
      .map((pair) => pair.join("="))
      .join("; ");
    const field = el("input", { value: text, placeholder: "name=value; …" });
    const pairs = () =>
      [...field.value.matchAll(/([^\s;=]+)\s*=([^;]*)/g)].map((it) => it.slice(1));
    return [field, () => (pairs().length ? Object.fromEntries(pairs()) : "")];
  }
  const placeholder = String(usual ?? "usual");
  const field = el("input", {
    type: type === "text" ? "text" : "number",
    value: String(value ?? ""),
    placeholder,
  });
  return [field, () => (type === "text" || !field.value ? field.value : Number(field.value))];
}

/** @param {Option[]} options @param {Options} values @param {(values: Options) => unknown} [change] */
export function optionForm(options, values, change) {
  const inputs = options.map((option) => input(option, values[option.name]));
  const label = (/** @type {Option} */ { name, help }, /** @type {number} */ at) =>
    el("label", { title: help }, capitalised(name.replaceAll("_", " ")), inputs[at][0]);
  const read = () =>
    Object.fromEntries(
      options.map(({ name }, at) => [name, inputs[at][1]()]).filter(([, value]) => value !== ""),
    );
  const element = box("row", ...options.map(label));
  element.onchange = () => change?.(read());
  return { element, read };
}

/** What was last asked for, by kind. @type {Map<string, Options>} */
const orders = new Map();

/** @param {Kind} kind @param {Puzzle} puzzle @param {Message} message @param {() => AbortSignal} fresh */
export function newPuzzleForm(kind, puzzle, message, fresh) {
  const wanted = kind.options.generate?.filter(({ name }) => ["size", "difficulty"].includes(name));
  if (!wanted) return undefined;
  const { element, read } = optionForm(wanted, orders.get(kind.name) ?? {});
  element.append(el("button", {}, "New puzzle"));
  const form = el("form", {}, element);
  form.onsubmit = async (event) => {
    event.preventDefault();
    orders.set(kind.name, read());
    message.say("", "", "Making a puzzle…");
    const reply = await ask("generate", puzzle, { options: read() }, fresh());
    if (message.failed(reply)) return;
    message.say("", "", "That is the same puzzle again.");
    go("play", { ...puzzle, puzzle: reply.puzzle ?? "" });
  };
  return Object.assign(fold("Another one", form), { open: true });
}
