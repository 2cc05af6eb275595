// The dialog in which a match's score is entered, by an organiser or by one of its players.

import { range } from "../../model/range.js";
import { fill, html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { aside, choice, toggle } from "../../ui/widgets.js";
import { ratingText } from "./rated.js";
import { isDecided, reportText, resultText, roundName, sideName, winningScore } from "./words.js";

/** @import { TournamentController } from "./controller.js" */

/** The way to At my board, which sends its result in. @param {Tournament} view @param {Pairing} pairing */
export const keepScoreLink = (view, { id }) =>
  html("a", { class: "button", href: `#/score/${view.id}/${id}` }, t("sending.keep"));

/** @param {TournamentController} tournament @param {Pairing} opened */
export function openResult(tournament, opened) {
  const { id, length, report } = opened;
  const known = opened.score ?? report?.score;
  let winner = known ? +(known[1] > known[0]) : opened.winner;
  let conceded = known ? Math.min(...known) : length === 1 ? 0 : null;
  let isPast = !!known && Math.max(...known) > length;
  let seen = opened;

  /** A refusal has told her what somebody else has entered, so a second press is meant. */
  const refused = () => {
    const latest = tournament.view.pairings.find((one) => one.id === id);
    if (latest && `${latest.entrants}` === `${opened.entrants}`) seen = latest;
  };
  const named = () => ({ pairing: id, version: seen.version });
  /** @returns {Pair} */
  const score = () => {
    const pair = /** @type {Pair} */ ([length + +isPast, conceded ?? 0]);
    return winner ? [pair[1], pair[0]] : pair;
  };

  const dialog = tournament.openForm(
    roundName(tournament.view, opened),
    (command, notice) => {
      const save = command(
        "",
        () => ({ kind: "score", ...named(), disputes: !!seen.report, score: score() }),
        "primary",
      );
      const absent = command("", () => ({ kind: "walkover", ...named(), winner }));
      const points = html("div", { class: "points" });
      const update = () => {
        save.disabled = winner === null || conceded === null;
        const key = tournament.isOrganiser ? "outcome.save" : "outcome.send";
        save.textContent = t(key, { score: save.disabled ? "" : winningScore(score()) });
        absent.hidden = winner === null;
        absent.textContent = t("outcome.absent", { name: sideName(opened, 1 - (winner ?? 0)) });
      };
      const showPoints = () => {
        const loser = sideName(opened, 1 - (winner ?? 0));
        const label =
          winner === null ? t("outcome.loser") : t("outcome.points_of", { name: loser });
        const choose = (/** @type {number} */ count) => {
          conceded = count;
          update();
        };
        fill(points, choice(label, range(0, length - 1), String, conceded, choose));
        update();
      };
      const nameOf = (side = 0) => sideName(opened, side);
      const winners = choice(t("outcome.winner"), [0, 1], nameOf, winner, (side) => {
        winner = side;
        showPoints();
      });
      winners.classList.add("winners");
      const past = toggle(t("outcome.past", { count: length + 1 }), isPast, (checked) => {
        isPast = checked;
        update();
      });
      showPoints();
      const rating = ratingText(tournament.view, opened);
      const others = [
        !opened.outcome && !opened.table && keepScoreLink(tournament.view, opened),
        !opened.outcome &&
          !opened.table &&
          tournament.isLinked(opened) &&
          command(t("pairing.open_table"), () => ({ kind: "table", pairing: id })),
        command(t("outcome.neither"), () => ({ kind: "walkover", ...named(), winner: null })),
        (opened.outcome ? isDecided(opened) : opened.table) &&
          command(t(opened.outcome ? "outcome.clear" : "pairing.to_board"), () => ({
            kind: "clear",
            ...named(),
          })),
      ];
      const more = html(
        "details",
        {},
        html("summary", {}, t("outcome.more")),
        html("div", { class: "commands" }, ...others),
      );
      return [
        opened.outcome && html("p", {}, t("outcome.present", { result: resultText(opened) })),
        opened.table && !opened.outcome && html("p", {}, t("outcome.online")),
        report && html("p", {}, reportText(opened)),
        rating && aside(rating),
        winners,
        points,
        past,
        notice,
        save,
        tournament.isOrganiser ? absent : aside(t("outcome.needs_confirming")),
        tournament.isOrganiser && more,
      ];
    },
    refused,
  );
  dialog.classList.add("result");
}
