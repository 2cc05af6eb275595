// A match that she began by herself, and the open pairings of hers that it could be.

import { Notice } from "../../../components/page/notice.js";
import { shownName } from "../../../components/players/player-label.js";
import { html } from "../../../ui/dom.js";
import { dotted, t } from "../../../ui/text.js";
import { printable } from "../../../ui/user-text.js";
import { button, dropdown, openDialog } from "../../../ui/widgets.js";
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
  const notice = new Notice();
  let chosen = 0;
  /** @param {string} key @param {number} player */
  const sender = (key, player) =>
    button(t(key, { score }), () =>
      send(pairings[chosen], player).then(() => dialog.close(), notice.catch),
    );
  const textOf = (index = 0) =>
    dotted([shownName(pairings[index].opponent), printable(pairings[index].tournament_name)]);
  const dialog = openDialog(
    t("sending.to_tournament"),
    standingText(sheet),
    dropdown(t("sending.opponent"), [...pairings.keys()], textOf, 0, (index) => {
      chosen = index;
    }),
    notice.element,
    html(
      "div",
      { class: "commands" },
      sender("sending.i_won", winner),
      sender("sending.i_lost", 1 - winner),
    ),
  );
}
