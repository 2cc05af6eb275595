// One match in the top bar: the clock that runs, the opponent, whose turn it is, and the way back.
// It follows the table without saying that she looks at it, so no game begins.

import { ring } from "../../components/page/ring.js";
import { marked } from "../../ui/bot-mark.js";
import { fill, html } from "../../ui/dom.js";
import { nameOf } from "../../ui/match-text.js";
import { dotted, t } from "../../ui/text.js";
import { icon, iconButton } from "../../ui/widgets.js";
import { Clocks } from "./display/clocks.js";
import {
  awaitsHer,
  isDeserted,
  isHerTurn,
  isInGame,
  offlineText,
  stakeOf,
} from "./display/stakes.js";
import { keepInSight, noteView, views } from "./followed.js";
import { Seat } from "./seat.js";

/** Earlier than at the table, since she has yet to get there. */
const SHORT_SECONDS = 30;
/** If she plays the match in another tab or on another device, it is left to that one for so long. */
const ELSEWHERE_SECONDS = 6;

/** @param {View} view */
function statusOf(view) {
  const [first, second] = view.score;
  if (view.phase === "over") return t(first > second ? "bar.won" : "bar.lost", { first, second });
  if (isDeserted(view)) return t("bar.gone");
  if (isHerTurn(view)) return t("turn.roll.you");
  const last = view.results.at(-1);
  const ranOut = !isInGame(view) && last?.forfeit === "time" && last.winner === 1;
  const stake = stakeOf(view) === "match" && t("bar.stake");
  if (ranOut || stake) return dotted([ranOut && t("bar.ran_out", { first, second }), stake]);
  if (awaitsHer(view)) return t("bar.waits");
  return t(view.phase === "waiting" ? "bar.playing" : "bar.theirs");
}

export class MatchRow {
  #link;
  #name = html("strong");
  #status = html("span", { role: "status" });
  #back = html("span");
  #clocks = new Clocks(SHORT_SECONDS);
  #isOffline = false;
  #isPlayedElsewhere = false;
  #timers = { turn: 0, hurry: 0 };
  #session;
  #id;
  #dismiss;

  /** @param {Session} session @param {string} id @param {() => void} dismiss removes the row */
  constructor(session, id, dismiss) {
    this.#session = session;
    this.#id = id;
    this.#dismiss = dismiss;
    // The link stays as it is between views, so that no press on it gets lost.
    this.#link = html(
      "a",
      { href: `#/table/${id}` },
      ...this.#clocks.faces,
      html("div", {}, this.#name, this.#status),
      html("span", { class: "back" }, this.#back, icon("next")),
    );
    this.element = html("div", {}, this.#link);
    if (!views.has(id)) keepInSight(id, false);
    this.draw();
    new Seat(session).open({
      view: (view) => this.#receive(view),
      connection: (online) => {
        this.#isOffline = !online;
        this.draw();
      },
      fault: ({ code }) => code === "unknown_table" && dismiss(),
    });
  }

  close() {
    this.#session.close();
    this.#clocks.show(undefined);
    for (const timer of Object.values(this.#timers)) clearTimeout(timer);
    this.element.remove();
  }

  draw() {
    const view = views.get(this.#id);
    const isOver = view?.phase === "over";
    const status = this.#isOffline && !isOver ? t("bar.offline") : view ? statusOf(view) : "";
    if (this.#status.textContent !== status) this.#status.textContent = status;
    fill(this.#name, view && marked(nameOf(view.setup, 1), view.setup.seats[1].bot));
    fill(this.#back, t("bar.back"));
    this.#link.title = this.#isOffline ? offlineText(view) : t("bar.back");
    this.#clocks.show(view);
    const timed = view?.clock && isInGame(view) && (view.clock.running ?? 0);
    for (const [player, face] of this.#clocks.faces.entries()) face.hidden = player !== timed;
    this.element.classList.toggle("your-turn", !!view && awaitsHer(view));
    this.element.querySelector("button")?.remove();
    if (isOver || (view && isDeserted(view)))
      this.element.append(iconButton("close", t("action.close"), this.#dismiss));
  }

  /** @param {View} view */
  #receive(view) {
    if (!view.you.length) return this.#dismiss();
    const before = views.get(this.#id);
    noteView(view);
    this.draw();
    if (before) this.#ringAtTurn(view, before);
    this.#ringWhenShort(view);
  }

  /** @param {View} view @param {View} before */
  #ringAtTurn(view, before) {
    if (view.sequence !== before.sequence) {
      clearTimeout(this.#timers.turn);
      this.#isPlayedElsewhere ||=
        isHerTurn(before) && ["thrown", "played"].includes(view.event ?? "");
    }
    const hasEnded = view.results.length > before.results.length;
    const isCalled = [isHerTurn, awaitsHer].some((holds) => holds(view) && !holds(before));
    if (hasEnded ? this.#isPlayedElsewhere : !isCalled) return;
    const turn = { id: `${view.id} row`, version: `${view.sequence}` };
    const wait = this.#isPlayedElsewhere ? ELSEWHERE_SECONDS : 0;
    clearTimeout(this.#timers.turn);
    this.#timers.turn = setTimeout(() => ring([turn]), 1000 * wait);
  }

  /** Once a turn, by a timer of its own, since a hidden tab hardly redraws. @param {View} view */
  #ringWhenShort({ id, clock, game, turns }) {
    clearTimeout(this.#timers.hurry);
    if (clock?.running !== 0) return;
    const turn = { id: `${id} hurry`, version: `${game} ${turns.length}` };
    const wait = clock.delays[0] + Math.max(clock.reserves[0] - SHORT_SECONDS, 0);
    this.#timers.hurry = setTimeout(() => ring([turn], "hurry"), 1000 * wait);
  }
}
