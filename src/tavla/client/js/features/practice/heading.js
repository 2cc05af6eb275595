// What stands beside a puzzle or a slide: the title, whose checkers are hers, the pips, the round.

import { chip } from "../../components/colour-chip.js";
import { pipsOf } from "../../model/position.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";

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

/** A mark for each puzzle. @param {Schemas["NextView"]} round */
export function roundMarks({ results, left, puzzle }) {
  const current = puzzle ? results.length - +puzzle.is_open : -1;
  const items = Array.from({ length: results.length + left }, (_, index) => {
    const result = index in results ? (results[index] ? "right" : "wrong") : "";
    const sign = result && (results[index] ? "✓" : "✗");
    return html("li", { class: result, "aria-current": index === current && "step" }, sign);
  });
  return html("ol", { class: "round", "aria-hidden": "true" }, ...items);
}
