// The position editor. The side below is on roll, and the address always holds what is shown.

import { createBoard } from "../../components/create-board.js";
import { masthead } from "../../components/masthead.js";
import { Ranking } from "../../components/ranking.js";
import { shareLink } from "../../components/share-link.js";
import { studyRequest } from "../../model/decision.js";
import { editorLink, readEditorLink } from "../../model/links.js";
import { readPair, swapped } from "../../model/pair.js";
import { OFF } from "../../model/points.js";
import { afterStep, START, sidesOf, xgidOf } from "../../model/position.js";
import { range } from "../../model/range.js";
import { MAX_LENGTH } from "../../model/setup.js";
import { refusalOf, request, urlOf } from "../../net/http.js";
import { fill, html } from "../../ui/dom.js";
import { colourOf, settings } from "../../ui/settings.js";
import { percent, refusalText, t } from "../../ui/text.js";
import { button, choice, dropdown, field, openDialog, toggle } from "../../ui/widgets.js";
import { EditInput, REMOVE } from "./edit-input.js";

const ROLLS = range(1, 6).flatMap((high) => range(1, high).map((low) => `${high}-${low}`));

/** @param {number} player */
const nameOf = (player) => t(`player.${colourOf(player)}`);

/** @param {string} text a GNU ID or an XGID */
const readPosition = (text) => request("POST /api/study/read", { body: { text } });

export class EditorScreen {
  /** @type {Decision} */
  #decision = { sides: sidesOf(START, START), roll: null, away: null, hit_and_run: false };
  #board = createBoard({ alwaysNumbered: true });
  #ranking = new Ranking(() => {
    const { chosen } = this.#ranking;
    this.#board.set({ arrows: chosen ? { player: 0, steps: chosen.steps } : null });
  });
  #input = new EditInput(this.#board, {
    change: (sides) => this.#change({ sides }),
    full: () => this.#notify(t("editor.full")),
  });
  #id = html("input", { type: "text", spellcheck: "false", autocapitalize: "off" });
  #options = html("div", { class: "options" });
  #notice = html("div", { class: "notice", role: "alert" });
  #chances = html("p", { role: "status" });
  #closed = false;

  /** @param {string} address */
  constructor(address) {
    this.#id.onchange = () => this.#paste(this.#id.value);
    this.#id.onfocus = () => this.#id.select();
    this.#id.onpaste = (event) => {
      event.preventDefault();
      this.#paste(event.clipboardData?.getData("text") ?? "");
    };
    const commands = html(
      "div",
      { class: "row" },
      button(t("editor.play_on"), () => this.#attempt(() => this.#playOn()), "primary"),
      button(t("editor.share"), () => this.#attempt(() => this.#share())),
      button(t("editor.svg"), () => this.#attempt(() => this.#save())),
    );
    const panel = html(
      "section",
      { class: "panel" },
      html("h1", { class: "unseen" }, t("editor.title")),
      field(t("editor.id"), this.#id),
      this.#options,
      this.#notice,
      this.#chances,
      this.#ranking.element,
      commands,
    );
    const table = html("div", { class: "table" }, this.#board.element, this.#tools());
    const main = html("main", { class: "study editor" }, table, panel);
    this.element = html("div", { class: "page wide" }, masthead(), main);
    const { board, ...options } = readEditorLink(address);
    this.#board.set({ sides: this.#decision.sides });
    this.#drawOptions();
    this.#paste(board || xgidOf(this.#decision.sides), options);
  }

  close() {
    this.#closed = true;
    this.#ranking.cancel();
    this.#board.close();
  }

  #tools() {
    /** @type {[number, string][]} */
    const tools = [
      [0, nameOf(0)],
      [1, nameOf(1)],
      [REMOVE, t("editor.remove")],
    ];
    const swap = () => {
      const { sides, away } = this.#decision;
      this.#change({ sides: sides.toReversed(), away: away && swapped(away) });
      this.#drawOptions();
    };
    return html(
      "div",
      { class: "row tools-row" },
      choice(t("editor.tool"), tools, 0, (tool) => {
        this.#input.tool = tool;
      }),
      button(t("editor.start"), () => this.#change({ sides: sidesOf(START, START) })),
      button(t("editor.clear"), () => this.#change({ sides: sidesOf({}, {}) })),
      button(t("editor.swap"), swap),
    );
  }

  #drawOptions() {
    const { roll, away, hit_and_run } = this.#decision;
    /** @type {[string, string][]} */
    const rolls = ["", ...ROLLS].map((text) => [text, text || t("editor.no_roll")]);
    /** @type {[number, string][]} */
    const points = range(0, MAX_LENGTH).map((count) => [count, count ? `${count}` : "–"]);
    /** @param {number} player */
    const score = (player) =>
      dropdown(t("editor.away", { name: nameOf(player) }), points, away?.[player] ?? 0, (count) => {
        const [first, second] = (this.#decision.away ?? [count, count]).with(player, count);
        this.#change({ away: count ? [first, second] : null });
        // Update the other list in place: drawing both anew would lose the focus.
        const other = this.#options.querySelectorAll("select")[2 - player];
        other.selectedIndex = this.#decision.away?.[1 - player] ?? 0;
      });
    fill(
      this.#options,
      dropdown(t("editor.roll"), rolls, roll?.join("-") ?? "", (text) =>
        this.#change({ roll: readPair(text, /(.)-(.)/) }),
      ),
      score(0),
      score(1),
      toggle(t("setup.hit_and_run"), hit_and_run, (on) => this.#change({ hit_and_run: on })),
    );
  }

  /** @param {string} [text] */
  #notify(text) {
    fill(this.#notice, text && html("p", {}, text));
  }

  /** @param {() => Promise<unknown>} work */
  #attempt(work) {
    return work().catch((error) => this.#notify(refusalText(refusalOf(error))));
  }

  /** @param {string} text @param {Partial<Decision>} options go before those in the text */
  #paste(text, options = {}) {
    return this.#attempt(async () => {
      const { sides, roll, away } = await readPosition(text);
      if (this.#closed) return;
      this.#change({ sides, roll, away, ...options });
      this.#drawOptions();
    });
  }

  /** @param {Partial<Decision>} changes */
  #change(changes) {
    const decision = { ...this.#decision, ...changes };
    const { sides, roll } = decision;
    this.#decision = decision;
    this.#notify();
    this.#ranking.show();
    this.#board.set({ sides, dice: roll && { player: 0, faces: roll } });
    this.#id.value = "";
    const complete = sides.every((counts) => counts[OFF] < 15);
    this.#chances.textContent = complete ? "" : t("editor.incomplete");
    if (!complete) return;
    history.replaceState(null, "", editorLink(decision));
    this.#attempt(() => this.#analyse(decision));
  }

  /** @param {Decision} decision */
  async #analyse(decision) {
    const current = () => decision === this.#decision && !this.#closed;
    const { id } = await readPosition(xgidOf(decision.sides));
    if (!current()) return;
    this.#id.value = id;
    if (decision.roll) return this.#ranking.show({ decision, plays: [] });
    const chances = await request("POST /api/study/evaluate", { body: studyRequest(decision) });
    const [win, mars, lose] = [chances.win, chances.win_mars, chances.lose_mars].map(percent);
    if (current())
      this.#chances.textContent = t("editor.chances", { name: nameOf(0), win, mars, lose });
  }

  /** Start a match against the computer. A table throws its own dice, so a roll is played first. */
  async #playOn() {
    const { sides, hit_and_run } = this.#decision;
    const steps = this.#ranking.chosen?.steps;
    /** @type {Pair<Schemas["Seat-Input"]>} */
    const seats = [{}, { level: settings.level }];
    const after = steps?.reduce((before, step) => afterStep(before, 0, step), sides).toReversed();
    const setup = { seats: after ? swapped(seats) : seats, start: xgidOf(after ?? sides) };
    const body = { ...setup, hit_and_run, length: settings.length };
    const { id } = await request("POST /api/v1/tables", { body });
    location.assign(`#/table/${id}`);
  }

  async #share() {
    openDialog(t("editor.share"), ...(await shareLink(editorLink(this.#decision))));
  }

  async #save() {
    const { sides, roll } = this.#decision;
    const { id } = await readPosition(xgidOf(sides));
    const query = { position: id, roll: roll?.join("") ?? "" };
    const href = urlOf("GET /api/study/diagram", { query });
    html("a", { href, download: "tavla-position.svg" }).click();
  }
}
