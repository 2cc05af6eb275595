// The rules on one page, with diagrams, fit to print.

import { createBoard } from "../../components/create-board.js";
import { page } from "../../components/page/page.js";
import { sidesOf } from "../../model/position.js";
import { html } from "../../ui/dom.js";
import { keysUnder, t } from "../../ui/text.js";
import { button, paragraphs } from "../../ui/widgets.js";
import { POSITIONS } from "./positions.js";

/** @typedef {{position: string, roll?: number[], play?: string}} Diagram */

/**
 * The sections, whose paragraphs are in the catalogue under rules.<id>.<number>.
 * @type {Record<string, Diagram | null>}
 */
const DIAGRAMS = {
  setup: { position: "start" },
  moving: { position: "start", roll: [6, 5], play: "24/18 18/13" },
  hitting: { position: "onBar", roll: [6, 3], play: "25/22 13/7" },
  ban: { position: "blotAtHome", roll: [3, 1], play: "8/5 6/5" },
  bearing_off: { position: "allHome", roll: [6, 3], play: "5/0 3/0" },
  scoring: null,
  backgammon: null,
};

/** @param {AbortSignal} signal @param {string} caption @param {Diagram} diagram */
function drawDiagram(signal, caption, { position, roll, play = "" }) {
  const board = createBoard(signal, { description: caption, alwaysNumbered: true });
  const steps = [...play.matchAll(/(\d+)\/(\d+)/g)].map(([, from, to]) => ({
    source: +from,
    target: +to,
    hit: false,
  }));
  board.set({
    sides: sidesOf(...POSITIONS[position]),
    arrows: { player: 0, steps },
    dice: roll ? { player: 0, faces: roll } : null,
  });
  return html("figure", {}, board.element, html("figcaption", {}, caption));
}

/** @param {AbortSignal} signal */
export function rulesScreen(signal) {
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
  const heading = html(
    "header",
    {},
    html("h1", {}, t("rules.title")),
    button(t("action.print"), () => print()),
  );
  return page("rules", html("main", {}, heading, ...sections));
}
