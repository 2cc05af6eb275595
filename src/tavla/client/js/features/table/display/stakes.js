// What a player can lose by being away.

import { isByLink } from "../../../model/setup.js";
import { t } from "../../../ui/text.js";

/** Whether this visitor can lose the match by leaving it. @param {View} view */
export const isAtStake = ({ can_be_lost_whole, you, phase, seats }) =>
  can_be_lost_whole && you.length > 0 && phase !== "waiting" && phase !== "over" && !seats[1].gone;

/** What a lost connection means for this visitor. @param {View | undefined} view */
export function offlineText(view) {
  if (!view?.you.length || view.phase === "over") return t("error.offline");
  const isOn = view.begun && view.phase !== "next_game";
  const isLive = isByLink(view.setup) && !view.setup.slow;
  const between = isAtStake(view) && view.results.length ? "leave.stake" : "offline.saved";
  const key = !isOn || !isLive ? between : view.clock ? "offline.clock" : "offline.claim";
  return `${t("error.offline")} ${t(key)}`;
}
