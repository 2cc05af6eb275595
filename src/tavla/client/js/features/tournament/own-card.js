// What a tournament says to one visitor: how to take part, or whom she plays next and where.

import { mayLeaveForAnother } from "../../components/matches/running-clocks.js";
import { goToTable } from "../../components/matches/start-match.js";
import { me, requirePlayer } from "../../components/players/me.js";
import { shownName } from "../../components/players/player-label.js";
import { html } from "../../ui/dom.js";
import { dotted, t } from "../../ui/text.js";
import { button, commandList, openDialog } from "../../ui/widgets.js";
import { openResult } from "./result-dialog.js";
import { matchNotes, placeText, sideName } from "./words.js";

/** @import { TournamentController } from "./controller.js" */

/** @param {TournamentController} tournament @param {number | null} entrant @param {string} [name] */
const join = async (tournament, entrant, name) =>
  (await requirePlayer(name)) && tournament.act({ kind: "join", entrant });

/** @param {TournamentController} tournament @param {Standing[]} unlinked */
function chooseEntry(tournament, unlinked) {
  const commands = unlinked
    .toSorted((one, other) => one.name.localeCompare(other.name, document.documentElement.lang))
    .map(({ name, entrant }) => ({
      label: shownName(name),
      run: () => join(tournament, entrant, name),
    }));
  openDialog(t("join.which"), t("join.approval"), commandList(commands));
}

/** @param {TournamentController} tournament */
function invitation(tournament) {
  const { phase, requests, standings } = tournament.view;
  const asked = requests.find(({ id }) => id === me?.id);
  if (asked) {
    const cancel = () => tournament.act({ kind: "decline", player_id: asked.id });
    return [html("p", {}, t("join.waiting")), button(t("action.cancel"), cancel)];
  }
  if (phase === "over" || tournament.isOrganiser) return [];
  const unlinked = standings.filter(({ player }) => !player);
  const isListed = unlinked.length > 0;
  return [
    html("p", {}, t("join.detail")),
    isListed && button(t("join.listed"), () => chooseEntry(tournament, unlinked), "primary"),
    button(
      t(isListed ? "join.not_listed" : "join.join"),
      () => join(tournament, null),
      isListed ? "" : "primary",
    ),
  ];
}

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
  return isOnline ? both.reverse() : both;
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
  return [
    html("h2", {}, opponent ? t("own.next", { name: opponent }) : t("own.unknown")),
    placeText(pairing) && html("p", { class: "place" }, placeText(pairing)),
    html("small", {}, dotted(matchNotes(view, pairing))),
    ...(opponent ? buttons(tournament, pairing, side) : []),
  ];
}

/** @param {Tournament} view @param {Standing} entry @param {Pairing[]} own */
function restingText({ phase, terms, pairings }, { name, place, withdrawn }, own) {
  if (withdrawn) return t("own.withdrawn");
  if (phase === "entry") return t("own.entered", { name: shownName(name) });
  if (phase === "over") return t("own.place", { place });
  const isLast = terms.format !== "swiss" || pairings.at(-1)?.round === terms.rounds;
  if (isLast) return t("own.done");
  return t(own.at(-1)?.outcome === "bye" ? "own.bye" : "own.wait");
}

/** It is empty if there is nothing to say. @param {TournamentController} tournament */
export const ownCard = (tournament) =>
  tournament.entry ? nextMatch(tournament, tournament.entry) : invitation(tournament);
