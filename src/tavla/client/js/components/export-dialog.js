// Saving a table's match as a file.

import { html } from "../ui/dom.js";
import { t } from "../ui/text.js";
import { openDialog } from "../ui/widgets.js";

/** @param {string} id */
export function openExport(id) {
  const name = `tavla-${id.slice(0, 8)}`;
  openDialog(
    t("export.title"),
    html("a", { href: `api/v1/tables/${id}/record`, download: `${name}.json` }, t("export.record")),
    html("a", { href: `api/tables/${id}/mat`, download: `${name}.mat` }, t("export.mat")),
  );
}
