// The dialog with the link to a tournament or a season, or to its television.

import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { openDialog } from "../../ui/widgets.js";
import { shareLink } from "../page/share-link.js";

/**
 * @param {string} route @param {string} key of its title, and with `_detail` of its words
 * @param {AbortSignal} signal @param {Optional<string>} more the words of a link below it, to `href`
 */
export async function openLinkDialog(route, key, signal, more, href = route) {
  const link = await shareLink(route);
  if (!signal.aborted)
    openDialog(t(key), t(`${key}_detail`), link, more && html("a", { href }, more));
}
