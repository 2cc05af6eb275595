// The tables of standings: a tournament's, each group's, and the final places after groups.

import { fittedName } from "../../components/club/pages.js";
import { columnHead } from "../../components/club/season-table.js";
import { html } from "../../ui/dom.js";
import { signed, t } from "../../ui/text.js";
import { aside, dataTable } from "../../ui/widgets.js";
import { areFinal, entrantLabel, groupName, nameLabel, roundName } from "./words.js";

/** @typedef {"wins" | "losses" | "league" | "swiss" | "difference" | "reached"} Column */
/**
 * @typedef {object} Look
 * @property {number} [own] an entrant to mark
 * @property {boolean} [isLinked] a member's name leads to her page
 * @property {boolean} [isNarrow] a group's table has only its main figures
 */

/** @type {Record<Tournament["terms"]["format"], Column[]>} */
const COLUMNS = {
  knockout: ["wins", "losses"],
  league: ["wins", "losses", "league", "difference"],
  swiss: ["wins", "losses", "swiss", "difference"],
  groups: ["reached"],
};

/** Her last round in the main draw, or else her group. @param {Tournament} view @param {Standing} row */
function reached(view, { entrant, group }) {
  if (view.winners.includes(entrant)) return t("standings.winner");
  const last = view.pairings.findLast(
    (one) => one.draw === "main" && one.entrants.includes(entrant),
  );
  return last ? roundName(view, last) : groupName(group ?? 0);
}

/** @param {Tournament} view @param {Standing} row @param {Column} column */
function figure(view, row, column) {
  if (column === "reached") return html("span", { class: "reached" }, reached(view, row));
  if (column === "difference") return signed(row.difference, 0);
  return `${column === "wins" || column === "losses" ? row[column] : row.tie_break}`;
}

/**
 * @param {Tournament} view @param {Standing[]} rows @param {Column[]} columns @param {Look} look
 * @param {number} [group] whose table it is
 */
function table(view, rows, columns, { own, isLinked }, group) {
  const isGroup = group !== undefined;
  const goesOn = t("groups.goes_on");
  const lines = rows.map((row) => {
    const mark = { class: "goes-on", role: "img", "aria-label": goesOn, title: goesOn };
    const notes = [row.withdrawn && "entrants.withdrawn", isGroup && row.by_lot && "groups.by_lot"];
    const name = html(
      "div",
      {},
      fittedName(isLinked ? entrantLabel(view, row) : nameLabel(row)),
      ...notes.map((key) => key && html("small", {}, t(key))),
      isGroup && row.advances && html("b", mark, "✓"),
    );
    const place = isGroup ? row.group_place : row.place;
    return [`${place}`, name, ...columns.map((column) => figure(view, row, column))];
  });
  const heads = ["place", "name", ...columns].map((key) => columnHead(`standings.${key}`));
  if (isGroup) heads[1] = html("strong", {}, groupName(group));
  const element = dataTable("standings", heads, lines, 1);
  for (const [index, { classList }] of [...element.tBodies[0].rows].entries()) {
    classList.toggle("withdrawn", rows[index].withdrawn);
    classList.toggle("own", rows[index].entrant === own);
  }
  return element;
}

/** @param {Tournament} view @param {Standing[]} rows @param {Look} look */
export const standingsTable = (view, rows, look = {}) =>
  table(view, rows, COLUMNS[view.terms.format], look);

/** Each group's rows, in the order of its table. @param {Tournament} view */
export function groupsOf({ standings }) {
  /** @type {Standing[][]} */
  const groups = [];
  for (const row of standings.toSorted(
    (one, other) => (one.group_place ?? 0) - (other.group_place ?? 0),
  ))
    if (row.group !== null) groups[row.group] = [...(groups[row.group] ?? []), row];
  return groups.filter(Boolean);
}

/** @param {Tournament} view @param {Standing[]} rows of one group @param {Look} look */
export const groupTable = (view, rows, look = {}) =>
  table(
    view,
    rows,
    look.isNarrow ? ["wins", "difference"] : COLUMNS.league,
    look,
    rows[0].group ?? 0,
  );

/** How the places are decided. @param {Tournament} view */
export const tieBreaks = ({ terms }) => aside(t(`standings.${terms.format}_rule`));

/** Who goes on from a group, and how its ties are broken. @param {Tournament} view */
export const groupRule = ({ terms }) =>
  aside(t("groups.advancing", { count: terms.advancing }), " ", t("groups.rule"));

/** All that the Standings tab shows. @param {Tournament} view @param {number} [own] an entrant to mark */
export function standingsParts(view, own) {
  const look = { own, isLinked: true };
  const places = () => [standingsTable(view, view.standings, look), tieBreaks(view)];
  if (view.terms.format !== "groups") return places();
  const groups = groupsOf(view).map((rows) => groupTable(view, rows, look));
  const parts = [html("div", { class: "groups" }, ...groups), groupRule(view)];
  if (!areFinal(view)) return parts;
  return [
    html("h2", {}, t("standings.final")),
    ...places(),
    html("h2", {}, t("groups.title")),
    ...parts,
  ];
}
