// What stands above a review: how its file was read, the file's faults, and whose match it is.

import { problemText } from "../../components/analysis/file-problems.js";
import { Notice } from "../../components/page/notice.js";
import { KNOWN_REVIEW } from "../../model/study-links.js";
import { request } from "../../net/backend.js";
import { html } from "../../ui/dom.js";
import { keepNote, readNote } from "../../ui/storage.js";
import { t } from "../../ui/text.js";
import { shortened } from "../../ui/user-text.js";
import { button } from "../../ui/widgets.js";

/** @import { Review } from "./state.js" */

/** @param {Review} review */
export function problemList({ view: { file_name, problems } }) {
  const name = file_name ? `${shortened(file_name)}, ` : "";
  const faults = problems.map((problem) => html("li", {}, name + problemText(problem)));
  return faults.length > 0 && html("ul", { class: "verdict failed", tabindex: 0 }, ...faults);
}

/** @param {Review} review @param {(player: number) => void} viewAs */
function nameQuestion({ view }, viewAs) {
  const notice = new Notice();
  /** @param {string} name @param {number} player */
  const choose = (name, player) =>
    request("PUT /api/own-names", { body: { names: [name] } }).then(() => {
      Object.assign(view, { mine: player, asks_name: false });
      question.remove();
      viewAs(player);
    }, notice.catch);
  const buttons = view.players.map(
    ({ name, level }, player) => !level && button(shortened(name), () => choose(name, player)),
  );
  const words = html("p", {}, t("names.question"));
  const question = html("section", { class: "name-question" }, words, ...buttons, notice.element);
  return question;
}

/** @param {Review} review @param {(player: number) => void} viewAs @param {() => void} openOptions */
export function notes(review, viewAs, openOptions) {
  const { id, read_as, is_own, asks_name, players } = review.view;
  const western =
    read_as === "western" &&
    html(
      "div",
      { class: "verdict" },
      html("p", {}, t("review.read_western")),
      button(t(is_own ? "review.change" : "review.why"), openOptions),
    );
  const known = readNote(KNOWN_REVIEW) === id && html("p", { class: "verdict" }, t("review.known"));
  keepNote(KNOWN_REVIEW, null); // it is said once
  const question = asks_name && players.length === 2 && nameQuestion(review, viewAs);
  return html("div", { class: "notes" }, known, western, problemList(review), question);
}
