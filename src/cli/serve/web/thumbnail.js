// Small pictures, each drawn once it is about to come into view.

/** @import { Reply } from "./api.js" */
import { el, fill, picture } from "./dom.js";

/** @type {WeakMap<Element, () => unknown>} */
const waiting = new WeakMap();

const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((it) => it.isIntersecting)) {
      watcher.unobserve(target);
      waiting.get(target)?.();
    }
  },
  { rootMargin: "400px" },
);

/** A link that repeats one beside it, and so is hidden from keys and readers. @param {AbortSignal} signal */
export function thumbnail(signal) {
  const element = el("a", { className: "paper thumbnail", tabIndex: -1, ariaHidden: "true" });
  signal.addEventListener("abort", () => watcher.unobserve(element));
  /** @param {string} href @param {() => Promise<Reply>} draw */
  const show = (href, draw) => {
    element.href = href;
    waiting.set(element, async () => {
      const reply = await draw();
      if (element.getAttribute("href") === href)
        fill(element, reply.picture && picture(reply.picture));
    });
    watcher.unobserve(element);
    watcher.observe(element);
  };
  return { element, show };
}
