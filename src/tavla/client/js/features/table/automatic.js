// Decides whether the settings make the next roll or play automatic.

import { hasAgreedTo } from "../../components/matches/start-match.js";
import { OFF } from "../../model/points.js";
import { settings } from "../../ui/settings.js";

/** @import { Turn } from "../../model/turn.js" */

/** @param {View} view @param {Turn | null} turn */
export function isAutomatic({ setup, phase, player, awaited, event, contact }, turn) {
  if (event === "taken_back") return false; // or the same play would be made again at once
  if (phase === "roll")
    return (
      settings.autoRoll && !setup.typed_dice && awaited === player && setup.seats[player ?? 0].mine
    );
  if (!turn || turn.path.length) return false;
  if (settings.noConfirm && turn.blocked) return true;
  if (settings.autoForced && turn.choices.forced) return true;
  return (
    settings.autoBearOff && !contact && turn.mostBorneOff().some(([, target]) => target === OFF)
  );
}

/** @param {View} view */
export const isUnseated = ({ you, seats }) => you.some((seat) => !seats[seat].ready);

/** A look at a rated match, such as a rematch, must not begin it. @param {View} view */
export const mustAskToSit = (view) => isUnseated(view) && view.rated && !hasAgreedTo(view.id);
