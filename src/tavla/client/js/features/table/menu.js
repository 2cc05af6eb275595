// The match's menu: taking back, resigning, the moves and the keys.

import { openExport } from "../../components/export-dialog.js";
import { reviewLink } from "../../model/links.js";
import { OFF } from "../../model/points.js";
import { allowsHelp, isByLink, isYou } from "../../model/setup.js";
import { html } from "../../ui/dom.js";
import { nameOf } from "../../ui/match-text.js";
import { changeSettings, settings } from "../../ui/settings.js";
import { t } from "../../ui/text.js";
import { commandList, openDialog, toggle } from "../../ui/widgets.js";
import { openDiceReport } from "./dice-report.js";
import { matchLine, moveList } from "./score-sheet.js";
import { openInvitation, openRecovery } from "./seat-dialogs.js";

/** @import { TableController } from "./controller.js" */

/** @param {TableController} table @param {View} view @param {number} player */
function openResign(table, view, player) {
  const marsPossible = view.sides[player][OFF] === 0;
  /** @param {number} points */
  const resign = (points) => () => table.send({ kind: "resign", player, points });
  const commands = marsPossible
    ? [
        { label: t("resign.offer"), run: resign(1) },
        { label: t("resign.mars"), run: resign(2) },
      ]
    : [{ label: t("resign.single"), run: resign(1) }];
  const title = isYou(view.setup, player)
    ? t("action.resign")
    : `${nameOf(view.setup, player)}: ${t("action.resign")}`;
  openDialog(title, marsPossible && html("p", {}, t("resign.explanation")), commandList(commands));
}

/** @param {TableController} table */
export function openMenu(table) {
  const view = table.state.shown;
  if (!view) return;
  const { seats } = view.setup;
  const inPlay = view.phase === "roll" || view.phase === "play";
  const lastOwn = view.turns.findLast(({ player }) => seats[player].mine);
  const resigner = [view.player ?? 0, 0, 1].find((player) => seats[player].mine);
  const seated = resigner !== undefined;
  const helped = seated && allowsHelp(view.setup);
  const commands = [
    helped && {
      label: t("action.take_back"),
      run: inPlay && lastOwn && (() => table.send({ kind: "take_back", player: lastOwn.player })),
    },
    seated && {
      label: t("action.resign"),
      run: inPlay && (() => openResign(table, view, resigner)),
    },
    { label: t("dice.title"), run: () => table.attempt(() => openDiceReport(view)) },
    (helped || view.phase === "over") && {
      label: t("review.title"),
      run: () => location.assign(reviewLink(view)),
    },
    { label: t("export.title"), run: () => openExport(view.id) },
    isByLink(view.setup) && {
      label: t(view.seats.some(({ open }) => open) ? "invite.title" : "invite.watchers"),
      run: () => table.attempt(() => openInvitation(view)),
    },
    seated && { label: t("recovery.title"), run: () => table.attempt(() => openRecovery(view)) },
    { label: t("nav.rules"), run: () => location.assign("#/rules") },
    { label: t("nav.home"), run: () => location.assign("#/") },
  ];
  const moves = moveList(view, table.area.board.state.numbering);
  openDialog(
    t("menu.title"),
    matchLine(view),
    commandList(commands.filter((command) => !!command)),
    helped && toggle(t("settings.tutor"), settings.tutor, (tutor) => changeSettings({ tutor })),
    view.turns.length > 0 && moves,
    html("p", { class: "keys" }, t("menu.keys")),
  );
  moves.scrollTop = moves.scrollHeight;
}
