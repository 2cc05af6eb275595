// The words for the parts of a match file that could not be read.

import { refusalText, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";

/** @param {Schemas["ProblemView"]} problem */
export const problemText = ({ line, game, text, error }) =>
  t(line ? "review.problem" : "review.problem_in_game", {
    line,
    game,
    reason: (text && `“${printable(text)}”: `) + refusalText(error),
  });

/** @param {Schemas["DamageView"]} damage */
export const damageText = ({ first, more }) =>
  t("review.in_part", { problem: problemText(first) }) +
  (more ? ` ${t("review.more_problems", { count: more })}` : "");
