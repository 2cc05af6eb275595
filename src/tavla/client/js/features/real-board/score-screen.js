// Keep score. All that it shows is read from the stored sheet, which every tab shares.

import { page } from "../../components/page/page.js";
import { onDevice } from "../../model/place.js";
import { renewal } from "../../model/renewal.js";
import { fill, html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { card } from "../../ui/widgets.js";
import { stopped } from "./clock.js";
import { keepSheet, keptSheet, onSheetChange } from "./kept.js";
import { withTerms } from "./sheet.js";
import { SheetView } from "./sheet-view.js";
import { termsForm } from "./terms-form.js";

/** @import { Sheet } from "./sheet.js" */

/** A match on the screen hides the clock, so going to one, as for a challenge, pauses it. */
function pauseForMatch() {
  const sheet = keptSheet();
  if (sheet?.clock && location.hash.startsWith("#/table/"))
    keepSheet({ ...sheet, clock: stopped(sheet.clock, Date.now()) });
}

/** The form for a new sheet, or the sheet that is kept. @param {AbortSignal} signal @returns {AppScreen} */
export function scoreScreen(signal) {
  const element = html("div");
  const renew = renewal(signal);
  /** Null while the form is shown. @type {SheetView | null | undefined} */
  let view;
  /** @type {import("./tournament/sending.js").Sending | undefined} */
  let sending;
  /** @param {Sheet | null} sheet */
  function keep(sheet) {
    keepSheet(sheet);
    draw();
  }
  function draw() {
    if (signal.aborted) return;
    const sheet = keptSheet();
    if (sheet && !view) {
      view = new SheetView(renew(), sheet, keep, (shown) => sending?.adviceFor(shown) ?? {});
      fill(element, view.element);
    } else if (sheet) view?.show(sheet);
    else if (view !== null) {
      renew();
      view = null;
      const form = termsForm(null, (terms) => keep(withTerms(null, terms)));
      const main = html("main", {}, html("h1", {}, t("score.title")), card("", false, form));
      fill(element, page("board-hub", main).element);
    }
  }
  draw();
  // The static site has no tournaments. Without a network, the score is kept all the same.
  if (!onDevice)
    import("./tournament/sending.js").then(({ Sending }) => {
      sending = new Sending(signal, keep, draw);
      draw();
    }, console.warn);
  onSheetChange(signal, draw);
  signal.addEventListener("abort", pauseForMatch);
  return { element };
}
