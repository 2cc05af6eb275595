// A tournament on a television. It needs no input: what does not fit takes turns.

import { Notice } from "../../components/page/notice.js";
import { qrCode } from "../../components/page/share-link.js";
import { retryRequest } from "../../net/backend.js";
import { news } from "../../net/news.js";
import { fill, html } from "../../ui/dom.js";
import { dotted, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { WakeLock } from "../../ui/wake-lock.js";
import { bracket, fittedName, inPages, roundsOf, sections } from "./bracket.js";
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

const PAGE_MILLISECONDS = 9000;
const ROWS = 16;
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

/** @param {Element | false | undefined} qr */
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
  const [title, code] = [html("div"), html("div", { class: "code" })];
  const [narrow, wide] = [html("section"), html("section")];
  const notice = new Notice();
  /** @type {Schemas["LinkView"] | undefined} */
  let link;
  let turn = 0;

  /** @param {HTMLElement} panel @param {Element[]} pages */
  function show(panel, pages) {
    const page = turn % pages.length;
    fill(panel, pages[page], pages.length > 1 && html("small", {}, `${page + 1}/${pages.length}`));
  }
  function draw() {
    const { view } = connection;
    if (!view) return;
    const qr = link && !link.loopback_only && qrCode(link.url);
    fill(title, html("h1", {}, printable(view.name)), html("p", {}, termsText(view)));
    fill(code, view.phase !== "entry" && qr);
    show(narrow, view.phase === "entry" ? [joiningPage(qr)] : matchPages(view));
    show(wide, widePages(view));
  }

  const connection = new TournamentConnection(signal, id, draw, notice.report);
  const body = { route: `#/tournament/${id}` };
  // The owner may open or close the server at any time.
  news.onChange({ topic: "access" }, signal, async () => {
    link = await retryRequest("POST /api/link", { body, signal });
    draw();
  });
  const timer = setInterval(() => {
    turn++;
    draw();
  }, PAGE_MILLISECONDS);
  new WakeLock(signal).hold();
  signal.addEventListener("abort", () => clearInterval(timer));
  const header = html("header", {}, title, notice.element, code);
  return { element: html("main", { class: "tv" }, header, narrow, wide) };
}
