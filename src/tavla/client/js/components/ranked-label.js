// The label of a play in a ranked list: its notation, its loss and its chances.

import { html } from "../ui/dom.js";
import { decimal, percent, t } from "../ui/text.js";

/** @import { Child } from "../ui/dom.js" */

/** @param {RankedPlay} entry @param {RankedPlay} best @param {Child} [remark] */
export function rankedLabel(entry, best, remark) {
  const loss = entry === best ? t("hint.best") : `−${decimal(best.equity - entry.equity)}`;
  const chances = t("hint.chances", { win: percent(entry.win), mars: percent(entry.win_mars) });
  const error = entry.standard_error === null ? "" : ` · ± ${decimal(entry.standard_error)}`;
  const depth = entry.plies === best.plies ? "" : ` · ${t("hint.depth", { count: entry.plies })}`;
  return [
    html("strong", {}, entry.play || t("turn.no_play"), remark),
    html("span", {}, loss),
    html("small", {}, chances + error + depth),
  ];
}
