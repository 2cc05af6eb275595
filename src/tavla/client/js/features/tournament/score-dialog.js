// A player's rated score from a real board: its row, and the dialog that accepts or disputes it.

import { openForm } from "../../components/club/form-dialog.js";
import { request } from "../../net/backend.js";
import { html } from "../../ui/dom.js";
import { dotted, t } from "../../ui/text.js";
import { aside, captioned } from "../../ui/widgets.js";
import { nameText } from "./words.js";

/** @typedef {Schemas["OwnScoreView"]} OwnScore */

/** @param {OwnScore} own */
const scoreText = ({ score, opponent: name, opponent_is_bot: bot }) =>
  t("call.score_detail", { score: score.join("–"), name: nameText({ name, bot }) });

/** The name under which its texts stand. @param {OwnScore} own */
function stateOf({ overruled, counts, answer, score }) {
  if (overruled && counts) return score[0] > score[1] ? "overruled_win" : "overruled_loss";
  if (overruled) return "corrected";
  if (answer === "dispute") return "disputed";
  if (!counts) return "unrated";
  return answer ? "accepted" : "counts";
}

/** @param {OwnScore} own @param {() => unknown} answered also after a refusal */
export function openScore(own, answered) {
  const state = stateOf(own);
  const isOpen = own.answer !== "accept" && !own.overruled;
  /** @param {"accept" | "dispute"} answer */
  const sending = (answer) => () => {
    const body = { tournament: own.tournament, answer, scores: { [own.id]: own.version } };
    return request("POST /api/pairings/scores", { body }).finally(() => {
      answered();
    });
  };
  const [accept, dispute] = [sending("accept"), sending("dispute")];
  openForm(scoreText(own), (command, notice) => {
    const commands =
      state === "overruled_win"
        ? [command(t("scores.correct"), dispute), command(t("scores.keep"), accept)]
        : [
            isOpen && state !== "disputed" && command(t("scores.dispute"), dispute),
            isOpen && command(t("scores.accept"), accept),
          ];
    return [
      t(`scores.${state}_detail`),
      notice,
      html("div", { class: "commands" }, ...commands),
      isOpen && aside(t("scores.answers")),
    ];
  });
}

/** @param {OwnScore} own @param {Optional<string>[]} notes @param {() => unknown} answered */
export function scoreRow(own, notes, answered) {
  const state = t(`scores.${stateOf(own)}`);
  const words = captioned(html("p", {}, scoreText(own)), dotted([state, ...notes]));
  return html("li", {}, html("button", { onclick: () => openScore(own, answered) }, words));
}
