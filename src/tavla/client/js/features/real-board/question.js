// The question that an entry asks, at the kept score, and the line and the dialog with its terms.

import { chip } from "../../components/colour-chip.js";
import { settingToggle } from "../../components/matches/match-fields.js";
import { html } from "../../ui/dom.js";
import { settings } from "../../ui/settings.js";
import { dotted, t } from "../../ui/text.js";
import { aside, button, choice, openDialog } from "../../ui/widgets.js";
import { keepSheet, keptSheet } from "./kept.js";
import { matchOf, scoreOf, winnerOf } from "./sheet.js";
import { colourName, nameOn } from "./words.js";

/** @import { Entry } from "./entry.js" */

const NOBODY = -1;

/** The sheet, while its match is not over. */
function openSheet() {
  const sheet = keptSheet();
  return sheet && winnerOf(matchOf(sheet)) < 0 ? sheet : null;
}

/** @template T @param {T[]} pair @param {number} first @returns {Pair<T>} */
export const beginningWith = (pair, first) => [pair[first], pair[1 - first]];

/** The match at whose score questions are asked, with the near player first. */
export function scoredMatch() {
  const sheet = openSheet();
  if (!sheet || sheet.near === null) return null;
  const match = matchOf(sheet);
  const players = beginningWith([0, 1], sheet.near);
  return {
    length: match.length,
    score: players.map((player) => scoreOf(match)[player]),
    names: players.map((player) => sheet.names[player]),
    labels: players.map((player) => nameOn(sheet, player)),
  };
}

/** @param {Entry} entry @returns {Decision} */
export function decisionOf({ sides, mover, dice }) {
  const match = scoredMatch();
  const away = match?.score.map((points) => match.length - points);
  return {
    sides: beginningWith(sides, mover),
    roll: dice.length === 2 ? [Math.max(...dice), Math.min(...dice)] : null,
    away: away ? beginningWith(away, mover) : null,
    hit_and_run: settings.hitAndRun,
  };
}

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
    t(settings.hitAndRun ? "ask.ban_off" : "ask.ban_on"),
  ];
  return [html("strong", {}, ...(players ?? [t("ask.title")])), html("small", {}, dotted(terms))];
}

/** @param {() => void} changed the score is now used in another way */
export function openTerms(changed) {
  const sheet = openSheet();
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
    settingToggle(t("setup.hit_and_run"), "hitAndRun"),
    button(t("way.done"), () => dialog.close(), "primary"),
  );
  dialog.classList.add("ask-terms");
}
