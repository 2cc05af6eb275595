// The catalogue of the player's language.

import { onDevice } from "../model/place.js";
import { renewal } from "../model/renewal.js";
import { retry } from "../model/retry.js";
import { jsonFile, packedJsonFile } from "../net/http.js";
import { FILES } from "../net/version.js";
import { settings } from "./settings.js";
import { printable } from "./user-text.js";

/** @type {Record<string, string>} */
export const LANGUAGES = { tr: "Türkçe", nl: "Nederlands", en: "English" };

/** @type {Record<string, string>} */
let catalogue = {};
let language = "";
/** With the browser's region, since Britain and America write a date differently. */
let dateLocale = "";
/** The parts that are needed beside the first. @type {Set<LaterPart>} */
const laterParts = new Set();
const renewLoading = renewal();

/**
 * Load the language that the settings ask for, and say whether it is a new one.
 * @param {ShowRefusal} report
 */
export async function loadLanguage(report) {
  const signal = renewLoading();
  report();
  const asked = [settings.language, ...navigator.languages].map((tag) => tag.split("-")[0]);
  const wanted = asked.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";
  if (wanted === language) return false;
  const found = await retry(() => fetchTexts(wanted, signal), signal, report);
  if (!found) return false;
  [language, catalogue] = found;
  document.documentElement.lang = language;
  dateLocale = navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;
  return true;
}

/** A plain host may compress nothing. @param {string} code @param {AbortSignal} signal */
const firstTexts = (code, signal) =>
  onDevice && "DecompressionStream" in globalThis
    ? packedJsonFile(`text/${code}.bin`, signal)
    : jsonFile(`text/${code}.json`, signal);

/** @param {string} code @param {LaterPart} part @param {AbortSignal} [signal] */
const laterTexts = (code, part, signal) => jsonFile(`text/${code}.${part}.json`, signal);

/** Add a part's texts, in this language and in any that is chosen afterwards. @param {LaterPart} part */
export async function loadLaterTexts(part) {
  laterParts.add(part);
  const asked = catalogue; // another language may replace it meanwhile
  Object.assign(asked, await laterTexts(language, part));
}

/**
 * A page that starts without its server takes whichever language it has kept.
 * @param {string} wanted @param {AbortSignal} signal
 * @returns {Promise<[string, Record<string, string>]>}
 */
async function fetchTexts(wanted, signal) {
  try {
    const texts = await firstTexts(wanted, signal);
    // One by one, so that a part that is added meanwhile is fetched too.
    for (const part of laterParts) Object.assign(texts, await laterTexts(wanted, part, signal));
    return [wanted, texts];
  } catch (error) {
    for (const code of language ? [] : Object.keys(LANGUAGES)) {
      const kept = await globalThis.caches?.match(`${FILES}text/${code}.json`).catch(() => {});
      if (kept) return [code, await kept.json()];
    }
    throw error;
  }
}

/**
 * A message, as `message` in tavla.text gives it. On a device, `alone.KEY` is preferred.
 * @param {string} key @param {Record<string, unknown>} details
 */
export function t(key, details = {}) {
  if (onDevice && hasText(`alone.${key}`)) key = `alone.${key}`;
  const template = (details.count === 1 && catalogue[`${key}.one`]) || catalogue[key];
  if (template === undefined) console.error(`The catalogue has no message ${key}`);
  return (template ?? key).replace(/\{(\w+)\}/g, (_, name) => {
    if (!(name in details)) console.error(`The message ${key} needs ${name}`);
    return printable(String(details[name]));
  });
}

/** @param {string} key */
export const hasText = (key) => Object.hasOwn(catalogue, key);

/** What follows a group's name in its keys, in the catalogue's order. @param {string} group */
export const keysUnder = (group) =>
  Object.keys(catalogue).flatMap((key) =>
    key.startsWith(`${group}.`) ? key.slice(group.length + 1) : [],
  );

/** @param {Refusal} refusal */
export const refusalText = ({ code, details, message }) =>
  code ? t(`error.${code}`, details) : message;

/** "a · b", of the notes that are there. No line starts with a dot. @param {unknown[]} notes */
export const dotted = (notes) => notes.filter(Boolean).join("\u00a0· ");

/** @param {number} value @param {Intl.NumberFormatOptions} options */
const number = (value, options) =>
  value.toLocaleString(language, { signDisplay: "negative", ...options });

/** @param {number} chance */
export const percent = (chance) =>
  number(chance, { style: "percent", minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** @param {number} value @param {number} digits */
export const decimal = (value, digits = 3) =>
  number(value, { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** The number, without its unit. @param {number} bytes */
export const megabytes = (bytes) => decimal(bytes / 1e6, 1);

/** What rounds to zero has no sign. @param {number} value @param {number} digits */
export function signed(value, digits = 3) {
  const size = decimal(Math.abs(value), digits);
  return size === decimal(0, digits) ? size : `${value < 0 ? "−" : "+"}${size}`;
}

/** @param {number} seconds since 1970 */
export const moment = (seconds) =>
  new Date(seconds * 1000).toLocaleString(dateLocale, { dateStyle: "medium", timeStyle: "short" });

/** @param {number} seconds since 1970 @param {string} [timeZone] by default the device's */
export const day = (seconds, timeZone) =>
  new Date(seconds * 1000).toLocaleDateString(dateLocale, { dateStyle: "medium", timeZone });

/** "a, b and c". @param {string[]} items */
export const listed = (items) => new Intl.ListFormat(language).format(items);
