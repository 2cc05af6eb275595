// A season's table on a television and on paper.

import { memberLabel } from "../../components/club/member-names.js";
import { paper, paperHeading } from "../../components/club/paper.js";
import { seasonPages, seasonTable } from "../../components/club/season-table.js";
import { television } from "../../components/club/television.js";
import { html } from "../../ui/dom.js";
import { day, dotted, t } from "../../ui/text.js";
import { SeasonController } from "./controller.js";
import { howItCounts, progressText, scoringText, tonight } from "./words.js";

/** The leaders stay on the left, and the others take turns beside them. @param {Season} view */
function programme(view) {
  const pages = seasonPages(view.standings);
  const notes = dotted([progressText(view), scoringText(view), t("season.tie_breaks_short")]);
  for (const { classList } of pages) classList.toggle("half", pages.length > 1);
  const leaders = pages.splice(0, pages.length > 1 ? 1 : 0);
  const wide = pages.length ? pages : [html("p", {}, t("season.no_members"))];
  // One bookmark serves the whole season, since a night's own address is new each week.
  const night = tonight(view)?.id;
  const link = night ? { href: `#/tv/${night}`, label: t("night.on_tv") } : undefined;
  return { title: view.name, notes, narrow: leaders, wide, link };
}

/** @param {AbortSignal} signal @param {string} id */
export function seasonTvScreen(signal, id) {
  const screen = television(signal, `#/season/${id}`, () => season.view && programme(season.view));
  /** @type {SeasonController} */
  const season = new SeasonController(signal, id, screen.draw, screen.notice);
  screen.element.classList.add("season-tv");
  return { element: screen.element };
}

/** @param {AbortSignal} signal @param {string} id @param {boolean} isPoster with its QR code, in place of the table */
export function seasonPrintScreen(signal, id, isPoster) {
  const sheets = paper(signal, `#/season/${id}`, t("season.back"));
  function draw() {
    const { view } = season;
    if (isPoster) return sheets.showPoster(paperHeading(view.name, ""), t("season.poster"));
    const heading = paperHeading(view.name, dotted([progressText(view), day(Date.now() / 1000)]));
    const table = seasonTable(view.standings, memberLabel);
    sheets.show(html("article", {}, heading, table, ...howItCounts(view)));
  }
  const season = new SeasonController(signal, id, draw, sheets.notice);
  return { element: sheets.element };
}
