// The fields for a tournament's name and terms.

import { range } from "../../model/range.js";
import { fill, html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { choice, dropdown, field, toggle } from "../../ui/widgets.js";
import { clockList, lengthList } from "../matches/match-fields.js";
import { CLOCKS } from "../matches/terms.js";
import { groupsOutlook, hasKnockout } from "./terms-words.js";

/** @typedef {Schemas["TournamentTerms"]} Terms */

/** @type {Terms["format"][]} */
const FORMATS = ["knockout", "league", "swiss", "groups"];
const MOST_ROUNDS = 30;
const MOST_GROUPS = 32;
const MOST_ADVANCING = 8;

/** The Turkish custom. @returns {Terms} */
export const usualTerms = () => ({
  name: "",
  format: "knockout",
  length: 7,
  semi_final_length: 9,
  rated: true,
});

/** @param {Terms} terms @param {() => void} changed */
export function nameField(terms, changed) {
  const input = html("input", { type: "text", value: terms.name, maxlength: 80 });
  input.oninput = () => {
    terms.name = input.value;
    changed();
  };
  return field(t("terms.name"), input);
}

/**
 * They change `terms`.
 * @param {Terms} terms @param {() => void} changed
 * @param {() => number} entrants how many there are so far; it is asked after each `change` in the page
 * @param {boolean} isNight a season's night, whose entrants come in the order of its table
 */
export function termsFields(terms, changed, entrants = () => 0, isNight = false) {
  const outlook = html("p", { class: "aside", "aria-live": "polite" });
  const showOutlook = () => {
    const count = entrants();
    outlook.hidden = terms.format !== "groups" || count < 2;
    outlook.textContent = outlook.hidden ? "" : groupsOutlook(terms, count);
  };
  const listening = new AbortController();
  const onChange = () => (own.isConnected ? showOutlook() : listening.abort());
  addEventListener("change", onChange, { signal: listening.signal });
  queueMicrotask(showOutlook); // the rest of the form may not be there yet
  /** @param {Partial<Terms>} some */
  const set = (some) => {
    Object.assign(terms, some);
    changed();
  };
  /** @param {"consolation" | "seeded" | "double" | "hit_and_run" | "rated" | "online"} name @param {string} label */
  const option = (name, label = name) =>
    toggle(t(`terms.${label}`), !!terms[name], (on) => set({ [name]: on }));
  /** @param {string} label @param {"length" | "semi_final_length"} name */
  const length = (label, name) =>
    lengthList(label, terms[name] ?? terms.length ?? 1, (count) => set({ [name]: count }));
  const rounds = () =>
    dropdown(
      t("terms.rounds"),
      range(0, MOST_ROUNDS),
      (count) => (count ? `${count}` : t("terms.automatic")),
      terms.rounds ?? 0,
      (count) => set({ rounds: count || null }),
    );
  const groups = () => [
    dropdown(
      t("terms.groups"),
      range(0, MOST_GROUPS),
      (count) => (count ? `${count}` : t("terms.automatic")),
      terms.groups ?? 0,
      (count) => set({ groups: count || null }),
    ),
    dropdown(
      t("terms.advancing"),
      range(1, MOST_ADVANCING),
      String,
      terms.advancing ?? 2,
      (count) => set({ advancing: count }),
    ),
  ];
  const chosen = Object.keys(CLOCKS).find((id) => CLOCKS[id].reserve === terms.clock?.reserve);
  const clock = clockList(t("terms.clock"), chosen ?? "", (id) =>
    set({ clock: CLOCKS[id] ?? null }),
  );
  const own = html("div", { class: "stack" });
  const showOwn = () => {
    const { format } = terms;
    const second = hasKnockout(terms)
      ? length(t("terms.semi_final_length"), "semi_final_length")
      : format === "swiss" && rounds();
    fill(
      own,
      html("small", {}, t(`terms.${format}_detail`)),
      format === "groups" && html("div", { class: "fields" }, ...groups()),
      outlook,
      html("div", { class: "fields" }, length(t("setup.length"), "length"), second),
      hasKnockout(terms) &&
        html(
          "div",
          {},
          format === "groups" && option("double"),
          option("consolation", format === "groups" ? "groups_consolation" : undefined),
          option("seeded", isNight ? "seeded_by_table" : undefined),
        ),
      format === "league" && option("double"),
    );
  };
  showOwn();
  const formats = choice(
    t("terms.format"),
    FORMATS,
    (format) => t(`format.${format}`),
    terms.format,
    (format) => {
      set({ format });
      showOwn();
    },
  );
  formats.classList.add("formats");
  const more = html("div", {}, option("hit_and_run"), option("rated"), option("online"), clock);
  return [formats, own, html("details", {}, html("summary", {}, t("terms.more")), more)];
}
