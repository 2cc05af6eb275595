// How a visitor gets an entry of her own: a new one, or one on the list, which an organiser approves.

import { byName } from "../../components/club/member-names.js";
import { me, requirePlayer } from "../../components/players/me.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { button, commandList, iconButton, openDialog } from "../../ui/widgets.js";
import { nameText } from "./words.js";

/** @import { TournamentController } from "./controller.js" */

/** She agrees to the terms that she sees as she presses. @param {TournamentController} tournament @param {Standing} [entry] */
export async function join(tournament, entry) {
  const { terms_version } = tournament.view;
  if (!(await requirePlayer(entry?.name))) return;
  await tournament.act({ kind: "join", entrant: entry?.entrant ?? null, terms_version });
}

/** The entries that somebody can call hers. @param {Tournament} view */
const unlinked = ({ standings }) => standings.filter(({ player, name }) => !player && name);

/** @param {TournamentController} tournament */
function chooseEntry(tournament) {
  const { view, isOrganiser } = tournament;
  const entries = byName(unlinked(view)).map((entry) => ({
    label: nameText(entry),
    run: () => join(tournament, entry),
  }));
  const mayBeNew = isOrganiser && view.phase !== "over";
  const notes = [!isOrganiser && t("join.approval"), view.season && t("join.season")];
  openDialog(
    t("join.which"),
    notes.filter(Boolean).join(" "),
    commandList([...entries, mayBeNew && { label: t("join.absent"), run: () => join(tournament) }]),
  );
}

/** An organiser's command, unless he has an entry. @param {TournamentController} tournament */
export function playToo(tournament) {
  const { view, isOrganiser, entry } = tournament;
  const isListed = unlinked(view).length > 0;
  if (!isOrganiser || entry || (view.phase === "over" && !isListed)) return undefined;
  return { label: t("entrants.play_too"), run: () => (isListed ? chooseEntry : join)(tournament) };
}

/** For anyone else without one. @param {TournamentController} tournament */
export function invitation(tournament) {
  const { phase, requests, season, standings, terms } = tournament.view;
  const asked = requests.find(({ id }) => id === me?.id);
  if (asked) {
    const cancel = () => tournament.act({ kind: "decline", player_id: asked.id });
    const entry = standings.find(({ entrant }) => entrant === asked.entrant);
    const name = nameText(entry ?? asked);
    return [html("p", {}, t("join.waiting", { name })), button(t("action.cancel"), cancel)];
  }
  if (tournament.isOrganiser) return [];
  const choose = () => chooseEntry(tournament);
  const listed =
    unlinked(tournament.view).length > 0 && button(t("join.listed"), choose, "primary");
  if (phase === "over") return season && listed ? [html("p", {}, t("join.played")), listed] : [];
  const label = !listed ? "join.join" : season ? "join.absent" : "join.not_listed";
  return [
    html("p", {}, t("join.detail")),
    listed,
    button(t(label), () => join(tournament), listed ? "" : "primary"),
    terms.rated && html("small", {}, t("join.rated")),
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
