// On a device: the board from the press on Play, until Python is up and has set up the match.

import { ORDERED } from "../../components/matches/start-match.js";
import { openSettings } from "../../components/page/settings-dialog.js";
import { START, sidesOf } from "../../model/position.js";
import { retry } from "../../model/retry.js";
import { PlayLayout } from "../../play/layout.js";
import { replaceWith } from "../../ui/address.js";
import { keepNote, readNote } from "../../ui/storage.js";
import { refusalText, t } from "../../ui/text.js";
import { leadsTo, whileOpen } from "../../ui/widgets.js";

/** @param {AbortSignal} signal @param {Host} host @returns {AppScreen} */
export function newMatchScreen(signal, host) {
  const layout = new PlayLayout({ signal, kind: "match", openMenu: openSettings });
  layout.board.set({ sides: sidesOf(START, START) });
  /** @param {Command} primary */
  const show = (primary) =>
    layout.showPrompt({
      headline: t("starting.match"),
      primary,
      undo: leadsTo(t("nav.home"), "#/"),
    });
  /** @type {ShowRefusal} */
  const report = (refusal) => layout.notify(refusal && refusalText(refusal));

  async function setUp() {
    show({ label: t("action.throw") });
    /** The setup, and then the table's ID. @type {Schemas["Setup-Input"] | string | null} */
    const order = JSON.parse(readNote(ORDERED) ?? "null");
    if (!order) return replaceWith("#/");
    report();
    const id =
      typeof order === "string"
        ? order
        : await retry(() => host.createTable(order, signal), signal, report);
    if (!id) return show({ label: t("starting.again"), run: setUp });
    keepNote(ORDERED, JSON.stringify(id));
    const go = () => signal.aborted || replaceWith(`#/table/${id}`);
    const dialog = document.querySelector("dialog"); // a new screen would close it
    if (dialog?.open) whileOpen(dialog).addEventListener("abort", go);
    else go();
  }

  setUp();
  return { element: layout.element };
}

/** Keep the checkers in place as the table takes over from that screen. @param {string} id @param {PlayLayout} layout */
export function takeOver(id, layout) {
  if (readNote(ORDERED) !== JSON.stringify(id)) return;
  keepNote(ORDERED, null);
  layout.board.set({ sides: sidesOf(START, START) });
}
