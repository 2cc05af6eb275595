// The position editor. The side below is on roll, and the address always holds what is shown.

import { Ranking } from "../../components/analysis/ranking.js";
import { colourName } from "../../components/colour-chip.js";
import { createBoard } from "../../components/create-board.js";
import { startMatch } from "../../components/matches/start-match.js";
import { Notice } from "../../components/page/notice.js";
import { page } from "../../components/page/page.js";
import { shareLink } from "../../components/page/share-link.js";
import { questionAbout } from "../../model/decision.js";
import { editorLink, readEditorLink } from "../../model/links.js";
import { readPair, swapped } from "../../model/pair.js";
import { isAllOff, START, sidesOf, xgidOf } from "../../model/position.js";
import { range } from "../../model/range.js";
import { renewal } from "../../model/renewal.js";
import { retry } from "../../model/retry.js";
import { MAX_LENGTH } from "../../model/setup.js";
import { Undoable } from "../../model/undoable.js";
import { rewriteAddress } from "../../ui/address.js";
import { fill, html } from "../../ui/dom.js";
import { percent, t } from "../../ui/text.js";
import { onUndoKey } from "../../ui/undo-key.js";
import {
  button,
  choice,
  download,
  dropdown,
  field,
  openDialog,
  repeating,
  toggle,
} from "../../ui/widgets.js";
import { EditInput, REMOVE } from "./edit-input.js";
import { setupAfter } from "./play-on.js";

/** @import { Findings } from "../../components/analysis/ranking.js" */
/** @import { EditedDecision } from "../../model/links.js" */

const ROLLS = range(1, 6).flatMap((high) => range(1, high).map((low) => `${high}-${low}`));
const AWAYS = range(0, MAX_LENGTH);

export class EditorScreen {
  /** @type {Undoable<EditedDecision>} */
  #edited = new Undoable({
    sides: sidesOf(START, START),
    roll: null,
    away: null,
    is_cube_live: false,
    hit_and_run: false,
  });
  #id = html("input", { type: "text", spellcheck: "false", autocapitalize: "off" });
  #options = html("div", { class: "options" });
  #notice = new Notice();
  #chances = html("p", { role: "status" });
  #cubeNote = html("p", { class: "aside", hidden: true }, t("hint.cube_left_out"));
  #undoButton = repeating(button(t("action.undo"), () => this.#undo()));
  /** Resolves once the address has been read; until then the board does not show it. */
  #opened = Promise.resolve();
  #unread = "";
  #host;
  #signal;
  #board;
  #input;
  #ranking;
  /** Gives the signal for questions about a position, and aborts those about the last. */
  #askAnew;

  /**
   * @param {AbortSignal} signal @param {Host} host
   * @param {string} address @param {EditorScreen} [before] a closed editor to go on from
   */
  constructor(signal, host, address, before) {
    this.#host = host;
    this.#signal = signal;
    this.#askAnew = renewal(signal);
    this.#board = createBoard(signal, { alwaysNumbered: true });
    this.#input = new EditInput(this.#board, {
      change: (sides) => this.#change({ sides }),
      full: () => this.#notice.show(t("editor.full")),
    });
    this.#ranking = new Ranking(signal, host.analyst, () => this.#drawArrows());
    this.#id.onchange = () => this.#paste(this.#id.value);
    this.#id.onfocus = () => this.#id.select();
    this.#id.onpaste = (event) => {
      event.preventDefault();
      this.#paste(event.clipboardData?.getData("text") ?? "");
    };
    const commands = html(
      "div",
      { class: "row" },
      this.#command(t("editor.play_on"), () => this.#playOn(), "primary"),
      this.#command(t("editor.share"), () => this.#share()),
      this.#command(t("editor.svg"), () => this.#save()),
    );
    const panel = html(
      "section",
      { class: "panel" },
      html("h1", { class: "unseen" }, t("editor.title")),
      field(t("editor.id"), this.#id),
      this.#options,
      commands, // above all that comes and goes, so that they stay where they are
      this.#notice.element,
      this.#cubeNote,
      this.#chances,
      this.#ranking.element,
    );
    if (before) this.#input.preferred = before.#input.preferred;
    const table = html("div", { class: "table" }, this.#board.element, this.#tools());
    const main = html("main", { class: "analysis editor" }, table, panel);
    this.element = page("wide", main).element;
    onUndoKey(signal, () => this.#undo());
    if (before && !before.#unread) {
      this.#edited = before.#edited;
      this.#show(before.#decision, before.#ranking.findings);
    } else this.#opened = this.#open(address);
    this.#drawOptions();
  }

  /** @param {AbortSignal} signal */
  reopen(signal) {
    return new EditorScreen(signal, this.#host, this.#unread, this);
  }

  get #decision() {
    return this.#edited.now;
  }

  /** @param {string} address */
  async #open(address) {
    const { board, ...options } = readEditorLink(address);
    if (!board) return this.#show({ ...this.#decision, ...options });
    this.#unread = address;
    this.#board.set({ sides: this.#decision.sides });
    this.#undoButton.ariaDisabled = "true";
    const found = await this.#read(board, this.#askAnew());
    if (!found) return;
    // A link may hold a whole ID. What its own options say goes first.
    this.#show({
      sides: found.sides,
      roll: options.roll ?? found.roll,
      away: options.away ?? found.away,
      is_cube_live: options.is_cube_live || (!options.away && found.is_cube_live),
      hit_and_run: options.hit_and_run,
    });
    this.#drawOptions();
  }

  /** @param {string} label @param {() => Promise<unknown>} work @param {string} [kind] */
  #command(label, work, kind) {
    return button(label, () => this.#opened.then(work).catch(this.#notice.catch), kind);
  }

  #tools() {
    const textOf = (tool = 0) => (tool === REMOVE ? t("editor.remove") : colourName(tool));
    const swap = () => {
      const { sides, away } = this.#decision;
      this.#change({ sides: sides.toReversed(), away: away && swapped(away) });
      this.#drawOptions();
    };
    return html(
      "div",
      { class: "row tools-row" },
      choice(t("editor.tool"), [0, 1, REMOVE], textOf, this.#input.preferred, (tool) => {
        this.#input.preferred = tool;
      }),
      this.#undoButton,
      button(t("editor.start"), () => this.#change({ sides: sidesOf(START, START) })),
      button(t("editor.clear"), () => this.#change({ sides: sidesOf({}, {}) })),
      button(t("editor.swap"), swap),
    );
  }

  #drawOptions() {
    const { roll, away, hit_and_run } = this.#decision;
    const rollText = (roll = "") => roll || t("editor.no_roll");
    const awayText = (count = 0) => `${count || "–"}`;
    /** @param {number} player */
    const score = (player) =>
      dropdown(
        t("editor.away", { name: colourName(player) }),
        AWAYS,
        awayText,
        away?.[player] ?? 0,
        (count) => {
          const [first, second] = (this.#decision.away ?? [count, count]).with(player, count);
          this.#change({ away: count ? [first, second] : null, is_cube_live: false });
          // Update the other list in place: drawing both anew would lose the focus.
          const other = this.#options.querySelectorAll("select")[2 - player];
          other.selectedIndex = this.#decision.away?.[1 - player] ?? 0;
        },
      );
    fill(
      this.#options,
      dropdown(t("editor.roll"), ["", ...ROLLS], rollText, roll?.join("-") ?? "", (text) =>
        this.#change({ roll: readPair(text, /(.)-(.)/) }),
      ),
      score(0),
      score(1),
      toggle(t("setup.hit_and_run"), hit_and_run, (on) => this.#change({ hit_and_run: on })),
    );
  }

  #drawArrows() {
    const { chosen } = this.#ranking;
    this.#board.set({ arrows: chosen ? { player: 0, steps: chosen.steps } : null });
  }

  /** @param {string} text a GNU ID or an XGID @param {AbortSignal} signal */
  #read(text, signal) {
    return retry(() => this.#host.analyst.read(text, signal), signal, this.#notice.report);
  }

  /** @param {string} text */
  async #paste(text) {
    const found = await this.#read(text, this.#askAnew());
    if (!found) return;
    const { sides, roll, away, is_cube_live } = found;
    this.#change({ sides, roll, away, is_cube_live });
    this.#drawOptions();
  }

  /** @param {Partial<EditedDecision>} changes */
  #change(changes) {
    this.#edited.change(changes);
    this.#show(this.#decision);
  }

  #undo() {
    if (!this.#edited.undo()) return;
    this.#show(this.#decision);
    this.#drawOptions();
  }

  /** @param {EditedDecision} decision @param {Findings} [findings] what is known about it already */
  #show(decision, findings) {
    const { sides, roll } = decision;
    const signal = this.#askAnew();
    this.#edited.now = decision;
    this.#unread = "";
    this.#notice.show();
    this.#ranking.show(findings);
    this.#board.set({ sides, dice: roll && { player: 0, faces: roll } });
    this.#undoButton.ariaDisabled = String(!this.#edited.earlier.length);
    this.#id.value = "";
    const complete = !sides.some(isAllOff);
    this.#chances.textContent = complete ? "" : t("editor.incomplete");
    this.#cubeNote.hidden = !(complete && decision.is_cube_live);
    if (!complete) return;
    rewriteAddress(editorLink(decision));
    this.#analyse(decision, signal);
  }

  /** @param {EditedDecision} decision @param {AbortSignal} signal */
  async #analyse(decision, signal) {
    const found = await this.#read(xgidOf(decision.sides), signal);
    if (!found) return;
    this.#id.value = found.id;
    if (this.#ranking.findings) return;
    if (decision.roll) return this.#ranking.show({ decision, plays: [] });
    const evaluate = () => this.#host.analyst.evaluate(questionAbout(decision), signal);
    const chances = await retry(evaluate, signal, this.#notice.report);
    if (!chances) return;
    const [win, mars, lose] = [chances.win, chances.win_mars, chances.lose_mars].map(percent);
    this.#chances.textContent = t("editor.chances", { name: colourName(0), win, mars, lose });
  }

  async #playOn() {
    const signal = this.#signal;
    const setup = await setupAfter(
      this.#host.analyst,
      this.#decision,
      this.#ranking.chosen,
      signal,
    );
    await startMatch(this.#host, setup, signal);
  }

  async #share() {
    openDialog(t("editor.share"), await shareLink(editorLink(this.#decision)));
  }

  async #save() {
    const { sides, roll } = this.#decision;
    const { analyst } = this.#host;
    const { id } = await analyst.read(xgidOf(sides), this.#signal);
    download(await analyst.diagram(id, roll), "tavla-position.svg");
  }
}
