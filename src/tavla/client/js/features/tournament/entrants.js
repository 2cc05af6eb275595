// The list of entrants, with what an organiser does to it, and the requests that wait for him.

import { namesField } from "../../components/club/names-field.js";
import { Notice } from "../../components/page/notice.js";
import { profileLink } from "../../components/players/player-label.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { askFirst, button, captioned, field, iconButton, openDialog } from "../../ui/widgets.js";
import { nameLabel, nameText } from "./words.js";

/** @import { TournamentController } from "./controller.js" */

/** @param {TournamentController} tournament */
function openAdding(tournament) {
  const names = namesField(`tavla.entrants.${tournament.view.id}`);
  const notice = new Notice();
  const add = async () => {
    const found = await names.read();
    if (found.length && !(await tournament.act({ kind: "enter", names: found }, notice))) return;
    names.forget();
    dialog.close();
  };
  const { phase, terms } = tournament.view;
  const dialog = openDialog(
    t("entrants.add"),
    phase === "running" && t(`entrants.late_${terms.format}`),
    names.element,
    notice.element,
    button(t("entrants.add"), () => add().catch(notice.catch), "primary"),
  );
}

/** @param {TournamentController} tournament @param {Standing} entry */
function askToWithdraw(tournament, entry) {
  const { entrant } = entry;
  const run = () => tournament.act({ kind: "withdraw", entrant });
  const key =
    tournament.view.phase === "entry" ? "entrants.remove_detail" : "entrants.withdraw_detail";
  const label = t(tournament.isOrganiser ? "entrants.withdraw" : "entrants.leave");
  askFirst(nameText(entry), { label, run }, t(key));
}

/** @param {TournamentController} tournament @param {Standing} entry */
function openEntrant(tournament, entry) {
  const { entrant, name, player, withdrawn } = entry;
  const input = html("input", { type: "text", value: name, spellcheck: "false" });
  const withdraw = () => {
    dialog.close();
    askToWithdraw(tournament, entry);
  };
  const dialog = tournament.openForm(nameText(entry), (command, notice) => [
    field(t("standings.name"), input),
    notice,
    command(t("names.save"), () => ({ kind: "rename", entrant, name: input.value }), "primary"),
    withdrawn
      ? command(t("entrants.reinstate"), () => ({ kind: "reinstate", entrant }))
      : tournament.view.phase !== "over" && button(t("entrants.withdraw"), withdraw),
    player && command(t("entrants.unlink"), () => ({ kind: "unlink", entrant })),
  ]);
}

/** @param {TournamentController} tournament @param {Standing} entry */
function row(tournament, entry) {
  const { name, player, withdrawn } = entry;
  const href = player && profileLink({ id: player, name });
  const link = href && html("a", { href }, t("entrants.linked"));
  const mayLeave = entry === tournament.entry && !withdrawn && tournament.view.phase !== "over";
  return html(
    "li",
    {},
    captioned(
      html("p", {}, nameLabel(entry)),
      link,
      link && withdrawn && " · ",
      withdrawn && t("entrants.withdrawn"),
    ),
    tournament.isOrganiser
      ? iconButton("edit", t("entrants.edit", { name }), () => openEntrant(tournament, entry))
      : mayLeave && button(t("entrants.leave"), () => askToWithdraw(tournament, entry)),
  );
}

/** @param {TournamentController} tournament */
export function entrantsTab(tournament) {
  const { phase, standings } = tournament.view;
  const entries = standings.toSorted((one, other) => one.entrant - other.entrant);
  const mayAdd = tournament.isOrganiser && phase !== "over";
  const mayJoin = tournament.isOrganiser && !tournament.entry && phase === "entry";
  return [
    html(
      "div",
      { class: "actions" },
      mayAdd && button(t("entrants.add"), () => openAdding(tournament)),
      mayJoin && button(t("entrants.play_too"), () => tournament.act({ kind: "join" })),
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
    ? t("request.link", { name: nameText(asked), entry: nameText(entry) })
    : t("request.late", { name: nameText(asked) });
  const answer = (/** @type {"approve" | "decline"} */ kind) =>
    tournament.act({ kind, player_id: asked.id });
  return [
    html("p", {}, words),
    button(t("request.approve"), () => answer("approve"), "primary binding"),
    iconButton("close", t("lobby.decline"), () => answer("decline")),
  ];
};
