// A member's page: her figures, her club rating over time, her nights, matches and opponents.

import { memberLabel } from "../../components/club/member-names.js";
import { nightsText, placeText, pointsText } from "../../components/club/season-table.js";
import { Notice } from "../../components/page/notice.js";
import { page } from "../../components/page/page.js";
import { figureList } from "../../components/players/figures.js";
import { profileLink } from "../../components/players/player-label.js";
import { ratingGraph } from "../../components/players/rating-graph.js";
import { renewal } from "../../model/renewal.js";
import { retryRequest } from "../../net/backend.js";
import { fill, fillIfChanged, html } from "../../ui/dom.js";
import { dotted, signed, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { aside, button, captioned } from "../../ui/widgets.js";
import { SeasonController } from "./controller.js";
import { askToLink, isFree, waitingParts } from "./linking.js";
import { askAbout, openMember } from "./member-dialogs.js";
import { memberLink } from "./members.js";
import { inPoints, nightRow } from "./words.js";

/** @typedef {Schemas["MemberPage"]} MemberPage */

/** A list shows so many rows, and the others on request. */
const FIRST_ROWS = 10;

/** @param {string} title @param {string} kind @param {Element[]} rows */
function section(title, kind, rows) {
  const list = html("ul", { class: kind }, ...rows.slice(0, FIRST_ROWS));
  const showAll = () => {
    list.append(...rows.slice(FIRST_ROWS));
    more.remove();
  };
  const more = button(t("history.more"), showAll, "more");
  const parts = [html("h2", {}, title), list, rows.length > FIRST_ROWS && more];
  return rows.length > 0 && html("section", {}, ...parts);
}

/** @param {MemberPage} who */
function nightRows({ played, status }) {
  return played.toReversed().map((night) => {
    const { place, entrants, points, counted } = night;
    const gain = t(counted ? "member.points" : "member.points_dropped", inPoints(points));
    const notes = [t("member.place_of", { place, count: entrants }), status !== "guest" && gain];
    return nightRow(night, html("b", {}, `${place}`), html("small", {}, dotted(notes)));
  });
}

/** @param {string} id @param {MemberPage} who */
const matchRows = (id, { matches, played }) =>
  matches
    .toReversed()
    .map(({ score, opponent, night, change }) =>
      html(
        "li",
        {},
        html("b", {}, score.join("–")),
        captioned(memberLink(id, opponent), printable(played[night].name)),
        html("span", {}, signed(change, 1)),
      ),
    );

/** @param {string} id @param {MemberPage} who */
const opponentRows = (id, { opponents }) =>
  opponents.map((one) =>
    html("li", {}, html("div", {}, memberLink(id, one)), html("b", {}, `${one.won}–${one.lost}`)),
  );

/** @param {string} id @param {MemberPage} who */
function record(id, who) {
  const { status, points, wins, losses, rating, first_rating, matches } = who;
  const inTable = [
    [t("standings.place"), placeText(who)],
    [t("column.points"), pointsText(points)],
  ];
  const figures = [
    ...(status === "guest" ? [] : inTable),
    [t("column.nights"), nightsText(who)],
    [t("players.won_lost"), `${wins}–${losses}`],
    [t("column.rating"), `${Math.round(rating)}`],
  ];
  const ratings = [first_rating, ...matches.map((match) => match.rating)];
  const lists = [
    section(t("season.tab_nights"), "matches", nightRows(who)),
    section(t("tab.matches"), "player-rows", matchRows(id, who)),
    section(t("players.opponents"), "player-rows", opponentRows(id, who)),
  ];
  return [
    figureList(figures),
    matches.length > 0 && ratingGraph(ratings, "member.graph"),
    matches.length > 0 && aside(t("member.rating_detail")),
    who.played.length ? html("div", { class: "lists" }, ...lists) : aside(t("member.no_nights")),
  ];
}

/** @param {SeasonController} season @param {Member} who */
function heading(season, who) {
  const href = who.player && profileLink({ id: who.player, name: who.name });
  const mayAsk = isFree(who) && !season.own && !waitingParts(season);
  return [
    html(
      "div",
      {},
      html("h1", {}, memberLabel(who)),
      who.status !== "member" && html("small", {}, t(`member.${who.status}`), !!href && " · "),
      href && html("a", { class: "aside", href }, t("member.profile")),
    ),
    season.isOrganiser
      ? button(t("member.change"), () => openMember(season, who))
      : mayAsk && button(t("linking.start"), () => askToLink(season, who)),
  ];
}

/** @param {SeasonController} season @param {Member} who */
const ownCommands = (season, who) =>
  /** @type {const} */ (["unlink", "anonymise"]).map((kind) =>
    button(t(`self.${kind}`), () => askAbout(season, who, kind)),
  );

/** @param {AbortSignal} signal @param {string} id @param {number} number */
export function memberScreen(signal, id, number) {
  const season = new SeasonController(signal, id, read);
  const [missing, renew] = [new Notice(), renewal(signal)];
  const back = html("a", { href: season.route }, t("season.back"));
  const [header, waiting] = [html("header"), html("section", { class: "card" })];
  const [content, commands] = [html("div", { class: "record" }), html("div", { class: "actions" })];

  async function read() {
    back.textContent = printable(season.view.name);
    const options = { path: { season_id: id, member_id: number }, signal: renew() };
    const found = await retryRequest(
      "GET /api/seasons/{season_id}/members/{member_id}",
      options,
      missing.report,
    );
    if (options.signal.aborted) return;
    const who = season.people.find(({ member }) => member === found?.member);
    fill(header, ...(who ? heading(season, who) : []));
    fill(waiting, ...(waitingParts(season) ?? []));
    fill(commands, ...(who && who === season.own ? ownCommands(season, who) : []));
    fillIfChanged(content, found ?? null, () => (found ? record(id, found) : []));
  }

  const notices = [season.status, missing, season.notice].map(({ element }) => element);
  return page(
    "players",
    html("main", { class: "member" }, back, header, ...notices, waiting, content, commands),
  );
}
