// Offers notifications, once in this browser, at the moment when they first become useful.

import { onDevice } from "../../model/place.js";
import { readStored, store } from "../../ui/storage.js";
import { atStake } from "../matches/running-clocks.js";

const OFFERED = "tavla.push-offered.1";

export const wasPushOffered = () => !!readStored(OFFERED);

export const notePushOffered = () => store(OFFERED, "yes");

/** @param {"turn" | "challenge" | "pairing" | "match"} reason what she would now want to be told of */
export function offerPush(reason) {
  if (onDevice || wasPushOffered() || atStake.size) return; // a match needs the room
  notePushOffered();
  import("../push/offer.js").then(({ showOffer }) => showOffer(reason), console.warn);
}
