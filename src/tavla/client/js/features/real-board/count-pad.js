// The pad that gives a point its count: a row of checkers in each colour.

import { CHECKERS } from "../../model/position.js";
import { range } from "../../model/range.js";
import { html } from "../../ui/dom.js";
import { colourOf } from "../../ui/settings.js";
import { t } from "../../ui/text.js";
import { openDialog, repeating } from "../../ui/widgets.js";

const MOST_SHOWN = 6;

/** @param {(player: number, count: number) => void} enter */
export function countPad(enter) {
  /** @param {number} player @param {string} text @param {() => void} onclick */
  function key(player, text, onclick) {
    const colour = colourOf(player);
    const attributes = {
      class: colour,
      "aria-label": t(`spot.${colour}`, { count: text }),
      onclick,
    };
    return html("button", attributes, html("span", {}, text));
  }
  /** @param {number} player */
  function askForMore(player) {
    const keys = range(MOST_SHOWN + 1, CHECKERS).map((count) =>
      key(player, `${count}`, () => {
        dialog.close();
        enter(player, count);
      }),
    );
    const dialog = openDialog(t("ask.how_many"), html("div", { class: "count-pad" }, ...keys));
  }
  const rows = [0, 1].flatMap((player) => [
    ...range(1, MOST_SHOWN).map((count) =>
      repeating(key(player, `${count}`, () => enter(player, count))),
    ),
    key(player, `${MOST_SHOWN + 1}+`, () => askForMore(player)),
  ]);
  return html("div", { class: "count-pad" }, ...rows);
}
