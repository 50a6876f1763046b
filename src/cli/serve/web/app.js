// Shows the view that the address names.

/** @import { Puzzle, Reply } from "./api.js" */
import { addressOf, here, keep } from "./address.js";
import { exampleOf, isUnanswered, kindOf, kinds, loadCatalogue } from "./api.js";
import { button, el, fill } from "./dom.js";
import { gallery } from "./gallery.js";
import { Message } from "./message.js";
import { mine } from "./mine.js";
import { open } from "./open.js";
import { play } from "./play.js";
import { migrate } from "./saved/shelf.js";
import { set } from "./set.js";
import { unlessAbandoned } from "./waiting.js";
import { write } from "./write.js";

const VIEWS = { "": "Gallery", mine: "My puzzles", play: "Play", set: "Set", write: "Rules" };
const WITH_PUZZLE = ["play", "set", "write"];

const part = (/** @type {string} */ selector) =>
  /** @type {HTMLElement} */ (document.querySelector(selector));
const main = part("main");
const links = Object.entries(VIEWS).map(([view, name]) => ({ view, link: el("a", {}, name) }));
fill(
  part("nav"),
  ...links.map(({ link }) => link),
  button("Open…", () => open()),
);

/** The puzzle goes along from one view to the next. @type {Puzzle | undefined} */
let last;
let showing = new AbortController();

function relink() {
  const { view: current, puzzle } = here();
  last = puzzle ?? last;
  for (const { view, link } of links) {
    link.href = addressOf(view, WITH_PUZZLE.includes(view) ? last : undefined);
    link.ariaCurrent = view === current ? "page" : null;
  }
}

/** @param {Reply} reply */
function failure(reply) {
  const message = new Message();
  message.failed(reply, isUnanswered(reply) && button("Try again", route, "small"));
  return [el("h1", { className: "title" }, "This cannot be shown"), message.element];
}

/** @param {AbortSignal} signal */
async function content(signal) {
  const unloaded = await loadCatalogue();
  await unlessAbandoned(signal);
  if (unloaded) return failure(unloaded);
  const { view, puzzle: given, fault } = here();
  if (fault) return failure({ status: "error", error: { message: fault, source: "request" } });
  // An address of an earlier version is rewritten, so that it is safe to share.
  if (given) keep(given);
  if (view === "mine") return mine(signal);
  if (view === "write") return write(given, signal);
  if (view !== "play" && view !== "set") return gallery(signal);
  const puzzle = given ?? exampleOf(kinds[0]);
  const kind = await kindOf(puzzle, signal);
  await unlessAbandoned(signal);
  return "name" in kind ? { play, set }[view](kind, puzzle, signal) : failure(kind);
}

async function route() {
  showing.abort();
  showing = new AbortController();
  relink();
  fill(main, ...(await content(showing.signal)));
  document.title = `${main.querySelector("h1")?.textContent ?? "Workbench"} · Quandary`;
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
}

addEventListener("hashchange", route);
addEventListener("edited", relink);
addEventListener(
  "saved",
  (event) => (part("#unsaved").hidden = /** @type {CustomEvent} */ (event).detail),
);
migrate();
route();
