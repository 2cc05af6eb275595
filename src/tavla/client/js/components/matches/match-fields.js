// The options of a match between two people, as fields and as text. The settings keep the choices.

import { clockText, lengthOptions } from "../../ui/match-text.js";
import { changeSettings, settings } from "../../ui/settings.js";
import { dotted, t } from "../../ui/text.js";
import { dropdown, toggle } from "../../ui/widgets.js";

/** @type {Record<string, Schemas["ClockSetup"]>} */
export const CLOCKS = {
  fast: { delay: 10, reserve: 60 },
  normal: { delay: 15, reserve: 180 },
  slow: { delay: 30, reserve: 600 },
};
/** The `clock` setting of a slow table, which has no clock. */
const DAYS = "days";

/**
 * @param {string} label @param {"level" | "length" | "clock"} name
 * @param {[string | number, string][]} options
 */
export const settingList = (label, name, options) =>
  dropdown(label, options, settings[name], (value) => changeSettings({ [name]: value }));

/** @param {string} label @param {"hitAndRun" | "typedDice" | "teaching"} name */
export const settingToggle = (label, name) =>
  toggle(label, settings[name], (on) => changeSettings({ [name]: on }));

export const lengthField = () => settingList(t("setup.length"), "length", lengthOptions());

/** The list of clocks, and the toggle for a slow table, which turns that list off. */
export function paceFields() {
  const clock = settingList(
    t("setup.clock"),
    "clock",
    ["", ...Object.keys(CLOCKS)].map((id) => [
      id,
      id ? clockText(CLOCKS[id]) : t("setup.no_clock"),
    ]),
  );
  const list = /** @type {HTMLSelectElement} */ (clock.lastElementChild);
  list.disabled = settings.clock === DAYS;
  const slow = toggle(t("setup.slow"), list.disabled, (on) => {
    changeSettings({ clock: on ? DAYS : "" });
    list.selectedIndex = 0;
    list.disabled = on;
  });
  return { clock, slow };
}

export const chosenTerms = () => ({
  length: settings.length,
  hit_and_run: settings.hitAndRun,
  clock: CLOCKS[settings.clock],
  slow: settings.clock === DAYS,
});

/** "match to 5 · rated". @param {Partial<Offer>} terms */
export const termsText = ({ length, rated, slow, clock, hit_and_run }) =>
  dotted([
    t("match.length", { count: length }),
    t(rated ? "lobby.rated" : "lobby.unrated"),
    slow && t("lobby.slow"),
    clock && clockText(clock),
    hit_and_run && t("setup.hit_and_run"),
  ]);
