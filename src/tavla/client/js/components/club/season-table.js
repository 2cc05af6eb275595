// A season's table, for its own screens and for a night's television.

import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { dataTable } from "../../ui/widgets.js";
import { memberLabel } from "./member-names.js";
import { fittedName, inPages } from "./pages.js";
import { ROWS } from "./television.js";

/** By their importance, since a narrow screen has only the first. */
const COLUMNS = [
  ...["standings.place", "standings.name", "column.points", "column.nights", "column.rating"],
  ...["column.firsts", "column.seconds", "column.thirds", "standings.wins", "standings.losses"],
];

/** @param {string} key */
export const columnHead = (key) => html("span", { title: t(key) }, t(`${key}_short`));

/** With the decimals that they have. @param {number} points */
export const pointsText = (points) =>
  points.toLocaleString(document.documentElement.lang, { useGrouping: false });

/** It is a dash until she has a night. @param {Member} row */
export const placeText = ({ place, nights }) => (place && nights ? `${place}` : "–");

/** With how many of them count, if not all do. @param {Member} row */
export const nightsText = ({ nights, counted }) =>
  counted < nights ? `${counted}/${nights}` : `${nights}`;

/**
 * @param {Member[]} rows @param {(row: Member) => Child} nameOf
 * @param {{own?: Member, title?: Child}} look a row to mark, and what stands over the names
 */
export function seasonTable(rows, nameOf, { own, title } = {}) {
  const heads = COLUMNS.map((key) => (key === "standings.name" && title) || columnHead(key));
  const lines = rows.map((row) => {
    const { points, rating, podium, wins, losses } = row;
    const figures = [Math.round(rating), ...podium, wins, losses].map(String);
    return [placeText(row), nameOf(row), pointsText(points), nightsText(row), ...figures];
  });
  const table = dataTable("standings season-table", heads, lines, 1);
  if (own) table.tBodies[0].rows[rows.indexOf(own)]?.setAttribute("aria-current", "true");
  return table;
}

/** A television's pages of it. @param {Member[]} rows @param {string} [name] the season's, over the names */
export const seasonPages = (rows, name) =>
  inPages(rows, ROWS).map((page) =>
    seasonTable(page, (who) => fittedName(memberLabel(who)), {
      title: name && html("strong", {}, fittedName(name)),
    }),
  );
