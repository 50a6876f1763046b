// A text area that marks errors where they are. For code, it also colours, indents and completes.

/** @import { Fault } from "./api.js" @import { Word } from "./language.js" */
import { Completion } from "./completion.js";
import { difference } from "./difference.js";
import { box, el, fill } from "./dom.js";
import { ErrorList } from "./error-list.js";
import { language } from "./language.js";
import { colouring, completionsAt, indentAfter } from "./syntax.js";

/** @typedef {{from: number, to: number}} Stretch Offsets into the text. */

/** The fewest letters at which the list of completions opens unasked. */
const FEWEST_LETTERS = 2;

/** The pixels that are kept in sight round the caret. */
const CLEARANCE = 48;

/** Only sentences and labelled lists wrap. A grid's rows stay whole. @param {string} line */
function isProse(line) {
  const words = line.match(/\p{L}{3,}/gu) ?? [];
  const isList = /^\p{L}[^:]*: [^,]*, /u.test(line);
  return !line.includes("|") && (words.length >= 3 || isList);
}

/** Lines and columns count from 1, in characters. @param {string} text @param {Fault} fault */
function stretchOf(text, { line, column = 1, length = 0 }) {
  if (!line) return undefined;
  const lines = text.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, it) => sum + it.length + 1, 0);
  const characters = [...(lines[line - 1] ?? "")];
  const offset = (/** @type {number} */ count) =>
    Math.min(start + characters.slice(0, count).join("").length, text.length);
  return { from: offset(column - 1), to: offset(column - 1 + length) };
}

export class Editor {
  #copy = el("pre", { ariaHidden: "true" });
  #area = el("textarea", { spellcheck: false, autocapitalize: "off", autocomplete: "off" });
  #frame = box("editor", box("", this.#copy, this.#area));
  #errors = new ErrorList(
    (at) => this.#goTo(this.#marks[at]),
    () => this.#uncoverCaret(),
  );
  element = box("editing", this.#frame, this.#errors.element);
  /** The text that the copy shows. */
  #text = "";
  /** Where each fault is, if it has a place. @type {(Stretch | undefined)[]} */
  #marks = [];
  /** @type {Word[]} */
  #words = [];
  /** Only code has one. @type {Completion | undefined} */
  #completion;
  #change;

  /** @param {string} name @param {string} text @param {(text: string) => unknown} change */
  constructor(name, text, change, isCode = false) {
    this.#change = change;
    this.#area.ariaLabel = name;
    this.#area.value = text;
    this.#area.wrap = isCode ? "off" : "soft";
    this.#area.oninput = () => this.#edited();
    this.element.classList.add(isCode ? "code" : "prose");
    if (isCode) this.#assist();
    this.#follow();
    this.mark([]);
  }

  /** Puts the caret after what changed, and does not scroll. @param {string} text */
  set(text) {
    if (text.replace(/\r\n?/g, "\n") === this.#text) return;
    this.#completion?.close();
    this.#area.value = text;
    const { end } = this.#follow();
    this.#area.setSelectionRange(end, end);
  }

  /** The faults stay, and move with their text, until the next call. @param {Fault[]} faults */
  mark(faults) {
    this.#marks = faults.map((it) => stretchOf(this.#text, it));
    this.#errors.show(faults);
    this.#area.ariaInvalid = String(faults.length > 0);
    this.#paint();
  }

  /** Adds what only code has. */
  async #assist() {
    const area = this.#area;
    const completion = new Completion(area, (name) => {
      const { typed } = completionsAt(this.#text, area.selectionEnd, []);
      this.#replace(area.selectionEnd - typed.length, name);
    });
    this.#completion = completion;
    this.element.append(completion.element);
    area.setAttribute("autocorrect", "off");
    area.onkeydown = (event) => this.#press(event, completion);
    area.onblur = area.onpointerdown = () => completion.close();
    // A phone's keyboard tells of Enter only in this way.
    area.onbeforeinput = (event) => {
      if (event.inputType !== "insertLineBreak") return;
      event.preventDefault();
      const line = this.#text.slice(0, area.selectionStart).split("\n").at(-1) ?? "";
      completion.close();
      this.#replace(area.selectionStart, `\n${indentAfter(line)}`);
    };
    area.addEventListener("input", (event) => {
      const { inputType, data } = /** @type {InputEvent} */ (event);
      const isKey = data?.length === 1 || inputType === "insertCompositionText";
      const isErasing = completion.isOpen && inputType === "deleteContentBackward";
      if (isKey || isErasing) this.#offer(completion, FEWEST_LETTERS);
      else completion.close();
    });
    const keepAtCaret = () =>
      completion.isOpen && completion.placeAt(this.#boxAt(area.selectionEnd));
    area.addEventListener("focus", () => addEventListener("scroll", keepAtCaret, true));
    area.addEventListener("blur", () => removeEventListener("scroll", keepAtCaret, true));
    this.#words = (await language())?.words ?? [];
    this.#paint();
  }

  /** @param {KeyboardEvent} event @param {Completion} completion */
  #press(event, completion) {
    if (event.isComposing) return;
    if (event.ctrlKey && event.key === " ") {
      event.preventDefault();
      this.#offer(completion, 0);
    } else if (completion.press(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (/^(Arrow|Page|Home|End)/.test(event.key)) {
      completion.close();
    }
  }

  /** @param {Completion} completion @param {number} fewestLetters */
  #offer(completion, fewestLetters) {
    const caret = this.#area.selectionEnd;
    const { typed, offers } = completionsAt(this.#text, caret, this.#words);
    completion.open(typed.length < fewestLetters ? [] : offers, typed);
    if (completion.isOpen) completion.placeAt(this.#boxAt(caret));
  }

  /** Replaces what lies between `from` and the caret. @param {number} from @param {string} text */
  #replace(from, text) {
    this.#area.setRangeText(text, from, this.#area.selectionEnd, "end");
    this.#edited();
    this.#reveal(this.#area.selectionEnd);
  }

  #edited() {
    this.#follow();
    this.#change(this.#text);
    // The browser first scrolls to the caret itself.
    requestAnimationFrame(() => this.#uncoverCaret());
  }

  #uncoverCaret() {
    if (document.activeElement !== this.#area) return;
    this.#errors.uncover(this.#boxAt(this.#area.selectionEnd));
  }

  /** Brings the copy and the marks up to date with the text area. */
  #follow() {
    const changed = difference(this.#text, this.#area.value);
    const moved = (/** @type {number} */ at) =>
      at >= changed.oldEnd ? at + changed.end - changed.oldEnd : Math.min(at, changed.start);
    this.#marks = this.#marks.map((it) => it && { from: moved(it.from), to: moved(it.to) });
    this.#text = this.#area.value;
    this.#paint();
    return changed;
  }

  /** @param {Stretch} [mark] */
  #goTo(mark) {
    if (mark) this.#area.setSelectionRange(mark.from, mark.to);
    this.#area.focus({ preventScroll: true });
    this.#lineAt(this.#area.selectionStart).line.scrollIntoView({ block: "center" });
    this.#reveal(this.#area.selectionStart);
  }

  /** Scrolls just enough to show a place. @param {number} offset */
  #reveal(offset) {
    const beyond = (
      /** @type {number} */ at,
      /** @type {number} */ low,
      /** @type {number} */ high,
    ) => Math.min(0, at - low - CLEARANCE) + Math.max(0, at - high + CLEARANCE);
    const { left, right, top, bottom } = this.#frame.getBoundingClientRect();
    const place = this.#boxAt(offset);
    this.#frame.scrollBy(beyond(place.left, left, right), beyond(place.top, top, bottom));
    scrollBy(0, beyond(this.#boxAt(offset).top, 0, innerHeight));
  }

  /** The copy's line that has an offset. @param {number} offset */
  #lineAt(offset) {
    const above = this.#text.slice(0, offset).split("\n");
    return { line: this.#copy.children[above.length - 1], column: above.at(-1)?.length ?? 0 };
  }

  /** Where the character at an offset is in the window. @param {number} offset */
  #boxAt(offset) {
    const { line, column } = this.#lineAt(offset);
    const range = new Range();
    let start = 0;
    for (const { firstChild: text } of line.children) {
      if (!(text instanceof Text) || start > column) break;
      const within = Math.min(column - start, text.length - 1);
      range.setStart(text, within);
      range.setEnd(text, within + 1);
      start += text.length;
    }
    return range.getBoundingClientRect();
  }

  #paint() {
    const stylesOf = this.#completion && colouring(this.#text, this.#words);
    const marks = this.#marks.filter((it) => it !== undefined);
    const lines = [];
    let start = 0;
    for (const line of this.#text.split("\n")) {
      // The space at the end can carry the mark for something that is missing.
      const styles = [...(stylesOf?.(line) ?? Array(line.length).fill("")), ""];
      for (const { from, to } of marks.filter((it) => it.from >= start)) {
        styles.fill("mark", from - start, Math.max(to, from + 1) - start);
      }
      const className = !stylesOf && isProse(line) ? "line wraps" : "line";
      lines.push(el("span", { className }, ...pieces(`${line} `, styles)));
      start += line.length + 1;
    }
    fill(this.#copy, ...lines);
  }
}

/** An element for each run of characters that have one style. @param {string} line @param {string[]} styles */
function pieces(line, styles) {
  const starts = [...styles.keys()].filter((at) => styles[at] !== styles[at - 1]);
  return starts.map((start, at) => {
    const text = line.slice(start, starts[at + 1]);
    return styles[start] === "mark"
      ? el("mark", {}, text)
      : el("span", { className: styles[start] }, text);
  });
}
