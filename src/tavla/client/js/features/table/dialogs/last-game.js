// The dialog that shows how a game ended, to a player who comes back after the next was set up.

import { createBoard } from "../../../components/create-board.js";
import { html } from "../../../ui/dom.js";
import { t } from "../../../ui/text.js";
import { commandList, openDialog } from "../../../ui/widgets.js";
import { lastPlayNote, outcomeText } from "../display/outcome.js";
import { sameGame } from "./dialogs.js";

/** @import { TableController } from "../controller.js" */

/** @param {TableController} table @param {View} view @param {Schemas["LastGameView"]} ending */
export function openLastGame(table, view, { sides, turn, steps }) {
  const [headline, detail] = outcomeText(view);
  const title = t("match.game", { number: view.results.length });
  const board = createBoard(table.area.signal, { description: title, alwaysNumbered: true });
  const commands = commandList([{ label: t("account.go_on"), run: () => {} }]);
  const dialog = openDialog(
    title,
    board.element,
    html("p", {}, html("strong", {}, headline), html("br"), detail),
    turn && lastPlayNote(view, turn),
    commands,
  );
  dialog.classList.add("last-game");
  commands.querySelector("button")?.classList.add("primary");
  commands.querySelector("button")?.focus();
  board.set({ sides, slide: 0, lastPlay: turn && { player: turn.player, steps } });
  table.area.signal.addEventListener("abort", () => dialog.remove());
  // The game can also begin at another of her devices, and its clock must not run unseen.
  table.dialogs.keepWhile(dialog, (later) => sameGame(view)(later) && !later.begun);
  return dialog;
}
