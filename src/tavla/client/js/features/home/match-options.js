// The options under the Play button, and the table setup that they make.

import { nameField } from "../../components/name-field.js";
import { range } from "../../model/range.js";
import { MAX_LENGTH } from "../../model/setup.js";
import { fill, html } from "../../ui/dom.js";
import { clockText } from "../../ui/match-text.js";
import { changeSettings, settings } from "../../ui/settings.js";
import { t } from "../../ui/text.js";
import { choice, dropdown, toggle } from "../../ui/widgets.js";

/** @type {Record<string, Schemas["ClockSetup"]>} */
const CLOCKS = {
  fast: { delay: 10, reserve: 60 },
  normal: { delay: 15, reserve: 180 },
  slow: { delay: 30, reserve: 600 },
};

/** @returns {Schemas["Setup-Input"]} */
export function chosenSetup() {
  const { opponent, length, hitAndRun, teaching } = settings;
  const agreed = { length, hit_and_run: hitAndRun };
  if (opponent === "link") {
    const clock = CLOCKS[settings.clock];
    return { ...agreed, seats: [{ name: settings.ownName }, { invite: true }], clock, teaching };
  }
  const local = { ...agreed, typed_dice: settings.typedDice };
  return opponent === "friend"
    ? { ...local, seats: [{ name: settings.firstName }, { name: settings.secondName }] }
    : { ...local, seats: [{}, { level: settings.level }] };
}

/**
 * @param {string} label @param {"level" | "length" | "clock"} name
 * @param {[string | number, string][]} options
 */
const select = (label, name, options) =>
  dropdown(label, options, settings[name], (value) => changeSettings({ [name]: value }));

/** @param {string} label @param {"hitAndRun" | "typedDice" | "teaching"} name */
const option = (label, name) =>
  toggle(label, settings[name], (on) => changeSettings({ [name]: on }));

function fields() {
  const lengths = select(
    t("setup.length"),
    "length",
    range(1, MAX_LENGTH).map((count) => [count, t("setup.points", { count })]),
  );
  if (settings.opponent === "friend") {
    const [first, second] = [1, 2].map((number) => t("player.numbered", { number }));
    return [nameField(first, "firstName"), nameField(second, "secondName"), lengths];
  }
  if (settings.opponent === "link") {
    const clocks = select(
      t("setup.clock"),
      "clock",
      ["", ...Object.keys(CLOCKS)].map((id) => [
        id,
        id ? clockText(CLOCKS[id]) : t("setup.no_clock"),
      ]),
    );
    return [nameField(t("setup.name"), "ownName"), lengths, clocks];
  }
  const levels = select(
    t("setup.level"),
    "level",
    range(1, 5).map((level) => [level, `${level} · ${t(`level.${level}`)}`]),
  );
  return [levels, lengths];
}

export function matchOptions() {
  const [inputs, toggles] = [html("div", { class: "fields" }), html("div")];
  const draw = () => {
    fill(inputs, ...fields());
    fill(
      toggles,
      option(t("setup.hit_and_run"), "hitAndRun"),
      settings.opponent === "link"
        ? option(t("setup.teaching"), "teaching")
        : option(t("setup.typed_dice"), "typedDice"),
    );
  };
  draw();
  /** @type {[string, string][]} */
  const opponents = [
    ["computer", t("player.computer")],
    ["link", t("setup.link")],
    ["friend", t("setup.friend")],
  ];
  const chooser = choice(t("setup.opponent"), opponents, settings.opponent, (opponent) => {
    changeSettings({ opponent });
    draw();
  });
  return [chooser, inputs, toggles];
}
