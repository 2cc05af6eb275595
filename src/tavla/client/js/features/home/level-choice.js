// The computer's levels to choose from, each with her record against it.

import { Notice } from "../../components/page/notice.js";
import { range } from "../../model/range.js";
import { retry } from "../../model/retry.js";
import { fill, html } from "../../ui/dom.js";
import { changeSettings, settings } from "../../ui/settings.js";
import { t } from "../../ui/text.js";
import { choice } from "../../ui/widgets.js";

const LEVELS = range(1, 5);

/** A mark for each of the matches that decide whether she is ready. @param {Ladder["rungs"][number]} rung */
function recentMarks({ recent }) {
  const label = t("ladder.recent", { won: recent.filter(Boolean).length, count: recent.length });
  const marks = recent.map((won) => html("i", { class: won && "won" }));
  return html(
    "small",
    { class: "recent", role: "img", "aria-label": label, title: label },
    ...marks,
  );
}

/** A level can be chosen at once; on a device, the records wait for Python. @param {Host} host @param {AbortSignal} signal */
export function levelChoice(host, signal) {
  const records = LEVELS.map(() => html("small", { class: "record" }));
  const row = (/** @type {number} */ level) =>
    html("div", {}, html("b", {}, `${level}`), ` ${t(`level.${level}`)} `, records[level - 1]);
  const levels = choice(t("setup.level"), LEVELS, row, settings.level, (level) =>
    changeSettings({ level }),
  );
  const [rule, notice] = [html("small", { class: "rule" }), new Notice()];
  retry(() => host.ladder(signal), signal, notice.report).then((ladder) => {
    if (!ladder) return;
    rule.textContent = t("ladder.rule", ladder);
    for (const rung of ladder.rungs.filter(({ won, lost }) => won + lost > 0))
      fill(
        records[rung.level - 1],
        t("ladder.record", rung),
        rung.recent.length > 0 && recentMarks(rung),
      );
  });
  return html("div", { class: "levels wide" }, levels, rule, notice.element);
}
