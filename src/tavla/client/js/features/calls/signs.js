// Tells of calls beyond the bar: to screen readers, and on the app's icon.

import { announce, html } from "../../ui/dom.js";
import { dotted } from "../../ui/text.js";

/** @import { Call } from "./kinds.js" */

/** @param {Call} call */
export function speak({ text, detail }) {
  const words = dotted([text, detail]);
  // Behind a modal dialog the page's log is not read out.
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  dialog?.append(html("span", { class: "unseen", role: "alert" }, words));
  announce(words);
}

/** @param {number} count */
export function showBadge(count) {
  navigator.setAppBadge?.(count).catch(() => {}); // only an installed app may have one
}
