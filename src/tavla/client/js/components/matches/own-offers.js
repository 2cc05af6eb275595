// What the top bar says of the player's own offers: that one waits or is ready, and what went wrong.

import { offerText } from "../../ui/match-text.js";
import { dotted, refusalText, t } from "../../ui/text.js";
import { offers } from "./offers.js";

/**
 * @typedef {object} OwnOfferRow
 * @property {string} id
 * @property {"waiting" | "ready" | "notice" | "refusal"} kind
 * @property {string} text
 * @property {string} [detail]
 * @property {string | null} [table]
 * @property {Optional<Command>} [command]
 * @property {Command} [dismiss]
 */

/** @param {Offer} offer @returns {OwnOfferRow} */
const readyRow = (offer) => ({
  id: offer.id,
  kind: "ready",
  text: offer.opponent ? t("offers.accepted", offer.opponent) : t("offers.ready"),
  detail: offerText(offer),
  table: offer.table,
  command: { label: t("offers.join"), run: () => offers.join(offer) },
});

/** @param {import("./offers.js").Notice} notice @returns {OwnOfferRow} */
const noticeRow = ({ id, refusal, key = "", name }) => ({
  id: `notice-${id}`,
  kind: refusal ? "refusal" : "notice",
  text: refusal ? refusalText(refusal) : t(key, { name }),
  dismiss: { label: t("action.close"), run: () => offers.dismiss(id) },
});

/** @param {Offer} offer @returns {OwnOfferRow} */
export function waitingRow(offer) {
  const { id, opponent, opponent_is, slow } = offer;
  const suggestsSlow = opponent_is === "away" && !slow;
  return {
    id,
    kind: "waiting",
    text: opponent ? t("invite.waiting_for", opponent) : t("offers.waiting"),
    detail: dotted([opponent_is && t(`offers.${opponent_is}`), offerText(offer)]),
    command: suggestsSlow && { label: t("offers.make_slow"), run: () => offers.makeSlow(offer) },
    dismiss: { label: t("offers.withdraw"), run: () => offers.remove(offer) },
  };
}

/** The most urgent first. A slow offer may wait for weeks, so only the lobby lists it. */
export const ownOfferRows = () => [
  ...offers.ready.map(readyRow),
  ...offers.notices.map(noticeRow),
  ...offers.waiting.filter(({ slow }) => !slow).map(waitingRow),
];
