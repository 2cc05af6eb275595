// Whether the player can be reached on this screen, and whether it may go to a table by itself.

import { isDialogOpen } from "../../ui/widgets.js";
import { atStake, running } from "./running-clocks.js";

/** They are for a room full of people, or for paper. */
const PUBLIC_SCREENS = /^#\/(tv|print)\b/;
/** A real board's score and clock, and a position that is being set up. */
const KEPT_SCREENS = /^#\/(board|position)\b/;
const TEXT_FIELDS = "textarea, input:not([type=checkbox], [type=radio], [type=range])";

export const isPublicScreen = () => PUBLIC_SCREENS.test(location.hash);

/** A TV that was left on does not show that she is here. */
export const isLooking = () => !document.hidden && !isPublicScreen();

function hasTypedWork() {
  const fields = /** @type {NodeListOf<HTMLInputElement>} */ (
    document.querySelectorAll(TEXT_FIELDS)
  );
  return [...fields].some((field) => !field.readOnly && field.value !== field.defaultValue);
}

/** Whether she loses nothing by being taken off this screen unasked. */
export const mayBeTakenAway = () =>
  !running?.size &&
  !atStake.size &&
  !isDialogOpen() &&
  !KEPT_SCREENS.test(location.hash) &&
  !hasTypedWork();
