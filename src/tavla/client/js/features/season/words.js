// The words for a season's scoring and its nights.

import { memberText } from "../../components/club/member-names.js";
import { winnersText } from "../../components/matches/tournament-list.js";
import { html } from "../../ui/dom.js";
import { day, dotted, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { linkRow } from "../../ui/widgets.js";

/** @typedef {Pick<Season, "points" | "attendance" | "best">} Scoring */

/** @param {Scoring} scoring */
export const scoringText = ({ points, attendance, best }) =>
  dotted([
    points.length > 0 && t("season.rule_places", { points: points.join("–") }),
    attendance > 0 && t("season.rule_coming", { count: attendance }),
    best ? t("season.rule_best", { count: best }) : t("season.rule_all"),
  ]);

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
