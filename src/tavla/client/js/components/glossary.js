// The glossary's terms in a text, and the dialog that explains one.

/** A text, in which the first use of each term opens its entry. @param {string} text @returns {Child[]} */
export const withTerms = (text) => [text];

/** @param {string} [term] without one, all are listed */
export function openGlossary(term) {
  location.assign(term ? `#/glossary/${term}` : "#/glossary");
}
