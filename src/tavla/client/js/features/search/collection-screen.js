// A collection: its positions, and what she can do with it.

import { openDecisionExport } from "../../components/analysis/decision-export.js";
import {
  judgedCaption,
  PositionList,
  positionLink,
} from "../../components/analysis/position-list.js";
import { listPage } from "../../components/analysis/position-page.js";
import { Notice } from "../../components/page/notice.js";
import { practiseDeck } from "../../components/practise.js";
import { request, retryRequest } from "../../net/backend.js";
import { replaceWith } from "../../ui/address.js";
import { fill, html } from "../../ui/dom.js";
import { day, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { aside, askFirst, button, iconButton } from "../../ui/widgets.js";
import { askForName } from "./keeping.js";

/** @param {AbortSignal} signal @param {string} id */
export function collectionScreen(signal, id) {
  const path = { collection_id: id };
  const notice = new Notice();
  const [title, size] = [html("h1", { class: "given-name" }), aside()];
  let name = "";

  function rename() {
    askForName(t("collection.rename"), name, async (name) => {
      await request("PATCH /api/collections/{collection_id}", { path, body: { name } });
      list.refresh();
    });
  }

  function erase() {
    const run = () =>
      request("DELETE /api/collections/{collection_id}", { path }).then(
        () => signal.aborted || replaceWith("#/review"),
        notice.catch,
      );
    const detail = t("collection.delete_detail", { name });
    askFirst(t("collection.delete"), { label: t("action.delete"), run }, detail);
  }

  /** @param {Schemas["CollectedView"]} position */
  function remove({ number, decision, play }) {
    const run = () =>
      request("DELETE /api/collections/{collection_id}/positions/{number}", {
        path: { ...path, number },
      }).then(() => list.refresh(), notice.catch);
    const which = `${decision.roll.join("-")}: ${play}`;
    askFirst(t("collection.remove"), { label: t("collection.remove_it"), run }, which);
  }

  const edits = [
    iconButton("edit", t("collection.rename"), rename),
    iconButton("delete", t("collection.delete"), erase),
  ];
  const uses = [
    button(
      t("practice.start"),
      () => practiseDeck(`collection-${id}`).catch(notice.catch),
      "primary",
    ),
    button(t("exporting.short"), () => openDecisionExport({ kind: "collection", id }, name)),
  ];
  /** @param {Schemas["CollectionHead"]} [head] */
  function showHead(head) {
    for (const control of edits) control.disabled = !head;
    for (const control of uses) control.disabled = !head?.count;
    fill(size, head && t("collection.count", { count: head.count }));
    if (head) name = head.name ?? "";
    fill(title, printable(name) || t("collection.title"));
  }

  /** @type {PositionList<Schemas["CollectedView"]>} */
  const list = new PositionList(signal, {
    async load(offset, limit, signal) {
      const options = { path, query: { offset, limit }, signal };
      const route = "GET /api/collections/{collection_id}";
      const found = await retryRequest(route, options, notice.report);
      if (signal.aborted) return undefined;
      showHead(found);
      return found && { items: found.positions, total: found.count };
    },
    draw: (position) => [
      positionLink(position, ...judgedCaption(position, day(position.played_at))),
      iconButton("close", t("collection.remove"), () => remove(position)),
    ],
    empty: () => t("collection.empty"),
  });
  showHead();
  list.open(`#/collection/${id}`);
  return listPage(
    [title, ...edits],
    html("div", { class: "result-head" }, size, html("div", { class: "uses" }, ...uses)),
    notice.element,
    list.element,
  );
}
