// Quick game's button, with its choice of no clock, for the first screen and the lobby.

import { changeSettings, settings } from "../../ui/settings.js";
import { t } from "../../ui/text.js";
import { button, toggle } from "../../ui/widgets.js";
import { me, requirePlayer } from "../players/me.js";

/** A visitor without a name does not fetch them. A player's page has them already. */
const loadOffers = async () => (await import("./offers.js")).offers;

/** @param {string} kind the button's class */
export function quickGame(kind) {
  const search = async () => (await requirePlayer()) && (await loadOffers()).quickGame();
  const noClock = toggle(t("setup.no_clock"), !settings.quickClock, async (on) => {
    changeSettings({ quickClock: !on });
    if (me && (await loadOffers()).waiting.some(({ quick }) => quick)) await search();
  });
  return { start: button(t("lobby.quick"), search, kind), noClock };
}
