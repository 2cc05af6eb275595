// The mark of a player that is a program. It stands before the name, where no cut can hide it.

import { html } from "./dom.js";
import { t } from "./text.js";

/** A name, which no text can make look marked. @param {string} name @param {boolean} [bot] */
export function marked(name, bot) {
  if (!bot) return name;
  const label = t("player.bot_detail");
  const mark = { class: "bot-mark", role: "img", "aria-label": label, title: label };
  return html("bdi", { dir: "ltr" }, html("i", mark, "bot"), " ", name);
}

/** The same where only text fits, as in a sentence or a title. @param {string} name @param {boolean} [bot] */
export const markedText = (name, bot) => (bot ? `${name} (bot)` : name);
