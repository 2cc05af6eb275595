// What a visitor is told that the board and the status line do not show.

import { isByLink } from "../../model/setup.js";
import { nameOf } from "../../ui/match-text.js";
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

/** What a lost connection means for this visitor. @param {View | undefined} view */
export function offlineText(view) {
  if (!view?.you.length || view.phase === "over") return t("error.offline");
  const claimable =
    !view.clock && !view.setup.slow && isByLink(view.setup) && view.phase !== "waiting";
  const key = view.clock?.started ? "offline.clock" : claimable ? "offline.claim" : "offline.saved";
  return `${t("error.offline")} ${t(key)}`;
}
