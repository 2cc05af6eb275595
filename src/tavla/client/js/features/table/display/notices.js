// What a visitor is told that the board and the status line do not show.

import { isByLink } from "../../../model/setup.js";
import { lacksKey, mayBeginChain } from "../../../proof/own-chain.js";
import { about, nameOf } from "../../../ui/match-text.js";
import { t } from "../../../ui/text.js";
import { isAtStake } from "./stakes.js";

/** What somebody else has just done, if anything. @param {View} view @param {View} before */
export function newsOf(view, before) {
  const { setup, event, player } = view;
  /** @param {string} key @param {number} actor */
  const by = (key, actor) =>
    setup.seats[actor].mine ? "" : t(key, { name: nameOf(setup, actor) });
  if (view.sequence <= before.sequence) return "";
  if (event === "taken_back") return by("turn.taken_back_by", player ?? 0);
  if (event === "resignation_answered" && before.offer && !view.results[view.game - 1])
    return by("offer.declined", 1 - before.offer.player);
  return "";
}

/**
 * That a chain has just failed to give its link.
 * @param {View} view @param {View | undefined} before
 */
export function diceNewsOf(view, before) {
  const { setup, chains } = view;
  if (!isByLink(setup) || view.phase === "over" || !chains?.last) return "";
  if (chains.uncovered <= (before?.chains?.uncovered ?? 0)) return "";
  const { links } = chains.last;
  const seat = [0, 1].findIndex(
    (one) => chains.seats[one] && !links[one] && before?.chains?.last?.links[one] !== null,
  );
  return seat < 0 ? "" : about("dice.gap", setup, seat);
}

/** What stays on the screen about the dice. @param {View | undefined} view @param {boolean} failed */
export function diceWarning(view, failed) {
  if (failed) return t("dice.failed");
  if (!view || !isByLink(view.setup) || !lacksKey(view.sent)) return "";
  return t(mayBeginChain(view.sent) ? "dice.no_key" : "dice.no_key_again");
}

/** What leaving can cost, as such a match begins. @param {View} view @param {View | undefined} before */
export const stakeNews = (view, before) =>
  isAtStake(view) && !view.throws && (before?.phase ?? "waiting") === "waiting"
    ? t("leave.stake")
    : "";

/** The same between its games, unless it is the opponent who is away. @param {View | undefined} view */
export const stakeWarning = (view) =>
  view?.phase === "next_game" && isAtStake(view) && !view.claim ? t("leave.stake") : "";
