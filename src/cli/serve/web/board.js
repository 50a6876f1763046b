// A picture that can be played on. The server's controls say what each place and key does.

/** @import { Control, Reply } from "./api.js" */
import { ARROWS, nextSpot } from "./cursor.js";
import { box, button, el, fill, picture } from "./dom.js";

/** Keys that are typed within this many milliseconds spell one choice. */
const SPELLING = 700;
const LIGHTS = /** @type {const} */ (["reason", "fact", "open", "spare", "fault"]);

/** @param {SVGRectElement} spot */
const placeOf = (spot) => spot.dataset.place ?? "";
/** @param {SVGRectElement} spot */
const sizeOf = (spot) => `${spot.getAttribute("width")} ${spot.getAttribute("height")}`;

export class Board {
  #paper = el("div", {
    className: "paper board",
    tabIndex: 0,
    role: "application",
    ariaLabel: "Board",
  });
  #pad = box("pad");
  #tip = el("p", { className: "soft tip", ariaLive: "polite" });
  element = box("card stack", this.#paper, this.#pad, this.#tip);

  /** @type {Control[]} */ #controls = [];
  /** @type {SVGRectElement[]} */ #spots = [];
  /** The places picked so far, on the way to an action. @type {string[]} */ #picked = [];
  #cursor = "";
  #brush = "";
  #typed = { text: "", at: 0 };
  #queue = Promise.resolve();
  #waiting = 0;
  #act;
  #paints;

  /**
   * @param {(action: string) => Promise<unknown>} act
   * @param {boolean} paints Whether a choice is made first, and then put on places.
   */
  constructor(act, paints = false) {
    this.#act = act;
    this.#paints = paints;
    /** @param {MouseEvent} event @param {(place: string) => unknown} use */
    const point = (event, use) => {
      if (!(event.target instanceof SVGRectElement)) return;
      const place = placeOf(event.target);
      event.preventDefault();
      this.inTurn(() => use((this.#cursor = place)));
    };
    this.#paper.onclick = (event) => point(event, (place) => this.#pick(place));
    this.#paper.oncontextmenu = (event) =>
      point(event, () => this.#take(this.#choices()[paints ? 0 : 1]));
    this.#paper.onkeydown = (event) => {
      const { key, ctrlKey, metaKey, altKey, timeStamp } = event;
      const isOurs =
        key.length === 1 ||
        key in ARROWS ||
        ["Enter", "Escape", "Backspace", "Delete"].includes(key);
      if (ctrlKey || metaKey || altKey || !(isOurs || this.#controls.some((it) => it.key === key)))
        return;
      event.preventDefault();
      this.inTurn(() => this.#press(key === "Delete" ? "Backspace" : key, timeStamp));
    };
  }

  /** Input waits for the reply to the input before it, so that none is lost. @param {() => unknown} work */
  inTurn(work) {
    this.#paper.ariaBusy = String(++this.#waiting > 0);
    const done = this.#queue.then(work).finally(() => {
      this.#refresh();
      this.#paper.ariaBusy = String(--this.#waiting > 0);
    });
    this.#queue = done.then(() => {}, reportError);
  }

  focus() {
    this.#paper.focus({ preventScroll: true });
  }

  /** @param {Reply} reply */
  show(reply, isLive = true) {
    const drawn = picture(reply.picture ?? "");
    fill(this.#paper, drawn);
    this.#paper.classList.toggle("won", reply.status === "won");
    this.#controls = (isLive && reply.controls) || [];
    this.#spots = [...drawn.querySelectorAll("rect")].filter(placeOf);
    this.#picked = [];
    const live = new Set(this.#controls.flatMap((it) => it.places));
    for (const spot of this.#spots) spot.classList.toggle("live", live.has(placeOf(spot)));
    this.#refresh();
  }

  /** @param {Partial<Record<typeof LIGHTS[number], string[]>>} places */
  light(places) {
    for (const name of LIGHTS) this.#tag(name, places[name]);
  }

  /** @param {string} name @param {string[]} [places] */
  #tag(name, places) {
    const wanted = new Set(places);
    for (const spot of this.#spots) spot.classList.toggle(name, wanted.has(placeOf(spot)));
  }

  #choices() {
    return this.#controls.filter((it) => it.label && it.places[0] === this.#cursor);
  }

  #walks() {
    return this.#controls.some((it) => (it.key ?? "") in ARROWS);
  }

  /** @param {Control} [control] */
  #take(control) {
    this.#picked = [];
    return control && this.#act(control.action);
  }

  /** @param {string} place @returns {unknown} */
  #pick(place) {
    if (this.#paints) {
      const choice = this.#choices().find((it) => it.label === this.#brush);
      return this.#take(choice?.on ? this.#choices()[0] : choice);
    }
    const picked = this.#picked;
    const open = this.#controls.filter(
      (it) => !it.label && picked.every((one) => it.places.slice(0, -1).includes(one)),
    );
    const whole = open.find(
      ({ places }) => places.length === picked.length + 1 && places.at(-1) === place,
    );
    if (whole) return this.#take(whole);
    if (picked.includes(place)) this.#picked = picked.filter((it) => it !== place);
    else if (open.some((it) => it.places.slice(0, -1).includes(place))) picked.push(place);
    else if (picked.splice(0).length) return this.#pick(place);
  }

  /** @param {string} key @param {number} at */
  #press(key, at) {
    const way = ARROWS[key];
    const move = this.#controls.find((it) => !it.label && it.key === key);
    if (move || this.#walks()) return this.#take(move);
    const sizes = new Set(this.#spots.filter((it) => it.matches(".live")).map(sizeOf));
    const stops = this.#spots.filter((it) => sizes.has(sizeOf(it)));
    const current = stops.find((it) => placeOf(it) === this.#cursor);
    if (!current) this.#cursor = stops.slice(0, 1).map(placeOf).join();
    else if (way) this.#cursor = placeOf(nextSpot(stops, current, way));
    if (key === "Escape") this.#picked = [];
    if (key === "Enter" || key === " ") return this.#pick(this.#cursor);
    if (stops.some((it) => placeOf(it) === key)) return this.#pick(key);

    const own = key.length === 1 ? key.toLowerCase() : key;
    const spelt = (at - this.#typed.at < SPELLING ? this.#typed.text : "") + own;
    const choices = this.#choices();
    const longer = choices.find((it) => it.key === spelt);
    this.#typed = { text: longer ? spelt : own, at };
    const choice =
      longer ??
      choices.find((it) => it.key === own) ??
      choices.find((it) => it.key?.startsWith(own));
    return choice && this.#take(choice);
  }

  /** Redraws the cursor and the buttons below the picture, keeping the focus where it was. */
  #refresh() {
    const focused =
      this.#pad.contains(document.activeElement) && document.activeElement?.textContent;
    const rows = (this.#paints ? this.#brushes() : this.#buttons()).filter((row) => row.length);
    fill(this.#pad, ...rows.map((row, at) => box(at ? "row minor" : "row", ...row)));
    if (focused) (rows.flat().find((it) => it.textContent === focused) ?? this.#paper).focus();
    this.#tag("cursor", this.#walks() ? [] : [this.#cursor]);
    this.#tag("picked", this.#picked);
    this.#paper.classList.toggle("has-choices", !this.#paints && this.#choices().length > 0);
    this.#paper.ariaLabel = `Board ${this.#cursor}`.trim();
    this.#tip.textContent = this.#advice();
    this.#tip.hidden = !this.#tip.textContent;
  }

  /** @param {string} text @param {() => Control | undefined} find */
  #button(text, find) {
    return button(text, () => this.inTurn(() => this.#take(find())));
  }

  #buttons() {
    const arrow = (/** @type {string} */ key, /** @type {number} */ at) =>
      this.#button("←↑↓→"[at], () => this.#controls.find((it) => it.key === key));
    if (this.#walks()) return [Object.keys(ARROWS).map(arrow)];
    const choice = (/** @type {Control} */ { label = "", on = false }) => {
      const made = this.#button(label, () => this.#choices().find((it) => it.label === label));
      return Object.assign(made, { ariaPressed: String(on) });
    };
    const choices = this.#choices();
    return [
      choices.filter((it) => it.key).map(choice),
      choices.filter((it) => !it.key).map(choice),
    ];
  }

  #brushes() {
    const labels = [...new Set(this.#controls.flatMap((it) => it.label ?? []))];
    if (!labels.includes(this.#brush)) this.#brush = labels[1] ?? "";
    const brush = (/** @type {string} */ label) => {
      const made = button(label, () => this.inTurn(() => (this.#brush = label)));
      return Object.assign(made, { ariaPressed: String(label === this.#brush) });
    };
    const others = this.#controls.filter((it) => !it.places.length);
    return [labels.map(brush), others.map((it) => this.#button(it.action, () => it))];
  }

  #advice() {
    const keys = "The arrow keys and Enter work too.";
    const [first] = this.#controls.filter((it) => it.places.length);
    if (!first) return "";
    if (this.#paints) return `Choose a brush, then pick cells. ${keys}`;
    if (this.#walks()) return "Use the arrow keys, or pick a neighbouring cell.";
    if (this.#controls.some((it) => it.label))
      return "Pick a place, or move with the arrow keys and type.";
    return first.places.length > 1
      ? `Pick in turn, as in: ${first.places.join(", ")}. ${keys}`
      : `Pick a place. ${keys}`;
  }
}
