// Shows the view that the address names.

/** @import { Puzzle } from "./api.js" */
import { addressOf, here } from "./address.js";
import { exampleOf, kindOf, kinds } from "./api.js";
import { button, el, fill } from "./dom.js";
import { gallery } from "./gallery.js";
import { Message } from "./message.js";
import { open } from "./open.js";
import { play } from "./play.js";
import { set } from "./set.js";
import { write } from "./write.js";

const VIEWS = { "": "Gallery", play: "Play", set: "Set", write: "Rules" };
const [main, nav] = ["main", "nav"].map(
  (tag) => /** @type {HTMLElement} */ (document.querySelector(tag)),
);
const links = Object.entries(VIEWS).map(([view, name]) => ({ view, link: el("a", {}, name) }));
fill(
  nav,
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
    link.href = addressOf(view, view ? last : undefined);
    link.ariaCurrent = view === current ? "page" : null;
  }
}

/** @param {AbortSignal} signal */
async function content(signal) {
  const { view, puzzle = exampleOf(kinds[0]) } = here();
  if (view === "write") return write(puzzle, signal);
  if (view !== "play" && view !== "set") return gallery(signal);
  const kind = await kindOf(puzzle, signal);
  if ("name" in kind) return { play, set }[view](kind, puzzle, signal);
  const message = new Message();
  message.failed(kind);
  return [message.element];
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

// Work that is abandoned ends by throwing, which is no fault.
addEventListener(
  "unhandledrejection",
  (event) => event.reason?.name === "AbortError" && event.preventDefault(),
);
addEventListener("error", (event) => event.error?.name === "AbortError" && event.preventDefault());
addEventListener("hashchange", route);
addEventListener("edited", relink);
route();
