// What television and paper share: cutting a list into pages, and making names fit.

import { html } from "../../ui/dom.js";

const LONG_NAME = 15;

/** A long name is marked, so that television and paper can set it smaller. @param {Child} name */
export function fittedName(name) {
  const element = html("span", {}, name);
  if (element.textContent.length > LONG_NAME) element.className = "long";
  return element;
}

/** @template T @param {T[]} items @param {number} size */
export const inPages = (items, size) =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, n) =>
    items.slice(n * size, (n + 1) * size),
  );
