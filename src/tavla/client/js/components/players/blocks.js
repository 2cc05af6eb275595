// The players whom the visitor has blocked, and how she blocks and unblocks one.

import { renewal } from "../../model/renewal.js";
import { request, retryRequest } from "../../net/backend.js";
import { news } from "../../net/news.js";
import { announce } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { aside, askFirst, button } from "../../ui/widgets.js";
import { me } from "./me.js";

/** @import { Notice } from "../page/notice.js" */
/** @typedef {Pick<Player, "id" | "name">} Somebody */

/** By name. Absent until it has been read, and without a name. @type {Player[] | undefined} */
export let blockedPlayers;

/** @param {string | undefined} id a player's */
export const isBlocked = (id) => !!blockedPlayers?.some((player) => player.id === id);

const changes = new EventTarget();
const renewFollowing = renewal();
/** The ID of the player whose list is followed. @type {string | undefined} */
let followed;
let timesKept = 0;

/** @param {Player[] | undefined} players */
function keep(players) {
  timesKept++;
  if (JSON.stringify(players) === JSON.stringify(blockedPlayers)) return;
  blockedPlayers = players;
  changes.dispatchEvent(new Event("change"));
}

function follow() {
  if (followed === me?.id) return;
  followed = me?.id;
  const signal = renewFollowing();
  keep(undefined);
  if (!followed) return;
  news.onChange({ topic: "blocks" }, signal, async () => {
    const before = timesKept;
    const players = await retryRequest("GET /api/blocks", { signal });
    // Or else this page has changed the list meanwhile, and news of that follows.
    if (players && before === timesKept) keep(players);
  });
}

/**
 * Call back now, and whenever the list changes, on whichever of her devices. From the first call
 * on, the page follows the list.
 * @param {AbortSignal} signal @param {() => unknown} changed
 */
export function watchBlocks(signal, changed) {
  addEventListener("me", follow);
  follow();
  changes.addEventListener("change", () => changed(), { signal });
  changed();
}

/** @param {Somebody} player */
async function block({ id, name }) {
  keep(await request("PUT /api/blocks/{player_id}", { path: { player_id: id } }));
  announce(t("block.is_blocked", { name }));
}

/** @param {Somebody} player */
export async function unblock({ id, name }) {
  keep(await request("DELETE /api/blocks/{player_id}", { path: { player_id: id } }));
  announce(t("block.is_unblocked", { name }));
}

/**
 * The one button that blocks a player, after saying what that does, or unblocks him.
 * @param {Somebody} player @param {AbortSignal} signal @param {Notice} notice for a refusal
 * @param {string} [advice] one more thing to say before a block
 */
export function blockButton(player, signal, notice, advice) {
  const element = button("", () => {
    notice.show();
    if (isBlocked(player.id)) return unblock(player).catch(notice.catch);
    const command = { label: t("block.block"), run: () => block(player).catch(notice.catch) };
    const details = [t("block.detail", player), t("block.stands"), advice && aside(advice)];
    return askFirst(t("block.question", player), command, ...details);
  });
  watchBlocks(signal, () => {
    element.hidden = !blockedPlayers;
    element.textContent = t(isBlocked(player.id) ? "block.unblock" : "block.block");
  });
  return element;
}
