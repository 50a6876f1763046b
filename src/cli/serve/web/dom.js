// Builds elements. Strings become text nodes, so nothing that a user wrote is read as markup.

/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Partial<HTMLElementTagNameMap[T]>} properties
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[T]}
 */
export function el(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {...Child} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/** @param {string} className @param {...Child} children */
export const box = (className, ...children) => el("div", { className }, ...children);

/**
 * One that is `ariaDisabled` does nothing, but keeps the keyboard's focus.
 * @param {string} text @param {() => unknown} act
 */
export function button(text, act, className = "") {
  const made = el("button", { type: "button", className }, text);
  made.onclick = () => made.ariaDisabled !== "true" && act();
  return made;
}

/** @param {string} title @param {...Child} children */
export const fold = (title, ...children) =>
  el("details", { className: "card" }, el("summary", {}, title), box("stack", ...children));

/** Sets what is between backticks as code. @param {string} words */
export const coded = (words) =>
  words.split(/`([^`]+)`/).map((it, at) => (at % 2 ? el("code", {}, it) : it));

/** @param {string} heading @param {string} words */
export const title = (heading, words) =>
  box("title", el("h1", {}, heading), el("p", {}, ...coded(words)));

/** A title whose rules fold away, as they do at first on a phone. @param {string} heading @param {string} rules */
export function titleWithRules(heading, rules) {
  const open = matchMedia("(min-width: 52rem)").matches;
  const words = el("p", {}, ...coded(rules));
  const summary = el("summary", {}, "How to play");
  return box("title ruled", el("h1", {}, heading), el("details", { open }, summary, words));
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {string} name @param {[value: string, text: string][]} choices
 * @param {(value: string) => unknown} [change]
 */
export function select(name, choices, change) {
  const options = choices.map(([value, text]) => el("option", { value }, text));
  const made = el("select", { ariaLabel: name }, ...options);
  made.onchange = () => change?.(made.value);
  return made;
}

/** Whether a key is for a field or a dialog, and so is no shortcut. @param {Event} event */
export const isForField = ({ target }) =>
  target instanceof Element &&
  Boolean(target.closest("textarea, select, input:not([type=checkbox]), dialog, .notes"));

/** A picture that the server drew. @param {string} svg */
export function picture(svg) {
  const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  for (const side of ["width", "height"])
    root.style.setProperty(`--${side}`, root.getAttribute(side));
  root.ariaHidden = "true";
  return root;
}
