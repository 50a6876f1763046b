// The pens and the keypad below a board that has tools.

/** @import { Layer } from "./layer.js" */
import { box, button, el } from "../dom.js";
import { NEW_REGION } from "./stroke.js";

/** @typedef {{tool: string, value: string, label: string}} Pen */

/** With more numbers than these, the keypad has digits. */
const MOST_NUMBERS = 16;
const MOST_PENCILLED = 25;

/** A tool that is typed with is one pen. Any other has one for each value. @param {Layer} layer @returns {Pen[]} */
export function pensOf({ tool, isTyped }) {
  const pen = (/** @type {string} */ value, label = value) => ({ tool: tool.name, value, label });
  if (isTyped) return [pen("", tool.name)];
  if (tool.gesture === "region") {
    const noun = tool.name.replace(/s$/, "");
    return [pen(NEW_REGION, `new ${noun}`), pen("", `extend ${noun}`)];
  }
  const pens = tool.values.map(({ name }) => pen(name));
  return pens.length > 2 ? [...pens, pen("", "erase")] : pens;
}

/** @param {string} label @param {boolean} isOn @param {() => unknown} act */
const toggle = (label, isOn, act) =>
  Object.assign(button(label, act), { ariaPressed: String(isOn) });

/** @param {Layer[]} layers @param {Pen} current @param {(pen: Pen) => unknown} choose */
export function penRow(layers, current, choose) {
  const group = (/** @type {Layer} */ layer) => {
    const isCurrent = (/** @type {Pen} */ it) =>
      it.tool === current.tool && it.value === current.value;
    const buttons = pensOf(layer).map((pen) =>
      toggle(pen.label, isCurrent(pen), () => choose(pen)),
    );
    return el("div", { className: "pens", role: "group", ariaLabel: layer.tool.name }, ...buttons);
  };
  return layers.flatMap(pensOf).length > 1 && box("row", ...layers.map(group));
}

/**
 * @param {Layer} layer @param {string} held What it has at the cursor.
 * @param {(value: string) => unknown} put @param {(key: string) => unknown} press
 */
export function keypad(layer, held, put, press) {
  const { gesture, values } = layer.tool;
  const most = gesture === "pencil" ? MOST_PENCILLED : MOST_NUMBERS + 1;
  const numbers = layer.numbers(most);
  const isSpelt = gesture === "write_list" || (gesture === "write" && numbers.length === most);
  const whole = (/** @type {string} */ value) =>
    toggle(value, held.split(", ").includes(value), () => put(value));
  const key = (/** @type {string} */ name, label = name) => button(label, () => press(name));
  return box(
    "row keypad",
    ...(isSpelt ? [..."1234567890"].map((it) => key(it)) : numbers.map(whole)),
    isSpelt && Number(numbers[0]) < 0 && key("-", "−"),
    ...values.map((it) => (gesture === "write_list" ? key(it.key, it.name) : whole(it.name))),
    gesture === "write_list" && key(" ", "space"),
    Object.assign(key("Backspace", "⌫"), { ariaLabel: "Erase" }),
  );
}
