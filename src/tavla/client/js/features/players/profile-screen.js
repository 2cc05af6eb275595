// A player's profile: her rating over time, her figures, her opponents and her matches.

import { seasonList } from "../../components/club/season-list.js";
import { Notice } from "../../components/page/notice.js";
import { page } from "../../components/page/page.js";
import { pagedSection } from "../../components/page/paged-section.js";
import { avatar } from "../../components/players/avatar.js";
import { blockButton, isBlocked, watchBlocks } from "../../components/players/blocks.js";
import { figureList } from "../../components/players/figures.js";
import { me } from "../../components/players/me.js";
import { playerLabel, shownName } from "../../components/players/player-label.js";
import { ratingGraph } from "../../components/players/rating-graph.js";
import { retryRequest } from "../../net/backend.js";
import { marked } from "../../ui/bot-mark.js";
import { fill, html } from "../../ui/dom.js";
import { dotted, moment, percent, signed, t } from "../../ui/text.js";
import { aside, captioned } from "../../ui/widgets.js";
import { firstRows } from "./rows.js";

/** @param {Schemas["ProfileView"]} profile */
function figures({ player, won, lost, games_won, marses }) {
  const rows = [
    [t("players.rating"), `${Math.round(player.rating)}`],
    [t("players.won_lost"), `${won}–${lost}`],
    [t("players.mars_rate"), games_won ? percent(marses / games_won) : "–"],
    [t("players.experience"), `${player.experience}`],
  ];
  return figureList(rows);
}

/** @param {Schemas["HeadToHeadView"][]} opponents */
function headToHeads(opponents) {
  const rows = opponents.map(({ opponent, won, lost }) =>
    html("li", {}, playerLabel(opponent), html("b", {}, `${won}–${lost}`)),
  );
  const list = html("ul", { class: "player-rows" }, ...rows);
  return html("section", {}, html("h2", {}, t("players.opponents")), list);
}

/** @param {Schemas["ListedMatchView"]} match */
function matchRow({ id, tournament, opponent, score, length, change, finished_at }) {
  const notes = [t("match.length", { count: length }), moment(finished_at)];
  if (tournament) notes.push(t("tournament.short"));
  if (change === null) notes.push(t("lobby.unrated"));
  // An unlisted or deleted tournament is not named, so its match on a real board leads nowhere.
  const href = id ? `#/table/${id}` : tournament && `#/tournament/${tournament}`;
  return html(
    "li",
    {},
    html("a", { href }, html("b", {}, score.join("–"))),
    captioned(playerLabel(opponent), dotted(notes)),
    change !== null && html("span", {}, signed(change, 1)),
  );
}

/** The name, and what the visitor can do about this player. @param {Player} player @param {AbortSignal} signal */
function heading(player, signal) {
  const name = html("h1", {}, avatar(player), marked(shownName(player.name), player.bot));
  if (player.id === me?.id)
    return [html("header", {}, name, html("a", { href: "#/me" }, t("account.title")))];
  const notice = new Notice();
  const href = `#/lobby/challenge/${player.id}`;
  const challenge = html("a", { class: "button primary", href }, t("lobby.challenge"));
  const blocked = aside(t("block.is_blocked", player));
  watchBlocks(signal, () => {
    challenge.hidden = isBlocked(player.id);
    blocked.hidden = !challenge.hidden;
  });
  const block = blockButton(player, signal, notice);
  const commands = html("div", { class: "about-player" }, challenge, blocked, block);
  return [html("header", {}, name, commands), notice.element];
}

/** @param {Schemas["ProfileView"]} profile @param {AbortSignal} signal */
function profileParts(profile, signal) {
  const { player, history, opponents, before } = profile;
  const path = { player_id: player.id };
  const isHers = player.id === me?.id;
  const matches = pagedSection({
    name: "listed-matches",
    title: t("tab.matches"),
    first: 10,
    load: (limit, report) =>
      firstRows(limit, (query) =>
        retryRequest("GET /api/players/{player_id}/matches", { path, query, signal }, report),
      ),
    draw: (rows) => html("ul", { class: "player-rows" }, ...rows.map(matchRow)),
  });
  return [
    ...heading(player, signal),
    figures(profile),
    history.length > 0 && ratingGraph([before, ...history]),
    isHers && history.length > 0 && html("a", { href: "#/tournaments/scores" }, t("scores.title")),
    isHers && seasonList(t("season.yours"), { mine: true }, signal).element,
    opponents.length
      ? html("div", { class: "lists" }, matches.element, headToHeads(opponents))
      : aside(t("players.no_matches")),
    html("a", { href: "#/ranking" }, t("players.ranking")),
  ];
}

/** @param {AbortSignal} signal */
export function profileScreen(signal, player_id = "") {
  const notice = new Notice();
  const main = html("main", {}, notice.element);
  const options = { path: { player_id }, signal };
  retryRequest("GET /api/players/{player_id}/profile", options, notice.report).then(
    (profile) => profile && fill(main, ...profileParts(profile, signal)),
  );
  return page("players", main);
}
