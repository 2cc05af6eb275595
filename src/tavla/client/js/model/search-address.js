// A search's filters, as they stand in its address and as its host takes them.

import { xgidOf } from "./position.js";

/** @typedef {Required<Schemas["Condition"]>} Condition */
/**
 * A query whose days are plain dates, and which leaves out what is not asked for.
 * @typedef {Omit<Partial<Schemas["Query"]>, "since" | "until" | "pattern"> &
 *   {since?: string | null, until?: string | null, pattern?: Condition[]}} Filters
 */
/**
 * How a filter is written. `read` gives `undefined` for a text that is no such value.
 * @typedef {{read: (text: string) => unknown, write: (value: any) => string}} Form
 */

export const MOST_CONDITIONS = 12;
/** The loss from which a review marks a play. */
export const MISTAKE = 0.03;

const XGID = "XGID=";
const CONDITION =
  /^(own|other)\.(checkers|points|blots)\.(bar|off|(\d\d?)-(\d\d?))\.(\d\d?)-(\d\d?)$/;

/** @param {RegExp} pattern @param {(text: string) => unknown} read @param {Form["write"]} write @returns {Form} */
const form = (pattern, read = String, write = String) => ({
  read: (text) => (pattern.test(text) ? read(text) : undefined),
  write,
});

/** @param {Form} item @returns {Form} */
const listOf = (item) => ({
  read(text) {
    const values = [...new Set(text.split(","))].map(item.read);
    return values.includes(undefined) ? undefined : values;
  },
  write: (values) => values.map(item.write).join(","),
});

/** @param {string} text */
function readCondition(text) {
  const [, side, count, place, from, to, least, most] = text.match(CONDITION) ?? [];
  const span = [+from, +to].sort((one, other) => one - other);
  return { side, count, place: from ? span : place, least: +least, most: +most };
}

/** @param {Condition} condition */
export const conditionCode = ({ side, count, place, least, most }) =>
  `${side}.${count}.${[place].flat().join("-")}.${least}-${most}`;

const WORD = form(/^[a-z_]+$/);
const LOSS = form(/^\d\d?(\.\d+)?$/, Number);
const NEEDS = form(/^[1-9]\d?$/, Number);
const YES_OR_NO = form(
  /^(yes|no)$/,
  (text) => text === "yes",
  (value) => (value ? "yes" : "no"),
);
const DAY = form(/^\d{4}-\d\d-\d\d$/, (text) =>
  new Date(text).toJSON()?.startsWith(text) ? text : undefined,
);
const ROLL = form(
  /^[1-6]{2}$/,
  (text) => [...text].map(Number).sort((one, other) => other - one),
  (roll) => roll.join(""),
);
const BOARD = form(
  /^[-a-pA-P]{26}$/,
  (text) => XGID + text,
  (xgid) => xgid.slice(XGID.length),
);

/** @type {Record<keyof Filters, Form>} */
const FORMS = {
  like: BOARD,
  pattern: listOf(form(CONDITION, readCondition, conditionCode)),
  phases: listOf(WORD),
  kinds: listOf(WORD),
  least_loss: LOSS,
  most_loss: LOSS,
  rolls: listOf(ROLL),
  doubles: YES_OR_NO,
  own_needs: NEEDS,
  other_needs: NEEDS,
  standing: form(/^(ahead|level|behind)$/),
  opponent: form(/^/),
  since: DAY,
  until: DAY,
  recent: form(/^yes$/, Boolean, YES_OR_NO.write),
  order: form(/^(loss|date)$/),
};

/** The filters that ask for something, in a fixed order. @param {Filters} filters @returns {Filters} */
export function tidied(filters) {
  const names = /** @type {(keyof Filters)[]} */ (Object.keys(FORMS));
  const isAsked = (/** @type {unknown} */ value) =>
    Array.isArray(value) ? value.length > 0 : (value ?? null) !== null;
  return Object.fromEntries(
    names.filter((name) => isAsked(filters[name])).map((name) => [name, filters[name]]),
  );
}

/** @param {string} name */
const formOf = (name) =>
  Object.hasOwn(FORMS, name) ? FORMS[/** @type {keyof Filters} */ (name)] : undefined;

/** @param {Filters} filters */
export function searchLink(filters) {
  const parts = Object.entries(tidied(filters)).map(([name, value]) => [
    name,
    formOf(name)?.write(value) ?? "",
  ]);
  const text = `${new URLSearchParams(parts)}`.replaceAll("%2C", ",");
  return text ? `#/search/${text}` : "#/search";
}

/**
 * Read what follows `#/search/`, or give `null` if it is damaged. The host checks the rest, such
 * as that a board is possible.
 * @param {string} address @returns {Filters | null}
 */
export function readSearchLink(address) {
  const parts = [...new URLSearchParams(address)];
  const read = parts.map(([name, text]) => [name, formOf(name)?.read(text)]);
  const filters = Object.fromEntries(read);
  const isWhole = read.length === Object.keys(filters).length;
  return isWhole && !Object.values(filters).includes(undefined) ? filters : null;
}

/** Noon is on that day whatever the clocks do. @param {string} day */
export const noonOf = (day) => new Date(`${day}T12:00`);

/** @param {Filters} filters @returns {Schemas["Query"]} */
export function queryOf({ since, until, ...others }) {
  /** @param {Optional<string>} day */
  const hers = (day) => (day ? { day, utc_offset: -noonOf(day).getTimezoneOffset() } : undefined);
  return { ...others, since: hers(since), until: hers(until) };
}

/** Her own decisions that are most like a position, in which she is the side on roll. @param {{sides: Sides}} decision */
export const similarLink = ({ sides }) => searchLink({ like: xgidOf(sides) });

/** The mistakes that a row of "Where you lose most" counts. @param {string} group `kind-…` or `phase-…` */
export function mistakesLink(group) {
  const [sort, name] = group.split("-");
  const filters = sort === "kind" ? { kinds: [name] } : { phases: [name], least_loss: MISTAKE };
  return searchLink({ .../** @type {Filters} */ (filters), recent: true });
}
