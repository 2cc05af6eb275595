// The position editor: connects its parts. The address always holds the position that is shown.

import { RollMap } from "../../components/analysis/roll-map.js";
import { Notice } from "../../components/page/notice.js";
import { page } from "../../components/page/page.js";
import { editorLink, readEditorLink } from "../../model/links.js";
import { isAllOff } from "../../model/position.js";
import { renewal } from "../../model/renewal.js";
import { retry } from "../../model/retry.js";
import { rewriteAddress } from "../../ui/address.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { onUndoKey } from "../../ui/undo-key.js";
import { choice, iconButton, repeating } from "../../ui/widgets.js";
import { Analysis } from "./analysis.js";
import { EditorBoard } from "./board.js";
import { commandRow } from "./commands.js";
import { Figures } from "./figures.js";
import { IdField } from "./id-field.js";
import { Line } from "./line.js";
import { Memory } from "./memory.js";
import { FIRST, linkedDecision, linkFaults } from "./opening.js";
import { setUpTools } from "./set-up.js";
import { TurnBar } from "./turn-bar.js";

/** @import { Mode } from "./memory.js" */

/** @type {Mode[]} */
const MODES = ["set_up", "plays", "rolls"];

export class EditorScreen {
  #line = Line.from(FIRST);
  #memory = new Memory();
  /** @type {Mode} */
  #mode = "set_up";
  /** The address, while the board does not show it. */
  #unread = "";
  /** Resolves once the address has been read, or refused. */
  #opened = Promise.resolve();
  /** The address, while nothing has been changed since it was opened. */
  #link = "";
  #notice = new Notice();
  #undoButton = repeating(iconButton("undo", t("action.undo"), () => this.#undo()));
  #modes;
  #exchange;
  #main;
  #host;
  #board;
  #tools;
  #bar;
  #figures;
  #id;
  #analysis;
  #map;
  /** Gives the signal for reading an ID, and aborts the last reading. */
  #readAnew;

  /**
   * @param {AbortSignal} signal @param {Host} host
   * @param {string} address @param {EditorScreen} [before] a closed editor to go on from
   */
  constructor(signal, host, address, before) {
    const { analyst } = host;
    this.#host = host;
    this.#readAnew = renewal(signal);
    this.#board = new EditorBoard(signal, analyst, this.#notice, {
      setUp: (sides) => this.#edit((line) => line.setUp({ sides })),
      stepped: () => this.#stepped(),
      release: () => this.#map.release(),
    });
    if (before) this.#board.tools.preferred = before.#board.tools.preferred;
    this.#tools = setUpTools(this.#board.tools, (change) => this.#edit(change));
    this.#bar = new TurnBar(signal, {
      roll: (roll) => this.#edit((line) => line.setRoll(roll)),
      goTo: (at) => this.#edit((line) => line.goTo(at)),
      stepOn: () => this.#stepOn(),
    });
    this.#figures = new Figures(signal, analyst);
    const field = before ? before.#id : undefined;
    this.#id = new IdField(signal, analyst, (text) => this.#paste(text), field);
    this.#map = new RollMap(signal, analyst, () => this.#drawBoard());
    this.#analysis = new Analysis(signal, analyst, this.#notice, (isPress) => {
      if (isPress) this.#board.dropPlay();
      this.#draw();
    });
    const modeText = (/** @type {Mode} */ mode) => t(`editor.mode.${mode}`);
    this.#modes = choice(t("editor.mode"), MODES, modeText, null, (mode) => this.#switchTo(mode));
    const commands = commandRow(signal, host, this.#notice, () => this.#shown());
    this.#exchange = html("div", { class: "exchange" }, this.#id.element, commands);
    this.#main = this.#layOut();
    this.element = page("wide", this.#main).element;
    onUndoKey(signal, () => this.#undo());
    if (before && !before.#unread) {
      [this.#line, this.#memory, this.#mode] = [before.#line, before.#memory, before.#mode];
      this.#show(before.#link);
    } else this.#opened = this.#open(address);
  }

  /** @param {AbortSignal} signal */
  reopen(signal) {
    return new EditorScreen(signal, this.#host, this.#unread, this);
  }

  #layOut() {
    const panel = [
      html("div", { class: "row modes" }, this.#modes, this.#undoButton),
      this.#tools.element,
      html("div", { class: "reading" }, html("progress", { "aria-label": t("review.working") })),
      this.#analysis.element,
      this.#map.element,
    ];
    return html(
      "main",
      { class: "editor" },
      html("h1", { class: "unseen" }, t("editor.title")),
      html("div", { class: "table" }, this.#board.element, this.#bar.element),
      this.#notice.element,
      html("div", { class: "below-board" }, this.#figures.element, this.#bar.trail),
      html("section", { class: "panel" }, ...panel),
    );
  }

  /** @param {string} address */
  async #open(address) {
    const { board } = readEditorLink(address);
    const left = this.#memory.recall(`#/position/${address}`);
    if (left) {
      [this.#line, this.#mode] = [new Line(left.place), left.mode];
      return this.#show();
    }
    let found;
    if (board) {
      [this.#unread, this.#mode] = [address, "plays"];
      this.#showControls();
      this.#main.ariaBusy = "true"; // a device can take seconds to start
      found = await this.#read(board);
      this.#main.ariaBusy = null;
      if (!found) return;
      this.#id.notice(found);
    }
    this.#line = Line.from(linkedDecision(address, found));
    this.#show(address);
  }

  /** @param {string} text a position's ID */
  #read(text) {
    const signal = this.#readAnew();
    return retry(() => this.#host.analyst.read(text, signal), signal, this.#notice.report);
  }

  /** @param {string} text */
  async #paste(text) {
    const found = await this.#read(text);
    if (!found) return;
    const { sides, roll, away, is_cube_live } = found;
    this.#id.notice(found);
    this.#edit((line) => line.setUp({ sides, roll, away, is_cube_live, mover: 0 }));
  }

  /** @param {(line: Line) => void} change */
  #edit(change) {
    change(this.#line);
    this.#show();
  }

  #undo() {
    if (this.#board.made) {
      this.#map.release();
      this.#board.undoStep();
    } else if (this.#line.undo()) this.#show();
  }

  /** @param {Mode} mode */
  #switchTo(mode) {
    this.#mode = mode;
    if (this.#unread) this.#showControls();
    else this.#show(this.#link);
    if (mode === "rolls") this.#modes.scrollIntoView({ block: "start" });
  }

  /** Go on with the chosen play, and with the roll that is pressed on the map. */
  #stepOn() {
    const { reply } = this.#map;
    const { ranking, onward } = this.#analysis;
    const play = ranking.findings?.plays.find(({ play }) => play === reply?.after) ?? onward;
    if (play) this.#analysis.pick(play);
    if (this.#mode === "set_up") this.#mode = "plays";
    this.#edit((line) => {
      if (play) line.stepOn(play);
      if (reply) line.setRoll(reply.roll);
    });
  }

  #stepped() {
    const { made } = this.#board;
    this.#notice.show();
    this.#draw();
    if (made?.complete) this.#analysis.ranking.score(made);
  }

  async #shown() {
    await this.#opened;
    const { known, ranking } = this.#analysis;
    if (known) return { decision: this.#line.decision, known, chosen: ranking.chosen };
    if (!this.#unread) this.#notice.show(t("editor.incomplete"));
    return undefined;
  }

  /** Turn to the line's position. @param {string} [link] the address that it was opened from */
  #show(link = "") {
    const { decision } = this.#line;
    const isComplete = !decision.sides.some(isAllOff);
    const faults = linkFaults(link);
    [this.#unread, this.#link] = ["", link];
    this.#readAnew();
    this.#notice.show(faults);
    this.#showControls();
    this.#id.show(isComplete ? decision : undefined);
    // A faulty link stays, so that a reload says the same.
    if (isComplete && !faults) rewriteAddress(editorLink(decision));
    this.#analysis.show(decision, isComplete ? this.#memory.about(decision) : undefined);
  }

  #showControls() {
    this.#main.dataset.mode = this.#mode;
    // Moved, and not only drawn elsewhere, so that Tab follows the eye.
    const above = this.#mode === "set_up" ? this.#tools.element : this.#map.element;
    if (above.nextSibling !== this.#exchange) above.after(this.#exchange);
    this.#modes.querySelectorAll("input")[MODES.indexOf(this.#mode)].checked = true;
    this.#tools.show(this.#line.decision);
    this.#board.show(this.#line.stop, this.#mode === "set_up");
    if (this.#unread) this.#drawBoard();
  }

  /** Follow the findings and the chosen play. */
  #draw() {
    const { decision, place } = this.#line;
    const { known, ranking } = this.#analysis;
    const [{ chosen }, { mover }] = [ranking, decision];
    this.#map.show(known && this.#mode === "rolls" ? { ...known, chosen, mover } : undefined);
    this.#analysis.element.classList.toggle("mapped", !this.#map.element.hidden);
    this.#figures.show(known && decision, chosen, mover);
    this.#drawBoard();
    if (known) this.#memory.keep(place, this.#mode);
  }

  #drawBoard() {
    const { made } = this.#board;
    const { ranking, onward } = this.#analysis;
    const isOnBoard = !made || (made.complete && this.#analysis.isChosen(made.steps));
    this.#board.draw(ranking.chosen, this.#map.onBoard);
    this.#bar.show(this.#line, !!this.#map.reply || (!!onward && isOnBoard));
    this.#undoButton.ariaDisabled = String(!made && !this.#line.canUndo);
  }
}
