// A ranked play in a list: its notation, its loss and its chances.

import { html } from "../../ui/dom.js";
import { decimal, percent, signed, t } from "../../ui/text.js";

/** @import { ListedPlay } from "../../model/findings.js" */
/**
 * The points that the mover and the opponent still need, if there is a score.
 * @typedef {Decision["away"] | undefined} Away
 */

/** @param {ListedPlay} entry @param {RankedPlay} best */
export const lossOf = (entry, best) => entry.loss ?? best.equity - entry.equity;

/** A mars is worth no more than a win to a side that needs one point. @param {Away} away @param {number} side */
export const marsCounts = (away, side) => away?.[side] !== 1;

/** @param {RankedPlay} entry @param {Away} away */
export const chancesText = (entry, away) =>
  t(marsCounts(away, 0) ? "hint.chances" : "hint.win", {
    win: percent(entry.win),
    mars: percent(entry.win_mars),
  });

/** @param {RankedPlay} entry @param {RankedPlay} best @param {Child} [remark] @param {Away} [away] */
export function rankedLabel(entry, best, remark, away) {
  const loss = entry === best ? t("hint.best") : signed(entry.equity - best.equity);
  const error = entry.standard_error === null ? "" : ` · ± ${decimal(entry.standard_error)}`;
  const depth = entry.plies === best.plies ? "" : ` · ${t("hint.depth", { count: entry.plies })}`;
  return [
    html("strong", {}, entry.play || t("turn.no_play"), remark),
    html("span", {}, loss),
    html("small", {}, chancesText(entry, away) + error + depth),
  ];
}
