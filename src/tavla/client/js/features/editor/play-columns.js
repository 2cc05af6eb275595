// Ranked plays in columns: the loss, the equity and all three chances.

import { lossOf } from "../../components/analysis/ranked-label.js";
import { html } from "../../ui/dom.js";
import { decimal, percent, signed, t } from "../../ui/text.js";
import { aside } from "../../ui/widgets.js";

/** @import { Columns } from "../../components/analysis/play-list.js" */
/** @import { ListedPlay } from "../../model/findings.js" */

const NAMES = ["play", "loss", "equity", "win", "win_mars", "lose_mars"];

/** In per cent, without the sign, for which a phone has no room. @param {number} chance */
const bare = (chance) => decimal(100 * chance, 1);

/** The equity and the chances, as texts. @param {Schemas["EvaluationView"]} found */
export const worthTexts = ({ equity, win, win_mars, lose_mars }, chanceText = percent) => ({
  equity: signed(equity),
  win: chanceText(win),
  win_mars: chanceText(win_mars),
  lose_mars: chanceText(lose_mars),
});

/** Each cell names its own column for a screen reader. */
const heads = () =>
  html(
    "div",
    { class: "heads", "aria-hidden": "true" },
    ...NAMES.map((column) => html("span", {}, t(`ranking.${column}`))),
  );

/** @param {ListedPlay} entry @param {RankedPlay} best @param {Child} [remark] */
function cellsOf(entry, best, remark) {
  const loss = entry === best ? t("hint.best") : signed(-lossOf(entry, best));
  const cells = Object.entries({ loss, ...worthTexts(entry, bare) }).map(([column, text]) =>
    html("span", { class: column, "aria-label": `${t(`ranking.${column}`)} ${text}` }, text),
  );
  const isShallow = entry.loss === undefined && entry.plies !== best.plies;
  const depth = isShallow && t("hint.depth", { count: entry.plies });
  const note = entry.standard_error === null ? depth : `± ${decimal(entry.standard_error)}`;
  return [
    html("strong", { class: !!note && "noted" }, entry.play || t("turn.no_play"), remark),
    ...cells,
    note && html("small", {}, note),
  ];
}

/** A line sets apart the plays that a deeper look has left out. @type {Columns["rows"]} */
function rowsOf(plays, buttons) {
  const firstBasic = plays.find(({ loss }) => loss !== undefined);
  const rows = plays.flatMap((entry, n) => [
    entry === firstBasic && aside(t("analysis.basic", { count: entry.plies })),
    buttons[n],
  ]);
  return [heads(), ...rows];
}

/** @type {Columns} */
export const COLUMNS = { cells: cellsOf, rows: rowsOf };
