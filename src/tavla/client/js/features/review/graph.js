// A game's winning chances, play by play. A click goes to the play.

import { html, svg } from "../../ui/dom.js";

/** A seat's chance to win after a play. @param {ReviewedTurn} turn @param {number} seat */
const chanceAfter = (turn, seat) => (turn.seat === seat ? turn.chances.win : 1 - turn.chances.win);

/**
 * The area below the line is `seat`'s.
 * @param {ReviewedTurn[]} turns @param {number} seat @param {string} label
 * @param {(turn: number) => void} go
 */
export function chanceGraph(turns, seat, label, go) {
  const places = turns.map((turn, index) => ({
    x: (100 * (index + 0.5)) / turns.length,
    y: 100 * (1 - chanceAfter(turn, seat)),
  }));
  const line = places.map(({ x, y }) => `${x} ${y}`).join("L");
  // The outline stretches with the page; the dots must stay round, so they are outside it.
  const area = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("path", { d: `M0 100V${places[0].y}L${line}H100V100Z` }),
  );
  const dots = turns.map(({ mark }, index) => {
    const { x, y } = places[index];
    return mark && svg("circle", { class: mark, cx: `${x}%`, cy: `${y}%` });
  });
  const half = svg("line", { class: "half", x2: "100%", y1: "50%", y2: "50%" });
  const cursor = svg("line", { class: "cursor", y2: "100%" });
  const element = html(
    "div",
    { class: "graph", role: "img", "aria-label": label, title: label },
    svg("svg", {}, area, half, cursor, ...dots),
  );
  element.onclick = ({ clientX }) => {
    const { left, width } = element.getBoundingClientRect();
    const turn = Math.floor(((clientX - left) / width) * turns.length);
    go(Math.min(Math.max(turn, 0), turns.length - 1));
  };
  /** @param {number} turn */
  const point = (turn) => {
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${places[turn].x}%`);
  };
  return { element, point };
}
