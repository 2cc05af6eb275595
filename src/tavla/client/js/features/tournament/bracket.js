// A knockout's draw, whole or in sections that fit a screen or a sheet of paper.

import { fittedName, inPages } from "../../components/club/pages.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { byRound, originText, placeText, resultText, roundName, sideLabel } from "./words.js";

/** The rounds of one draw. @param {Tournament} view @param {Pairing["draw"]} draw */
export const roundsOf = (view, draw) => byRound(view.pairings.filter((one) => one.draw === draw));

/**
 * Cut rounds into sections with so many pairings in their first, and at most so many rounds.
 * @param {Pairing[][]} rounds @param {number} height a power of two @param {number} width
 */
export const sections = (rounds, height, width) =>
  inPages(rounds[0], height).map((_, part) =>
    rounds.slice(0, width).map((round, column) => inPages(round, height >> column)[part]),
  );

/** @param {Tournament} view @param {Pairing} pairing @param {number} side @param {number | undefined} own */
function line(view, pairing, side, own) {
  const { outcome, winner, score, table_score, entrants } = pairing;
  const name = entrants[side] === null ? originText(view, pairing, side) : sideLabel(pairing, side);
  const kinds = [
    "side",
    !name && "unknown",
    outcome && (winner === side ? "won" : "lost"),
    outcome && winner === null && entrants[side] && "absent",
    !entrants[side] && "nobody",
    entrants[side] === own && "own",
  ];
  const isUnplayed = outcome && outcome !== "bye" && !score;
  const byDefault =
    isUnplayed && (winner === null ? "–" : winner === side && t("pairing.walkover_short"));
  const points = (score ?? (outcome ? null : table_score))?.[side];
  return html(
    "span",
    { class: kinds.filter(Boolean).join(" ") },
    fittedName(name),
    html("b", {}, points === undefined ? byDefault : `${points}`),
  );
}

/** @typedef {(pairing: Pairing) => Optional<() => unknown>} Press what a press on a match does, if anything */

/**
 * @param {Tournament} view @param {Pairing[][]} rounds @param {number} [own] an entrant to mark
 * @param {Press} [press]
 */
export function bracket(view, rounds, own, press) {
  const columns = rounds.map((round) => {
    const boxes = round.map((pairing) => {
      const lines = [0, 1].map((side) => line(view, pairing, side, own));
      const onclick = press?.(pairing) || null;
      const box = {
        class: pairing.due && "due",
        title: placeText(pairing) || resultText(pairing),
        "data-pairing": pairing.id,
      };
      return html("li", {}, html(onclick ? "button" : "div", { ...box, onclick }, ...lines));
    });
    return html(
      "section",
      {},
      html("h3", {}, fittedName(roundName(view, round[0]))),
      html("ol", {}, ...boxes),
    );
  });
  return html("div", { class: "bracket" }, ...columns);
}

/** The main draw and the consolation, whole. @param {Tournament} view @param {number} [own] @param {Press} [press] */
export const drawParts = (view, own, press) =>
  [roundsOf(view, "main"), roundsOf(view, "consolation")]
    .filter((rounds) => rounds.length > 0)
    .map((rounds) => bracket(view, rounds, own, press));

/** On a phone, the matches to be played may lie beyond the edge. @param {Element} draws that holds `drawParts` */
export function showOpenRound(draws) {
  const match = draws.querySelector(".due:has(.own)") ?? draws.querySelector(".due");
  match?.scrollIntoView({ block: "nearest", inline: "center" });
}
