// The list of entrants, with what an organiser does to it.

import { byName } from "../../components/club/member-names.js";
import { profileLink } from "../../components/players/player-label.js";
import { html } from "../../ui/dom.js";
import { dotted, t } from "../../ui/text.js";
import { aside, askFirst, button, captioned, field, iconButton } from "../../ui/widgets.js";
import { openAdding } from "./adding.js";
import { join, playToo } from "./joining.js";
import { consequences, entrantLabel, nameText } from "./words.js";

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
    consequences(lines),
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
  const { phase, standings, terms } = tournament.view;
  const bySeed = standings.toSorted((one, other) => one.entrant - other.entrant);
  const entries = terms.seeded && phase === "entry" ? bySeed : byName(standings);
  const mayAdd = tournament.isOrganiser && phase !== "over";
  const own = playToo(tournament);
  return [
    html(
      "div",
      { class: "actions" },
      mayAdd && button(t("entrants.add"), () => openAdding(tournament)),
      own && button(own.label, own.run),
    ),
    entries.length
      ? html("ol", { class: "entrant-rows" }, ...entries.map((entry) => row(tournament, entry)))
      : html("p", {}, t("entrants.none")),
  ];
}
