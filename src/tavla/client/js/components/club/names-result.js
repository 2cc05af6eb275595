// The names that a list gives, and above them all that is left out or doubtful, with the cause.

import { fillIfChanged, fillUnlessEqual, html } from "../../ui/dom.js";
import { dotted, t } from "../../ui/text.js";
import { printable, shortened } from "../../ui/user-text.js";
import { button, captioned, iconButton } from "../../ui/widgets.js";
import { oneStop } from "./one-stop.js";

/** @typedef {Schemas["ListPreview"]} Preview */

/** @param {Preview} preview */
export const usedNames = ({ names }) => names.filter(({ fault }) => !fault);

/** Whether it is more than a plain list that is taken whole. @param {Preview} preview */
export const needsLook = ({ layout, rows, names }) =>
  !!layout || rows.some((row) => row.left_out) || names.some((one) => one.fault || one.doubt);

/** A table's heading is not missed: it has a tick of its own. @param {Preview} preview */
const omittedRows = ({ rows, heading }) =>
  rows.filter(({ left_out }, n) => left_out && !(left_out === "heading" && n === heading));

/** Those in which a row that is used has a cell that is not. @param {Preview} preview */
const unusedColumns = ({ rows }) =>
  new Set(
    rows.flatMap(({ cells, used, left_out }) =>
      cells.flatMap((cell, n) => (cell && !left_out && !used.includes(n) ? n : [])),
    ),
  );

/** @param {Preview} preview */
function summary(preview) {
  const omitted = omittedRows(preview).length + preview.names.filter(({ fault }) => fault).length;
  const doubtful = preview.names.filter(({ doubt }) => doubt).length;
  const unused = unusedColumns(preview).size;
  return dotted([
    t("name_list.names", { count: usedNames(preview).length }),
    omitted && t("name_list.left_out", { count: omitted }),
    doubtful && t("name_list.to_check", { count: doubtful }),
    unused && t("name_list.unused", { count: unused }),
  ]);
}

/**
 * @param {(key: string, isUsed: boolean) => void} takeRow
 * @param {(line: number, cell: string) => void} correct
 */
export function namesResult(takeRow, correct) {
  const count = html("p", { role: "status" });
  const [notes, list] = [html("ul", { class: "name-notes" }), html("ol", { class: "name-items" })];
  const [redrawNotes, redrawList] = [notes, list].map(oneStop);

  /** @param {Preview} preview @param {Schemas["ListName"]} marked */
  function markedName({ rows, longest }, { name, row, fault, doubt }) {
    const { line, cells, used } = rows[row];
    const place = cells.some((cell) => cell.includes(name)) ? name : cells[Math.max(...used)];
    const cause = t(`name_list.name_${fault ?? doubt}`, { most: longest });
    const label = t("name_list.correct", { name: shortened(name) });
    return html(
      "li",
      { class: fault === "taken" ? null : "warned" },
      captioned(html("p", {}, shortened(name)), cause),
      iconButton("edit", label, () => correct(line, place)),
    );
  }

  /** A name that is there already needs nothing from him, so it comes last. @param {Preview} preview */
  function noteItems(preview) {
    const marked = preview.names.filter(({ fault, doubt }) => fault || doubt);
    const items = (/** @type {boolean} */ isTaken) =>
      marked.flatMap((one) =>
        (one.fault === "taken") === isTaken ? markedName(preview, one) : [],
      );
    return [...items(false), ...omittedRows(preview).map(omittedRow), ...items(true)];
  }

  /** @param {Schemas["ListRow"]} row */
  function omittedRow({ key, cells, left_out }) {
    const name = shortened(dotted(cells));
    const take = button(t("name_list.take_in"), () => takeRow(key, true));
    take.ariaLabel = t("name_list.take_in_name", { name });
    return html("li", {}, captioned(html("p", {}, name), t(`name_list.row_${left_out}`)), take);
  }

  /** In a table, the rows have ticks instead of buttons. @param {Preview} preview */
  const nameItems = (preview) =>
    usedNames(preview).map(({ name, row, doubt }) => {
      const takeOut = () => takeRow(preview.rows[row].key, false);
      return html(
        "li",
        { class: doubt && "warned" },
        html("span", {}, printable(name)),
        !preview.layout && iconButton("close", t("name_list.take_out", { name }), takeOut),
      );
    });

  /** @param {Preview | null} preview */
  function show(preview) {
    const hadFocus = element.contains(document.activeElement);
    fillUnlessEqual(count, preview && summary(preview));
    redrawNotes(() => fillIfChanged(notes, preview, () => (preview ? noteItems(preview) : [])));
    redrawList(() => fillIfChanged(list, preview, () => (preview ? nameItems(preview) : [])));
    list.tabIndex = preview?.layout ? 0 : -1; // without buttons, it scrolls by the keys itself
    if (hadFocus && !element.contains(document.activeElement))
      element.querySelector("button")?.focus();
  }

  const element = html("div", {}, count, notes, list);
  return { element, show };
}
