// How a play is shown in a list of hints or findings.

import { html } from "../ui/dom.js";
import { decimal, percent, t } from "../ui/text.js";

/** @param {RankedPlay} entry @param {RankedPlay} best @param {import("../ui/dom.js").Child} [remark] */
export function rankedLabel(entry, best, remark) {
  const loss = entry === best ? t("hint.best") : `−${decimal(best.equity - entry.equity)}`;
  const chances = t("hint.chances", { win: percent(entry.win), mars: percent(entry.win_mars) });
  const error = entry.standard_error === null ? "" : ` · ± ${decimal(entry.standard_error)}`;
  return [
    html("strong", {}, entry.play || t("turn.no_play"), remark),
    html("span", {}, loss),
    html("small", {}, chances + error),
  ];
}
