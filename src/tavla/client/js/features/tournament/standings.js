// The table of standings, and the sentence that states its tie-breaks.

import { entrantName } from "../../components/matches/tournament-list.js";
import { html } from "../../ui/dom.js";
import { signed, t } from "../../ui/text.js";
import { dataTable } from "../../ui/widgets.js";

/** @param {Tournament} view @param {Standing[]} rows @param {number} [own] an entrant to mark */
export function standingsTable({ terms: { format } }, rows, own) {
  const isKnockout = format === "knockout";
  const columns = [
    "place",
    "name",
    "wins",
    "losses",
    ...(isKnockout ? [] : [format, "difference"]),
  ];
  const heads = columns.map((key) =>
    html("th", { scope: "col", title: t(`standings.${key}`) }, t(`standings.${key}_short`)),
  );
  const lines = rows.map((row) => {
    const more = isKnockout ? [] : [`${row.tie_break}`, signed(row.difference, 0)];
    return html(
      "tr",
      {
        class: [row.withdrawn && "withdrawn", row.entrant === own && "own"]
          .filter(Boolean)
          .join(" "),
      },
      html("td", {}, `${row.place}`),
      html("th", { scope: "row" }, entrantName(row.name)),
      ...[`${row.wins}`, `${row.losses}`, ...more].map((figure) => html("td", {}, figure)),
    );
  });
  return dataTable("standings", heads, lines);
}

/** @param {Tournament} view */
export const tieBreaks = ({ terms }) =>
  html("p", { class: "aside" }, t(`standings.${terms.format}_rule`));
