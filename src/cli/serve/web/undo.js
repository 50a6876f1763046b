// Buttons and keys for undo and redo.

/** @import { Trail } from "./address.js" @import { Board } from "./board.js" */
import { button } from "./dom.js";

/** @param {Trail} trail @param {Board} board @param {() => unknown} moved @param {AbortSignal} signal */
export function undoButtons(trail, board, moved, signal) {
  const move = (/** @type {number} */ by) =>
    board.inTurn(() => {
      if (!trail.canMove(by)) return;
      trail.at += by;
      return moved();
    });
  const buttons = [button("Undo", () => move(-1)), button("Redo", () => move(1))];
  const press = (/** @type {KeyboardEvent} */ event) => {
    const key = event.key.toLowerCase();
    const isTyping =
      event.target instanceof HTMLTextAreaElement || event.target instanceof HTMLInputElement;
    if (
      isTyping ||
      !buttons[0].isConnected ||
      !(event.ctrlKey || event.metaKey) ||
      !["y", "z"].includes(key)
    )
      return;
    event.preventDefault();
    move(key === "y" || event.shiftKey ? 1 : -1);
  };
  addEventListener("keydown", press, { signal });
  const refresh = () =>
    buttons.forEach((it, at) => (it.ariaDisabled = String(!trail.canMove(2 * at - 1))));
  return { buttons, refresh };
}
