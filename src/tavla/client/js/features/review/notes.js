// What stands above a review: how its file was read, the file's faults, and whose match it is.

import { Notice } from "../../components/notice.js";
import { refusalOf, request } from "../../net/http.js";
import { fill, html } from "../../ui/dom.js";
import { refusalText, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { button } from "../../ui/widgets.js";
import { openOptions } from "./options.js";

/** @import { Review } from "./state.js" */

/** @param {Schemas["ProblemView"]} problem */
const problemText = ({ line, game, text, error }) =>
  t(line ? "review.problem" : "review.problem_in_game", {
    line,
    game,
    reason: (text && `“${printable(text)}”: `) + refusalText(error),
  });

/** @param {Review} review */
export function problemList({ view: { file_name, problems } }) {
  const name = file_name ? `${printable(file_name)}, ` : "";
  const faults = problems.map((problem) => html("li", {}, name + problemText(problem)));
  return faults.length > 0 && html("ul", { class: "verdict failed", tabindex: 0 }, ...faults);
}

/**
 * Asks who she is, unless she has ever said so.
 * @param {Review} review @param {HTMLElement} place @param {(player: number) => void} viewAs
 */
async function askName({ view }, place, viewAs) {
  const names = await request("GET /api/own-names", {}).catch((error) => void refusalOf(error));
  if (!names || names.some(({ is_own }) => is_own)) return;
  const notice = new Notice();
  /** @param {string} name @param {number} player */
  const choose = (name, player) =>
    request("PUT /api/own-names", { body: { names: [name] } }).then(
      () => {
        view.mine = player;
        fill(place);
        viewAs(player);
      },
      (error) => notice.report(refusalOf(error)),
    );
  const buttons = view.players.flatMap(({ name }, player) =>
    names.some((offered) => offered.name === name)
      ? button(printable(name), () => choose(name, player))
      : [],
  );
  if (buttons.length) fill(place, html("p", {}, t("names.question")), ...buttons, notice.element);
}

/** Asked under the totals, where its late coming moves no button. @param {Review} review @param {(player: number) => void} viewAs */
export function nameQuestion(review, viewAs) {
  const { is_own, mine, table_id, players } = review.view;
  const place = html("div", { class: "name-question" });
  if (is_own && mine === null && !table_id && players.length === 2) askName(review, place, viewAs);
  return place;
}

/** @param {Review} review */
export function notes(review) {
  const { read_as, is_own } = review.view;
  const western =
    read_as === "western" &&
    html(
      "div",
      { class: "verdict" },
      html("p", {}, t("review.read_western")),
      button(t(is_own ? "review.change" : "review.why"), () => openOptions(review)),
    );
  return html("div", { class: "notes" }, western, problemList(review));
}
