// A tournament on a television.

import { fittedName, inPages } from "../../components/club/pages.js";
import { seasonPages } from "../../components/club/season-table.js";
import { ROWS, television } from "../../components/club/television.js";
import { hasKnockout } from "../../components/club/terms-words.js";
import { retryRequest } from "../../net/backend.js";
import { news } from "../../net/news.js";
import { html } from "../../ui/dom.js";
import { dotted, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { bracket, roundsOf, sections } from "./bracket.js";
import { TournamentConnection } from "./connection.js";
import { groupsOf, groupTable, standingsTable } from "./standings.js";
import {
  areFinal,
  currentPairings,
  honours,
  isMatch,
  isOverdue,
  nameLabel,
  roundName,
  sideLabel,
  termsText,
} from "./words.js";

const NAME_COLUMNS = 3;
const BRACKET = { height: ROWS / 2, width: 3 };
/** The room of a table's heading with the gap above it, in rows. */
const HEADING = 1.2;

/** Each turn of the pages draws it anew, and so shows a deadline that has passed. @param {Pairing} pairing */
const matchRow = (pairing) =>
  html(
    "li",
    {},
    html(
      "b",
      {},
      fittedName(
        pairing.table ? (pairing.table_score?.join("–") ?? "@") : `${pairing.board ?? ""}`,
      ),
    ),
    fittedName(sideLabel(pairing, 0)),
    fittedName(sideLabel(pairing, 1)),
    isOverdue(pairing) && html("small", {}, t("tv.overdue")),
  );

/** @param {Optional<Element>} qr */
const joiningPage = (qr) =>
  html("div", { class: "joining" }, qr, html("p", {}, t(qr ? "tv.join" : "tournament.entry")));

/** @param {Tournament} view */
function matchPages(view) {
  if (view.phase === "over" || view.void) {
    const lines = (view.void ? [t("tv.void")] : honours(view)).map((line) => html("p", {}, line));
    return [html("div", { class: "honours fitted" }, html("div", {}, ...lines))];
  }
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

/** The groups' tables fill one column, or else two on each page. @param {Tournament} view */
function groupPages(view) {
  /** @type {Standing[][][]} */
  const columns = [];
  let room = 0;
  for (const rows of groupsOf(view).flatMap((group) => inPages(group, ROWS))) {
    if (room < rows.length + HEADING) {
      columns.push([]);
      room = ROWS + HEADING;
    }
    columns.at(-1)?.push(rows);
    room -= rows.length + HEADING;
  }
  const look = { isNarrow: columns.length > 1 };
  const stacks = columns.map((column) =>
    html("div", {}, ...column.map((rows) => groupTable(view, rows, look))),
  );
  return inPages(stacks, 2).map((page) => html("div", { class: "group-columns" }, ...page));
}

/** @param {Tournament} view @returns {Element[]} */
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
  const places = inPages(standings, ROWS).map((page) => standingsTable(view, page));
  if (!hasKnockout(terms)) return places;
  // How the groups have ended matters until the knockout has its first result.
  const isKnockoutOn = view.pairings.some(({ draw, score }) => draw === "main" && score);
  const showsGroups =
    !isKnockoutOn || view.pairings.some(({ draw, outcome }) => draw === "group" && !outcome);
  return [
    ...(showsGroups ? groupPages(view) : []),
    ...bracketPages(view, "main"),
    ...bracketPages(view, "consolation"),
    ...(areFinal(view) ? places : []),
  ];
}

/** A night whose places are final leads on to its season's table. @param {AbortSignal} signal @param {string} id */
export function tvScreen(signal, id) {
  /** @type {Schemas["SeasonView"] | undefined} */
  let season;
  let isFollowed = false;
  const { element, notice, draw } = television(signal, `#/tournament/${id}`, (qr) => {
    const { view } = connection;
    if (!view) return;
    const narrow = view.phase === "entry" ? [joiningPage(qr)] : matchPages(view);
    const wide = widePages(view);
    if (season && areFinal(view))
      wide.push(...seasonPages(season.standings, printable(season.name)));
    return { title: view.name, notes: termsText(view), narrow, wide };
  });
  /** @param {Tournament} view */
  function changed(view) {
    draw();
    if (isFollowed || !view.season || !areFinal(view)) return;
    isFollowed = true;
    const options = { path: { season_id: view.season.id }, signal };
    news.onChange({ topic: "season", id: view.season.id }, signal, async () => {
      season = await retryRequest("GET /api/v1/seasons/{season_id}", options);
      draw();
    });
  }
  /** @type {TournamentConnection} */
  const connection = new TournamentConnection(signal, id, changed, notice.report);
  return { element };
}
