// The words for a season's scoring and its nights.

import { memberText } from "../../components/club/member-names.js";
import { pointsText } from "../../components/club/season-table.js";
import { winnersText } from "../../components/matches/tournament-list.js";
import { html } from "../../ui/dom.js";
import { day, dotted, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { aside, linkRow } from "../../ui/widgets.js";

/** @typedef {Pick<Season, "points" | "attendance" | "best">} Scoring */

/** A night that is still open after so long is not this evening's. */
const EVENING_SECONDS = 12 * 3600;

/** @param {Scoring} scoring */
export const scoringText = ({ points, attendance, best }) =>
  dotted([
    points.length > 0 && t("season.rule_places", { points: points.map(pointsText).join("–") }),
    attendance > 0 && t("season.rule_coming", { points: pointsText(attendance) }),
    best ? t("season.rule_best", { count: best }) : t("season.rule_all"),
  ]);

/** @param {Season} season */
export const howItCounts = (season) => [
  aside(`${scoringText(season)}.`),
  aside(t("season.tie_breaks"), season.best !== null && ` ${t("season.best_detail")}`),
];

/** The details of a text about a member's points. @param {number} count */
export const inPoints = (count) => ({ count, points: pointsText(count) });

/** One that has just been made, and is not decided. @param {Season} season */
export const tonight = ({ nights }) =>
  nights.find(
    ({ phase, counts, created_at }) =>
      phase !== "over" && !counts && created_at > Date.now() / 1000 - EVENING_SECONDS,
  );

/** How far the table has come. @param {Season} season */
export function progressText({ nights }) {
  const count = nights.filter(({ counts }) => counts).length;
  return count ? t("season.after", { count }) : t("season.not_begun");
}

/** A list's row, which leads to the night if the visitor may see that. @param {Schemas["NightView"]} night @param {Child} lead @param {Child[]} notes */
export function nightRow({ id, name }, lead, ...notes) {
  const link = linkRow(`#/tournament/${id}`, lead, printable(name), ...notes);
  if (!id) link.removeAttribute("href");
  return html("li", {}, link);
}

/** @param {Schemas["NightView"]} night */
export function nightLine(night) {
  const { phase, counts, format, entrants, created_at, winners } = night;
  const notes = [
    phase === "over" ? !counts && t("night.not_counted") : t(`tournament.${phase}`),
    t(`format.${format}`),
    t("tournament.entrants", { count: entrants }),
    !night.name.includes(day(created_at)) && day(created_at),
  ];
  const won = winners.length > 0 && html("p", {}, winnersText(winners.map(memberText)));
  return nightRow(night, null, won, html("small", {}, dotted(notes)));
}
