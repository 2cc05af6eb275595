// The list of the players whom she has blocked.

import { ActionCard } from "../../components/page/action-card.js";
import { blockedPlayers, unblock, watchBlocks } from "../../components/players/blocks.js";
import { playerLabel } from "../../components/players/player-label.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { button } from "../../ui/widgets.js";

/** @param {AbortSignal} signal */
export function blockedCard(signal) {
  const card = new ActionCard(t("block.title"));
  const { element } = card;
  element.classList.add("blocked-players");
  element.tabIndex = -1;

  /** @param {Player} player */
  function row(player) {
    const run = card.attempt(() => unblock(player));
    const control = button(t("block.unblock"), run);
    control.setAttribute("aria-label", `${t("block.unblock")}: ${player.name}`);
    return html("li", {}, playerLabel({ ...player, experience: 0 }), control);
  }

  watchBlocks(signal, () => {
    const hadFocus = element.contains(document.activeElement);
    if (blockedPlayers?.length)
      card.show(t("block.list_detail"), html("ul", { class: "rows" }, ...blockedPlayers.map(row)));
    else card.show(blockedPlayers && t("block.none"));
    if (hadFocus) element.focus({ preventScroll: true }); // its button has gone
  });
  return element;
}
