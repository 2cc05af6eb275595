// The card for an offer to resign, a claim or the next level. These come unasked, so they get
// buttons of their own, and never take over one that a finger may be about to press.

import { fillIfChanged, html } from "../../../ui/dom.js";
import { minutes, nameOf } from "../../../ui/match-text.js";
import { t } from "../../../ui/text.js";
import { askToClaim } from "../dialogs/confirmations.js";
import { nextLevelQuestion } from "./ladder.js";

/** @import { TableController } from "../controller.js" */
/** @typedef {{text: string, answers: Command[]}} Question */

const JUST_BEGUN = 590; // of the 600 seconds before a match can be claimed

/** @param {TableController} table @param {View} view @returns {Question | undefined} */
export function questionFor(table, view) {
  const { offer, setup, claim, claim_in, arrived, seats } = view;
  if (offer && setup.seats[1 - offer.player].mine) {
    /** @param {boolean} accept */
    const answer = (accept) => () => table.send({ kind: "answer", accept });
    const answers = [
      { label: t("offer.decline"), run: answer(false) },
      { label: t("lobby.accept"), run: answer(true) },
    ];
    return { text: t("offer.question"), answers };
  }
  if (view.phase === "over") return nextLevelQuestion(table, view);
  if (claim_in === null || !table.state.latest) return undefined;
  // Her page takes a moment to show a game that was just set up.
  if (claim === "match" && view.phase !== "next_game" && seats[1].present && claim_in > JUST_BEGUN)
    return undefined;
  const seconds = Math.max(Math.ceil(claim_in - (performance.now() - arrived) / 1000), 0);
  const whole = claim === "match" ? "_match" : "";
  const key = seats[1].gone ? "claim.gone" : `claim.${seconds ? "wait" : "due"}${whole}`;
  return {
    text: t(key, { name: nameOf(setup, 1), time: minutes(seconds) }),
    answers: [
      { label: t(`action.claim${whole}`), run: !seconds && (() => askToClaim(table, view)) },
    ],
  };
}

export class QuestionCard {
  #text = html("p");
  #answers = html("div", { class: "answers" });
  element = html("div", { class: "question" }, this.#text, this.#answers);

  /** @param {Question} question @param {boolean} locked */
  show({ text, answers }, locked) {
    this.#text.textContent = text;
    const labels = answers.map(({ label }) => label);
    fillIfChanged(this.#answers, labels, () => labels.map((label) => html("button", {}, label)));
    this.#answers.lastElementChild?.classList.add("primary");
    for (const [index, button] of this.#answers.querySelectorAll("button").entries()) {
      const run = !locked && answers[index].run;
      button.ariaDisabled = String(!run);
      button.onclick = run || null;
    }
  }
}
