// A review on the screen: the board at one play, the graph, the moves and the summary.

import { Ranking } from "../../components/analysis/ranking.js";
import { reasonsText } from "../../components/analysis/reasons.js";
import { RollMap } from "../../components/analysis/roll-map.js";
import { chip } from "../../components/colour-chip.js";
import { createBoard } from "../../components/create-board.js";
import { termLink, withTerms } from "../../components/glossary.js";
import { lessonLinkFor } from "../../components/lesson-links.js";
import { decisionAt } from "../../model/decision.js";
import { editorLink } from "../../model/links.js";
import { similarLink } from "../../model/search-address.js";
import { goTo, rewriteAddress } from "../../ui/address.js";
import { announce, fill, html } from "../../ui/dom.js";
import { scoreText } from "../../ui/match-text.js";
import { decimal, dotted, signed, t } from "../../ui/text.js";
import { button, dropdown, iconButton, isDialogOpen, repeating } from "../../ui/widgets.js";
import { chanceGraph } from "./graph.js";
import { notes } from "./notes.js";
import { openOptions } from "./options.js";
import { openStar } from "./star.js";
import { SIGNS } from "./state.js";
import { outcome, summary } from "./summary.js";

/** @import { Findings } from "../../components/analysis/ranking.js" */
/** @import { Place, Review } from "./state.js" */

/** Browsers refuse to change the address as often as a held key steps. */
const ADDRESS_MILLISECONDS = 400;

/**
 * Keeps the results of deeper searches and rollouts, by turn.
 * @type {WeakMap<ReviewedTurn, Findings>}
 */
const findings = new WeakMap();

/** @param {ReviewedTurn} turn */
const playText = ({ play }) => play || t("turn.no_play");

/** What kind of mistake a play is, why, and its lesson. @param {string} kind @param {ReviewedTurn["reasons"]} reasons */
function explanation(kind, reasons) {
  const name = kind !== "other" && html("strong", {}, ...withTerms(`${t(`kind.${kind}`)}. `));
  return html("p", {}, name, ...withTerms(`${reasonsText(reasons)} `), lessonLinkFor(kind));
}

export class ReviewScreen {
  #summary = html("section", { class: "summary" });
  #moves = repeating(html("ol"));
  #words = html("div");
  #reasons = html("div", { class: "reasons" });
  #chart = html("div");
  #chooser = html("div");
  /** @type {ReturnType<typeof chanceGraph> | undefined} */
  #graph;
  #outcome = html("section", { class: "outcome" });
  #star = iconButton("star", t("star.title"), () =>
    openStar(this.#review, () => this.#drawHeading()),
  );
  #toMistake = button(t("review.next_mistake"), () => this.#stepToMistake(1));
  #similar = html("a", { class: "similar" }, t("find.similar"));
  #rolls = html("details", { class: "rolls" }, html("summary", {}, t("rolls.title")));
  #addressTimer = 0;
  #addressed = -Infinity;
  #places;
  #board;
  #ranking;
  #map;
  #openOptions;
  #review;

  /**
   * @param {AbortSignal} signal @param {Host} host
   * @param {Review} review one with plays @param {HTMLElement} main is filled with it
   */
  constructor(signal, host, review, main) {
    this.#board = createBoard(signal, { description: t("review.board"), alwaysNumbered: true });
    this.#ranking = new Ranking(
      signal,
      host.analyst,
      () => {
        this.#drawHeading();
        this.#drawMap();
        this.#drawBoard();
      },
      { compact: true },
    );
    this.#map = new RollMap(signal, host.analyst, () => this.#drawBoard());
    this.#rolls.append(this.#map.element);
    this.#rolls.ontoggle = () => {
      this.#drawMap();
      if (this.#rolls.open) this.#map.element.scrollIntoView({ block: "start" });
    };
    this.#openOptions = () => openOptions(host, review);
    this.#review = review;
    this.#places = review.places;
    if (!this.#turn) review.place = this.#places[0];
    this.#build(main);
    addEventListener("keydown", this.#press, { signal });
    main.addEventListener("click", this.#beforeLink, { capture: true });
    signal.addEventListener("abort", () => clearTimeout(this.#addressTimer));
  }

  get #game() {
    return this.#review.games[this.#review.place.game];
  }

  get #turn() {
    return this.#review.turnAt(this.#review.place);
  }

  /** The seat that is drawn below. */
  get #near() {
    return Math.max(this.#game.tallies.indexOf(this.#review.me), 0);
  }

  /** The player on the board whose turn is shown. */
  get #mover() {
    return +(this.#turn.seat !== this.#near);
  }

  /** @param {HTMLElement} main */
  #build(main) {
    const steps = html(
      "div",
      { class: "row steps", "data-repeats": true },
      this.#chooser,
      iconButton("previous", t("review.previous"), () => this.#step(-1)),
      iconButton("next", t("review.next"), () => this.#step(1)),
      this.#toMistake,
    );
    const edit = () => {
      const turn = this.#turn;
      goTo(editorLink({ ...decisionAt(this.#game, turn), is_cube_live: turn.cube_left_out }));
    };
    this.#ranking.actions.append(iconButton("edit", t("review.edit"), edit));
    const heading = html("div", { class: "heading" }, this.#words, this.#star);
    main.className = "analysis review";
    const above = [
      notes(this.#review, (player) => this.#viewAs(player), this.#openOptions),
      this.#outcome,
    ];
    fill(
      main,
      html("div", { class: "above" }, ...above),
      html("div", { class: "table" }, this.#board.element, steps, this.#chart),
      html(
        "div",
        { class: "beside" },
        html(
          "section",
          { class: "decision" },
          heading,
          this.#reasons,
          this.#ranking.element,
          this.#similar,
          this.#rolls,
        ),
        this.#summary,
        html("nav", { class: "moves", "aria-label": t("match.moves") }, this.#moves),
      ),
    );
    this.#viewAs(this.#review.me);
  }

  /** @param {number} player */
  #viewAs(player) {
    this.#review.me = player;
    fill(
      this.#summary,
      ...summary(this.#review, (other) => this.#viewAs(other), this.#openOptions),
    );
    fill(this.#outcome, ...outcome(this.#review, (place) => this.#go(place)));
    this.#toMistake.disabled = !this.#review.mistakes.length;
    this.#drawGame();
    this.#drawTurn(0);
  }

  /** @param {Place | undefined} place */
  #go(place) {
    if (!place) return;
    const sameGame = place.game === this.#review.place.game;
    this.#review.place = place;
    if (!sameGame) this.#drawGame();
    this.#drawTurn(sameGame ? 200 : 0);
    announce(`${this.#words.textContent} ${playText(this.#turn)} ${this.#reasons.textContent}`);
  }

  /** @param {1 | -1} direction @param {Place[]} places */
  #nearest(direction, places) {
    const { place } = this.#review;
    /** @param {Place} other */
    const fits = ({ game, turn }) =>
      Math.sign(game - place.game || turn - place.turn) === direction;
    return direction > 0 ? places.find(fits) : places.findLast(fits);
  }

  /** @param {1 | -1} direction */
  #step(direction) {
    this.#go(this.#nearest(direction, this.#places));
  }

  /** Of the side below. After the last one comes the first. @param {1 | -1} direction */
  #stepToMistake(direction) {
    const { mistakes } = this.#review;
    this.#go(this.#nearest(direction, mistakes) ?? mistakes.at(direction > 0 ? 0 : -1));
  }

  /** So that a reload, and Back from another screen, come to this place. */
  #keepAddress = () => {
    clearTimeout(this.#addressTimer);
    const wait = this.#addressed + ADDRESS_MILLISECONDS - performance.now();
    if (wait > 0) this.#addressTimer = setTimeout(this.#keepAddress, wait);
    else if (location.hash.includes(`reviews/${this.#review.view.id}`)) {
      this.#addressed = performance.now();
      rewriteAddress(this.#review.address);
    }
  };

  /** The address cannot wait once a link is pressed. @param {Event} event */
  #beforeLink = ({ target }) => {
    if (!(target instanceof Element && target.closest("a"))) return;
    this.#addressed = -Infinity;
    this.#keepAddress();
  };

  /** @param {KeyboardEvent} event */
  #press = (event) => {
    const busy = event.target instanceof HTMLSelectElement || isDialogOpen();
    if (busy || event.ctrlKey || event.metaKey || event.altKey) return;
    const { game } = this.#review.place;
    const starts = this.#places.filter(({ turn }) => turn === 0);
    const command = {
      ArrowLeft: () => this.#step(-1),
      ArrowRight: () => this.#step(1),
      ArrowUp: () => this.#stepToMistake(-1),
      ArrowDown: () => this.#stepToMistake(1),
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
    const { plays: turns, tallies, result, winner_unknown } = this.#game;
    const near = this.#near;
    const played = review.games.flatMap(({ plays }, index) => (plays.length ? index : []));
    const textOf = (index = 0) => {
      const { number, score } = review.games[index];
      return dotted([t("match.game", { number }), (near ? score?.toReversed() : score)?.join("–")]);
    };
    fill(
      this.#chooser,
      dropdown(t("review.game"), played, textOf, game, (other) =>
        this.#go({ game: other, turn: 0 }),
      ),
    );
    const label = t("review.graph", { name: review.nameOf(tallies[near]) });
    this.#graph = chanceGraph(turns, near, label, (turn) => this.#go({ game, turn }));
    fill(this.#chart, this.#graph.element);
    const rows = turns.map((turn, index) => {
      const { seat, roll, mark } = turn;
      const loss = decimal(turn.loss);
      const onclick = () => {
        this.#go({ game, turn: index });
        this.#board.element.scrollIntoView({ block: "nearest" }); // on a phone it is far above
      };
      const row = html(
        "button",
        { tabindex: index ? -1 : 0, onclick },
        chip(+(seat !== near)),
        html("span", { class: "roll" }, roll.join("-")),
        html("span", { class: "play" }, playText(turn)),
        mark && html("b", { class: mark, title: t(`review.${mark}`) }, `${SIGNS[mark]} ${loss}`),
      );
      return html("li", {}, row);
    });
    const ending = result
      ? t("review.won", { name: review.nameOf(tallies[result.winner]), count: result.points })
      : t(winner_unknown ? "files.winner_unknown" : "review.unfinished");
    fill(this.#moves, ...rows, html("li", { class: "aside" }, ending));
  }

  /** @param {number} slide */
  #drawTurn(slide) {
    const { place } = this.#review;
    const turn = this.#turn;
    const { candidates, mark, kind, reasons } = turn;
    const decision = decisionAt(this.#game, turn);
    this.#board.set({ slide });
    this.#similar.href = similarLink(turn);
    this.#keepAddress();
    const fault = mark && kind && { mark, kind, reasons };
    if (!findings.has(turn))
      findings.set(turn, { decision, plays: candidates, played: turn.play, fault });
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

  #drawHeading() {
    const turn = this.#turn;
    const { roll, luck, forced, note } = turn;
    // A closer look can change or lift a mark. It adds none, since it does not know the cube.
    const { mark, kind, reasons = [] } = (turn.mark && findings.get(turn)?.fault) || {};
    const name = this.#review.nameOf(this.#game.tallies[turn.seat]);
    const details = [
      signed(luck),
      turn.away && scoreText(decisionAt(this.#game, turn)),
      turn.cube_left_out && t("files.cube_left_out"),
      forced && t("review.forced"),
      turn.helped && t("match.assisted"),
    ];
    const sign = mark && termLink("marks", `${SIGNS[mark]} ${t(`review.${mark}`)}`);
    this.#star.ariaPressed = String(note !== null);
    fill(
      this.#words,
      html("h1", {}, `${name}, ${roll.join("-")} `, mark && html("b", { class: mark }, sign)),
      html("small", {}, termLink("luck", t("review.luck")), " ", ...withTerms(dotted(details))),
    );
    fill(
      this.#reasons,
      kind && explanation(kind, reasons),
      note && html("p", { class: "note", dir: "auto" }, note),
    );
  }

  #drawMap() {
    const { findings, chosen } = this.#ranking;
    const isShown = findings && this.#rolls.open;
    this.#map.show(isShown ? { ...findings, chosen, mover: this.#mover } : undefined);
  }

  #drawBoard() {
    const { chosen } = this.#ranking;
    const { sides, roll, play, candidates, played } = this.#turn;
    const player = this.#mover;
    this.#board.set({
      sides: player ? sides.toReversed() : sides,
      numbering: player,
      dice: { player, faces: roll },
      arrows: chosen ? { player, steps: chosen.steps } : null,
      otherArrows: chosen?.play === play ? null : { player, steps: candidates[played].steps },
      ...this.#map.onBoard,
    });
  }
}
