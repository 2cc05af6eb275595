// What should I play? The board is copied, the roll is tapped, and the answer stands beside both.

import { colourName } from "../../components/colour-chip.js";
import { createBoard } from "../../components/create-board.js";
import { dieButtons } from "../../components/die-buttons.js";
import { FreeDrag } from "../../components/free-drag.js";
import { openBoardWay } from "../../components/page/board-way.js";
import { editorLink } from "../../model/links.js";
import { afterSteps } from "../../model/position.js";
import { fill, fillIfChanged, html } from "../../ui/dom.js";
import { settings } from "../../ui/settings.js";
import { t } from "../../ui/text.js";
import { onUndoKey } from "../../ui/undo-key.js";
import { WakeLock } from "../../ui/wake-lock.js";
import { choice, isDialogOpen, leadsTo, repeating } from "../../ui/widgets.js";
import { Answer } from "./answer.js";
import * as panels from "./ask-panels.js";
import { openTerms, termsLine } from "./ask-terms.js";
import { countPad } from "./count-pad.js";
import { askedSpot, BLANK, readingOrder, stageOf, withChosen, withCount } from "./entry.js";
import { AWAKE_MILLISECONDS, CommandButton, topLine } from "./frame.js";
import { keepEntry, keptEntry, onSheetChange } from "./kept.js";
import { openPlayOn } from "./play-on.js";
import { decisionOf } from "./question.js";

/** @import { Entry } from "./entry.js" */

const order = () => readingOrder(settings.home === "left");

export class AskScreen {
  #entry = keptEntry();
  #terms = html("button", { class: "terms", onclick: () => openTerms(() => this.#draw()) });
  #status = html("div", { class: "says", role: "status" });
  #panel = html("div", { class: "work" });
  #rolled = html("div");
  #movers = choice(
    t("ask.whose_turn"),
    [0, 1],
    (player) => t("ask.to_play", { name: colourName(player) }),
    null,
    (mover) => this.#change({ mover }),
  );
  #turn = html("div", { class: "turn" }, this.#movers, this.#rolled);
  #undoButton = new CommandButton();
  #second = new CommandButton();
  #primary = new CommandButton("primary");
  #allPlays = new CommandButton();
  #playOn = new CommandButton();
  #host;
  #board;
  #dragging;
  #answer;
  #awake;

  /** @param {AbortSignal} signal @param {Host} host */
  constructor(signal, host) {
    this.#host = host;
    this.#awake = new WakeLock(signal);
    this.#board = createBoard(signal, { alwaysNumbered: true, alwaysLying: true });
    this.#dragging = new FreeDrag(this.#board, (sides, player) => this.#dragged(sides, player));
    this.#answer = new Answer(signal, host.analyst, () => this.#drawPlay());
    this.#board.set({
      input: {
        tap: (spot) => this.#choose(spot),
        drag: (spot, place) => this.#isPlayable && this.#dragging.drag(spot, place),
        drop: (spot, onto) => this.#drop(spot, onto),
      },
    });
    /** @param {string} kind @param {CommandButton[]} buttons */
    const row = (kind, ...buttons) =>
      html("div", { class: `keys-row ${kind}` }, ...buttons.map(({ element }) => element));
    repeating(this.#undoButton.element);
    const desk = html(
      "div",
      { class: "ask-desk" },
      this.#turn,
      this.#status,
      this.#panel,
      row("further", this.#allPlays, this.#playOn),
      row("", this.#undoButton, this.#second, this.#primary),
    );
    const top = topLine(this.#terms, () => this.#menu());
    this.element = html("main", { class: "at-board asking" }, top, this.#board.element, desk);
    addEventListener("keydown", (event) => this.#press(event), { signal });
    addEventListener("settings", () => this.#draw(), { signal });
    onSheetChange(signal, () => this.#draw());
    onUndoKey(signal, () => this.#undo());
    this.#draw();
  }

  /** @param {AbortSignal} signal */
  reopen(signal) {
    return new AskScreen(signal, this.#host);
  }

  /** Whether the board shows a position that can be played from. */
  get #isPlayable() {
    return ["roll", "answer"].includes(stageOf(this.#entry.now));
  }

  #menu() {
    return [
      { label: t("ask.new"), run: () => this.#change(BLANK) },
      { label: t("way.title"), run: openBoardWay },
      leadsTo(t("score.title"), "#/board/score"),
      this.#isPlayable && leadsTo(t("editor.title"), editorLink(decisionOf(this.#entry.now))),
    ];
  }

  /** @param {Partial<Entry>} changes */
  #change = (changes) => {
    this.#entry.change(changes);
    this.#keep();
  };

  #undo() {
    this.#entry.undo();
    this.#keep();
  }

  #keep() {
    keepEntry(this.#entry);
    this.#draw();
  }

  /** Choosing a spot is not a change to undo. @param {number} spot */
  #choose(spot) {
    this.#entry.now = withChosen(this.#entry.now, spot, order());
    this.#keep();
  }

  /** A finger that carries no checker chooses the spot where it is lifted. @param {number} spot @param {number} [onto] */
  #drop(spot, onto) {
    if (onto === undefined) return;
    if (this.#board.state.dragged && onto !== spot) this.#dragging.drop(spot, onto);
    else this.#choose(onto);
  }

  /** On the far side's turn, dragging its checkers enters the play that it made. @param {Sides} sides @param {number} player */
  #dragged(sides, player) {
    const hasPlayed = player === 1 && this.#entry.now.mover === 1;
    this.#change(hasPlayed ? { sides, mover: 0, dice: [] } : { sides });
  }

  /** @param {number} player @param {number} count */
  #count = (player, count) => this.#change(withCount(this.#entry.now, player, count, order()));

  /** After a whole roll it begins another. @param {number} face */
  #enterDie = (face) => {
    const { dice } = this.#entry.now;
    this.#change({ dice: dice.length === 1 ? [...dice, face] : [face] });
  };

  /** @param {RankedPlay} play */
  #make({ steps }) {
    const { sides, mover } = this.#entry.now;
    this.#change({ sides: afterSteps(sides, mover, steps), mover: 1 - mover, dice: [] });
  }

  /** A digit is a count, with Shift the far side's, or else a die. @param {KeyboardEvent} event */
  #press({ code, shiftKey, ctrlKey, metaKey, altKey }) {
    const digit = Number(code.match(/^(?:Digit|Numpad)(\d)$/)?.[1] ?? -1);
    if (digit < 0 || ctrlKey || metaKey || altKey || isDialogOpen()) return;
    if (stageOf(this.#entry.now) === "count") this.#count(+shiftKey, digit);
    else if (this.#isPlayable && digit >= 1 && digit <= 6) this.#enterDie(digit);
  }

  #draw() {
    const entry = this.#entry.now;
    const { sides, mover } = entry;
    const stage = stageOf(entry);
    const spot = askedSpot(entry, order());
    this.element.dataset.stage = stage;
    this.#dragging.preferred = mover;
    this.#board.set({
      sides,
      marked: spot === null ? [] : [spot],
      numbering: this.#isPlayable ? mover : 0, // a play is written in the mover's numbers
    });
    fill(this.#terms, ...termsLine());
    this.#turn.hidden = !this.#isPlayable;
    this.#movers.querySelectorAll("input")[mover].checked = true;
    fill(this.#rolled, stage === "answer" && panels.rollButton(entry, this.#change));
    const texts = {
      count: () => panels.countText(entry, spot ?? 0),
      total: () => panels.totalText(entry),
      over: () => panels.overText(entry),
      roll: () => panels.rollText(entry),
      answer: () => [html("h1", { class: "unseen" }, t("ask.title"))],
    };
    fillIfChanged(this.#status, [entry, spot], texts[stage]);
    const parts = {
      count: () => [countPad(this.#count), panels.wayButton()],
      total: () => [panels.restButtons(entry, this.#change)],
      over: () => [],
      roll: () => [repeating(html("div", { class: "faces" }, ...dieButtons(this.#enterDie)))],
      answer: () => [this.#answer.element],
    };
    fillIfChanged(this.#panel, [stage, stage === "total" && entry, settings.home], parts[stage]);
    this.#answer.ask(stage === "answer" ? decisionOf(entry) : null);
    this.#drawPlay();
    this.#awake.hold(AWAKE_MILLISECONDS);
  }

  /** The arrows and the buttons, which wait for the answer. */
  #drawPlay() {
    const entry = this.#entry.now;
    const stage = stageOf(entry);
    const { play } = this.#answer;
    this.#board.set({ arrows: play ? { player: entry.mover, steps: play.steps } : null });
    const canUndo = this.#entry.earlier.length > 0;
    this.#undoButton.show({ label: t("action.undo"), run: canUndo && (() => this.#undo()) });
    this.#allPlays.show(
      stage === "answer" && {
        label: t("ask.all_plays"),
        run: play && (() => this.#answer.openAll()),
      },
    );
    this.#playOn.show(
      this.#isPlayable && { label: t("ask.play_on"), run: () => openPlayOn(this.#host, entry) },
    );
    // Only Empty is tapped many times in a row.
    this.#primary.element.toggleAttribute("data-repeats", stage === "count");
    if (stage === "count") {
      this.#second.show(panels.leaveCountCommand(entry, this.#change));
      this.#primary.show({ label: t("ask.empty"), run: () => this.#count(0, 0) });
    } else {
      this.#second.show({ label: t("ask.new"), run: () => this.#change(BLANK) });
      const label = t(play?.steps.length === 0 ? "action.pass" : "ask.make");
      this.#primary.show({ label, run: play && (() => this.#make(play)) });
    }
  }
}
