// Makes a sound in only one of a browser's tabs, and best in one that she sees.

import { sounds } from "../../ui/sound.js";
import { claimSound } from "./call-memory.js";

/** How long a tab leaves the sound to a better one. One that was never pressed cannot make any. */
const YIELD_MILLISECONDS = { hidden: 400, untouched: 1500 };
const SOUND_MILLISECONDS = 500;

/** @param {import("./call-memory.js").Noted[]} causes @param {"call" | "hurry"} sound */
export function ring(causes, sound = "call") {
  const arrived = Date.now();
  /** It keeps the lock, where there are locks, until the other tabs can read its claim. */
  async function play() {
    if (!causes.filter((cause) => claimSound(cause, arrived)).length) return;
    sounds[sound]();
    await new Promise((resolve) => setTimeout(resolve, SOUND_MILLISECONDS));
  }
  const { hidden, untouched } = YIELD_MILLISECONDS;
  const isUntouched = navigator.userActivation?.hasBeenActive === false;
  setTimeout(
    () => navigator.locks?.request("tavla.ring", play) ?? play(),
    isUntouched ? untouched : document.hidden ? hidden : 0,
  );
}
