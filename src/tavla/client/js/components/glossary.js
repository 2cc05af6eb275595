// The glossary's terms in a text, and the dialog that explains one.

import { DIAGRAMS } from "../model/term-diagrams.js";
import { findTerms } from "../model/term-finder.js";
import { TERMS } from "../model/terms.js";
import { isForNewTab } from "../ui/address.js";
import { fill, html } from "../ui/dom.js";
import { LANGUAGES, t } from "../ui/text.js";
import { openDialog, whileOpen } from "../ui/widgets.js";
import { drawDiagram } from "./diagram.js";
import { lessonLink } from "./lesson-links.js";

const language = () => document.documentElement.lang;

/** @param {string} term */
export const termName = (term) => TERMS[term].names[language()];

/**
 * Words that open a term's entry. It is a link, since a button cannot break across lines.
 * @param {string} term @param {string} words
 */
export function termLink(term, words) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (isForNewTab(event)) return;
    event.preventDefault();
    openTerm(term);
  };
  // Without the focus, so that Enter afterwards does what it did before.
  const onmousedown = (/** @type {MouseEvent} */ event) => event.preventDefault();
  const href = `#/glossary/${term}`;
  return html("a", { class: "term", href, "aria-haspopup": "dialog", onclick, onmousedown }, words);
}

/** A text, in which the first use of each term opens its entry. @param {string} text */
export const withTerms = (text) => linked(text, findTerms(text, language()));

/** @param {string} text @param {ReturnType<typeof findTerms>} uses @returns {Child[]} */
function linked(text, uses) {
  const parts = uses.flatMap(({ term, start, end }, index) => [
    text.slice(uses[index - 1]?.end ?? 0, start),
    termLink(term, text.slice(start, end)),
  ]);
  return [...parts, text.slice(uses.at(-1)?.end ?? 0)];
}

/** What a term means, and what the other languages call it. @param {string} term */
export function definition(term) {
  const names = Object.entries(LANGUAGES)
    .filter(([code]) => code !== language())
    .map(([lang, name]) =>
      html("span", { lang }, html("small", {}, name), " ", TERMS[term].names[lang]),
    );
  const meaning = t(`term.${term}`);
  const others = findTerms(meaning, language()).filter((use) => use.term !== term);
  return [html("p", {}, ...linked(meaning, others)), html("p", { class: "other-names" }, ...names)];
}

/** @param {AbortSignal} signal @param {string} term */
export const termDiagram = (signal, term) =>
  DIAGRAMS[term] && drawDiagram(signal, t(`term.${term}.diagram`), DIAGRAMS[term]);

/** The way to a term's lesson, unless that is on the screen. @param {string} term */
export function termLesson(term) {
  const { lesson } = TERMS[term];
  return lesson && location.hash !== `#/${lesson}` && lessonLink(lesson);
}

/** The dialog, which a term within it fills anew. @type {HTMLDialogElement | undefined} */
let dialog;

/** Explain a term over the screen. @param {string} term */
function openTerm(term) {
  if (!dialog?.open || !dialog.isConnected) {
    dialog = openDialog("", html("div", { class: "entry", tabindex: -1 }));
    dialog.classList.add("term-dialog");
  }
  const entry = /** @type {HTMLElement} */ (dialog.querySelector(".entry"));
  const all = html("a", { href: "#/glossary" }, t("glossary.all"));
  const isListed = location.hash.startsWith("#/glossary");
  dialog.setAttribute("aria-label", termName(term));
  dialog.querySelector("h2")?.replaceChildren(termName(term));
  fill(
    entry,
    ...definition(term),
    termDiagram(whileOpen(dialog), term),
    html("p", { class: "onward" }, termLesson(term), !isListed && all),
  );
  entry.focus({ preventScroll: true }); // for a screen reader, and since a pressed term is gone
}
