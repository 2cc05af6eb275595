// Whether the page may go to a table by itself.

import { isDialogOpen } from "../../ui/widgets.js";
import { running } from "./running-clocks.js";

/** A real board's score and clock, a position that is being set up, and what a hall looks at. */
const KEPT_SCREENS = /^#\/(board|position|tv|print)\b/;
const TEXT_FIELDS = "textarea, input:not([type=checkbox], [type=radio], [type=range])";

function hasTypedWork() {
  const fields = /** @type {NodeListOf<HTMLInputElement>} */ (
    document.querySelectorAll(TEXT_FIELDS)
  );
  return [...fields].some((field) => !field.readOnly && field.value !== field.defaultValue);
}

/** Whether she loses nothing by being taken off this screen unasked. */
export const mayBeTakenAway = () =>
  !running?.size && !isDialogOpen() && !KEPT_SCREENS.test(location.hash) && !hasTypedWork();
