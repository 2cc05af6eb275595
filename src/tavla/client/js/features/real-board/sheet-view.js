// A sheet on the screen: the two players' halves, who starts, the games so far, and the buttons.

import { fill, fillIfChanged, html } from "../../ui/dom.js";
import { sounds } from "../../ui/sound.js";
import { dotted, t } from "../../ui/text.js";
import { onUndoKey } from "../../ui/undo-key.js";
import { printable } from "../../ui/user-text.js";
import { WakeLock } from "../../ui/wake-lock.js";
import { askFirst, isDialogOpen, leadsTo, openDialog } from "../../ui/widgets.js";
import { tapped, timedOut, toggled } from "./clock.js";
import { AWAKE_MILLISECONDS, CommandButton, topLine } from "./frame.js";
import { keptSheet } from "./kept.js";
import { ScoreColumn } from "./score-column.js";
import * as sheets from "./sheet.js";
import { termsForm } from "./terms-form.js";

/** @import { Clock } from "./clock.js" */
/** @import { Sheet } from "./sheet.js" */
/**
 * @typedef {object} Advice what a tournament adds to the screen
 * @property {string} [detail] takes the place of the status's small print
 * @property {boolean} [isWarning]
 * @property {Command} [command]
 * @property {boolean} [isOptional] the next match may begin without that command
 * @property {Command[]} [menu]
 */

const TICK_MILLISECONDS = 200;
/** After a game is counted, a slow double tap or the other player's finger counts no second one. */
const REST_MILLISECONDS = 1200;

/** Who starts, which game is on, or how it has ended. @param {Sheet} sheet @param {number} now */
function statusOf(sheet, now) {
  const match = sheets.matchOf(sheet);
  const [winner, last] = [sheets.winnerOf(match), match.games.at(-1)];
  const loser = sheet.clock ? timedOut(sheet.clock, now) : -1;
  /** @param {string} key @param {number} player */
  const about = (key, player) => {
    const names = { name: sheets.nameOn(sheet, player), other: sheets.nameOn(sheet, 1 - player) };
    return [t(key, names), t(`${key}.why`, names)];
  };
  if (winner >= 0) return about("score.match_won", winner);
  if (loser >= 0) return about("score.time_out", loser);
  if (sheet.clock && sheet.clock.turn !== null)
    return [t("match.game", { number: match.games.length + 1 }), t("score.playing.why")];
  return about(last ? "score.starts" : "score.first", last?.winner ?? 0);
}

export class SheetView {
  #terms = html("button", { class: "terms", onclick: () => this.#edit() });
  #status = html("div", { class: "says", role: "status" });
  #games = html("ol", { class: "games", "aria-label": t("score.games") });
  #undo = new CommandButton();
  #pause = new CommandButton();
  #onward = new CommandButton();
  #advised = new CommandButton("primary");
  /** @type {Advice} */
  #advice = {};
  #columns = [0, 1].map(
    (player) =>
      new ScoreColumn(player, {
        win: (points) => this.#count(player, points),
        tap: () => this.#tap(player),
      }),
  );
  #isResting = false;
  #isOut = true; // only time that runs out while it is watched makes a sound
  #sheet;
  #keep;
  #signal;
  #awake;
  #advise;

  /**
   * @param {AbortSignal} signal @param {Sheet} sheet @param {(sheet: Sheet | null) => void} keep
   * @param {(sheet: Sheet) => Advice} advise
   */
  constructor(signal, sheet, keep, advise) {
    this.#advise = advise;
    this.#sheet = sheet;
    this.#keep = keep;
    this.#signal = signal;
    this.#awake = new WakeLock(signal);
    const commands = () => [
      ...(this.#advice.menu ?? []),
      { label: this.#termsTitle, run: () => this.#edit() },
      { label: t("score.clear"), run: () => this.#askToClear() },
    ];
    const buttons = [this.#undo, this.#pause, this.#onward, this.#advised].map(
      ({ element }) => element,
    );
    this.element = html(
      "main",
      { class: "at-board scoring" },
      topLine(this.#terms, commands),
      this.#status,
      html("div", { class: "halves" }, ...this.#columns.map(({ element }) => element)),
      this.#games,
      html("div", { class: "keys-row" }, ...buttons),
    );
    const ticking = setInterval(() => this.#showTime(), TICK_MILLISECONDS);
    signal.addEventListener("abort", () => clearInterval(ticking));
    addEventListener("keydown", (event) => this.#press(event), { signal });
    onUndoKey(signal, () => this.#change(sheets.undone));
    this.show(sheet);
  }

  /** @param {Sheet} sheet */
  show(sheet) {
    const match = sheets.matchOf(sheet);
    const tally = sheet.matches.length > 1 && sheets.tallyOf(sheet).join("–");
    const isOver = sheets.winnerOf(match) >= 0;
    this.#sheet = sheet;
    this.#advice = this.#advise(sheet);
    const { command, isOptional } = this.#advice;
    const terms = [
      t("match.length", { count: match.length }),
      match.link?.hitAndRun && t("setup.hit_and_run"),
      tally && t("score.tally", { tally }),
    ];
    const title = match.link
      ? html("span", { class: "event" }, printable(match.link.title))
      : t("score.title");
    fill(this.#terms, html("strong", {}, title), html("small", {}, dotted(terms)));
    for (const column of this.#columns) column.show(sheet, this.#isResting);
    const scores = match.games.map((_, index) =>
      sheets.scoreOf({ ...match, games: match.games.slice(0, index + 1) }).join("–"),
    );
    fill(this.#games, ...scores.map((score) => html("li", {}, score)).reverse());
    const undo = sheets.canUndo(sheet) && (() => this.#change(sheets.undone));
    this.#undo.show({ label: t("action.undo"), run: undo });
    const next = !this.#isResting && (() => this.#change(sheets.withNextMatch));
    // Nobody asks the engine during a tournament's match.
    const ask = !match.link && leadsTo(t("ask.title"), "#/board/ask");
    const mayGoOn = !match.link || isOptional;
    const label = t(match.link ? "action.rematch" : "score.next_match"); // not her next in the draw
    this.#onward.show(isOver ? mayGoOn && { label, run: next } : ask);
    this.#onward.element.classList.toggle("primary", isOver && !command);
    this.#advised.show(command && { ...command, run: !this.#isResting && command.run });
    this.#status.classList.toggle("warning", !!this.#advice.isWarning);
    this.element.classList.toggle("timed", !!sheet.clock && !isOver);
    this.#awake.hold(AWAKE_MILLISECONDS);
    this.#showTime();
  }

  #showTime() {
    const [sheet, now] = [this.#sheet, Date.now()];
    const { clock } = sheet;
    const [headline, usual] = statusOf(sheet, now);
    const detail = this.#advice.detail ?? usual;
    fillIfChanged(this.#status, [headline, detail], () => [
      html("h1", {}, headline),
      html("p", {}, detail),
    ]);
    for (const column of this.#columns) column.showClock(sheet, now);
    const isOut = !!clock && timedOut(clock, now) >= 0;
    if (isOut && !this.#isOut) sounds.loss(false);
    this.#isOut = isOut;
    const isBegun = !!clock && clock.turn !== null;
    this.#pause.show(
      this.element.classList.contains("timed") && {
        label: t(isBegun && clock.since === null ? "score.resume" : "score.pause"),
        run: isBegun && !isOut && (() => this.#changeClock(toggled)),
      },
    );
  }

  /** Made from the stored sheet, which another tab may have changed. @param {(sheet: Sheet) => Sheet} change */
  #change(change) {
    const sheet = keptSheet();
    this.#keep(sheet && change(sheet));
  }

  /** @param {(clock: Clock, now: number) => Clock} change */
  #changeClock(change) {
    this.#change((sheet) => ({ ...sheet, clock: sheet.clock && change(sheet.clock, Date.now()) }));
  }

  /** @param {number} player */
  #tap(player) {
    sounds.checker(false, 0);
    this.#changeClock((clock, now) => tapped(clock, player, now));
  }

  /** @param {number} winner @param {number} points */
  #count(winner, points) {
    this.#isResting = true;
    this.#change((sheet) => sheets.withGame(sheet, winner, points, Date.now()));
    const isOver = sheets.winnerOf(sheets.matchOf(this.#sheet)) >= 0;
    sounds.win(isOver ? "match" : points > 1 ? "mars" : "game");
    setTimeout(() => {
      this.#isResting = false;
      if (!this.#signal.aborted) this.show(this.#sheet);
    }, REST_MILLISECONDS);
  }

  /** The space bar ends the running turn, unless it would press a button. @param {KeyboardEvent} event */
  #press(event) {
    const { turn = null, since = null } = this.#sheet.clock ?? {};
    const isFree = event.target instanceof Element && event.target.matches("body, .clock-face");
    if (event.key !== " " || !isFree || turn === null || since === null || isDialogOpen()) return;
    event.preventDefault();
    this.#tap(turn);
  }

  get #termsTitle() {
    return t(sheets.matchOf(this.#sheet).link ? "setup.clock" : "score.terms");
  }

  #edit() {
    const form = termsForm(this.#sheet, (terms) => {
      this.#change((sheet) => sheets.withTerms(sheet, terms));
      dialog.close();
    });
    const dialog = openDialog(this.#termsTitle, form);
  }

  #askToClear() {
    const clear = { label: t("score.clear"), run: () => this.#keep(null) };
    askFirst(t("score.clear"), clear, t("score.clear_detail"));
  }
}
