// A tournament on paper: a poster with its QR code, its draw, or a score sheet for each match.

import { Notice } from "../../components/page/notice.js";
import { closedParts, qrCode } from "../../components/page/share-link.js";
import { range } from "../../model/range.js";
import { retryRequest } from "../../net/backend.js";
import { fill, html } from "../../ui/dom.js";
import { dotted, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { button, dataTable } from "../../ui/widgets.js";
import { bracket, inPages, roundsOf, sections } from "./bracket.js";
import { TournamentConnection } from "./connection.js";
import { standingsTable, tieBreaks } from "./standings.js";
import {
  byRound,
  honours,
  placeText,
  resultText,
  roundName,
  sideLabel,
  termsText,
  underWay,
} from "./words.js";

const PAGE = { height: 16, width: 5 };
const GAMES_IN_A_ROW = 17;

/** @param {Tournament} view */
const heading = (view) =>
  html(
    "header",
    {},
    html("h1", {}, printable(view.name)),
    html("p", {}, dotted([termsText(view), ...honours(view)])),
  );

/** @param {Pairing[][]} rounds @returns {Pairing[][][]} */
const pagesOf = (rounds) =>
  rounds.length
    ? [...sections(rounds, PAGE.height, PAGE.width), ...pagesOf(rounds.slice(PAGE.width))]
    : [];

/** @param {Tournament} view */
function drawPages(view) {
  if (view.terms.format === "knockout")
    return [...pagesOf(roundsOf(view, "main")), ...pagesOf(roundsOf(view, "consolation"))].map(
      (part) => html("article", {}, heading(view), bracket(view, part)),
    );
  const rounds = byRound(view.pairings).map((round) => {
    const rows = round.map((one) =>
      html(
        "li",
        {},
        html("span", {}, sideLabel(one, 0), " – ", sideLabel(one, 1)),
        html("b", {}, resultText(one)),
      ),
    );
    return html("section", {}, html("h3", {}, roundName(view, round[0])), html("ol", {}, ...rows));
  });
  return [
    html("article", {}, heading(view), html("div", { class: "rounds" }, ...rounds)),
    html("article", {}, heading(view), standingsTable(view, view.standings), tieBreaks(view)),
  ];
}

/** With a box for each game that the match can have. @param {Tournament} view @param {Pairing} pairing */
function scoreSheet(view, pairing) {
  const grids = inPages(range(1, 2 * pairing.length - 1), GAMES_IN_A_ROW).map((games) => {
    const rows = [0, 1].map((side) => [sideLabel(pairing, side), ...games.map(() => "")]);
    return dataTable("", [t("review.game"), ...games.map(String)], rows);
  });
  const notes = [
    placeText(pairing),
    roundName(view, pairing),
    t("match.length", { count: pairing.length }),
    view.terms.hit_and_run && t("setup.hit_and_run"),
    printable(view.name),
  ];
  const blanks = ["print.score", "print.signatures"].map((key) => html("span", {}, t(key)));
  return html(
    "section",
    { class: "score-sheet" },
    html("h2", {}, dotted(notes)),
    ...grids,
    html("p", {}, ...blanks),
  );
}

/** @param {Tournament} view @param {Schemas["LinkView"]} link */
const poster = (view, { url }) =>
  html(
    "article",
    { class: "poster" },
    heading(view),
    qrCode(url),
    html("h2", {}, t("tv.join")),
    html("code", {}, url),
  );

/** @param {AbortSignal} signal @param {string} id @param {string} what */
export function printScreen(signal, id, what) {
  const notice = new Notice();
  const paper = html("div");
  /** @param {Tournament} view @returns {Promise<unknown>} */
  async function draw(view) {
    if (what === "draw") return fill(paper, ...drawPages(view));
    if (what === "sheets") {
      const sheets = underWay(view).flatMap((one) => (one.table ? [] : scoreSheet(view, one)));
      return fill(paper, ...sheets, !sheets.length && html("p", {}, t("matches.none")));
    }
    const options = { body: { route: `#/tournament/${id}` }, signal };
    const link = await retryRequest("POST /api/link", options, notice.report);
    if (link?.loopback_only)
      return fill(paper, html("div", { class: "commands" }, ...closedParts(() => draw(view))));
    return fill(paper, link && poster(view, link));
  }
  new TournamentConnection(signal, id, draw, notice.report);
  const back = html("a", { href: `#/tournament/${id}` }, t("tournament.back"));
  const tools = html(
    "nav",
    {},
    back,
    button(t("action.print"), () => print(), "primary"),
    notice.element,
  );
  return { element: html("main", { class: "paper" }, tools, paper) };
}
