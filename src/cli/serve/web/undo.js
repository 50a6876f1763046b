// Buttons and keys for undo and redo.

/** @import { Work } from "./saved/work.js" */
import { button } from "./dom.js";

/** @param {Work} work @param {(by: number) => unknown} move @param {AbortSignal} signal */
export function undoButtons(work, move, signal) {
  const undo = button("Undo", () => move(-1));
  const redo = button("Redo", () => move(1));
  const press = (/** @type {KeyboardEvent} */ event) => {
    const key = event.key.toLowerCase();
    const isChord = (event.ctrlKey || event.metaKey) && ["y", "z"].includes(key);
    // Fields that are no part of the work keep the browser's own undo.
    const field = event.target instanceof Element && event.target.closest("input, textarea");
    if (!isChord || !undo.isConnected || (field && !field.closest(".undone"))) return;
    event.preventDefault();
    move(key === "y" || event.shiftKey ? 1 : -1);
  };
  addEventListener("keydown", press, { signal });
  const refresh = () => {
    undo.ariaDisabled = String(work.peek(-1) === undefined);
    redo.ariaDisabled = String(work.peek(1) === undefined);
  };
  refresh();
  return { buttons: [undo, redo], refresh };
}
