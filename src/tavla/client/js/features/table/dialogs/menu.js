// The match's menu: the main links, its commands grouped by use, the moves and the keys.

import { openExport } from "../../../components/matches/export-dialog.js";
import { navigation } from "../../../components/page/navigation.js";
import { openSettings } from "../../../components/page/settings-dialog.js";
import { playerLabel } from "../../../components/players/player-label.js";
import { onDevice } from "../../../model/place.js";
import { allowsHelp, isByLink } from "../../../model/setup.js";
import { reviewLink } from "../../../model/study-links.js";
import { html } from "../../../ui/dom.js";
import { changeSettings, isTutored } from "../../../ui/settings.js";
import { t } from "../../../ui/text.js";
import { commandList, leadsTo, openDialog, toggle } from "../../../ui/widgets.js";
import { MoveList, matchLine, tallyLine } from "../display/score-sheet.js";
import { canTalk } from "../talk/talk-view.js";
import { askToLeave, askToResign, askToTakeBack } from "./confirmations.js";
import { sameGame } from "./dialogs.js";
import { openDiceReport } from "./dice-report.js";
import { hasOpenSeat, openInvitation, openRecovery } from "./seat-dialogs.js";

/** @import { TableController } from "../controller.js" */

/** @param {string} title @param {Child} lead what stands above the commands @param {Optional<Command>[]} commands */
function group(title, lead, commands) {
  const rows = html("div", { class: "group" }, lead, commandList(commands));
  return html("section", {}, html("h3", {}, title), rows);
}

/** @param {View} view */
const isInPlay = ({ phase }) => phase === "roll" || phase === "play";

/** @param {TableController} table @param {View} view */
function helpGroup(table, view) {
  const lastOwn = view.turns.findLast(({ player }) => view.setup.seats[player].mine);
  const helped = view.you.length > 0 && allowsHelp(view.setup);
  const commands = [
    helped && {
      label: t("action.take_back"),
      run: isInPlay(view) && lastOwn && (() => askToTakeBack(table, view, lastOwn)),
    },
    (helped || view.phase === "over") && leadsTo(t("review.title"), reviewLink(view)),
    leadsTo(t("nav.rules"), "#/rules"),
  ];
  const tutor =
    helped &&
    toggle(t("settings.tutor"), isTutored(view.setup), (tutor) => changeSettings({ tutor }));
  return group(t("menu.help"), tutor, commands);
}

/** @param {TableController} table @param {View} view */
function matchGroup(table, view) {
  const { people } = table.state;
  const tournament = people?.tournament;
  const players = people?.players.filter((player) => !!player) ?? [];
  const facts = html(
    "div",
    {},
    matchLine(view),
    players.length > 0 && html("div", { class: "seated" }, ...players.map(playerLabel)),
    tallyLine(people),
  );
  return group(t("menu.match"), facts, [
    { label: t("dice.title"), run: () => table.attempt(() => openDiceReport(table, view)) },
    tournament && leadsTo(t("tournament.back"), `#/tournament/${tournament}`),
    canTalk(view) && { label: t("settings.title"), run: openSettings }, // a phone has no room for both
  ]);
}

/** @param {TableController} table @param {View} view */
const sharingGroup = (table, view) =>
  group(t("menu.sharing"), undefined, [
    isByLink(view.setup) && {
      label: t(hasOpenSeat(view) ? "invite.title" : "invite.watchers"),
      run: () => table.attempt(() => openInvitation(table, view)),
    },
    {
      label: t("export.title"),
      run: () => table.attempt(() => openExport(table.session, view.id)),
    },
    view.you.length > 0 &&
      !onDevice && {
        label: t("recovery.title"),
        run: () => table.attempt(() => openRecovery(table, view)),
      },
  ]);

/** @param {TableController} table @param {View} view */
function resignation(table, view) {
  if (!view.you.length || view.phase === "over") return undefined;
  const run = isInPlay(view) && (() => askToResign(table, view));
  const element = commandList([{ label: t("action.resign"), run }]);
  element.classList.add("giving-up");
  return element;
}

/** @param {TableController} table */
export function openMenu(table) {
  const view = table.state.shown;
  if (!view) return;
  const groups = [helpGroup, matchGroup, sharingGroup, resignation].map((one) => one(table, view));
  const moves = new MoveList().show(view, table.area.board.state.numbering);
  const dialog = openDialog(
    t("menu.title"),
    navigation(() => askToLeave(table)),
    html("div", { class: "groups" }, ...groups),
    view.turns.length > 0 && moves,
    html("p", { class: "keys" }, t("menu.keys")),
  );
  dialog.classList.add("table-menu");
  table.dialogs.keepWhile(dialog, sameGame(view));
  moves.scrollTop = moves.scrollHeight;
}
