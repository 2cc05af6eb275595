// The match against the computer to which the lessons and Study lead.

import { changeSettings, isChosen, settings } from "../../ui/settings.js";
import { startAtOnce } from "./start-match.js";

/** Who has never chosen a level begins at the first, where the tutor is on. @param {Host} host @param {AbortSignal} signal */
export function startFirstMatch(host, signal) {
  if (!isChosen("level")) changeSettings({ level: 1 });
  /** @type {Schemas["Setup-Input"]} */
  const setup = { seats: [{}, { level: settings.level }], length: settings.length };
  return startAtOnce(host, setup, signal);
}
