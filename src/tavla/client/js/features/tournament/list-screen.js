// The lists of tournaments and seasons, and the form for a new tournament.

import { namesField } from "../../components/club/names-field.js";
import { seasonList } from "../../components/club/season-list.js";
import { nameField, termsFields, usualTerms } from "../../components/club/terms-fields.js";
import { tournamentList } from "../../components/matches/tournament-list.js";
import { clubTabs } from "../../components/page/club-tabs.js";
import { Notice } from "../../components/page/notice.js";
import { page } from "../../components/page/page.js";
import { me, requirePlayer } from "../../components/players/me.js";
import { randomKey } from "../../model/random-key.js";
import { request } from "../../net/backend.js";
import { goTo, replaceWith } from "../../ui/address.js";
import { html } from "../../ui/dom.js";
import { keepNote, readNote } from "../../ui/storage.js";
import { day, t } from "../../ui/text.js";
import { aside, button, toggle } from "../../ui/widgets.js";

const DRAFT = "tavla.tournament";

/** Hers come first. Of the others' there are only the listed ones. @param {AbortSignal} signal */
export function tournamentsScreen(signal) {
  /** @param {"tournament" | "season"} kind */
  const wayIn = (kind) =>
    html(
      "section",
      { class: "card" },
      html("h2", {}, t(`listing.${kind}`)),
      html("p", {}, t(`listing.${kind}_detail`)),
      button(t(`${kind}.new`), () => goTo(`#/${kind}s/new`), "primary"),
    );
  /** @param {string} key @param {{over: boolean, mine?: boolean}} which */
  const list = (key, which) => tournamentList(t(key), which, signal).element;
  const main = html(
    "main",
    { class: "tournament" },
    clubTabs("tournaments"),
    me && list("tournament.yours", { over: false, mine: true }),
    me && seasonList(t("season.yours"), { mine: true }, signal).element,
    html("div", { class: "ways-in" }, wayIn("tournament"), wayIn("season")),
    me && list("listing.your_past", { over: true, mine: true }),
    list("tournament.current", { over: false }),
    seasonList(t("season.listed"), { mine: false }, signal).element,
    list("tournament.past", { over: true }),
    aside(t("listing.others")),
    me && html("a", { href: "#/tournaments/scores" }, t("scores.title")),
  );
  return page("", main);
}

/** What has been typed outlives a reload. @param {AbortSignal} signal */
export function newTournamentScreen(signal) {
  const name = t("terms.usual_name", { day: day(Date.now() / 1000) });
  /** @type {Schemas["NewTournament"]} */
  const terms = { ...usualTerms(), name, ...JSON.parse(readNote(DRAFT) ?? "{}") };
  const keep = () => keepNote(DRAFT, JSON.stringify(terms));
  const names = namesField(`${DRAFT}.names`);
  const listed = toggle(t("menu.list"), !!terms.listed, (isOn) => {
    terms.listed = isOn;
    keep();
  });
  const notice = new Notice();
  /** If an answer is lost, the same request again gives the same tournament. */
  let sent = { text: "", key: "" };
  const create = async () => {
    if (!(await requirePlayer())) return;
    const body = { ...terms, entrants: await names.read() };
    const text = JSON.stringify(body);
    if (text !== sent.text) sent = { text, key: randomKey() };
    const { id } = await request("POST /api/v1/tournaments", { body: { ...body, key: sent.key } });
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
    html("a", { href: "#/seasons/new" }, t("listing.weekly")),
    html(
      "section",
      { class: "card" },
      nameField(terms, keep),
      ...termsFields(terms, keep, names.count),
      names.element,
      html("small", {}, t("entrants.later")),
      html("div", {}, listed, html("small", {}, t("listing.detail"))),
      notice.element,
      button(t("tournament.create"), send, "primary"),
    ),
  );
  return page("", main);
}
