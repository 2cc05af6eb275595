// Ctrl+Z, for a screen with its own Undo.

import { isDialogOpen } from "./widgets.js";

/** A text field keeps the key for itself. @param {AbortSignal} signal @param {() => void} undo */
export function onUndoKey(signal, undo) {
  /** @param {KeyboardEvent} event */
  function press(event) {
    const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
    if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || isTyping || isDialogOpen())
      return;
    event.preventDefault();
    undo();
  }
  addEventListener("keydown", press, { signal });
}
