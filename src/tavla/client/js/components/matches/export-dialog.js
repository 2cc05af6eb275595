// The dialog for saving a table's match as a file.

import { urlOf } from "../../net/http.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { openDialog } from "../../ui/widgets.js";

/** @param {string} id */
export function openExport(id) {
  const name = `tavla-${id.slice(0, 8)}`;
  const path = { table_id: id };
  const record = urlOf("GET /api/v1/tables/{table_id}/record", { path });
  const mat = urlOf("GET /api/tables/{table_id}/mat", { path });
  openDialog(
    t("export.title"),
    html("a", { href: record, download: `${name}.json` }, t("export.record")),
    html("a", { href: mat, download: `${name}.mat` }, t("export.mat")),
  );
}
