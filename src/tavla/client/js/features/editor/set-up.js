// The tools for setting up a position: its checkers, the side on roll, the score and the rules.

import { colourName } from "../../components/colour-chip.js";
import { handedOver } from "../../model/decision.js";
import { swapped } from "../../model/pair.js";
import { START, sidesOf } from "../../model/position.js";
import { range } from "../../model/range.js";
import { MAX_LENGTH } from "../../model/setup.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { button, choice, dropdown, toggle } from "../../ui/widgets.js";
import { REMOVE } from "./edit-input.js";

/** @import { EditedDecision } from "../../model/links.js" */
/** @import { EditInput } from "./edit-input.js" */
/** @import { Line } from "./line.js" */

const AWAYS = range(0, MAX_LENGTH);

/**
 * @param {EditInput} input @param {(change: (line: Line) => void) => void} edit
 * @returns {{element: HTMLElement, show: (decision: EditedDecision) => void}}
 */
export function setUpTools(input, edit) {
  /** @param {(decision: EditedDecision) => Partial<EditedDecision>} changed */
  const setUp = (changed) => edit((line) => line.setUp(changed(line.decision)));
  const toolText = (tool = 0) => (tool === REMOVE ? t("editor.remove") : colourName(tool));
  const awayText = (count = 0) => `${count || "–"}`;
  const tool = choice(t("editor.tool"), [0, 1, REMOVE], toolText, input.preferred, (chosen) => {
    input.preferred = chosen;
  });
  const swap = () =>
    setUp(({ sides, away }) => ({ sides: sides.toReversed(), away: away && swapped(away) }));
  const boards = html(
    "div",
    { class: "row" },
    button(t("editor.start"), () => setUp(() => ({ sides: sidesOf(START, START) }))),
    button(t("editor.clear"), () => setUp(() => ({ sides: sidesOf({}, {}) }))),
    button(t("editor.swap"), swap),
  );
  const onRoll = dropdown(t("editor.mover"), [0, 1], colourName, 0, () => setUp(handedOver));
  const scores = [0, 1].map((player) =>
    dropdown(t("editor.away", { name: colourName(player) }), AWAYS, awayText, 0, (count) =>
      edit((line) => {
        const { away, mover = 0 } = line.decision;
        const [own, other] = (away ?? [count, count]).with(player ^ mover, count);
        line.setScore(count ? [own, other] : null);
      }),
    ),
  );
  const rules = toggle(t("setup.hit_and_run"), false, (on) => setUp(() => ({ hit_and_run: on })));
  const options = html("div", { class: "options" }, onRoll, ...scores, rules);
  return {
    element: html("div", { class: "set-up" }, tool, boards, options),
    // In place, since drawing them anew would lose the focus.
    show({ away, hit_and_run, mover = 0 }) {
      const chosen = [mover, away?.[mover] ?? 0, away?.[1 - mover] ?? 0];
      for (const [n, list] of options.querySelectorAll("select").entries())
        list.selectedIndex = chosen[n];
      for (const box of rules.querySelectorAll("input")) box.checked = hit_and_run;
    },
  };
}
