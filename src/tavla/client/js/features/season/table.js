// A season's table, and the sentences that say how it is counted.

import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { aside, dataTable } from "../../ui/widgets.js";
import { scoringText } from "./words.js";

/** By their importance, since a narrow screen has only the first. */
const FIGURES = ["points", "nights", "rating", "firsts", "seconds", "thirds", "wins", "losses"];

/** It is a dash until she has a night. @param {Member} row */
export const placeText = ({ place, nights }) => (place && nights ? `${place}` : "–");

/** With how many of them count, if not all do. @param {Member} row */
export const nightsText = ({ nights, counted }) =>
  counted < nights ? `${counted}/${nights}` : `${nights}`;

/** @param {Member[]} rows @param {(row: Member) => Child} nameOf @param {Member} [own] */
export function seasonTable(rows, nameOf, own) {
  const heads = [
    ...["place", "name"].map((key) => `standings.${key}`),
    ...FIGURES.map(
      (key) => `${key === "wins" || key === "losses" ? "standings" : "column"}.${key}`,
    ),
  ].map((key) => html("span", { title: t(key) }, t(`${key}_short`)));
  const lines = rows.map((row) => {
    const { points, rating, podium, wins, losses } = row;
    const figures = [points, nightsText(row), Math.round(rating), ...podium, wins, losses];
    return [placeText(row), nameOf(row), ...figures.map(String)];
  });
  const table = dataTable("standings season-table", heads, lines, 1);
  if (own) table.tBodies[0].rows[rows.indexOf(own)]?.setAttribute("aria-current", "true");
  return table;
}

/** @param {Season} season */
export const howItCounts = (season) => [
  aside(`${scoringText(season)}.`),
  aside(t("season.tie_breaks"), season.best !== null && ` ${t("season.best_detail")}`),
];
