// The rules on one page, with diagrams, fit to print.

import { createBoard } from "../../components/create-board.js";
import { masthead } from "../../components/page/masthead.js";
import { sidesOf } from "../../model/position.js";
import { range } from "../../model/range.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { button } from "../../ui/widgets.js";
import { POSITIONS } from "./positions.js";

/** @import { Board } from "../../board/board.js" */
/** @typedef {{position: string, roll?: number[], moves?: number[][]}} Diagram */

/**
 * A section's paragraphs are in the catalogue under rules.<id>.<number>.
 * @type {{id: string, paragraphs: number, diagram?: Diagram}[]}
 */
const SECTIONS = [
  { id: "setup", paragraphs: 2, diagram: { position: "start" } },
  {
    id: "moving",
    paragraphs: 2,
    diagram: {
      position: "start",
      roll: [6, 5],
      moves: [
        [24, 18],
        [18, 13],
      ],
    },
  },
  {
    id: "hitting",
    paragraphs: 2,
    diagram: {
      position: "onBar",
      roll: [6, 3],
      moves: [
        [25, 22],
        [13, 7],
      ],
    },
  },
  {
    id: "ban",
    paragraphs: 3,
    diagram: {
      position: "blotAtHome",
      roll: [3, 1],
      moves: [
        [8, 5],
        [6, 5],
      ],
    },
  },
  {
    id: "bearing_off",
    paragraphs: 2,
    diagram: {
      position: "allHome",
      roll: [6, 3],
      moves: [
        [5, 0],
        [3, 0],
      ],
    },
  },
  { id: "scoring", paragraphs: 2 },
  { id: "backgammon", paragraphs: 5 },
];

/** @param {string} caption @param {Diagram} diagram */
function drawDiagram(caption, { position, roll, moves = [] }) {
  const board = createBoard({ description: caption, alwaysNumbered: true });
  const steps = moves.map(([source, target]) => ({ source, target, hit: false }));
  board.set({
    sides: sidesOf(...POSITIONS[position]),
    arrows: { player: 0, steps },
    dice: roll ? { player: 0, faces: roll } : null,
  });
  return board;
}

/** @returns {AppScreen} */
export function rulesScreen() {
  /** @type {Board[]} */
  const boards = [];
  const sections = SECTIONS.map(({ id, paragraphs, diagram }) => {
    const texts = range(1, paragraphs).map((number) => t(`rules.${id}.${number}`));
    const body =
      id === "backgammon"
        ? [html("ul", {}, ...texts.map((text) => html("li", {}, text)))]
        : texts.map((text) => html("p", {}, text));
    const section = html("section", {}, html("div", {}, html("h2", {}, t(`rules.${id}`)), ...body));
    if (diagram) {
      const caption = t(`rules.${id}.diagram`);
      const board = drawDiagram(caption, diagram);
      boards.push(board);
      section.append(html("figure", {}, board.element, html("figcaption", {}, caption)));
    }
    return section;
  });
  const heading = html(
    "header",
    {},
    html("h1", {}, t("rules.title")),
    button(t("action.print"), () => print()),
  );
  const element = html(
    "div",
    { class: "page rules" },
    masthead(),
    html("main", {}, heading, ...sections),
  );
  const close = () => {
    for (const board of boards) board.close();
  };
  return { element, close };
}
