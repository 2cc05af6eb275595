// Tells the players at a table that their tournament no longer counts its match.

import { goTo } from "../../../ui/address.js";
import { t } from "../../../ui/text.js";
import { commandList, openDialog } from "../../../ui/widgets.js";

/** @import { TableController } from "../controller.js" */

/** @param {View | undefined} view */
export const droppedText = (view) =>
  view?.dropped ? t(view.rated ? "dropped.rated" : "dropped.unrated") : "";

/** Once on each visit to the table. @param {TableController} table @returns {(view: View) => void} */
export function dropWatcher({ state, dialogs }) {
  let isTold = false;
  return (view) => {
    if (isTold || !view.dropped || !view.you.length || view.phase === "over") return;
    isTold = true;
    const run = () => {
      const id = state.people?.tournament;
      goTo(id ? `#/tournament/${id}` : "#/tournaments");
    };
    // The focus is on Close, so a key that was meant for the board leads nowhere.
    const commands = [
      { label: t("tournament.back"), run },
      { label: t("dropped.stay"), run: () => {} },
    ];
    const dialog = openDialog(t("dropped.title"), droppedText(view), commandList(commands));
    dialogs.keepWhile(dialog, ({ dropped }) => dropped);
  };
}
