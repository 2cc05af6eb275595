// A list that changes by itself, without putting another row under the finger. Rows keep their
// order, one that has gone keeps its place for a while, and one that is new or has moved takes no
// press on its `.binding` button for a moment.

import { fillIfChanged, html } from "../../ui/dom.js";

const GONE_MILLISECONDS = 2500;
export const UNARMED_MILLISECONDS = 700;
const mouse = matchMedia("(hover: hover)");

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

// With its padding, which is the top bar's room.
new ResizeObserver(disarmMoved).observe(document.body, { box: "border-box" });

/**
 * @template {{id: string}} Item
 * @param {(item: Item) => Child[]} draw a row's content
 * @param {number} linger the milliseconds for which a row that has gone keeps its place
 */
export function steadyList(draw, linger = GONE_MILLISECONDS) {
  const element = html("ul", { class: "steady" });
  /** @type {Map<string, HTMLElement>} */
  const rows = new Map();
  let timer = 0;

  /** All at once, so that a busy list moves seldom, and not while a mouse is aiming at it. */
  function removeGone() {
    const aiming = linger && mouse.matches && element.querySelector("li:hover");
    timer = aiming ? setTimeout(removeGone, linger) : 0;
    if (aiming) return;
    for (const [id, row] of rows) if (row.inert && rows.delete(id)) row.remove();
    disarmMoved();
  }

  /** @param {Item[]} items */
  function show(items) {
    const ids = new Set(items.map(({ id }) => id));
    for (const [id, row] of rows) {
      row.inert = !ids.has(id);
      if (row.inert && !timer) timer = setTimeout(removeGone, linger);
    }
    for (const item of items) {
      const row = rows.get(item.id) ?? element.appendChild(html("li"));
      rows.set(item.id, row);
      fillIfChanged(row, item, () => draw(item));
    }
    disarmMoved();
  }

  return { element, show };
}
