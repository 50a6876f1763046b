// Saves a puzzle as text or as a picture, and copies its address.

/** @import { Kind, Puzzle } from "./api.js" @import { Work } from "./saved/work.js" */
import { addressOf } from "./address.js";
import { ask, optionOf } from "./api.js";
import { box, button, el, fold, select } from "./dom.js";
import { Message } from "./message.js";
import { fileName, kindName, nameOf } from "./names.js";

/** @param {string} name @param {BlobPart} content */
function save(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Tabs at the end of pasted cells are cells too, so nothing is trimmed. @param {string} text */
const withLineEnd = (text) => (text.endsWith("\n") ? text : `${text}\n`);

/**
 * @param {() => {puzzle: Puzzle, work: Work}} current
 * @param {Kind} kind Any kind will do for the sizes of paper. @param {AbortSignal} signal
 */
export function downloads(current, kind, signal) {
  const message = new Message();
  const usualTitle = () => current().work.name ?? kindName(current().puzzle);
  const title = el("input", { placeholder: usualTitle(), maxLength: 150 });
  const papers = optionOf(kind, "draw", "paper")?.choices ?? [];
  const paper = select(
    "Paper",
    papers.map(({ name }) => [name, name.toUpperCase()]),
  );
  const solved = el("input", { type: "checkbox" });
  const name = () => title.value.trim() || nameOf(current().work, current().puzzle);

  const drawn = async (/** @type {string} */ format) => {
    const ending = solved.checked ? ": solution" : "";
    const heading = (title.value.trim() || usualTitle()) + ending;
    const options = {
      format,
      title: heading,
      solved: solved.checked,
      paper: format === "pdf" ? paper.value : null,
    };
    message.say("", "", "Drawing…");
    const reply = await ask("draw", current().puzzle, { options }, signal);
    if (message.failed(reply)) return;
    message.clear();
    const text = reply.picture ?? "";
    const content = format === "svg" ? text : Uint8Array.from(atob(text), (it) => it.charCodeAt(0));
    save(fileName(name() + ending, format), content);
  };
  const share = async () => {
    const address = new URL(addressOf("play", current().puzzle), location.href).href;
    try {
      await navigator.clipboard.writeText(address);
      message.say("good", "", "An address that plays this puzzle is copied.");
    } catch {
      // A browser keeps the clipboard from a page that is not on its own machine.
      message.say("", "Copy this address", address);
    }
  };
  const formats = box(
    "row",
    ...["pdf", "svg", "png"].map((format) => button(format.toUpperCase(), () => drawn(format))),
    button("Text", () => save(fileName(name(), "txt"), withLineEnd(current().puzzle.puzzle))),
    current().puzzle.rules !== undefined &&
      button("Rule file", () => save(fileName(name(), "rules"), current().puzzle.rules ?? "")),
    button("Copy address", share),
  );
  const panel = fold(
    "Download or share",
    box("row", el("label", {}, "Title", title), el("label", {}, "Paper", paper)),
    box("row", el("label", {}, "Draw the solution in", solved)),
    formats,
    message.element,
  );
  panel.ontoggle = () => (title.placeholder = usualTitle());
  return panel;
}
