// Study's card of the positions that she keeps: her stars and her collections.

import { html } from "../../ui/dom.js";
import { day, dotted, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { aside, card, linkRow } from "../../ui/widgets.js";

const SHOWN = 5;

/** @param {string} href @param {string} title @param {string} note */
const row = (href, title, note) =>
  html("li", {}, linkRow(href, undefined, title, html("small", {}, note)));

/** @param {Schemas["CollectionHead"][]} collections @param {number} stars how many she has */
export function collectionsCard(collections, stars) {
  const rows = collections.map(({ id, name, count, created_at }) => {
    const note = dotted([t("collection.count", { count }), day(created_at)]);
    return row(`#/collection/${id}`, printable(name ?? ""), note);
  });
  const rest = rows.splice(SHOWN);
  return card(
    "matches collections",
    t("collection.list"),
    html(
      "ul",
      {},
      stars > 0 && row("#/positions/starred", t("star.list"), t("star.count", { count: stars })),
      ...rows,
    ),
    rest.length > 0 &&
      html("details", {}, html("summary", {}, t("collection.older")), html("ul", {}, ...rest)),
    !rows.length && aside(t("collection.none")),
  );
}
