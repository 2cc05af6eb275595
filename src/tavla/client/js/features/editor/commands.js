// The ways out of the editor: a match, a link, a picture and a search.

import { startMatch } from "../../components/matches/start-match.js";
import { shareLink } from "../../components/page/share-link.js";
import { editorLink } from "../../model/links.js";
import { similarLink } from "../../model/search-address.js";
import { goTo } from "../../ui/address.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { button, openDialog } from "../../ui/widgets.js";
import { openPicture } from "./picture.js";
import { setupAfter } from "./play-on.js";

/** @import { Notice } from "../../components/page/notice.js" */
/** @import { EditedDecision } from "../../model/links.js" */
/** @import { Known } from "./memory.js" */
/** @typedef {{decision: EditedDecision, known: Known, chosen?: RankedPlay}} Shown */

/**
 * @param {AbortSignal} signal @param {Host} host @param {Notice} notice
 * @param {() => Promise<Shown | undefined>} shown gives nothing while there is no position to act on
 */
export function commandRow(signal, host, notice, shown) {
  /** @param {string} label @param {(shown: Shown) => unknown} work @param {string} [kind] */
  function command(label, work, kind) {
    const run = () => shown().then((found) => found && work(found));
    return button(label, () => run().catch(notice.catch), kind);
  }
  /** @param {Shown} shown */
  const playOn = async ({ decision, chosen }) =>
    startMatch(host, await setupAfter(host.analyst, decision, chosen, signal), signal);
  /** @param {Shown} shown */
  const share = async ({ decision }) =>
    openDialog(t("editor.share"), await shareLink(editorLink(decision)));
  return html(
    "div",
    { class: "row ways-out" },
    command(t("editor.play_on"), playOn, "primary"),
    command(t("editor.share"), share),
    command(t("picture.open"), (found) => openPicture(host.analyst, found)),
    command(t("find.similar"), ({ decision }) => goTo(similarLink(decision))),
  );
}
