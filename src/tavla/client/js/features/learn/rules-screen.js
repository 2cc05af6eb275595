// The rules on one page, with diagrams, fit to print.

import { drawDiagram } from "../../components/diagram.js";
import { page } from "../../components/page/page.js";
import { POSITIONS } from "../../model/teaching-positions.js";
import { fill, html } from "../../ui/dom.js";
import { keysUnder, t } from "../../ui/text.js";
import { button, paragraphs } from "../../ui/widgets.js";

/**
 * The sections, whose paragraphs are in the catalogue under rules.<id>.<number>.
 * @type {Record<string, Diagram | null>}
 */
const DIAGRAMS = {
  setup: { sides: POSITIONS.start },
  moving: { sides: POSITIONS.start, roll: [6, 5], play: "24/18 18/13" },
  hitting: { sides: POSITIONS.onBar, roll: [6, 3], play: "25/22 13/7" },
  ban: { sides: POSITIONS.blotAtHome, roll: [3, 1], play: "8/5 6/5" },
  bearing_off: { sides: POSITIONS.allHome, roll: [6, 3], play: "5/0 3/0" },
  scoring: null,
  backgammon: null,
};

/**
 * @param {AbortSignal} signal
 * @param {Promise<typeof import("../../components/glossary.js") | undefined>} [glossary] it comes
 *   later, since the rules are part of the first download
 */
export function rulesScreen(signal, glossary) {
  const sections = Object.entries(DIAGRAMS).map(([id, diagram]) => {
    const texts = keysUnder(`rules.${id}`)
      .filter(Number)
      .map((number) => t(`rules.${id}.${number}`));
    const body =
      id === "backgammon"
        ? [html("ul", {}, ...texts.map((text) => html("li", {}, text)))]
        : paragraphs(texts);
    const figure = diagram && drawDiagram(signal, t(`rules.${id}.diagram`), diagram);
    return html("section", {}, html("div", {}, html("h2", {}, t(`rules.${id}`)), ...body), figure);
  });
  glossary?.then((loaded) => {
    for (const text of sections.flatMap((section) => [...section.querySelectorAll("p, li")]))
      if (loaded) fill(text, ...loaded.withTerms(text.textContent));
  });
  const heading = html(
    "header",
    {},
    html("h1", {}, t("rules.title")),
    button(t("action.print"), () => print()),
  );
  return page("rules", html("main", {}, heading, ...sections));
}
