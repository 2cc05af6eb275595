// Why the best play beats another, in one sentence. `reasons_text` says the same in Python.

import { t } from "../../ui/text.js";

/** Whether a play is as good as the best, for all that is known. @param {Schemas["ReasonJson"][]} reasons */
export const isTooClose = (reasons) => ["equal", "unsettled"].includes(reasons[0]?.code);

/** @param {Schemas["ReasonJson"]} reason */
const isPrice = ({ code }) => code.startsWith("but_");

/** @param {Schemas["ReasonJson"]} reason */
const wordsOf = ({ code, details }) => t(`fact.${code}`, details);

/**
 * It is empty if there are none.
 * @param {Schemas["ReasonJson"][]} reasons the weightiest first
 * @param {object} [how]
 * @param {string} [how.play] the other play, if the sentence is to name it. One that may be about
 *   as good as the best needs it.
 * @param {number} [how.most] how many of the best play's merits are told
 */
export function reasonsText(reasons, { play, most = 3 } = {}) {
  if (!reasons.length) return "";
  if (isTooClose(reasons)) return t(`fact.${reasons[0].code}`, { play });
  const merits = reasons.filter((reason) => !isPrice(reason));
  const told = merits.slice(0, most).map(wordsOf);
  const last = told.pop();
  const all = told.length ? t("hint.and", { first: told.join(", "), last }) : last;
  // A price is weighed against the last merit, and makes no sense without it.
  const price = merits.length <= most && reasons.find(isPrice);
  const facts = price ? t("hint.price", { facts: all, price: wordsOf(price) }) : all;
  return t(play ? "hint.merits_over" : "hint.merits", { facts, play });
}
