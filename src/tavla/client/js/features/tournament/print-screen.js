// A tournament on paper: a poster with its QR code, its draw, or a score sheet for each match.

import { inPages } from "../../components/club/pages.js";
import { paper, paperHeading } from "../../components/club/paper.js";
import { hasKnockout } from "../../components/club/terms-words.js";
import { range } from "../../model/range.js";
import { html } from "../../ui/dom.js";
import { dotted, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { dataTable } from "../../ui/widgets.js";
import { bracket, roundsOf, sections } from "./bracket.js";
import { TournamentConnection } from "./connection.js";
import { groupRule, groupsOf, groupTable, standingsTable, tieBreaks } from "./standings.js";
import {
  areFinal,
  byRound,
  honours,
  isMatch,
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
const heading = (view) => paperHeading(view.name, dotted([termsText(view), ...honours(view)]));

/** @param {Pairing[][]} rounds @returns {Pairing[][][]} */
const pagesOf = (rounds) =>
  rounds.length
    ? [...sections(rounds, PAGE.height, PAGE.width), ...pagesOf(rounds.slice(PAGE.width))]
    : [];

/** With room to write in the results. @param {Pairing[]} pairings */
const matchList = (pairings) =>
  html(
    "ol",
    {},
    ...pairings.map((one) =>
      html(
        "li",
        {},
        html("span", {}, sideLabel(one, 0), " – ", sideLabel(one, 1)),
        html("b", {}, resultText(one)),
      ),
    ),
  );

/** What comes before any knockout: the rounds, or each group with its matches. @param {Tournament} view */
function listParts(view) {
  const { terms, pairings } = view;
  if (terms.format !== "groups") {
    const rounds = byRound(pairings).map((round) =>
      html("section", {}, html("h3", {}, roundName(view, round[0])), matchList(round)),
    );
    return [html("div", { class: "rounds" }, ...rounds)];
  }
  const groups = groupsOf(view).map((rows) => {
    const own = pairings.filter(
      (one) => one.draw === "group" && one.group === rows[0].group && isMatch(one),
    );
    return html("section", { class: "group" }, groupTable(view, rows), matchList(own));
  });
  return [...groups, groupRule(view)];
}

/** @param {Tournament} view */
function drawPages(view) {
  const isKnockout = hasKnockout(view.terms);
  const draws = isKnockout ? [roundsOf(view, "main"), roundsOf(view, "consolation")] : [];
  const sheets = [
    view.terms.format !== "knockout" && listParts(view),
    ...draws.flatMap(pagesOf).map((part) => [bracket(view, part)]),
    (!isKnockout || areFinal(view)) && [standingsTable(view, view.standings), tieBreaks(view)],
  ];
  return sheets.map((parts) => parts && html("article", {}, heading(view), ...parts));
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

/** @param {AbortSignal} signal @param {string} id @param {string} what */
export function printScreen(signal, id, what) {
  const { element, notice, show, showPoster } = paper(
    signal,
    `#/tournament/${id}`,
    t("tournament.back"),
  );
  /** @param {Tournament} view */
  function draw(view) {
    if (what === "draw") return show(...drawPages(view));
    if (what !== "sheets") return showPoster(heading(view), t("tv.join"));
    const sheets = underWay(view).flatMap((one) => (one.table ? [] : scoreSheet(view, one)));
    return show(...sheets, !sheets.length && html("p", {}, t("matches.none")));
  }
  new TournamentConnection(signal, id, draw, notice.report);
  return { element };
}
