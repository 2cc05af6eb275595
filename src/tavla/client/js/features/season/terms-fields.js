// The fields for a season's name, its points and who can find it.

import { pointsText } from "../../components/club/season-table.js";
import { range } from "../../model/range.js";
import { RefusalError } from "../../model/refusal.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { dropdown, field, toggle } from "../../ui/widgets.js";

/** @typedef {Pick<Season, "name" | "points" | "attendance" | "best" | "listed">} Terms */
/** The same as they are typed. @typedef {Omit<Terms, "points" | "attendance"> & {points: string[], attendance: string}} Typed */

/** A year of weekly nights. */
const MOST_BEST = 52;

/** @param {Terms} terms @returns {Typed} */
export const asTyped = ({ name, points, attendance, best, listed }) => ({
  ...{ name, best, listed },
  points: points.map(pointsText),
  attendance: pointsText(attendance),
});

/** An empty field is 0. A comma does for a point. @param {string} typed */
function asNumber(typed) {
  if (/^\d*([.,]\d{1,2})?$/.test(typed.trim())) return Number(typed.replace(",", "."));
  throw new RefusalError({ code: "points_number", details: { typed }, message: "" });
}

/** @param {Typed} typed @returns {Terms} */
export function termsOf({ name, points, attendance, best, listed }) {
  const numbers = points.map(asNumber);
  while (numbers.at(-1) === 0) numbers.pop();
  return { name, points: numbers, attendance: asNumber(attendance), best, listed };
}

/** @param {string} value @param {(value: string) => void} changed */
function numberInput(value, changed) {
  const input = html("input", { type: "text", inputmode: "decimal", maxlength: 7, value });
  input.oninput = () => changed(input.value);
  input.onfocus = () => input.select();
  return input;
}

/** A field for each place, and always an empty one for the next. @param {string[]} points @param {() => void} changed */
function placeFields(points, changed) {
  const row = html("div");
  /** @param {number} index */
  function add(index) {
    const input = numberInput(points[index] ?? "", (value) => {
      points[index] = value;
      if (index === row.children.length - 1) add(index + 1);
      changed();
    });
    row.append(field(t("season.place_number", { place: index + 1 }), input));
  }
  for (const index of range(0, points.length)) add(index);
  return html("fieldset", { class: "places" }, html("legend", {}, t("season.points")), row);
}

/** They change `typed`. @param {Typed} typed @param {() => void} changed */
export function seasonFields(typed, changed) {
  /** @param {Partial<Typed>} some */
  const set = (some) => {
    Object.assign(typed, some);
    changed();
  };
  const name = html("input", { type: "text", value: typed.name, maxlength: 80 });
  name.oninput = () => set({ name: name.value });
  const best = dropdown(
    t("season.best"),
    range(0, Math.max(MOST_BEST, typed.best ?? 0)),
    (count) => (count ? t("season.best_count", { count }) : t("season.best_all")),
    typed.best ?? 0,
    (count) => set({ best: count || null }),
  );
  const coming = numberInput(typed.attendance, (attendance) => set({ attendance }));
  return [
    field(t("season.name"), name),
    placeFields(typed.points, changed),
    html("div", { class: "fields" }, field(t("season.attendance"), coming), best),
    html(
      "div",
      {},
      toggle(t("season.list"), typed.listed, (listed) => set({ listed })),
      html("small", {}, t("season.list_detail")),
    ),
  ];
}
