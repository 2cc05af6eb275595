// The dialog that saves the match of a reviewed file: as it was given, or converted to .mat.

import { Notice } from "../../components/page/notice.js";
import { addressOf, request } from "../../net/backend.js";
import { SECONDS } from "../../net/http.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { openDialog, whileOpen } from "../../ui/widgets.js";

/** @param {Schemas["ReviewView"]} view of her own review */
export function openFileExport({ id, file_name }) {
  const path = { review_id: id };
  const name = file_name?.split("/").pop() || "match";
  const notice = new Notice();
  const given = html("a", { download: name }, t("review.save_file"));
  const converting = html("progress", { "aria-label": t("export.mat") });
  const dialog = openDialog(t("export.title"), given, converting, notice.element);
  const signal = whileOpen(dialog);

  /** @param {any} file */
  function offer(file) {
    const href = URL.createObjectURL(file);
    addEventListener("hashchange", () => URL.revokeObjectURL(href), { once: true });
    const download = `${name.replace(/\.\w{1,4}$/, "")}.mat`;
    converting.replaceWith(html("a", { href, download }, t("export.mat")));
  }

  addressOf("GET /api/reviews/{review_id}/file", { path }).then((href) => {
    given.href = href;
  }, notice.catch);
  // It is fetched before it is offered, since a link could not show a refusal.
  request("GET /api/reviews/{review_id}/mat", { path, signal, seconds: SECONDS.long })
    .then(offer, (error) => signal.aborted || notice.catch(error))
    .finally(() => converting.remove());
}
