// A player's picture, name and rating, as a link to her profile.

import { marked } from "../../ui/bot-mark.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { avatar } from "./avatar.js";
import { isStranger } from "./me.js";

/** A name is empty once its player has deleted herself. @param {string} name */
export const shownName = (name) => printable(name) || t("players.deleted");

/** The address of a profile, if the visitor may see it. @param {Pick<Player, "id" | "name">} player */
export const profileLink = ({ id, name }) => !!name && !isStranger() && `#/player/${id}`;

/** @param {Player} player */
export function playerLabel(player) {
  const { name, rating, experience } = player;
  const href = profileLink(player);
  return html(
    href ? "a" : "span",
    { class: "player-label", href },
    avatar(player),
    html("strong", {}, marked(shownName(name), player.bot)),
    !!name && experience > 0 && html("small", {}, `${Math.round(rating)}`),
  );
}
