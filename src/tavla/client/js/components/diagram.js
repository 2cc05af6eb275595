// A board as a picture, over its caption.

import { sidesOf } from "../model/position.js";
import { html } from "../ui/dom.js";
import { createBoard } from "./create-board.js";

/** @param {AbortSignal} signal @param {string} caption @param {Diagram} diagram */
export function drawDiagram(signal, caption, { sides, player = 0, roll, play = "", marked = [] }) {
  const board = createBoard(signal, { description: caption, alwaysNumbered: true });
  const steps = [...play.matchAll(/(\d+)\/(\d+)/g)].map(([, from, to]) => ({
    source: +from,
    target: +to,
    hit: false,
  }));
  board.set({
    sides: sidesOf(...sides),
    arrows: { player, steps },
    dice: roll ? { player, faces: roll } : null,
    marked,
  });
  return html("figure", {}, board.element, html("figcaption", {}, caption));
}
