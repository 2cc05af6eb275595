// A pasted table as a table, in which the organiser ticks the columns and the rows.

import { fillIfChanged, html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { toggle } from "../../ui/widgets.js";
import { oneStop } from "./one-stop.js";

/** @param {string} label @param {(checked: boolean) => void} change @param {string} text */
function tick(label, change, text) {
  const input = html("input", { type: "checkbox", "aria-label": label });
  input.onchange = () => change(input.checked);
  return html("label", {}, input, html("span", {}, text));
}

/** @param {Element} element @param {(index: number) => boolean} isTicked */
function setTicks(element, isTicked) {
  for (const [n, input] of element.querySelectorAll("input").entries()) input.checked = isTicked(n);
}

/** @param {(change: Schemas["ListChoices"]) => void} choose */
export function namesTable(choose) {
  const [head, body] = [html("tr"), html("tbody")];
  const redrawBody = oneStop(body);
  const table = html("table", {}, html("thead", {}, head), body);
  const frame = html("div", { class: "name-table" }, table);
  const options = html("div");
  const element = html(
    "div",
    { hidden: true },
    html("small", {}, t("name_list.tick")),
    frame,
    options,
  );

  function chooseColumns() {
    const inputs = [...head.querySelectorAll("input")];
    choose({ columns: inputs.flatMap((input, n) => (input.checked ? n : [])) });
  }

  /** @param {number} n */
  function columnHead(n) {
    const box = tick(t("name_list.column", { number: n + 1 }), chooseColumns, String(n + 1));
    return html("th", { scope: "col" }, box);
  }

  /** A line without separators goes across the columns. @param {number} width */
  const tableRow =
    (width) =>
    (/** @type {Schemas["ListRow"]} */ { key, cells }, /** @type {number} */ n) => {
      const change = (/** @type {boolean} */ isUsed) => choose({ rows: { [key]: isUsed } });
      const box = tick(t("name_list.row", { number: n + 1 }), change, String(n + 1));
      const colspan = cells.length === 1 && width;
      const tds = cells.map((cell) => html("td", { colspan, title: cell }, printable(cell)));
      return html("tr", {}, html("th", { scope: "row" }, box), ...tds);
    };

  /** @param {Schemas["ListRow"][]} rows @param {number | null} heading */
  const optionRows = (rows, heading) => [
    toggle(t("name_list.separate"), false, (separate) => choose({ separate })),
    toggle(t("name_list.turned"), false, (turned) => choose({ turned })),
    heading !== null &&
      toggle(t("name_list.heading", { number: heading + 1 }), false, (isHeading) =>
        choose({ rows: { [rows[heading].key]: !isHeading } }),
      ),
  ];

  /** A tick draws nothing anew, so the table keeps its place. @param {Schemas["ListPreview"] | null} preview */
  function show(preview) {
    const wasHidden = element.hidden;
    element.hidden = !preview?.layout;
    if (!preview?.layout) return fillIfChanged(body, null, () => []);
    const { rows, layout, heading } = preview;
    const width = Math.max(...rows.map(({ cells }) => cells.length));
    const columns = Array.from({ length: width }, (_, n) => n);
    fillIfChanged(head, width, () => [html("td"), ...columns.map(columnHead)]);
    const content = [width, rows.map(({ key, cells }) => [key, cells])];
    redrawBody(() => fillIfChanged(body, content, () => rows.map(tableRow(width))));
    const top = heading === null ? null : rows[heading];
    fillIfChanged(options, [heading, top?.key], () => optionRows(rows, heading));

    setTicks(head, (n) => layout.columns.includes(n));
    setTicks(body, (n) => !rows[n].left_out);
    setTicks(options, (n) => !![layout.separate, layout.turned, top?.left_out === "heading"][n]);
    for (const [n, { used, left_out }] of rows.entries()) {
      const { cells, classList } = body.rows[n];
      classList.toggle("name-heading", left_out === "heading" && n === heading);
      for (const [column, cell] of [...cells].slice(1).entries())
        cell.classList.toggle("used", used.includes(column));
    }
    if (wasHidden) showColumn(Math.min(...layout.columns));
  }

  /** On a phone the names may lie beyond the edge. @param {number} column */
  function showColumn(column) {
    const [first, wanted] = [1, column + 1].map((n) => head.cells[n]?.offsetLeft ?? 0);
    if (table.offsetWidth > frame.clientWidth) frame.scrollLeft = wanted - first;
  }

  return { element, show };
}
