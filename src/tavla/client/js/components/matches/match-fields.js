// The options of a match between two people, as fields. The settings keep the choices.

import { range } from "../../model/range.js";
import { MAX_LENGTH } from "../../model/setup.js";
import { clockText } from "../../ui/match-text.js";
import { changeSettings, settings } from "../../ui/settings.js";
import { t } from "../../ui/text.js";
import { dropdown, toggle } from "../../ui/widgets.js";
import { CLOCKS, DAYS } from "./terms.js";

/** @param {string} label @param {"hitAndRun" | "typedDice" | "teaching"} name */
export const settingToggle = (label, name) =>
  toggle(label, settings[name], (on) => changeSettings({ [name]: on }));

/** @param {string} label @param {number} chosen @param {(length: number) => void} choose */
export const lengthList = (label, chosen, choose) =>
  dropdown(label, range(1, MAX_LENGTH), (count) => t("setup.points", { count }), chosen, choose);

/** @param {string} label @param {string} chosen a name in CLOCKS, or "" @param {(name: string) => void} choose */
export function clockList(label, chosen, choose) {
  const textOf = (name = "") => (name ? clockText(CLOCKS[name]) : t("setup.no_clock"));
  return dropdown(label, ["", ...Object.keys(CLOCKS)], textOf, chosen, choose);
}

export const lengthField = () =>
  lengthList(t("setup.length"), settings.length, (length) => changeSettings({ length }));

/** The list of clocks, and the toggle for a slow table, which turns that list off. */
export function paceFields() {
  const clock = clockList(t("setup.clock"), settings.clock, (clock) => changeSettings({ clock }));
  const list = /** @type {HTMLSelectElement} */ (clock.lastElementChild);
  list.disabled = settings.clock === DAYS;
  const slow = toggle(t("setup.slow"), list.disabled, (on) => {
    changeSettings({ clock: on ? DAYS : "" });
    list.selectedIndex = 0;
    list.disabled = on;
  });
  return { clock, slow };
}
