// Tells of calls beyond the bar: by a sound, to screen readers, and on the app's icon.

import { announce, html } from "../../ui/dom.js";
import { sounds } from "../../ui/sound.js";
import { dotted } from "../../ui/text.js";
import { claimSound } from "./memory.js";

/** @import { Call } from "./kinds.js" */

/** How long a tab leaves the sound to a better one. One that was never pressed cannot make any. */
const YIELD_MILLISECONDS = { hidden: 400, untouched: 1500 };
const SOUND_MILLISECONDS = 500;

/** @param {Call[]} calls */
export function ring(calls) {
  const arrived = Date.now();
  /** It keeps the lock, where there are locks, until the other tabs can read its claim. */
  async function play() {
    if (!calls.filter((call) => claimSound(call, arrived)).length) return;
    sounds.call();
    await new Promise((resolve) => setTimeout(resolve, SOUND_MILLISECONDS));
  }
  const { hidden, untouched } = YIELD_MILLISECONDS;
  const isUntouched = navigator.userActivation?.hasBeenActive === false;
  setTimeout(
    () => navigator.locks?.request("tavla.ring", play) ?? play(),
    isUntouched ? untouched : document.hidden ? hidden : 0,
  );
}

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
