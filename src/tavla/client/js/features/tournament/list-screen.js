// All tournaments, and the form for a new one.

import { namesField } from "../../components/club/names-field.js";
import { nameField, termsFields, usualTerms } from "../../components/club/terms-fields.js";
import { tournamentList } from "../../components/matches/tournament-list.js";
import { clubTabs } from "../../components/page/club-tabs.js";
import { Notice } from "../../components/page/notice.js";
import { page } from "../../components/page/page.js";
import { requirePlayer } from "../../components/players/me.js";
import { request } from "../../net/backend.js";
import { goTo, replaceWith } from "../../ui/address.js";
import { html } from "../../ui/dom.js";
import { keepNote, readNote } from "../../ui/storage.js";
import { day, t } from "../../ui/text.js";
import { button } from "../../ui/widgets.js";

const DRAFT = "tavla.tournament";

/** @param {AbortSignal} signal */
export function tournamentsScreen(signal) {
  const main = html(
    "main",
    { class: "tournament" },
    clubTabs("tournaments"),
    html(
      "section",
      { class: "card" },
      html("p", {}, t("tournament.detail")),
      button(t("tournament.new"), () => goTo("#/tournaments/new"), "primary"),
    ),
    tournamentList(t("tournament.current"), { over: false }, signal).element,
    tournamentList(t("tournament.past"), { over: true }, signal).element,
  );
  return page("", main);
}

/** What has been typed outlives a reload. @param {AbortSignal} signal */
export function newTournamentScreen(signal) {
  const name = t("terms.usual_name", { day: day(Date.now() / 1000) });
  /** @type {Schemas["TournamentTerms"]} */
  const terms = { ...usualTerms(), name, ...JSON.parse(readNote(DRAFT) ?? "{}") };
  const keep = () => keepNote(DRAFT, JSON.stringify(terms));
  const names = namesField(`${DRAFT}.names`);
  const notice = new Notice();
  const create = async () => {
    if (!(await requirePlayer())) return;
    const body = { ...terms, entrants: await names.read() };
    const { id } = await request("POST /api/v1/tournaments", { body });
    keepNote(DRAFT, null);
    names.forget();
    if (!signal.aborted) replaceWith(`#/tournament/${id}`);
    await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
  };
  const send = () => create().catch(notice.catch);
  const main = html(
    "main",
    { class: "tournament" },
    html("h1", {}, t("tournament.new")),
    html(
      "section",
      { class: "card" },
      nameField(terms, keep),
      ...termsFields(terms, keep),
      names.element,
      html("small", {}, t("entrants.later")),
      notice.element,
      button(t("tournament.create"), send, "primary"),
    ),
  );
  return page("", main);
}
