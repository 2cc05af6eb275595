// The positions that she has starred, with her notes.

import { openDecisionExport } from "../../components/analysis/decision-export.js";
import { PositionList, positionLink } from "../../components/analysis/position-list.js";
import { listPage } from "../../components/analysis/position-page.js";
import { Notice } from "../../components/page/notice.js";
import { request, retryRequest } from "../../net/backend.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { askFirst, button, iconButton } from "../../ui/widgets.js";

/** @param {AbortSignal} signal */
export function starsScreen(signal) {
  const notice = new Notice();
  const exporting = button(t("exporting.title"), () => openDecisionExport({ kind: "stars" }));
  exporting.disabled = true;

  /** @param {Schemas["StarView"]} star */
  function remove({ position, decision, note }) {
    const query = { position, roll: decision.roll.join("") };
    const run = () =>
      request("DELETE /api/stars", { query }).then(() => list.refresh(), notice.catch);
    askFirst(
      t("star.remove"),
      { label: t("action.delete"), run },
      html("p", { class: "note" }, note),
    );
  }

  /** @type {PositionList<Schemas["StarView"]>} */
  const list = new PositionList(signal, {
    async load(offset, limit, signal) {
      const query = { limit: offset + limit + 1 }; // one more shows whether there are more
      const stars = await retryRequest("GET /api/stars", { query, signal }, notice.report);
      if (stars) exporting.disabled = !stars.length;
      return stars && { items: stars.slice(offset, offset + limit), total: stars.length };
    },
    draw: (star) => [
      positionLink(
        star,
        html("strong", {}, star.decision.roll.join("-")),
        html("p", { class: "note", dir: "auto" }, star.note),
      ),
      iconButton("delete", t("star.remove"), () => remove(star)),
    ],
    empty: () => t("star.none"),
  });
  list.open("#/positions/starred");
  return listPage(
    [html("h1", {}, t("star.list"))],
    html("div", { class: "uses" }, exporting),
    notice.element,
    list.element,
  );
}
