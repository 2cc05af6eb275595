// Keeps users' text from reordering the text around it.

const LETTER =
  "\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc\\u{10800}-\\u{10fff}\\u{1e800}-\\u{1efff}";
const RIGHT_TO_LEFT = new RegExp(`[${LETTER}](?:[ \\u200c\\u200d]?[${LETTER}])*`, "gu");

/**
 * Text without direction codes of its own, and with its right-to-left words isolated, as
 * `printable` in tavla.text gives it.
 * @param {string} text
 */
export const printable = (text) =>
  text.replace(/\p{Bidi_Control}/gu, "").replace(RIGHT_TO_LEFT, "\u2067$&\u2069");

const SHORT = 44;

/** A long name loses its middle, since a file's name tells most at its ends. @param {string} text */
export function shortened(text) {
  const letters = [...text];
  if (letters.length > SHORT) letters.splice(SHORT / 2, letters.length - SHORT, "…");
  return printable(letters.join(""));
}
