// What television and paper share: cutting a list into pages, and making names fit.

import { html } from "../../ui/dom.js";

/** A name or a heading, which a television sets as much smaller as it needs. @param {Child} name */
export const fittedName = (name) => html("span", { class: "fitted" }, html("span", {}, name));

/** @template T @param {T[]} items @param {number} size */
export const inPages = (items, size) =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, n) =>
    items.slice(n * size, (n + 1) * size),
  );
