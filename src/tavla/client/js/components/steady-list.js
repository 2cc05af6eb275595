// A list that changes by itself, without putting another row under the finger. Rows keep their
// order, one that has gone keeps its place for a while, and one that is new or has moved takes no
// press on its `.binding` button for a moment.

import { fill, html } from "../ui/dom.js";

/** @import { Child } from "../ui/dom.js" */

const GONE_MILLISECONDS = 2500;
const UNARMED_MILLISECONDS = 700;

/** @type {WeakMap<Element, {top: number, timer: number}>} */
const places = new WeakMap();

function disarmMoved() {
  for (const button of document.querySelectorAll(".steady .binding")) {
    const top = button.getBoundingClientRect().top + scrollY;
    const before = places.get(button);
    if (before && Math.abs(before.top - top) < 2) continue;
    clearTimeout(before?.timer);
    button.ariaDisabled = "true";
    const timer = setTimeout(() => button.removeAttribute("aria-disabled"), UNARMED_MILLISECONDS);
    places.set(button, { top, timer });
  }
}

new ResizeObserver(disarmMoved).observe(document.body);

/**
 * @template {{id: string}} Item
 * @param {(item: Item) => Child[]} draw a row's content
 * @param {number} linger the milliseconds for which a row that has gone keeps its place
 */
export function steadyList(draw, linger = GONE_MILLISECONDS) {
  const element = html("ul", { class: "steady" });
  /** @type {Map<string, {row: HTMLElement, drawn?: string, timer?: number}>} */
  const rows = new Map();

  /** @param {string} id */
  function remove(id) {
    rows.get(id)?.row.remove();
    rows.delete(id);
    disarmMoved();
  }

  /** @param {Item[]} items */
  function show(items) {
    const ids = new Set(items.map(({ id }) => id));
    for (const [id, entry] of rows) {
      if (ids.has(id) || entry.row.inert) continue;
      entry.row.inert = true;
      entry.timer = setTimeout(remove, linger, id);
    }
    for (const item of items) {
      const entry = rows.get(item.id) ?? { row: element.appendChild(html("li")) };
      const drawn = JSON.stringify(item);
      if (drawn !== entry.drawn) fill(entry.row, ...draw(item));
      clearTimeout(entry.timer);
      entry.row.inert = false;
      rows.set(item.id, { row: entry.row, drawn });
    }
    disarmMoved();
  }

  return { element, show };
}
