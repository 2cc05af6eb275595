// A player's rated scores from real boards, which she can accept or dispute, and need not.

import { Notice } from "../../components/page/notice.js";
import { page } from "../../components/page/page.js";
import { pagedSection } from "../../components/page/paged-section.js";
import { me } from "../../components/players/me.js";
import { renewal } from "../../model/renewal.js";
import { request, retryRequest } from "../../net/backend.js";
import { news } from "../../net/news.js";
import { fillIfChanged, html } from "../../ui/dom.js";
import { day, dotted, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { aside, button, captioned, openDialog } from "../../ui/widgets.js";
import { nameText } from "./words.js";

/** @typedef {Schemas["OwnScoreView"]} OwnScore */

/** More than she can have in a double league of 256. */
const ALL = 1000;

/** @param {OwnScore} own */
const scoreText = ({ score, opponent: name, opponent_is_bot: bot }) =>
  t("call.score_detail", { score: score.join("–"), name: nameText({ name, bot }) });

/** The name under which its texts stand. @param {OwnScore} own */
function stateOf({ overruled, counts, answer, score }) {
  if (overruled && counts) return score[0] > score[1] ? "overruled_win" : "overruled_loss";
  if (overruled) return "corrected";
  if (answer === "dispute") return "disputed";
  if (!counts) return "unrated";
  return answer ? "accepted" : "counts";
}

/** @param {OwnScore} own @param {() => unknown} answered also after a refusal */
export function openScore(own, answered) {
  const [state, notice] = [stateOf(own), new Notice()];
  /** @param {string} label @param {"accept" | "dispute"} answer */
  const command = (label, answer) =>
    button(label, async () => {
      const body = { tournament: own.tournament, answer, scores: { [own.id]: own.version } };
      notice.show();
      await request("POST /api/pairings/scores", { body }).then(() => dialog.close(), notice.catch);
      answered();
    });
  const isOpen = own.answer !== "accept" && !own.overruled;
  const commands =
    state === "overruled_win"
      ? [command(t("scores.correct"), "dispute"), command(t("scores.keep"), "accept")]
      : [
          isOpen && state !== "disputed" && command(t("scores.dispute"), "dispute"),
          isOpen && command(t("scores.accept"), "accept"),
        ];
  const dialog = openDialog(
    scoreText(own),
    t(`scores.${state}_detail`),
    notice.element,
    html("div", { class: "commands" }, ...commands),
    isOpen && aside(t("scores.answers")),
  );
}

/** @param {OwnScore} own @param {Optional<string>[]} notes @param {() => unknown} answered */
function row(own, notes, answered) {
  const state = t(`scores.${stateOf(own)}`);
  const words = captioned(html("p", {}, scoreText(own)), dotted([state, ...notes]));
  return html("li", {}, html("button", { onclick: () => openScore(own, answered) }, words));
}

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
        html("ul", { class: "match-rows" }, ...scores.map((own) => row(own, [], this.refresh))),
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
    title: t("scores.latest"),
    first: 20,
    empty: t("scores.none"),
    load: (limit, report) =>
      retryRequest("GET /api/pairings/scores", { query: { limit }, signal }, report),
    draw: (scores) => html("ul", {}, ...scores.map((own) => row(own, notesOf(own), refresh))),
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
