// What stands under the board at each stage of a question, and what its buttons do.

import { chip, colourName } from "../../components/colour-chip.js";
import { diePicture } from "../../components/die-buttons.js";
import { openBoardWay, wayPicture } from "../../components/page/board-way.js";
import { BAR, OFF } from "../../model/points.js";
import { CHECKERS, isAllOff, START, sidesOf, totalOf } from "../../model/position.js";
import { html } from "../../ui/dom.js";
import { settings } from "../../ui/settings.js";
import { t } from "../../ui/text.js";
import { button } from "../../ui/widgets.js";
import { BLANK, miscounted, withRest } from "./entry.js";

/** @import { Entry } from "./entry.js" */
/** @typedef {(changes: Partial<Entry>) => void} Change */

/** @param {Child} headline @param {Child} detail @param {Child} [beside] */
const says = (headline, detail, beside) => [
  html("h1", {}, headline),
  beside,
  html("p", {}, detail),
];

/** @param {Entry} entry @param {number} spot */
export function countText({ sides, walked }, spot) {
  const place = { [BAR]: t("spot.bar"), [OFF]: t("spot.off") }[spot];
  const totals = sides.flatMap((counts, player) => [
    chip(player),
    `${totalOf(counts)}/${CHECKERS}`,
  ]);
  return says(
    place ?? t("spot.point", { point: spot }),
    t(walked === null ? "ask.count" : "ask.walk"),
    html("span", { class: "totals" }, ...totals),
  );
}

/** @param {Entry} entry */
export function totalText(entry) {
  const player = miscounted(entry) ?? 0;
  const total = totalOf(entry.sides[player]);
  const details = { name: colourName(player), total, count: Math.abs(CHECKERS - total) };
  return says(t("ask.total", details), t(total < CHECKERS ? "ask.few" : "ask.many", details));
}

/** @param {Entry} entry */
export function overText({ sides }) {
  const name = colourName(sides.findIndex(isAllOff));
  return says(t("ask.over"), t("ask.over_detail", { name }));
}

/** @param {Entry} entry */
export function rollText({ mover, dice }) {
  const name = colourName(mover);
  const headline = dice.length ? t("ask.second_die", { die: dice[0] }) : t("ask.roll", { name });
  return says(headline, t(mover ? "ask.roll_other" : "ask.roll_own", { name }));
}

/** The places for the checkers that a side lacks. @param {Entry} entry @param {Change} change */
export function restButtons(entry, change) {
  const player = miscounted(entry) ?? 0;
  /** @param {string} label @param {number} point */
  const place = (label, point) => button(label, () => change(withRest(entry, player, point)));
  return (
    totalOf(entry.sides[player]) < CHECKERS &&
    html("div", { class: "keys-row" }, place(t("ask.on_bar"), BAR), place(t("spot.off"), OFF))
  );
}

/** Says how the board is taken to lie, since a wrong direction would give a wrong answer. */
export const wayButton = () =>
  html(
    "button",
    { class: "way-line ways", onclick: openBoardWay },
    wayPicture(`${settings.colour}.${settings.home}`),
    html("span", {}, t(`ask.way.${settings.home}`, { colour: colourName(0) })),
    html("u", {}, t("ask.change")),
  );

/** The roll, which a press clears. @param {Entry} entry @param {Change} change */
export function rollButton({ dice }, change) {
  const label = t("ask.other_roll", { roll: dice.join("-") });
  const onclick = () => change({ dice: [] });
  const attributes = { class: "rolled", "aria-label": label, title: label, onclick };
  return html("button", attributes, ...dice.map(diePicture), "×");
}

/** What leaves the count pad without a count. @param {Entry} entry @param {Change} change @returns {Command} */
export function leaveCountCommand({ sides, chosen }, change) {
  if (chosen !== null) return { label: t("action.cancel"), run: () => change({ chosen: null }) };
  if (sides.flat().some(Boolean))
    return { label: t("ask.done"), run: () => change({ walked: null }) };
  const opening = { ...BLANK, sides: sidesOf(START, START), walked: null };
  return { label: t("ask.opening"), run: () => change(opening) };
}
