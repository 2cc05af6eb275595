// The dialog that saves decisions as an Anki deck or a CSV file.

import { onDevice } from "../../model/place.js";
import { deviceBackend, request } from "../../net/backend.js";
import { SECONDS } from "../../net/http.js";
import { fill, html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { aside, button, dropdown, openDialog, whileOpen } from "../../ui/widgets.js";
import { csvQuery } from "../club/csv.js";
import { Notice } from "../page/notice.js";

/** @typedef {Schemas["Exporting"]} Exporting */
/** @typedef {{names: Map<number, string>, chosen: number}} Players those of a review, by index */

const ROUTE = "POST /api/export";
const EVERYONE = -1;

/**
 * Only a device says how far it is.
 * @param {Exporting} body @param {AbortSignal} signal @param {(share: number) => void} onProgress
 * @returns {Promise<any>} the file
 */
const fileFor = async (body, signal, onProgress) =>
  onDevice
    ? (await deviceBackend()).ask(ROUTE, { body, signal }, ({ progress }) => onProgress(progress))
    : request(ROUTE, { body, signal, seconds: SECONDS.long });

/**
 * Closing the dialog stops the work.
 * @param {Exporting["source"]} source @param {string} [name] for the file
 * @param {Players} [players] between whom she chooses
 */
export function openDecisionExport(source, name = "", players) {
  const notice = new Notice();
  const bar = html("progress", { hidden: true, "aria-label": t("exporting.working") });
  const status = html("p", { role: "status" });
  let player = players?.chosen ?? EVERYONE;

  /** @param {Exporting["format"]} format */
  async function save(format) {
    if (!bar.hidden) return;
    const whose = player === EVERYONE ? {} : { player };
    const body = { source: { ...source, ...whose }, format, ...csvQuery() };
    notice.show();
    bar.removeAttribute("value");
    bar.hidden = false;
    fill(status, t("exporting.working"));
    bar.scrollIntoView({ block: "nearest" });
    try {
      const file = await fileFor(body, signal, (share) => Object.assign(bar, { value: share }));
      if (!signal.aborted) offer(file, `${["tavla", name].filter(Boolean).join("-")}.${format}`);
    } catch (error) {
      fill(status);
      if (!signal.aborted) notice.catch(error);
    } finally {
      bar.hidden = true;
    }
  }

  /** The link stays, for a browser that saves nothing so long after the press. @param {Blob} file @param {string} download */
  function offer(file, download) {
    const link = html("a", { href: URL.createObjectURL(file), download }, download);
    addEventListener("hashchange", () => URL.revokeObjectURL(link.href), { once: true });
    fill(status, t("exporting.ready"), " ", link);
    link.click();
  }

  const dialog = openDialog(
    t("exporting.title"),
    players &&
      dropdown(
        t("exporting.whose"),
        [...players.names.keys(), EVERYONE],
        (one) => players.names.get(one) ?? t("exporting.everyone"),
        player,
        (one) => (player = one),
      ),
    button(t("exporting.anki"), () => save("apkg")),
    aside(t(players ? "exporting.cards_of_marks" : "exporting.cards"), " ", t("exporting.again")),
    button(t("exporting.csv"), () => save("csv")),
    aside(t("exporting.rows")),
    html("div", { class: "outlook" }, notice.element, status, bar),
  );
  dialog.classList.add("decision-export");
  const signal = whileOpen(dialog);
}
