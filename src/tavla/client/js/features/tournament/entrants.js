// The list of entrants, with what an organiser does to it, and the requests that wait for him.

import { profileLink } from "../../components/players/player-label.js";
import { html } from "../../ui/dom.js";
import { dotted, t } from "../../ui/text.js";
import { aside, askFirst, button, captioned, field, iconButton } from "../../ui/widgets.js";
import { openAdding } from "./adding.js";
import { join, playToo } from "./joining.js";
import { entrantLabel, nameText } from "./words.js";

/** @import { TournamentController } from "./controller.js" */

/** @param {TournamentController} tournament @param {Standing} entry */
export function askToWithdraw(tournament, entry) {
  const { entrant } = entry;
  const run = () => tournament.act({ kind: "withdraw", entrant });
  const isDrawn = tournament.view.phase !== "entry";
  const label = t(entry === tournament.entry ? "entrants.leave" : "entrants.withdraw");
  askFirst(
    nameText(entry),
    { label, run },
    t(isDrawn ? "entrants.withdraw_detail" : "entrants.remove_detail"),
    isDrawn && !tournament.isOrganiser && t("entrants.leave_detail"),
  );
}

/** @param {TournamentController} tournament @param {Standing} entry */
export function askToUnlink(tournament, entry) {
  const { season } = tournament.view;
  const isHers = entry === tournament.entry;
  const run = () => tournament.act({ kind: "unlink", entrant: entry.entrant });
  const lines = [
    isHers ? t("unlink.own") : t("unlink.other", { name: nameText(entry) }),
    season && t("unlink.season", season),
    t(isHers ? "unlink.own_results" : "unlink.results"),
  ];
  askFirst(
    nameText(entry),
    { label: t(isHers ? "unlink.me" : "entrants.unlink"), run },
    html("ul", { class: "follows" }, ...lines.map((line) => line && html("li", {}, line))),
  );
}

/** @param {TournamentController} tournament @param {Standing} entry */
function openEntrant(tournament, entry) {
  const { entrant, name, player, withdrawn } = entry;
  const { phase, season } = tournament.view;
  const input = html("input", { type: "text", value: name, spellcheck: "false" });
  /** @param {string} label @param {(tournament: TournamentController, entry: Standing) => unknown} run */
  const instead = (label, run) =>
    button(label, () => {
      dialog.close();
      run(tournament, entry);
    });
  const dialog = tournament.openForm(nameText(entry), (command, notice) => [
    field(t("standings.name"), input),
    season && aside(t("entrants.rename_member")),
    notice,
    command(t("names.save"), () => ({ kind: "rename", entrant, name: input.value }), "primary"),
    withdrawn
      ? command(t("entrants.reinstate"), () => ({ kind: "reinstate", entrant }))
      : phase !== "over" && instead(t("entrants.withdraw"), askToWithdraw),
    player
      ? instead(t("entrants.unlink"), askToUnlink)
      : !tournament.entry && name && instead(t("entrants.me"), join),
  ]);
}

/** @param {TournamentController} tournament @param {Standing} entry */
function row(tournament, entry) {
  const { view, isOrganiser } = tournament;
  const { name, player, withdrawn } = entry;
  const href = player && profileLink({ id: player, name });
  const link = href && html("a", { href }, t("entrants.linked"));
  const notes = dotted([
    entry.guest && t("entrants.guest"),
    withdrawn ? t("entrants.withdrawn") : entry.must_agree && t("entrants.not_agreed"),
  ]);
  const edit = () => openEntrant(tournament, entry);
  return html(
    "li",
    {},
    captioned(html("p", {}, entrantLabel(view, entry)), link, link && notes && " · ", notes),
    isOrganiser
      ? iconButton("edit", t("entrants.edit", { name: nameText(entry) }), edit)
      : entry === tournament.entry &&
          tournament.mayWithdraw &&
          button(t("entrants.leave"), () => askToWithdraw(tournament, entry)),
  );
}

/** @param {TournamentController} tournament */
export function entrantsTab(tournament) {
  const { phase, standings } = tournament.view;
  const entries = standings.toSorted((one, other) => one.entrant - other.entrant);
  const mayAdd = tournament.isOrganiser && phase !== "over";
  return [
    html(
      "div",
      { class: "actions" },
      mayAdd && button(t("entrants.add"), () => openAdding(tournament)),
      playToo(tournament),
    ),
    entries.length
      ? html("ol", { class: "entrant-rows" }, ...entries.map((entry) => row(tournament, entry)))
      : html("p", {}, t("entrants.none")),
  ];
}

/** The rows of the requests, for a `steadyList`. @param {TournamentController} tournament */
export const requestRow = (tournament) => (/** @type {Schemas["JoinRequestView"]} */ asked) => {
  const entry = tournament.view.standings.find(({ entrant }) => entrant === asked.entrant);
  const words = entry
    ? t(tournament.view.season ? "request.link_season" : "request.link", {
        name: nameText(asked),
        entry: nameText(entry),
      })
    : t("request.late", { name: nameText(asked) });
  const answer = (/** @type {"approve" | "decline"} */ kind) =>
    tournament.act({ kind, player_id: asked.id });
  return [
    html("p", {}, words),
    button(t("request.approve"), () => answer("approve"), "primary binding"),
    iconButton("close", t("lobby.decline"), () => answer("decline")),
  ];
};
