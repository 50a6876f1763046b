// A picture that can be played on or set. It passes the pointer and the keys to a marker or a picker.

/** @import { Reply } from "../api.js" @import { Point } from "./geometry.js" @import { Lights } from "./lights.js" */
import { box, button, el, fill, isForField } from "../dom.js";
import { ARROWS } from "./geometry.js";
import { explainColours } from "./lights.js";
import { Marker } from "./marker.js";
import { Notes } from "./notes.js";
import { Paper } from "./paper.js";
import { Picker } from "./picker.js";

/**
 * `act` takes an action; those with the same `cause` are undone together. `say` tells why nothing happened.
 * @typedef {{act: (action: string, cause?: unknown) => Promise<unknown>, say: (words: string) => void}} Owner
 * @typedef {Owner & {inTurn: (work: () => unknown) => void}} Host
 */

const NAMED_KEYS = ["Enter", "Escape", "Backspace", "Delete", ...Object.keys(ARROWS)];

/** Sentences count rows and columns from 1. @param {string} place */
const spoken = (place) =>
  place.replace(/\((\d+),(\d+)\)/g, (_, row, column) => `r${+row + 1}c${+column + 1}`);

export class Board {
  #paper = new Paper();
  #pad = box("pad");
  #key = el("ul", { className: "key", ariaLabel: "Colours" });
  #tip = el("p", { className: "soft tip" });
  #voice = el("p", { className: "unseen", ariaLive: "polite" });
  #zoom = button("Whole board", () => this.#toggleZoom(), "small");
  #foot = box("foot", this.#key, this.#tip, this.#zoom);
  notes = new Notes();
  element = box(
    "card stack table",
    this.#paper.element,
    this.notes.caption,
    this.#pad,
    this.#foot,
    this.#voice,
  );

  #marker;
  #picker;
  /** @type {Marker | Picker | undefined} */ #hand;
  /** @type {Lights} */ #lights = {};
  /** @type {string[]} */ #keys = [];
  #hasInks = false;
  #queue = Promise.resolve();
  #waiting = 0;

  /** @param {Owner} owner @param {AbortSignal} signal */
  constructor(owner, signal, isSetting = false) {
    const host = { ...owner, inTurn: this.inTurn.bind(this) };
    this.#marker = new Marker(host, isSetting);
    this.#picker = new Picker(host);
    this.#zoom.hidden = true;
    this.#followPointer();
    addEventListener("keydown", (event) => this.#press(event), { signal });
    // A stroke by the keys lasts while Shift is held.
    const release = (/** @type {KeyboardEvent} */ event) =>
      event.key === "Shift" &&
      this.inTurn(() => this.#hand === this.#marker && this.#marker.press(event));
    addEventListener("keyup", release, { signal });
    addEventListener("resize", () => this.#offerZoom(), { signal });
  }

  /** Input waits for the reply to the input before it, so that none is lost. @param {() => unknown} work */
  inTurn(work) {
    const { element } = this.#paper;
    element.ariaBusy = String(++this.#waiting > 0);
    const done = this.#queue.then(work).finally(() => {
      this.#refresh();
      element.ariaBusy = String(--this.#waiting > 0);
    });
    this.#queue = done.then(() => {}, reportError);
  }

  focus() {
    this.#paper.element.focus({ preventScroll: true });
  }

  /** @param {Reply} reply */
  show(reply, isLive = true) {
    const { tools = [], controls = [] } = reply;
    const paper = this.#paper;
    paper.draw(reply.picture ?? "", tools[0]?.places ?? controls.flatMap((it) => it.places));
    paper.element.classList.toggle("won", reply.status === "won");
    paper.element.classList.remove("stale");
    this.notes.show(reply.notes ?? []);
    this.#hasInks ||= tools.length > 0;
    this.#keys = controls.flatMap((it) => it.key ?? []);
    if (tools.length) this.#marker.update(tools, paper.spots);
    else this.#picker.update(controls, paper.spots);
    this.#hand = tools.length ? this.#marker : this.#picker;
    if (!isLive || reply.status === "won") this.#hand = undefined;
    this.light({});
    this.#offerZoom();
  }

  /** Dims a picture that no longer shows the puzzle. */
  outdate() {
    this.#hand = undefined;
    this.#paper.element.classList.add("stale");
    this.light({});
  }

  /** @param {Lights} lights */
  light(lights) {
    this.#lights = lights;
    this.notes.light(lights);
    this.#refresh();
  }

  /** Scrolls a large board to what is lit. */
  revealLights() {
    this.#paper.revealLights();
  }

  #followPointer() {
    const { element } = this.#paper;
    /** The pointer that is down. @type {number | undefined} */
    let pointer;
    /** The moves that wait their turn. They go to the server together. @type {Point[] | undefined} */
    let moves;
    element.oncontextmenu = (event) => event.preventDefault();
    element.onpointerdown = (event) => {
      // A second finger pans or zooms, and the paper's own scroll bars scroll.
      pointer = event.isPrimary && event.target !== element ? event.pointerId : undefined;
      if (pointer === undefined) return;
      element.setPointerCapture(pointer);
      moves = undefined;
      const point = this.#paper.pointOf(event);
      this.inTurn(() => this.#hand?.down(point, event.button === 2));
    };
    element.onpointermove = (event) => {
      if (event.pointerId !== pointer) return;
      if (moves) return void moves.push(this.#paper.pointOf(event));
      const own = (moves = [this.#paper.pointOf(event)]);
      this.inTurn(() => {
        if (moves === own) moves = undefined;
        return this.#hand?.move(own);
      });
    };
    element.onpointerup = (event) => {
      if (event.pointerId === pointer) this.inTurn(() => this.#hand?.up());
      pointer = undefined;
    };
    element.onpointercancel = () => (pointer = undefined);
  }

  /** The board hears its keys wherever the focus is, unless what has it needs them. @param {KeyboardEvent} event */
  #press(event) {
    const { key, target } = event;
    const isChord =
      (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    const isOurs = key.length === 1 || NAMED_KEYS.includes(key) || this.#keys.includes(key);
    const activates =
      ["Enter", " "].includes(key) &&
      target instanceof Element &&
      target.matches("a, button, summary");
    if (event.defaultPrevented || isChord || !isOurs || activates || isForField(event)) return;
    if (!this.#hand && !this.#waiting) return;
    event.preventDefault();
    this.focus();
    this.inTurn(async () => {
      await this.#hand?.press(event);
      this.#refresh();
      if (key in ARROWS) this.#paper.revealCursor();
    });
    this.#paper.element.classList.add("by-keys");
  }

  /** Redraws the cursor, the lights and what is below the picture. */
  #refresh() {
    const hand = this.#hand;
    const paper = this.#paper;
    const lights = { ...this.#lights, live: [], ...hand?.places };
    paper.light(lights);
    paper.showCursor(hand?.cursor);
    paper.element.classList.toggle("typed", Boolean(hand?.showsCursor));
    paper.element.classList.toggle("dragged", Boolean(hand?.isDragged));
    const drawn = new Set(paper.spots.map((it) => it.place));
    const isSeen = (/** @type {string} */ place) => drawn.has(place) || this.notes.has(place);
    const used = Object.entries(lights).filter(([, places]) => places?.some(isSeen));
    explainColours(
      this.#key,
      used.map(([name]) => name),
      this.#hasInks ? paper.drawing : undefined,
    );
    const needsTwo =
      hand?.isDragged && !this.#zoom.hidden && matchMedia("(pointer: coarse)").matches;
    this.#tip.textContent = (hand?.tip ?? "") + (needsTwo ? " Two fingers scroll." : "");
    const voiced = `${spoken(hand?.cursor?.place ?? "")} ${hand?.description ?? ""}`.trim();
    if (voiced !== this.#voice.textContent) this.#voice.textContent = voiced;
    this.#refreshPad(box("", ...(hand?.pad() ?? [])));
  }

  /** Buttons that are the same stay, and so keep the focus and a press that has begun. @param {Element} wanted */
  #refreshPad(wanted) {
    const fresh = [...wanted.querySelectorAll("button")];
    const shown = [...this.#pad.querySelectorAll("button")];
    const isSame =
      fresh.length === shown.length &&
      fresh.every((it, at) => it.textContent === shown[at].textContent);
    if (isSame) {
      shown.forEach((it, at) =>
        Object.assign(it, { ariaPressed: fresh[at].ariaPressed, onclick: fresh[at].onclick }),
      );
      return;
    }
    const focused = shown.find((it) => it === document.activeElement);
    fill(this.#pad, ...wanted.children);
    if (focused) (fresh.find((it) => it.textContent === focused.textContent) ?? this).focus();
  }

  #toggleZoom() {
    const isWhole = this.#paper.element.classList.toggle("whole");
    this.#zoom.textContent = isWhole ? "Larger cells" : "Whole board";
  }

  /** A board whose cells would be too small is larger than its paper, and scrolls. */
  #offerZoom() {
    const { element } = this.#paper;
    const overflows =
      element.scrollWidth > element.clientWidth + 1 ||
      element.scrollHeight > element.clientHeight + 1;
    this.#zoom.hidden = !overflows && !element.classList.contains("whole");
  }
}
