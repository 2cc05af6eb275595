// The end of a match against the computer: her record at each level, and the offer of the next.

import { nextLevelOffer } from "../../../components/matches/next-level.js";
import { startMatch } from "../../../components/matches/start-match.js";
import { retry } from "../../../model/retry.js";
import { html } from "../../../ui/dom.js";
import { settings } from "../../../ui/settings.js";
import { t } from "../../../ui/text.js";

/** @import { TableController } from "../controller.js" */

/** The computer's level, if this visitor has finished the match against it. @param {View} view */
const finishedLevel = ({ phase, you, setup }) =>
  phase === "over" && you.length > 0 && setup.seats[1].level;

/** @param {TableController} table @param {View} view */
export async function loadLadder({ host, state, area, redraw }, view) {
  if (!finishedLevel(view)) return;
  // The session reports a lost connection.
  state.ladder = await retry(() => host.ladder(area.signal), area.signal);
  redraw();
}

/** For the banner. @param {View} view @param {Ladder} [ladder] */
export function recordStrip(view, ladder) {
  const played = finishedLevel(view);
  if (!played || !ladder) return undefined;
  const rungs = ladder.rungs.map(({ level, won, lost }) =>
    html(
      "span",
      { class: level === played && "played" },
      html("span", {}, t("ladder.level", { level })),
      won + lost ? `${won}–${lost}` : "·",
    ),
  );
  return html("span", { class: "rungs" }, ...rungs);
}

/** It is asked only after a win. @param {TableController} table @param {View} view */
export function nextLevelQuestion(table, view) {
  const level = finishedLevel(view);
  if (!level || view.score[0] < view.score[1]) return undefined;
  const { length, hit_and_run } = view.setup;
  const start = () => {
    const seats = /** @type {Pair<{}>} */ ([{}, { level: settings.level }]);
    return startMatch(table.host, { length, hit_and_run, seats }, table.area.signal);
  };
  return nextLevelOffer(table.state.ladder, level, () => table.attempt(start));
}
