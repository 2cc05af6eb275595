// One player's half of the score: her name and points, her clock, and her two ways to win.

import { fillIfChanged, html } from "../../ui/dom.js";
import { minutes } from "../../ui/match-text.js";
import { t } from "../../ui/text.js";
import { button } from "../../ui/widgets.js";
import { stopped, timedOut } from "./clock.js";
import { matchOf, nameOn, scoreOf, winnerOf } from "./sheet.js";

/** @import { Sheet } from "./sheet.js" */

const SHORT_MILLISECONDS = 15_000;

export class ScoreColumn {
  #name = html("h2");
  #points = html("b");
  #time = html("b", { role: "timer" });
  #advice = html("small");
  #face;
  #wins;
  #player;

  /** @param {number} player @param {{win: (points: number) => void, tap: () => void}} on */
  constructor(player, on) {
    this.#player = player;
    this.#face = button("", on.tap, "clock-face");
    this.#face.append(this.#time, this.#advice);
    this.#wins = [1, 2].map((points) => {
      const element = button(t(`score.win.${points}`), () => on.win(points), "win");
      element.append(html("small", {}, ` +${points}`));
      return element;
    });
    const standing = html("div", { class: "standing" }, this.#name, this.#points);
    const wins = html("div", { class: "results" }, ...this.#wins);
    this.element = html("section", {}, standing, wins, this.#face);
  }

  /** @param {Sheet} sheet @param {boolean} isResting a game has only just been counted */
  show(sheet, isResting) {
    const [match, player] = [matchOf(sheet), this.#player];
    const name = nameOn(sheet, player);
    this.#name.textContent = name;
    this.#points.textContent = String(scoreOf(match)[player]);
    this.element.classList.toggle("winner", winnerOf(match) === player);
    for (const [index, element] of this.#wins.entries()) {
      element.ariaLabel = `${name}: ${t(`score.win.${index + 1}`)} +${index + 1}`;
      element.ariaDisabled = String(isResting || winnerOf(match) >= 0);
    }
    this.#face.hidden = !sheet.clock || winnerOf(match) >= 0;
  }

  /** @param {Sheet} sheet @param {number} now */
  showClock(sheet, now) {
    if (!sheet.clock) return;
    const player = this.#player;
    const { reserves, delay, turn } = stopped(sheet.clock, now);
    const isOut = timedOut(sheet.clock, now) >= 0;
    const isOnTurn = turn === player && !isOut;
    const isRunning = isOnTurn && sheet.clock.since !== null;
    const time = minutes(Math.ceil(reserves[player] / 1000));
    const free = isOnTurn && delay > 0 && `+${Math.ceil(delay / 1000)}`;
    const advice =
      turn === null
        ? t("score.clock_start", { name: nameOn(sheet, 1 - player) })
        : isOnTurn && t(isRunning ? "score.clock_tap" : "score.paused");
    fillIfChanged(this.#time, [time, free], () => [time, free && html("span", {}, ` ${free}`)]);
    fillIfChanged(this.#advice, advice, () => [advice]);
    this.#face.classList.toggle("running", isRunning);
    this.#face.classList.toggle("short", reserves[player] < SHORT_MILLISECONDS);
    this.#face.ariaDisabled = String(isOut);
  }
}
