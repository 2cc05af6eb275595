// Closes a table's dialogs once the match has moved on, so that none acts on a later moment.

/** @typedef {(view: View) => boolean} Condition */

export class TableDialogs {
  /** @type {Map<HTMLDialogElement, Condition>} */
  #open = new Map();

  /** @param {HTMLDialogElement} dialog @param {Condition} applies */
  keepWhile(dialog, applies) {
    this.#open.set(dialog, applies);
  }

  /** @param {View} view */
  update(view) {
    for (const [dialog, applies] of this.#open) {
      if (!applies(view)) dialog.close();
      if (!dialog.open) this.#open.delete(dialog);
    }
  }

  closeAll() {
    for (const dialog of this.#open.keys()) dialog.close();
  }
}

/** True until a view's game ends or the next begins, or the seat moves. @param {View} view */
export const sameGame =
  ({ game, results, you }) =>
  (/** @type {View} */ later) =>
    later.game === game && later.results.length === results.length && `${later.you}` === `${you}`;
