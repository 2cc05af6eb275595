// The fields for a tournament's name and terms.

import { range } from "../../model/range.js";
import { fill, html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { choice, dropdown, field, toggle } from "../../ui/widgets.js";
import { clockList, lengthList } from "../matches/match-fields.js";
import { CLOCKS } from "../matches/terms.js";

/** @typedef {Schemas["TournamentTerms"]} Terms */

/** @type {Terms["format"][]} */
const FORMATS = ["knockout", "league", "swiss"];
const MOST_ROUNDS = 30;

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

/** They change `terms`. @param {Terms} terms @param {() => void} changed */
export function termsFields(terms, changed) {
  /** @param {Partial<Terms>} some */
  const set = (some) => {
    Object.assign(terms, some);
    changed();
  };
  /** @param {"consolation" | "seeded" | "double" | "hit_and_run" | "rated" | "online"} name */
  const option = (name) => toggle(t(`terms.${name}`), !!terms[name], (on) => set({ [name]: on }));
  /** @param {string} label @param {"length" | "semi_final_length"} name */
  const length = (label, name) =>
    lengthList(label, terms[name] ?? terms.length ?? 1, (count) => set({ [name]: count }));
  const rounds = () =>
    dropdown(
      t("terms.rounds"),
      range(0, MOST_ROUNDS),
      (count) => (count ? `${count}` : t("terms.rounds_auto")),
      terms.rounds ?? 0,
      (count) => set({ rounds: count || null }),
    );
  const chosen = Object.keys(CLOCKS).find((id) => CLOCKS[id].reserve === terms.clock?.reserve);
  const clock = clockList(t("terms.clock"), chosen ?? "", (id) =>
    set({ clock: CLOCKS[id] ?? null }),
  );
  const own = html("div", { class: "stack" });
  const showOwn = () => {
    const { format } = terms;
    const second = {
      knockout: length(t("terms.semi_final_length"), "semi_final_length"),
      league: undefined,
      swiss: rounds(),
    }[format];
    fill(
      own,
      html("small", {}, t(`terms.${format}_detail`)),
      html("div", { class: "fields" }, length(t("setup.length"), "length"), second),
      format === "knockout" && html("div", {}, option("consolation"), option("seeded")),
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
  const more = html("div", {}, option("hit_and_run"), option("rated"), option("online"), clock);
  return [formats, own, html("details", {}, html("summary", {}, t("terms.more")), more)];
}
