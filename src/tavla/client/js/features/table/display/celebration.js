// The moment at a game's end: the banner's emblem and note, a tune, and a shower for the winner.

import { avatar } from "../../../components/players/avatar.js";
import { isYou } from "../../../model/setup.js";
import { html } from "../../../ui/dom.js";
import { sounds } from "../../../ui/sound.js";
import { t } from "../../../ui/text.js";
import { motion } from "../../../ui/timing.js";
import { recordStrip } from "./ladder.js";
import { changeText, tallyText } from "./score-sheet.js";

/** @import { TableState } from "../state.js" */

const TEA_GLASS = { avatar: 0 };
const SHOWER = 2400;
const PIECES = { game: 16, match: 36, mars: 64 };

/** How the last game ended for this visitor. @param {View} view */
function endingOf({ setup, results, phase }) {
  const { winner, points, forfeit } = results[results.length - 1];
  /** @type {keyof typeof PIECES} */
  const size = points > 1 && !forfeit ? "mars" : phase === "over" ? "match" : "game";
  return { size, won: setup.seats[winner].mine, lost: isYou(setup, 1 - winner) };
}

/** What stands above and below the banner's headline. @param {View} view @param {TableState} state */
export function bannerParts(view, { people, ladder }) {
  const { size, lost } = endingOf(view);
  const over = view.phase === "over";
  const notes = [
    over && lost && t("result.tea"),
    over && view.you.length > 0 && changeText(people),
    over && (recordStrip(view, ladder) ?? tallyText(people)),
  ];
  const picture = lost ? avatar(TEA_GLASS) : html("i", {}, size === "mars" && t("result.emblem"));
  return {
    emblem:
      (over || !lost) && html("span", { class: `emblem ${lost ? "lost" : `of-${size}`}` }, picture),
    notes: notes.flatMap((note) => note || []),
  };
}

/** For a game that has just ended before the visitor's eyes. @param {Element} stage @param {View} view */
export function celebrate(stage, view) {
  const { size, won, lost } = endingOf(view);
  if (lost) sounds.loss(size === "mars");
  else sounds.win(won ? size : "game");
  if (won && motion(SHOWER) && !document.hidden) shower(stage, PIECES[size]);
}

/** Stars fly up from the middle of the board, and fall. @param {Element} stage @param {number} count */
async function shower(stage, count) {
  const pieces = Array.from({ length: count }, () => html("i"));
  const layer = html("div", { class: "shower", "aria-hidden": "true" }, ...pieces);
  stage.append(layer);
  const flights = pieces.map((piece, index) => {
    const [side, height] = [100 * Math.random() - 50, 12 + 38 * Math.random()];
    const frames = [
      { translate: "0 0", scale: 0.2, opacity: 1, easing: "ease-out" },
      {
        translate: `${0.7 * side}cqw ${-height}cqh`,
        scale: 1,
        opacity: 1,
        offset: 0.35,
        easing: "ease-in",
      },
      { translate: `${side}cqw 50cqh`, rotate: `${12 * side}deg`, scale: 0.7, opacity: 0 },
    ];
    const duration = motion(SHOWER) * (0.7 + 0.3 * Math.random());
    return piece.animate(frames, { duration, delay: motion(20 * index) }).finished;
  });
  await Promise.allSettled(flights);
  layer.remove();
}
