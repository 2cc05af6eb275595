// What a tournament says to one visitor: how to take part, or whom she plays next and where.

import { mayLeaveForAnother } from "../../components/matches/running-clocks.js";
import { goToTable } from "../../components/matches/start-match.js";
import { shownName } from "../../components/players/player-label.js";
import { html } from "../../ui/dom.js";
import { dotted, t } from "../../ui/text.js";
import { button } from "../../ui/widgets.js";
import { invitation } from "./joining.js";
import { notesToCome } from "./match-dialog.js";
import { wouldCount } from "./rated.js";
import { keepScoreLink, openResult } from "./result-dialog.js";
import { areFinal, isOverdue, placeText, sideName } from "./words.js";

/** @import { TournamentController } from "./controller.js" */

/** Gets the match a table, unless it has one, and goes there. @param {TournamentController} tournament @param {Pairing} pairing */
export async function playOnline(tournament, { id, table: known }) {
  if (!(await mayLeaveForAnother(known))) return;
  if (!(await tournament.act({ kind: "table", pairing: id }))) return;
  const table = tournament.view.pairings.find((one) => one.id === id)?.table;
  if (table && !tournament.connection.signal.aborted) await goToTable(table);
}

/** @param {TournamentController} tournament @param {Pairing} pairing @param {number} side hers */
function buttons(tournament, pairing, side) {
  const { id, version, report, table, table_score } = pairing;
  const enter = () => openResult(tournament, pairing);
  const online = () => playOnline(tournament, pairing);
  if (report) {
    const score = `${sideName(pairing, 0)} ${report.score.join("–")} ${sideName(pairing, 1)}`;
    const confirm = () =>
      tournament.act({ kind: "score", pairing: id, version, score: report.score });
    const isHers = report.side === side;
    return [
      html("p", {}, t(isHers ? "own.reported" : "own.to_confirm"), " ", html("strong", {}, score)),
      !isHers && button(t("action.confirm"), confirm, "primary"),
      button(t("own.other_score"), enter),
    ];
  }
  if (table) {
    const cancel = () => tournament.act({ kind: "clear", pairing: id, version });
    return [
      button(t("own.to_table"), online, "primary"),
      !table_score && !tournament.view.terms.online && button(t("pairing.to_board"), cancel),
    ];
  }
  const isOnline = tournament.view.terms.online && tournament.isLinked(pairing);
  const both = [
    button(t("own.enter"), enter, isOnline ? "" : "primary"),
    tournament.isLinked(pairing) && button(t("own.play_online"), online, isOnline ? "primary" : ""),
  ];
  if (isOnline) both.reverse();
  const others = [
    !tournament.view.terms.online && keepScoreLink(tournament.view, pairing),
    both[1],
  ];
  return [both[0], html("div", { class: "actions" }, ...others)];
}

/** @param {TournamentController} tournament @param {Standing} entry */
function nextMatch(tournament, entry) {
  const { view } = tournament;
  const own = view.pairings.filter(({ entrants }) => entrants.includes(entry.entrant));
  const open = own.filter(({ outcome }) => !outcome);
  const pairing = open.find(({ report, table }) => report || table) ?? open[0];
  if (!pairing || entry.withdrawn) return [html("p", {}, restingText(view, entry, own))];
  const side = pairing.entrants.indexOf(entry.entrant);
  const opponent = pairing.entrants[1 - side] && sideName(pairing, 1 - side);
  // A table says that for itself, and "not rated" must not seem to speak of a season's club rating.
  const isSaid = opponent && !pairing.table && (!view.season || tournament.isLinked(pairing));
  const rated = isSaid && t(wouldCount(view, pairing) ? "lobby.rated" : "lobby.unrated");
  const notes = dotted([...notesToCome(view, pairing), rated]);
  return [
    html("h2", {}, opponent ? t("own.next", { name: opponent }) : t("own.unknown")),
    placeText(pairing) && html("p", { class: "place" }, placeText(pairing)),
    html("small", { class: isOverdue(pairing) && "warning" }, notes),
    ...(opponent ? buttons(tournament, pairing, side) : []),
  ];
}

/** @param {Tournament} view @param {Standing} entry @param {Pairing[]} own */
function restingText(view, { name, place, withdrawn, group }, own) {
  const { phase, terms, pairings } = view;
  if (withdrawn) return t("own.withdrawn");
  if (phase === "entry") return t("own.entered", { name: shownName(name) });
  if (areFinal(view)) return t("own.place", { place });
  const isGroupOpen = pairings.some((one) => !one.outcome && one.group === (group ?? -1));
  if (isGroupOpen) return t("own.group_wait");
  const isLast = terms.format !== "swiss" || pairings.at(-1)?.round === terms.rounds;
  if (isLast) return t("own.done");
  return t(own.at(-1)?.outcome === "bye" ? "own.bye" : "own.wait");
}

/** It is empty if there is nothing to say. @param {TournamentController} tournament */
export function ownCard(tournament) {
  if (tournament.view.void) return [];
  return tournament.entry ? nextMatch(tournament, tournament.entry) : invitation(tournament);
}
