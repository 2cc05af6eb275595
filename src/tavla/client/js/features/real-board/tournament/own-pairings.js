// A match that she began by herself, and the open pairings of hers that it could be.

import { openForm } from "../../../components/club/form-dialog.js";
import { shownName } from "../../../components/players/player-label.js";
import { html } from "../../../ui/dom.js";
import { dotted, t } from "../../../ui/text.js";
import { printable } from "../../../ui/user-text.js";
import { dropdown } from "../../../ui/widgets.js";
import { matchOf, scoreOf, standingText, winnerOf } from "../sheet.js";

/** @import { Sheet } from "../sheet.js" */
/** @typedef {Schemas["OwnPairingView"]} OwnPairing */

/** First those whose opponent is named on the sheet, then those that are due. @param {Sheet} sheet @param {OwnPairing[]} pairings */
export function fitting(sheet, pairings) {
  /** @param {string} name */
  const isOnSheet = (name) =>
    sheet.names.some((own) => own && name.toLowerCase().startsWith(own.toLowerCase()));
  const weight = (/** @type {OwnPairing} */ one) => 2 * +isOnSheet(one.opponent) + +!!one.awaits;
  return pairings
    .filter(({ length, table }) => length === matchOf(sheet).length && !table)
    .sort((one, other) => weight(other) - weight(one));
}

/**
 * The names on a sheet may be any, so she says who has won.
 * @param {Sheet} sheet @param {OwnPairing[]} pairings
 * @param {(pairing: OwnPairing, player: number) => Promise<unknown>} send `player` is she, on the sheet
 */
export function askWhichPairing(sheet, pairings, send) {
  const match = matchOf(sheet);
  const [winner, points] = [winnerOf(match), scoreOf(match)];
  const score = `${points[winner]}–${points[1 - winner]}`;
  let chosen = 0;
  const textOf = (index = 0) =>
    dotted([shownName(pairings[index].opponent), printable(pairings[index].tournament_name)]);
  openForm(t("sending.to_tournament"), (command, notice) => [
    standingText(sheet),
    dropdown(t("sending.opponent"), [...pairings.keys()], textOf, 0, (index) => {
      chosen = index;
    }),
    notice,
    html(
      "div",
      { class: "commands" },
      command(t("sending.i_won", { score }), () => send(pairings[chosen], winner)),
      command(t("sending.i_lost", { score }), () => send(pairings[chosen], 1 - winner)),
    ),
  ]);
}
