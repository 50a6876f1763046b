// Saves a puzzle as text or as a picture.

/** @import { Puzzle } from "./api.js" @import { Message } from "./message.js" */
import { ask } from "./api.js";
import { box, button, el, fold } from "./dom.js";

/** @param {string} name @param {BlobPart} content */
function save(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Tabs at the end of pasted cells are cells too, so nothing is trimmed. @param {string} text */
const withLineEnd = (text) => (text.endsWith("\n") ? text : `${text}\n`);

/** @param {() => Puzzle} current @param {Message} message @param {AbortSignal} signal */
export function downloads(current, message, signal) {
  const solved = el("input", { type: "checkbox" });
  const drawn = async (/** @type {string} */ format) => {
    const puzzle = current();
    const reply = await ask(
      "draw",
      puzzle,
      { options: { format, solved: solved.checked } },
      signal,
    );
    if (message.failed(reply)) return;
    const text = reply.picture ?? "";
    save(
      `${puzzle.kind}.${format}`,
      format === "svg" ? text : Uint8Array.from(atob(text), (it) => it.charCodeAt(0)),
    );
  };
  const formats = box(
    "row",
    button("Text", () => save(`${current().kind}.txt`, withLineEnd(current().puzzle))),
    ...["svg", "png", "pdf"].map((format) => button(format.toUpperCase(), () => drawn(format))),
    current().rules !== undefined &&
      button("Rules", () => save("puzzle.rules", current().rules ?? "")),
  );
  return fold("Download", formats, box("row", el("label", {}, "Draw the solution in", solved)));
}
