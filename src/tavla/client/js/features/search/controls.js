// The controls of a filter's dialog. Each changes the search at once, and follows the others.

import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { dropdown, field } from "../../ui/widgets.js";

/** @import { Filters } from "../../model/search-address.js" */

/** @param {Child[]} pills */
export const pillRow = (...pills) => html("div", { class: "pills" }, ...pills);

export class Controls {
  /** @type {(() => void)[]} */
  #followers = [];
  #search;

  /** @param {{filters: Filters, change: (change: Filters) => void}} search */
  constructor(search) {
    this.#search = search;
  }

  get filters() {
    return this.#search.filters;
  }

  /** @param {Filters} change */
  change(change) {
    this.#search.change(change);
    for (const follow of this.#followers) follow();
  }

  /** Call it now, and after each change. @param {() => void} follower */
  follow(follower) {
    this.#followers.push(follower);
    follower();
  }

  /**
   * A button that stays pressed.
   * @param {string} label @param {() => boolean} isOn
   * @param {(turnsOn: boolean) => Filters} changeFor @param {() => boolean} mayTurnOn
   */
  pill(label, isOn, changeFor, mayTurnOn = () => true) {
    const onclick = () => this.change(changeFor(!isOn()));
    const element = html("button", { type: "button", onclick }, label);
    this.follow(() => {
      element.setAttribute("aria-pressed", `${isOn()}`);
      element.disabled = !isOn() && !mayTurnOn();
    });
    return element;
  }

  /** A pill for these values of some filters, where `null` is none. @param {string} label @param {Filters} values @param {Filters} more what else it changes */
  option(label, values, more = {}) {
    const names = /** @type {(keyof Filters)[]} */ (Object.keys(values));
    const none = Object.fromEntries(names.map((name) => [name, null]));
    return this.pill(
      label,
      () => names.every((name) => (this.filters[name] ?? null) === values[name]),
      (turnsOn) => (turnsOn ? { ...more, ...values } : none),
    );
  }

  /** A pill for one value in a list. @param {string} label @param {"phases" | "kinds" | "rolls"} name @param {unknown} value @param {Filters} more */
  member(label, name, value, more = {}) {
    const all = () => /** @type {unknown[]} */ (this.filters[name] ?? []);
    const others = () => all().filter((one) => `${one}` !== `${value}`);
    return this.pill(
      label,
      () => others().length < all().length,
      (turnsOn) => ({ ...more, [name]: turnsOn ? [...others(), value] : others() }),
    );
  }

  /**
   * A drop-down list of numbers, which begins with "Any".
   * @param {string} label @param {"least_loss" | "most_loss" | "own_needs" | "other_needs"} name
   * @param {number[]} usual @param {(value: number) => string} textOf
   * @param {(value: number) => Filters} more what else a value changes
   */
  number(label, name, usual, textOf, more = () => ({})) {
    const ANY = -1;
    const values = [...new Set([ANY, ...usual, this.filters[name] ?? ANY])].sort((a, b) => a - b);
    const element = dropdown(
      label,
      values,
      (value) => (value === ANY ? t("find.any") : textOf(value)),
      null,
      (value) => this.change(value === ANY ? { [name]: null } : { ...more(value), [name]: value }),
    );
    const select = /** @type {HTMLSelectElement} */ (element.querySelector("select"));
    this.follow(() => {
      select.selectedIndex = values.indexOf(this.filters[name] ?? ANY);
    });
    return element;
  }

  /** @param {string} label @param {"since" | "until"} name @param {(day: string) => Filters} more */
  day(label, name, more) {
    // A year that is still being typed is not yet valid.
    const input = html("input", { type: "date", min: "1900-01-01", max: "9999-12-31" });
    input.onchange = () => {
      const { value, validity } = input;
      if (validity.valid) this.change({ ...(value && more(value)), [name]: value || null });
    };
    this.follow(() => {
      const day = this.filters[name] ?? "";
      if (input.value !== day) input.value = day;
    });
    return field(label, input);
  }
}
