// What a key writes at a place. Digits that follow each other spell one number, if there is such a one.

/** @import { Layer } from "./layer.js" */

/** After a pause of this many milliseconds, a digit starts a new number. */
const PAUSE = 2000;

/** A pencil's values with one switched on or off. @param {Layer} layer @param {string} place @param {string} value */
export function toggled(layer, place, value) {
  const values = layer.held(place).split(", ").filter(Boolean);
  return (values.includes(value) ? values.filter((it) => it !== value) : [...values, value]).join(
    ", ",
  );
}

/** @param {Layer} layer @param {string} key */
export function takes({ tool }, key) {
  if (tool.values.some((it) => it.key === key)) return true;
  if (!tool.numbers) return false;
  const isSign = key === "-" && tool.numbers[0] < 0;
  return /^\d$/.test(key) || isSign || (key === " " && tool.gesture === "write_list");
}

/** What is being typed at one place. */
export class Typing {
  #text = "";
  #at = 0;
  /** The same for all the keys of one number or list, which are undone together. */
  entry = {};

  /**
   * The value for the place now; none if more must be typed; or why the key is refused.
   * @param {Layer} layer @param {string} place @param {string} key One that the layer takes.
   * @param {number} time When it was pressed.
   * @returns {{value?: string, refusal?: string}}
   */
  press(layer, place, key, time) {
    const { gesture, values } = layer.tool;
    if (gesture === "write_list") {
      this.#text += key;
      return key === " " ? {} : { value: this.#text.trim() };
    }
    const named = values.filter((it) => it.key === key).map((it) => it.name);
    if (time - this.#at > PAUSE || named.length || gesture === "pencil") this.#text = "";
    if (named.length) this.entry = {};
    this.#at = time;
    const typed = named.length
      ? { value: named[(named.indexOf(layer.held(place)) + 1) % named.length] }
      : this.#digit(layer, key);
    if (gesture !== "pencil" || typed.value === undefined) return typed;
    return { value: toggled(layer, place, typed.value) };
  }

  /** @param {Layer} layer @param {string} key */
  #digit(layer, key) {
    const [least, greatest] = layer.tool.numbers ?? [0, 0];
    const longer = this.#text + key;
    const number = Number(longer);
    const fits =
      String(number) === longer && number <= greatest && (number >= 0 || number >= least);
    if (!fits || !this.#text) this.entry = {};
    this.#text = fits ? longer : key;
    const typed = Number(this.#text);
    if (typed >= least && typed <= greatest) return { value: this.#text };
    if (key === "-" || (typed > 0 && typed < least && typed * 10 <= greatest)) return {};
    this.#text = "";
    return { refusal: `The numbers here are from ${least} to ${greatest}.` };
  }
}
