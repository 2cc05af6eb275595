// A player's picture.

import { html } from "../ui/dom.js";

export const AVATARS = 12;

/** It is as high as a line and a half of its text. @param {{avatar: number}} player */
export const avatar = (player) =>
  html("span", { class: "avatar", "aria-hidden": "true", "data-avatar": player.avatar });
