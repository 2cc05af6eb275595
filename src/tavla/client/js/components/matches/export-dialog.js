// The dialog for saving a table's match as a file.

import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { openDialog } from "../../ui/widgets.js";

/** @param {Session} session @param {string} id its table's */
export async function openExport(session, id) {
  const name = `tavla-${id.slice(0, 8)}`;
  const [record, mat] = await Promise.all([session.record("json"), session.record("mat")]);
  openDialog(
    t("export.title"),
    html("a", { href: record, download: `${name}.json` }, t("export.record")),
    html("a", { href: mat, download: `${name}.mat` }, t("export.mat")),
  );
}
