// The words for whether a match counts for its players' ratings on this server.

import { listed, t } from "../../ui/text.js";
import { isMatch, nameText, sideName, winningScore } from "./words.js";

/** @param {Tournament} view @param {Pairing} pairing */
const entriesOf = ({ standings }, { entrants }) =>
  standings.filter(({ entrant }) => entrants.includes(entrant));

/** Whether a match that is played now would count. @param {Tournament} view @param {Pairing} pairing */
export const wouldCount = (view, pairing) =>
  view.terms.rated && entriesOf(view, pairing).every((one) => one.player && !one.must_agree);

/** Whether a player disputes its present score. @param {Pairing} pairing */
export const isDisputed = ({ rated_score: rated }) =>
  !!rated && !rated.overruled && rated.answers.includes("dispute");

/** Her scores that her consent can make rated. @param {Tournament} view @param {Standing} entry */
export const waitingScores = ({ pairings }, { entrant }) =>
  pairings.flatMap((pairing) => {
    const [side, rated] = [pairing.entrants.indexOf(entrant), pairing.rated_score];
    if (side < 0 || !pairing.score || !rated || rated.counts || isDisputed(pairing)) return [];
    const score = `${pairing.score[side]}–${pairing.score[1 - side]}`;
    return t("call.score_detail", { score, name: sideName(pairing, 1 - side) });
  });

/** Who disputes it. @param {Pairing} pairing */
export function disputeText(pairing) {
  const sides = [0, 1].filter((side) => pairing.rated_score?.answers[side] === "dispute");
  const names = listed(sides.map((side) => sideName(pairing, side)));
  return isDisputed(pairing) && t("rated.disputed_by", { names });
}

/** A sentence, unless there is nothing to say. @param {Tournament} view @param {Pairing} pairing */
export function ratingText(view, pairing) {
  const { rated_score: rated, outcome, table } = pairing;
  if (view.void || !isMatch(pairing)) return "";
  if (pairing.stands) return t("rated.online");
  if (rated?.overruled)
    return rated.counts ? t("rated.overruled", { score: winningScore(rated.score) }) : "";
  if (isDisputed(pairing)) return `${disputeText(pairing)}. ${t("rated.disputed")}`;
  if (rated) return t(rated.counts ? "rated.counts" : "rated.not_agreed");
  // A table says for itself whether it is rated.
  if (outcome || table || !view.terms.rated) return "";
  const entries = entriesOf(view, pairing);
  if (!entries.every(({ player }) => player)) return "";
  const names = listed(entries.filter((one) => one.must_agree).map(nameText));
  return names ? t("rated.until_agreed", { names }) : t("rated.counts");
}
