// Quick game's button, with its choice of no clock, for the first screen and the lobby.

import { changeSettings, settings } from "../../ui/settings.js";
import { t } from "../../ui/text.js";
import { button, toggle } from "../../ui/widgets.js";
import { offers } from "./offers.js";

/** @param {string} kind the button's class */
export function quickGame(kind) {
  const start = button(t("lobby.quick"), offers.quickGame, kind);
  const noClock = toggle(t("setup.no_clock"), !settings.quickClock, (on) => {
    changeSettings({ quickClock: !on });
    if (offers.waiting.some(({ quick }) => quick)) offers.quickGame();
  });
  return { start, noClock };
}
