// The words for how a game ended.

import { about } from "../../../ui/match-text.js";
import { t } from "../../../ui/text.js";
import { turnText } from "../dialogs/confirmations.js";

/** The headline and the detail at a game's end. @param {View} view */
export function outcomeText({ setup, results, phase, score }) {
  const { winner, points, resigned, forfeit } = results[results.length - 1];
  const game = about(points > 1 && !forfeit ? "result.mars" : "result.game", setup, winner);
  const details = [
    resigned && about("result.resigned", setup, 1 - winner),
    forfeit && about(`result.${forfeit}`, setup, 1 - winner),
    phase === "over" && points > 1 && !forfeit && t("result.with_mars"),
    t("result.score", { first: score[0], second: score[1] }),
  ];
  return [
    phase === "over" ? about("result.match", setup, winner) : game,
    details.filter(Boolean).join(" "),
  ];
}

/** @param {View} view @param {Schemas["TurnView"]} turn */
export const lastPlayNote = (view, turn) =>
  t("result.last_play", { turn: turnText(view, turn, 0) });
