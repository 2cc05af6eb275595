// A player's picture, name and rating, as a link to her profile.

import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { avatar } from "./avatar.js";

/** @param {Player} player */
export const playerName = ({ name }) => printable(name) || t("players.deleted");

/** @param {Player} player */
export function playerLabel(player) {
  const { id, name, rating, experience } = player;
  return html(
    name ? "a" : "span",
    { class: "player-label", href: !!name && `#/player/${id}` },
    avatar(player),
    html("strong", {}, playerName(player)),
    !!name && experience > 0 && html("small", {}, `${Math.round(rating)}`),
  );
}
