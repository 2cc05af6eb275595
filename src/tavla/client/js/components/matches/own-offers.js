// What the top bar says of the player's own offers: that one waits or is ready, and what went wrong.

import { markedText } from "../../ui/bot-mark.js";
import { offerText } from "../../ui/match-text.js";
import { dotted, refusalText, t } from "../../ui/text.js";
import { dismiss, notices } from "./offer-notices.js";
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

/** @param {Offer} [offer] */
function nameIn(offer) {
  const { name = "", bot = false } = offer?.opponent ?? {};
  return { name: markedText(name, bot) };
}

/** @param {Offer} offer @returns {OwnOfferRow} */
const readyRow = (offer) => ({
  id: offer.id,
  kind: "ready",
  text: t(offer.opponent ? "offers.accepted" : "offers.ready", nameIn(offer)),
  detail: offerText(offer),
  table: offer.table,
  command: { label: t("offers.join"), run: () => offers.join(offer) },
});

/** @param {import("./offer-notices.js").OfferNotice} notice @returns {OwnOfferRow} */
const noticeRow = ({ id, refusal, key = "", offer, canRepeat }) => ({
  id: `notice-${id}`,
  kind: refusal ? "refusal" : "notice",
  text: refusal ? refusalText(refusal) : t(key, nameIn(offer)),
  command: canRepeat && offer && { label: t("offers.repeat"), run: () => offers.repeat(offer) },
  dismiss: { label: t("action.close"), run: () => dismiss(id) },
});

/** @param {Offer} offer */
function waitingDetail(offer) {
  const { quick, clock, opponent_is } = offer;
  if (quick) return t(clock ? "offers.search_clock" : "offers.search_no_clock");
  return dotted([opponent_is && t(`offers.${opponent_is}`), offerText(offer)]);
}

/** @param {Offer} offer @returns {OwnOfferRow} */
export function waitingRow(offer) {
  const suggestsSlow = offer.opponent_is === "away" && !offer.slow;
  return {
    id: offer.id,
    kind: "waiting",
    text: t(offer.opponent ? "invite.waiting_for" : "offers.waiting", nameIn(offer)),
    detail: waitingDetail(offer),
    command: suggestsSlow && { label: t("offers.make_slow"), run: () => offers.makeSlow(offer) },
    dismiss: { label: t("offers.withdraw"), run: () => offers.remove(offer) },
  };
}

/** The most urgent first. A slow offer may wait for weeks, so only the lobby lists it. */
export const ownOfferRows = () => [
  ...offers.ready.map(readyRow),
  ...notices.map(noticeRow),
  ...offers.waiting.filter(({ slow }) => !slow).map(waitingRow),
];
