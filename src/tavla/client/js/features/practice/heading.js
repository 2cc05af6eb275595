// What stands beside a puzzle or a slide: the title, whose checkers are hers, the pips, the round.

import { chip } from "../../components/colour-chip.js";
import { pipsOf } from "../../model/position.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";

const MOST_MARKS = 100;

/** @param {string} title @param {Sides} [sides] @param {{hidesPips?: boolean}} [options] */
export function heading(title, sides, { hidesPips } = {}) {
  /** @param {number[]} side @param {number} player */
  const label = (side, player) =>
    html(
      "span",
      {},
      chip(player),
      player === 0 && t("player.you"),
      !hidesPips && html("span", { class: "pips" }, t("player.pips", { count: pipsOf(side) })),
    );
  const players = sides?.slice(0, hidesPips ? 1 : 2).map(label) ?? [];
  return html("header", {}, html("h2", {}, title), html("p", { class: "sides" }, ...players));
}

/** A mark for each puzzle, in the part of a long round where she is. @param {Schemas["NextView"]} round */
export function roundMarks({ results, left, puzzle }) {
  const current = puzzle ? results.length - +puzzle.is_open : -1;
  const total = results.length + left;
  const first = Math.floor((puzzle ? current : total - 1) / MOST_MARKS) * MOST_MARKS;
  const items = Array.from({ length: total && Math.min(total - first, MOST_MARKS) }, (_, step) => {
    const index = first + step;
    const result = index in results ? (results[index] ? "right" : "wrong") : "";
    const sign = result && (results[index] ? "✓" : "✗");
    return html("li", { class: result, "aria-current": index === current && "step" }, sign);
  });
  return html("ol", { class: "round", "aria-hidden": "true" }, ...items);
}
