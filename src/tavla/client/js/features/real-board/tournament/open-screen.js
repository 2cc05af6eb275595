// Begins to keep the score of a tournament's match, and asks first if another is being kept.

import { boardCall, putAway } from "../../../components/page/call-memory.js";
import { Notice } from "../../../components/page/notice.js";
import { page } from "../../../components/page/page.js";
import { retryRequest } from "../../../net/backend.js";
import { replaceWith } from "../../../ui/address.js";
import { fill, html } from "../../../ui/dom.js";
import { t } from "../../../ui/text.js";
import { printable } from "../../../ui/user-text.js";
import { button, card, commandList, openDialog } from "../../../ui/widgets.js";
import { keepSheet, keptSheet, onSheetChange } from "../kept.js";
import { matchOf, nameOn, scoreOf, standingText, withMatch } from "../sheet.js";
import { fitsLength, isSameMatch, isSpent, linked, sheetFor } from "./link.js";
import "./sending.js"; // now, while there is a network

/** @import { Sheet } from "../sheet.js" */

/** @param {Pairing} pairing */
const namesOf = ({ names }) =>
  names.map((name) => printable(name ?? "") || t("standings.nameless"));

/** @param {Sheet} sheet */
function goOnWith(sheet) {
  const { link } = matchOf(sheet);
  if (link) putAway(boardCall(link.tournament, link.pairing, link.version));
  keepSheet(sheet);
  replaceWith("#/board/score");
}

/** The names on a sheet may be any, so she says who is who. @param {Sheet} sheet @param {Tournament} view @param {Pairing} pairing */
function askWhoIsWho(sheet, view, pairing) {
  const score = scoreOf(matchOf(sheet)).join("–");
  const names = namesOf(pairing);
  const ways = [0, 1].map((first) => ({
    label: `${names[first]} ${score} ${names[1 - first]}`,
    run: () => goOnWith(linked(withMatch(sheet, { length: pairing.length }), view, pairing, first)),
  }));
  const kept = `${nameOn(sheet, 0)} ${score} ${nameOn(sheet, 1)}`;
  openDialog(t("sending.who_is_who"), kept, commandList(ways));
}

/** @param {Sheet} sheet @param {Tournament} view @param {Pairing} pairing */
function question(sheet, view, pairing) {
  const [first, second] = namesOf(pairing);
  const isPossible = fitsLength(matchOf(sheet), pairing.length);
  const buttons = [
    button(t("sending.replace", { first, second }), () => goOnWith(sheetFor(view, pairing))),
    isPossible && button(t("sending.same_match"), () => askWhoIsWho(sheet, view, pairing)),
    button(t("sending.go_on"), () => replaceWith("#/board/score")),
  ];
  const commands = html("div", { class: "commands" }, ...buttons);
  return card("", t("sending.another"), standingText(sheet), commands);
}

/** @param {AbortSignal} signal @param {string} tournament_id @param {string} id a pairing's */
export function openPairingScreen(signal, tournament_id, id) {
  const [notice, asking] = [new Notice(), html("div")];
  /** @param {Tournament} view */
  function open(view) {
    const pairing = view.pairings.find((one) => one.id === id);
    const sheet = keptSheet();
    const link = sheet && matchOf(sheet).link;
    if (pairing && link?.tournament === view.id && isSameMatch(link, pairing))
      replaceWith("#/board/score");
    else if (!pairing?.entrants.every(Boolean) || pairing.outcome || pairing.table)
      notice.show(t("sending.not_open"));
    else if (!sheet || isSpent(sheet)) goOnWith(sheetFor(view, pairing));
    else fill(asking, question(sheet, view, pairing));
  }
  const options = { path: { tournament_id }, signal };
  retryRequest("GET /api/v1/tournaments/{tournament_id}", options, notice.report).then((view) => {
    if (!view) return;
    open(view);
    onSheetChange(signal, () => open(view));
  });
  const back = html("a", { href: `#/tournament/${tournament_id}` }, t("tournament.back"));
  return page("", html("main", { class: "tournament" }, back, notice.element, asking));
}
