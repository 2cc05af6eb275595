// Adding and removing the organisers of a tournament or a season.

import { marked } from "../../ui/bot-mark.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { aside, askFirst, button, form, openDialog, whileOpen } from "../../ui/widgets.js";
import { Notice } from "../page/notice.js";
import { me } from "../players/me.js";
import { NameSearch } from "../players/name-search.js";
import { shownName } from "../players/player-label.js";

/** @typedef {{kind: "add_organiser", name: string} | {kind: "remove_organiser", player_id: string}} Change */

/**
 * @param {() => Schemas["NamedPlayerView"][]} current
 * @param {(change: Change) => Promise<unknown>} send it throws a refusal
 */
export function openOrganisers(current, send) {
  const [organisers, open, notice] = [current(), new AbortController(), new Notice()];
  const without = organisers.map(({ id }) => id);
  const search = new NameSearch({ label: t("organisers.name"), signal: open.signal, without });
  /** @param {Change} change */
  function make(change) {
    notice.show();
    return send(change).then(
      () => {
        dialog.close();
        if (change.kind === "add_organiser") openOrganisers(current, send);
      },
      (error) => search.explain(error) || notice.catch(error),
    );
  }
  const add = () => make({ kind: "add_organiser", name: search.value });
  /** Only another can bring her back. @param {string} player_id */
  function remove(player_id) {
    const run = () => make({ kind: "remove_organiser", player_id });
    if (player_id !== me?.id) return run();
    const label = t("organisers.step_down");
    return askFirst(label, { label, run }, t("organisers.step_down_detail"));
  }
  const rows = organisers.map(({ id, name, bot }) =>
    html(
      "li",
      {},
      html("div", {}, marked(shownName(name), bot)),
      organisers.length > 1 && button(t("editor.remove"), () => remove(id)),
    ),
  );
  const dialog = openDialog(
    t("organisers.title"),
    // First, so that its suggestions have room.
    form("", search.element, button(t("organisers.add"), add, "primary"), notice.element),
    aside(t("organisers.detail")),
    html("ul", { class: "entrant-rows" }, ...rows),
  );
  whileOpen(dialog).addEventListener("abort", () => open.abort());
}
