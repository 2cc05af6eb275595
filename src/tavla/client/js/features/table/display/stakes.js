// What a player can lose by being away.

import { isByLink } from "../../../model/setup.js";
import { lacksKey } from "../../../proof/own-chain.js";
import { t } from "../../../ui/text.js";

/** Whether somebody at another screen expects this visitor to stay at the table. @param {View} view */
export const isLive = ({ setup, you, phase }) =>
  isByLink(setup) && !setup.slow && you.length > 0 && phase !== "over";

/** @param {View} view */
export const isInGame = ({ begun, phase }) => begun && phase !== "next_game" && phase !== "over";

/** Not for a link that her browser gives by itself. @param {View} view */
export const isHerTurn = ({ awaited, phase, player, sent }) =>
  awaited === 0 && (player === 0 || phase === "answer" || lacksKey(sent));

/** Whether the opponent has left for good, and no clock goes on without him. @param {View} view */
export const isDeserted = (view) => view.seats[1].gone && !stakeOf(view);

/** Whether it is her turn, or a game cannot begin without her. @param {View} view */
export function awaitsHer(view) {
  if (view.phase === "over" || isDeserted(view)) return false;
  if (view.phase === "waiting") return !view.seats[0].ready;
  const isToBegin = view.phase === "opening" || (isLive(view) && !view.begun);
  return isHerTurn(view) || isToBegin || view.phase === "next_game";
}

/** Whether this visitor can lose the match by leaving it. @param {View} view */
export const isAtStake = ({ can_be_lost_whole, you, phase, seats }) =>
  can_be_lost_whole && you.length > 0 && phase !== "waiting" && phase !== "over" && !seats[1].gone;

/**
 * What going to another match puts at risk: a game on time, a game in which the opponent is left
 * waiting, or between games the whole match.
 * @param {View} view
 */
export function stakeOf(view) {
  const [, opponent] = view.seats;
  if (!isLive(view)) return undefined;
  if (!isInGame(view)) return isAtStake(view) && view.results.length ? "match" : undefined;
  if (view.clock) return "clock";
  return isAtStake(view) || (opponent.present && !opponent.gone) ? "game" : undefined;
}

/** Whether she stays at a table while she is at another. @param {View} view */
export function isWorthStayingAt(view) {
  const [, { present, gone }] = view.seats;
  return !!stakeOf(view) || (!gone && (isInGame(view) || (present && view.results.length > 0)));
}

/** What a lost connection means for this visitor. @param {View | undefined} view */
export function offlineText(view) {
  if (!view?.you.length || view.phase === "over") return t("error.offline");
  const isOn = isLive(view) && isInGame(view);
  const between = isAtStake(view) && view.results.length ? "leave.stake" : "offline.saved";
  const key = !isOn ? between : view.clock ? "offline.clock" : "offline.claim";
  return `${t("error.offline")} ${t(key)}`;
}
