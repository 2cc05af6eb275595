// A ranked list of plays, each with its notation, its loss and its chances.

import { html } from "../../ui/dom.js";
import { decimal, percent, signed, t } from "../../ui/text.js";

/**
 * The points that the mover and the opponent still need, if there is a score.
 * @typedef {Decision["away"] | undefined} Away
 */

/** A mars is worth no more than a win to a side that needs one point. @param {Away} away @param {number} side */
export const marsCounts = (away, side) => away?.[side] !== 1;

/** @param {RankedPlay} entry @param {RankedPlay} best @param {Child} [remark] @param {Away} [away] */
function rankedLabel(entry, best, remark, away) {
  const loss = entry === best ? t("hint.best") : signed(entry.equity - best.equity);
  const chances = t(marsCounts(away, 0) ? "hint.chances" : "hint.win", {
    win: percent(entry.win),
    mars: percent(entry.win_mars),
  });
  const error = entry.standard_error === null ? "" : ` · ± ${decimal(entry.standard_error)}`;
  const depth = entry.plies === best.plies ? "" : ` · ${t("hint.depth", { count: entry.plies })}`;
  return [
    html("strong", {}, entry.play || t("turn.no_play"), remark),
    html("span", {}, loss),
    html("small", {}, chances + error + depth),
  ];
}

/**
 * A button for each play. That of the `chosen` one is pressed, until another is.
 * @param {RankedPlay[]} plays the best first @param {(entry: RankedPlay) => void} choose
 * @param {{chosen: RankedPlay | undefined, away: Away, played?: string}} list
 */
export function playButtons(plays, choose, { chosen, away, played }) {
  const buttons = plays.map((entry) => {
    const remark = entry.play === played && html("em", {}, t("review.played"));
    const onclick = () => {
      for (const [n, other] of buttons.entries()) other.ariaPressed = String(plays[n] === entry);
      choose(entry);
    };
    const label = rankedLabel(entry, plays[0], remark, away);
    return html("button", { "aria-pressed": String(entry === chosen), onclick }, ...label);
  });
  return buttons;
}
