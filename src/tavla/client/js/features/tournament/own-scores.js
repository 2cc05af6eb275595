// Lists a player's rated scores from real boards: those of one tournament, or all.

import { page } from "../../components/page/page.js";
import { pagedSection } from "../../components/page/paged-section.js";
import { me } from "../../components/players/me.js";
import { renewal } from "../../model/renewal.js";
import { retryRequest } from "../../net/backend.js";
import { news } from "../../net/news.js";
import { fillIfChanged, html } from "../../ui/dom.js";
import { day, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { aside } from "../../ui/widgets.js";
import { scoreRow } from "./score-dialog.js";

/** @import { OwnScore } from "./score-dialog.js" */

/** More than she can have in a double league of 256. */
const ALL = 1000;

/** Hers in one tournament, folded into a line. She need not be linked to her entry any more. */
export class OwnScoresCard {
  element = html("details", { class: "own-scores", hidden: true });
  /** @type {OwnScore[]} */
  scores = [];
  /** Reads them again. @type {() => unknown} */
  refresh = () => {};

  /** @param {AbortSignal} leaving @param {string} tournament */
  constructor(leaving, tournament) {
    const renew = renewal(leaving);
    const follow = () => {
      const options = { query: { tournament, limit: ALL }, signal: renew() };
      const read = async () => {
        const scores = await retryRequest("GET /api/pairings/scores", options);
        if (scores) this.#show(scores);
      };
      if (me) this.refresh = news.onChange({ topic: "pairings" }, options.signal, read);
      else this.#show([]);
    };
    addEventListener("me", follow, { signal: leaving });
    follow();
  }

  /** @param {OwnScore[]} scores */
  #show(scores) {
    this.scores = scores;
    this.element.hidden = !scores.length;
    const all = scores.map(({ score }) => score.join("\u2060–\u2060")).join(", ");
    fillIfChanged(this.element, scores, () => [
      html("summary", {}, t("scores.summary", { scores: all })),
      aside(t("scores.hint")),
      scores.length > 0 &&
        html(
          "ul",
          { class: "match-rows" },
          ...scores.map((own) => scoreRow(own, [], this.refresh)),
        ),
    ]);
  }
}

/** Also those of tournaments that she has left, or that are deleted. @param {AbortSignal} signal */
export function ownScoresScreen(signal) {
  /** @param {OwnScore} own */
  const notesOf = ({ tournament_name: name, entered_at }) => [
    name === null ? t("scores.deleted") : printable(name),
    day(entered_at),
  ];
  const list = pagedSection({
    name: "match-rows",
    title: t("scores.title"),
    first: 20,
    empty: t("scores.none"),
    load: (limit, report) =>
      retryRequest("GET /api/pairings/scores", { query: { limit }, signal }, report),
    draw: (scores) => html("ul", {}, ...scores.map((own) => scoreRow(own, notesOf(own), refresh))),
    follow: (read) => (me ? news.onChange({ topic: "pairings" }, signal, read) : read()),
  });
  /** @returns {Promise<void>} */
  const refresh = () => list.refresh();
  const main = html(
    "main",
    { class: "tournament" },
    html("a", { href: "#/tournaments" }, t("tournament.all")),
    html("h1", {}, t("scores.title")),
    html("p", {}, t("scores.hint")),
    list.element,
  );
  return page("", main);
}
