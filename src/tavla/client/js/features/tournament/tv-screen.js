// A tournament on a television.

import { fittedName, inPages } from "../../components/club/pages.js";
import { ROWS, television } from "../../components/club/television.js";
import { html } from "../../ui/dom.js";
import { dotted, t } from "../../ui/text.js";
import { bracket, roundsOf, sections } from "./bracket.js";
import { TournamentConnection } from "./connection.js";
import { standingsTable } from "./standings.js";
import {
  currentPairings,
  honours,
  isMatch,
  nameLabel,
  roundName,
  sideLabel,
  termsText,
} from "./words.js";

const NAME_COLUMNS = 3;
const BRACKET = { height: ROWS / 2, width: 3 };

/** @param {Pairing} pairing */
const matchRow = (pairing) =>
  html(
    "li",
    {},
    html(
      "b",
      {},
      pairing.table ? (pairing.table_score?.join("–") ?? "@") : `${pairing.board ?? ""}`,
    ),
    fittedName(sideLabel(pairing, 0)),
    fittedName(sideLabel(pairing, 1)),
  );

/** @param {Optional<Element>} qr */
const joiningPage = (qr) =>
  html("div", { class: "joining" }, qr, html("p", {}, t(qr ? "tv.join" : "tournament.entry")));

/** @param {Tournament} view */
function matchPages(view) {
  if (view.phase === "over")
    return [html("div", { class: "honours" }, ...honours(view).map((line) => html("p", {}, line)))];
  const matches = currentPairings(view);
  const round = view.terms.format === "swiss" && matches.length > 0 && roundName(view, matches[0]);
  const title = dotted([t(view.terms.online ? "matches.now" : "tv.boards"), round]);
  return inPages(matches, ROWS).map((page) =>
    html("div", {}, html("h3", {}, title), html("ol", { class: "boards" }, ...page.map(matchRow))),
  );
}

/** From the first round that is still being played, or else the last few. @param {Tournament} view @param {Pairing["draw"]} draw */
function bracketPages(view, draw) {
  const rounds = roundsOf(view, draw);
  if (!rounds.flat().some(draw === "main" ? Boolean : isMatch)) return [];
  const open = rounds.findIndex((round) => round.some(({ outcome }) => !outcome));
  const last = Math.max(rounds.length - BRACKET.width, 0);
  const shown = rounds.slice(open < 0 ? last : Math.min(open, last));
  return sections(shown, BRACKET.height, BRACKET.width).map((part) => bracket(view, part));
}

/** @param {Tournament} view */
function widePages(view) {
  const { phase, terms, standings } = view;
  if (phase === "entry")
    return inPages(standings, ROWS * NAME_COLUMNS).map((page) =>
      html(
        "ul",
        { class: "entered" },
        ...page.map((entry) => html("li", {}, fittedName(nameLabel(entry)))),
      ),
    );
  return terms.format === "knockout"
    ? [...bracketPages(view, "main"), ...bracketPages(view, "consolation")]
    : inPages(standings, ROWS).map((page) => standingsTable(view, page));
}

/** @param {AbortSignal} signal @param {string} id */
export function tvScreen(signal, id) {
  const { element, notice, draw } = television(signal, `#/tournament/${id}`, (qr) => {
    const { view } = connection;
    if (!view) return;
    const narrow = view.phase === "entry" ? [joiningPage(qr)] : matchPages(view);
    return { title: view.name, notes: termsText(view), narrow, wide: widePages(view) };
  });
  /** @type {TournamentConnection} */
  const connection = new TournamentConnection(signal, id, draw, notice.report);
  return { element };
}
