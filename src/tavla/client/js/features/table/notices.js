// What a visitor is told that the board and the status line do not show.

import { inSeatOrder } from "../../model/perspective.js";
import { isByLink } from "../../model/setup.js";
import { lacksKey } from "../../proof/own-chain.js";
import { about, nameOf } from "../../ui/match-text.js";
import { t } from "../../ui/text.js";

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
 * What makes these dice less safe than usual, when that is first seen.
 * @param {View} view @param {View | undefined} before
 */
export function diceNewsOf(view, before) {
  const { setup, scheme, chains, turned, game, turns } = view;
  if (!isByLink(setup) || view.phase === "over") return "";
  if (scheme === "seeded")
    return !before?.scheme && game === 1 && !turns.length ? t("dice.seeded") : "";
  if (!chains?.last || chains.uncovered <= (before?.chains?.uncovered ?? 0)) return "";
  const seat = inSeatOrder(chains.last.links, turned).indexOf(null);
  return seat < 0 ? "" : about("dice.gap", setup, seat);
}

/** What stays on the screen about the dice. @param {View | undefined} view @param {boolean} failed */
export function diceWarning(view, failed) {
  if (failed) return t("dice.failed");
  return view && isByLink(view.setup) && lacksKey(view) ? t("dice.no_key") : "";
}

/** What a lost connection means for this visitor. @param {View | undefined} view */
export function offlineText(view) {
  if (!view?.you.length || view.phase === "over") return t("error.offline");
  const claimable =
    !view.clock && !view.setup.slow && isByLink(view.setup) && view.phase !== "waiting";
  const key = view.clock?.started ? "offline.clock" : claimable ? "offline.claim" : "offline.saved";
  return `${t("error.offline")} ${t(key)}`;
}
