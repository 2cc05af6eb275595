// Finds the glossary's terms in a plain text, by the forms that they take in its language.

import { FORMS } from "./term-forms.js";

/** @typedef {{term: string, start: number, end: number}} Use */

/** @type {Record<string, RegExp>} */
const patterns = {};

/**
 * Each term is a named group. The character before it is matched too, since Safari 16.0 cannot
 * look behind.
 * @param {string} language
 */
function patternOf(language) {
  const groups = Object.entries(FORMS[language]).map(([term, forms]) => `(?<${term}>${forms})`);
  return new RegExp(`(^|[^\\p{L}\\p{N}/])(?:${groups.join("|")})(?![\\p{L}\\p{N}])`, "gu");
}

/**
 * A pattern's `i` flag knows nothing of Turkish I and ı. Outside Turkish, İ would become two characters.
 * @param {string} text @param {string} language
 */
const inSmallLetters = (text, language) => text.replaceAll("İ", "i").toLocaleLowerCase(language);

/** The first use of each term, in the text's order. @param {string} text @param {string} language */
export function findTerms(text, language) {
  patterns[language] ??= patternOf(language);
  /** @type {Map<string, Use>} */
  const uses = new Map();
  const searched = inSmallLetters(text, language);
  for (const { 0: whole, 1: before, index, groups = {} } of searched.matchAll(patterns[language])) {
    const term = Object.keys(groups).find((name) => groups[name]) ?? "other_sense";
    if (term !== "other_sense" && !uses.has(term))
      uses.set(term, { term, start: index + before.length, end: index + whole.length });
  }
  return [...uses.values()];
}

/** A text as a search compares it: without capitals or accents, and with ı as i. @param {string} text */
export const folded = (text) =>
  text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replaceAll("ı", "i")
    .replace(/[\s-]+/g, " ")
    .trim();
