// Offers notifications, once in this browser, at the moment when they first become useful.

import { onDevice } from "../../model/place.js";
import { readStored, store } from "../../ui/storage.js";

const OFFERED = "tavla.push-offered.1";

export const wasPushOffered = () => !!readStored(OFFERED);

export const notePushOffered = () => store(OFFERED, "yes");

/** @param {"turn" | "challenge" | "pairing"} reason what she would now want to be told of */
export function offerPush(reason) {
  if (onDevice || wasPushOffered()) return;
  notePushOffered();
  import("../push/offer.js").then(({ showOffer }) => showOffer(reason), console.warn);
}
