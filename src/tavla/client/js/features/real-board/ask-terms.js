// The score and the ban under which a question is asked: their line, and the dialog that it opens.

import { chip, colourName } from "../../components/colour-chip.js";
import { settingToggle } from "../../components/matches/match-fields.js";
import { html } from "../../ui/dom.js";
import { dotted, t } from "../../ui/text.js";
import { aside, button, choice, openDialog } from "../../ui/widgets.js";
import { keepSheet, keptSheet } from "./kept.js";
import { allowsHitAndRun, scoredMatch, tournamentRule, unfinishedSheet } from "./question.js";
import { nameOn } from "./sheet.js";

const NOBODY = -1;

/** @returns {Child[]} */
export function termsLine() {
  const match = scoredMatch();
  const players = match?.labels.flatMap((label, side) => [
    chip(side),
    html("span", { class: "who" }, label),
    ` ${match.score[side]} `,
  ]);
  const terms = [
    match ? t("match.length", { count: match.length }) : t("ask.no_score"),
    t(allowsHitAndRun() ? "ask.ban_off" : "ask.ban_on"),
  ];
  return [html("strong", {}, ...(players ?? [t("ask.title")])), html("small", {}, dotted(terms))];
}

/** @param {() => void} changed the score is now used in another way */
export function openTerms(changed) {
  const sheet = unfinishedSheet();
  /** @param {number} player */
  function seat(player) {
    const latest = keptSheet();
    keepSheet(latest && { ...latest, near: player === NOBODY ? null : player });
    changed();
  }
  const score = sheet
    ? choice(
        t("ask.who_has", { colour: colourName(0) }),
        [0, 1, NOBODY],
        (player) => (player === NOBODY ? t("ask.leave_score") : nameOn(sheet, player)),
        sheet.near ?? NOBODY,
        seat,
      )
    : aside(t("ask.no_score_detail"));
  const dialog = openDialog(
    t("ask.terms"),
    score,
    html("a", { href: "#/board/score" }, t("score.title")),
    tournamentRule() === undefined && settingToggle(t("setup.hit_and_run"), "hitAndRun"),
    button(t("way.done"), () => dialog.close(), "primary"),
  );
  dialog.classList.add("ask-terms");
}
