// All terms of the glossary in alphabetical order, with a search.

import { definition, termDiagram, termLesson, termName } from "../../components/glossary.js";
import { page } from "../../components/page/page.js";
import { DIAGRAMS } from "../../model/term-diagrams.js";
import { folded } from "../../model/term-finder.js";
import { TERMS } from "../../model/terms.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { shortened } from "../../ui/user-text.js";
import { field } from "../../ui/widgets.js";

/** Drawn only when it is opened, since thirty boards are slow to paint. @param {AbortSignal} signal @param {string} term @param {boolean} open */
function foldedDiagram(signal, term, open) {
  const details = html("details", { open }, html("summary", {}, t("glossary.show")));
  const draw = () => details.append(termDiagram(signal, term));
  if (open) draw();
  else details.addEventListener("toggle", draw, { once: true });
  return details;
}

/** @param {AbortSignal} signal @param {string} term @param {boolean} isAsked */
function entry(signal, term, isAsked) {
  const element = html(
    "li",
    { class: "entry", "aria-current": isAsked && "true" },
    html("h2", {}, termName(term)),
    ...definition(term),
    term in DIAGRAMS && foldedDiagram(signal, term, isAsked),
    termLesson(term),
  );
  // After the router has scrolled to the top.
  if (isAsked) requestAnimationFrame(() => element.scrollIntoView({ block: "center" }));
  const names = Object.values(TERMS[term].names).map(folded);
  return { element, names, meaning: folded(t(`term.${term}`)) };
}

/**
 * First those with such a name in any language, and then those whose meaning has the words.
 * @param {ReturnType<typeof entry>[]} entries @param {string} words
 */
const matching = (entries, words) =>
  new Set([
    ...entries.filter(({ names }) => names.some((name) => name.startsWith(words))),
    ...entries.filter(({ names }) => names.some((name) => name.includes(words))),
    ...entries.filter(({ meaning }) => meaning.includes(words)),
  ]);

/** @param {AbortSignal} signal @param {string} [asked] the term to show */
export function glossaryScreen(signal, asked) {
  const { compare } = new Intl.Collator(document.documentElement.lang);
  const entries = Object.keys(TERMS)
    .sort((one, other) => compare(termName(one), termName(other)))
    .map((term) => entry(signal, term, term === asked));
  const list = html("ul");
  const status = html("p", { class: "aside", role: "status" });
  const search = html("input", { type: "search", autocapitalize: "off", spellcheck: "false" });
  const draw = () => {
    const found = [...matching(entries, folded(search.value))];
    list.replaceChildren(...found.map(({ element }) => element));
    status.textContent = found.length
      ? t("glossary.found", { count: found.length })
      : t("glossary.none", { text: shortened(search.value.trim()) });
  };
  search.oninput = draw;
  draw();
  const heading = [html("h1", {}, t("glossary.title")), html("p", {}, t("glossary.detail"))];
  return page(
    "glossary",
    html("main", {}, ...heading, field(t("glossary.search"), search), status, list),
  );
}
