// The player who is at this browser, if its visitor has chosen a name.

import { refusalOf, request } from "../net/http.js";

/** Null for a visitor without a name. Each change sends a `me` event. @type {Player | null} */
export let me = null;

/** @param {Player | null} player */
export function setMe(player) {
  me = player;
  dispatchEvent(new Event("me"));
}

/** The player, after asking for a name if there is none yet. Null if the visitor declines. */
export async function requirePlayer() {
  const name = me ? null : prompt();
  if (name)
    setMe(await request("PUT /api/v1/me", { body: { name } }).catch((e) => refusalOf(e) && null));
  return me;
}
