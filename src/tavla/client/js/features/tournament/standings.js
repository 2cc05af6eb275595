// The table of standings, and the sentence that states its tie-breaks.

import { html } from "../../ui/dom.js";
import { signed, t } from "../../ui/text.js";
import { aside, dataTable } from "../../ui/widgets.js";
import { nameLabel } from "./words.js";

/** @param {Tournament} view @param {Standing[]} rows @param {number} [own] an entrant to mark */
export function standingsTable({ terms: { format } }, rows, own) {
  const columns = ["place", "name", "wins", "losses", format, "difference"];
  const count = format === "knockout" ? 4 : columns.length;
  const heads = columns
    .slice(0, count)
    .map((key) => html("span", { title: t(`standings.${key}`) }, t(`standings.${key}_short`)));
  const lines = rows.map((row) => {
    const figures = [row.wins, row.losses, row.tie_break, signed(row.difference, 0)].map(String);
    return [`${row.place}`, nameLabel(row), ...figures].slice(0, count);
  });
  const table = dataTable("standings", heads, lines, 1);
  for (const [index, { classList }] of [...table.tBodies[0].rows].entries()) {
    classList.toggle("withdrawn", rows[index].withdrawn);
    classList.toggle("own", rows[index].entrant === own);
  }
  return table;
}

/** @param {Tournament} view */
export const tieBreaks = ({ terms }) => aside(t(`standings.${terms.format}_rule`));

/** All that the Standings tab shows. @param {Tournament} view @param {number} [own] an entrant to mark */
export const standingsParts = (view, own) => [
  standingsTable(view, view.standings, own),
  tieBreaks(view),
];
