// Decides whether the settings make the next roll or play automatic.

import { OFF } from "../../model/points.js";
import { settings } from "../../ui/settings.js";

/** @import { Turn } from "../../model/turn.js" */

/** @param {View} view @param {Turn | null} turn */
export function isAutomatic({ setup, phase, player, event, contact }, turn) {
  if (event === "taken_back") return false; // or the same play would be made again at once
  if (phase === "roll")
    return settings.autoRoll && !setup.typed_dice && !!setup.seats[player ?? 0].mine;
  if (!turn || turn.path.length) return false;
  if (settings.noConfirm && turn.blocked) return true;
  if (settings.autoForced && turn.choices.forced) return true;
  return (
    settings.autoBearOff && !contact && turn.mostBorneOff().some(([, target]) => target === OFF)
  );
}
