// A review on the screen: the board at one play, the graph, the moves and the summary.

import { chip } from "../../components/colour-chip.js";
import { createBoard } from "../../components/create-board.js";
import { masthead } from "../../components/masthead.js";
import { Notice } from "../../components/notice.js";
import { Ranking } from "../../components/ranking.js";
import { decisionAt } from "../../model/decision.js";
import { editorLink } from "../../model/links.js";
import { isEngineLoading } from "../../net/http.js";
import { retry } from "../../net/retry.js";
import { announce, fill, html } from "../../ui/dom.js";
import { scoreText } from "../../ui/match-text.js";
import { decimal, signed, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { button, dropdown, iconButton, isDialogOpen, repeating } from "../../ui/widgets.js";
import { chanceGraph } from "./graph.js";
import { SIGNS } from "./state.js";
import { notes, summary } from "./summary.js";

/** @import { Findings } from "../../components/ranking.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Review } from "./state.js" */

/**
 * Keeps the results of deeper searches and rollouts, by turn.
 * @type {WeakMap<ReviewedTurn, Findings>}
 */
const findings = new WeakMap();

/** @param {ReviewedTurn} turn */
const playText = ({ play }) => play || t("turn.no_play");

export class ReviewScreen {
  #main = html("main");
  element = html("div", { class: "page wide" }, masthead(), this.#main);
  #board = createBoard({ description: t("review.board"), alwaysNumbered: true });
  #ranking = new Ranking(() => this.#drawArrows());
  #summary = html("section", { class: "summary" });
  #moves = repeating(html("ol"));
  #heading = html("div", { class: "heading" });
  #chart = html("div");
  #chooser = html("div");
  /** @type {ReturnType<typeof chanceGraph> | undefined} */
  #graph;
  #notice = new Notice();
  /** Every play of the match, in order. @type {{game: number, turn: number}[]} */
  #places = [];
  #review;

  /** @param {Review} review */
  constructor(review) {
    this.#review = review;
    if (review.done) this.#open();
    else this.#load();
  }

  close() {
    this.#ranking.cancel();
    this.#board.close();
  }

  reopen() {
    return new ReviewScreen(this.#review);
  }

  get #game() {
    return this.#review.games[this.#review.place.game];
  }

  get #turn() {
    return this.#game.plays[this.#review.place.turn];
  }

  /** The seat that is drawn below. */
  get #near() {
    return Math.max(this.#game.tallies.indexOf(this.#review.me), 0);
  }

  async #load() {
    const review = this.#review;
    const { signal } = this.#board;
    const progress = html("progress", { "aria-label": t("review.working") });
    const detail = html("p", { class: "aside" });
    const cancel = button(t("action.cancel"), () => location.assign("#/review"));
    const headline = html("h1", {}, t("review.working"));
    this.#showCard(headline, progress, cancel, detail, this.#notice.element);
    isEngineLoading().then((loading) => fill(detail, loading && t("engine.compiling")));
    const progressed = () => {
      this.#notice.show();
      if (review.games.length) progress.value = review.games.length / review.total;
    };
    await retry(() => review.load(signal, progressed), signal, this.#notice.report);
    if (signal.aborted) return;
    if (review.done) this.#open();
    else this.#showFailure();
  }

  /** @param {Child[]} content */
  #showCard(...content) {
    this.#main.className = "narrow";
    fill(this.#main, html("div", { class: "card" }, ...content));
  }

  /** Shows the notice under the review's name. */
  #showFailure() {
    const { source } = this.#review;
    this.#showCard(
      html("h1", {}, typeof source === "string" ? t("review.title") : printable(source.file.name)),
      this.#notice.element,
      this.#review.done && notes(this.#review),
      html("a", { href: "#/review" }, t("import.choose")),
    );
  }

  #open() {
    const review = this.#review;
    this.#places = review.games.flatMap(({ plays }, game) =>
      plays.map((_, turn) => ({ game, turn })),
    );
    if (!this.#places.length) {
      this.#notice.show(t("review.empty"));
      return this.#showFailure();
    }
    if (!this.#turn) review.place = this.#places[0];
    this.#build();
  }

  #build() {
    const steps = html(
      "div",
      { class: "row steps", "data-repeats": true },
      this.#chooser,
      iconButton("previous", t("review.previous"), () => this.#step(-1)),
      iconButton("next", t("review.next"), () => this.#step(1)),
      button(t("review.next_mistake"), () => this.#step(1, true)),
    );
    const edit = () => location.assign(editorLink(decisionAt(this.#game, this.#turn)));
    this.#ranking.actions.append(iconButton("edit", t("review.edit"), edit));
    this.#main.className = "study review";
    fill(
      this.#main,
      notes(this.#review),
      html("div", { class: "table" }, this.#board.element, steps, this.#chart),
      html("section", { class: "decision" }, this.#heading, this.#ranking.element),
      this.#summary,
      html("nav", { class: "moves", "aria-label": t("match.moves") }, this.#moves),
    );
    addEventListener("keydown", this.#press, { signal: this.#board.signal });
    this.#viewAs(this.#review.me);
  }

  /** @param {number} player */
  #viewAs(player) {
    this.#review.me = player;
    fill(this.#summary, ...summary(this.#review, (other) => this.#viewAs(other)));
    this.#drawGame();
    this.#drawTurn(0);
  }

  /** @param {{game: number, turn: number} | undefined} place */
  #go(place) {
    if (!place) return;
    const sameGame = place.game === this.#review.place.game;
    this.#review.place = place;
    if (!sameGame) this.#drawGame();
    this.#drawTurn(sameGame ? 200 : 0);
    announce(`${this.#heading.textContent} ${playText(this.#turn)}`);
  }

  /** @param {1 | -1} direction @param {boolean} toMistake */
  #step(direction, toMistake = false) {
    const { games, place } = this.#review;
    /** @param {typeof place} other */
    const fits = ({ game, turn }) =>
      Math.sign(game - place.game || turn - place.turn) === direction &&
      (!toMistake || games[game].plays[turn].mark);
    this.#go(direction > 0 ? this.#places.find(fits) : this.#places.findLast(fits));
  }

  /** @param {KeyboardEvent} event */
  #press = (event) => {
    const busy = event.target instanceof HTMLSelectElement || isDialogOpen();
    if (busy || event.ctrlKey || event.metaKey || event.altKey) return;
    const { game } = this.#review.place;
    const starts = this.#places.filter(({ turn }) => turn === 0);
    const command = {
      ArrowLeft: () => this.#step(-1),
      ArrowRight: () => this.#step(1),
      ArrowUp: () => this.#step(-1, true),
      ArrowDown: () => this.#step(1, true),
      PageUp: () => this.#go(starts.findLast((start) => start.game < game)),
      PageDown: () => this.#go(starts.find((start) => start.game > game)),
      Home: () => this.#go({ game, turn: 0 }),
      End: () => this.#go({ game, turn: this.#game.plays.length - 1 }),
    }[event.key];
    if (!command) return;
    event.preventDefault();
    command();
  };

  #drawGame() {
    const review = this.#review;
    const { game } = review.place;
    const { plays: turns, tallies, result } = this.#game;
    const near = this.#near;
    /** @type {[number, string][]} */
    const options = review.games.map(({ number, score }, index) => [
      index,
      [t("match.game", { number }), (near ? score?.toReversed() : score)?.join("–")]
        .filter(Boolean)
        .join(" · "),
    ]);
    const played = options.filter(([index]) => review.games[index].plays.length);
    fill(
      this.#chooser,
      dropdown(t("review.game"), played, game, (other) => this.#go({ game: other, turn: 0 })),
    );
    const label = t("review.graph", { name: review.nameOf(tallies[near]) });
    this.#graph = chanceGraph(turns, near, label, (turn) => this.#go({ game, turn }));
    fill(this.#chart, this.#graph.element);
    const rows = turns.map((turn, index) => {
      const { seat, roll, mark } = turn;
      const loss = decimal(turn.loss);
      const row = html(
        "button",
        { tabindex: index ? -1 : 0, onclick: () => this.#go({ game, turn: index }) },
        chip(+(seat !== near)),
        html("span", { class: "roll" }, roll.join("-")),
        html("span", { class: "play" }, playText(turn)),
        mark && html("b", { class: mark, title: t(`review.${mark}`) }, `${SIGNS[mark]} ${loss}`),
      );
      return html("li", {}, row);
    });
    const ending = result
      ? t("review.won", { name: review.nameOf(tallies[result.winner]), count: result.points })
      : t("review.unfinished");
    fill(this.#moves, ...rows, html("li", { class: "aside" }, ending));
  }

  /** @param {number} slide */
  #drawTurn(slide) {
    const { place } = this.#review;
    const turn = this.#turn;
    const { roll, mark, candidates, luck, forced } = turn;
    const player = +(turn.seat !== this.#near);
    const decision = decisionAt(this.#game, turn);
    this.#board.set({
      sides: player ? turn.sides.toReversed() : turn.sides,
      slide,
      numbering: player,
      dice: { player, faces: roll },
    });
    const name = this.#review.nameOf(this.#game.tallies[turn.seat]);
    const details = [
      `${t("review.luck")} ${signed(luck)}`,
      turn.away && scoreText(decision),
      forced && t("review.forced"),
    ];
    fill(
      this.#heading,
      html("h1", {}, `${name}, ${roll.join("-")} `),
      mark && html("b", { class: mark }, `${SIGNS[mark]} ${t(`review.${mark}`)} `),
      html("small", {}, details.filter(Boolean).join(" · ")),
    );
    if (!findings.has(turn)) findings.set(turn, { decision, plays: candidates, played: turn.play });
    this.#ranking.show(findings.get(turn));
    this.#graph?.point(place.turn);
    for (const [index, row] of [...this.#moves.children].entries())
      row.ariaCurrent = index === place.turn ? "step" : null;
    const [list, row] = [this.#moves.parentElement, this.#moves.children[place.turn]];
    // Not `scrollIntoView`, which on a phone would take the board off the screen.
    requestAnimationFrame(() => {
      if (list && row instanceof HTMLElement)
        list.scrollTop = row.offsetTop - list.clientHeight / 2;
    });
  }

  #drawArrows() {
    const { chosen } = this.#ranking;
    const { seat, play, candidates, played } = this.#turn;
    const player = +(seat !== this.#near);
    this.#board.set({
      arrows: chosen ? { player, steps: chosen.steps } : null,
      otherArrows: chosen?.play === play ? null : { player, steps: candidates[played].steps },
    });
  }
}
