// What a page does in a browser that has notifications: it keeps the subscription in step, closes
// the notifications that she has now seen, and goes to the screen of one that she presses.

import { goTo } from "../../ui/address.js";
import { atStake, mayLeaveForAnother } from "../matches/running-clocks.js";
import { barred } from "../players/me.js";
import { keepInStep } from "./subscription.js";

let isFollowing = false;

/** A visible page shows every call in its top bar, but a deadline only at its tournament. */
async function closeSeen() {
  if (document.hidden) return;
  const registration = await navigator.serviceWorker?.getRegistration();
  for (const shown of (await registration?.getNotifications?.()) ?? [])
    if (shown.data?.kind !== "deadline" || location.hash.startsWith(shown.data.address))
      shown.close();
}

/** The top bar has what a notification was about, so only a table is worth a question. @param {string} address */
async function open(address) {
  const [, screen, id] = address.split("/");
  if (address === location.hash) return;
  const isInMatch = atStake.has(location.hash.split("/")[2]);
  if (screen === "table" ? await mayLeaveForAnother(id) : !isInMatch) goTo(address);
}

/** What fails here is tried again at the next visit, and her own page says why. */
const update = () => barred || keepInStep().catch(() => {});

/** @param {string} [address] that of a notification which was pressed */
export function follow(address) {
  if (address?.startsWith("#/")) open(address);
  if (isFollowing) return;
  isFollowing = true;
  for (const sign of ["me", "translated"]) addEventListener(sign, update);
  for (const sign of ["hashchange", "visibilitychange"]) addEventListener(sign, closeSeen);
  update();
  closeSeen();
}
