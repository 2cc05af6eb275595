// Draws the maps of one or two plays, and keeps which sheet is large.

import { fill, html } from "../../ui/dom.js";
import { dotted, signed, t } from "../../ui/text.js";
import { aside, repeating } from "../../ui/widgets.js";
import { colourName } from "../colour-chip.js";
import { withTerms } from "../glossary.js";
import { sheetsOf } from "./roll-map-figures.js";
import { colourKey, RollGrid, thumbnail } from "./roll-map-grid.js";

/** @import { Sheet } from "./roll-map-figures.js" */
/** @import { Replies } from "./roll-map-replies.js" */
/** The play whose replies are mapped; undefined for the mover's own rolls. @typedef {string | undefined} After */
/**
 * `rolling` has the side that throws the 21 rolls first. `best` has the best plays that are known.
 * @typedef {Schemas["RollMapView"] & {after: After, rolling: Decision, best: RankedPlay[]}} Mapped
 */

const DIFFERENCE = 2;

/** @param {Sheet} sheet */
const meanText = ({ mean }) => t("rolls.mean", { equity: signed(mean) });

export class MapView {
  /** Those with rolls, the better play first. @type {Mapped[]} */
  #maps = [];
  /** @type {ReturnType<typeof sheetsOf>} */
  #figures = { sheets: [], spread: 0 };
  #name = "";
  /** The sheet that is shown large. */
  #sheet = 0;
  #tabs = repeating(html("div", { class: "sheets" }));
  #grid = new RollGrid((roll) => this.#press(roll === this.#replies.pressed ? undefined : roll));
  #key = html("div");
  #status = html("p", { class: "aside", role: "status" });
  #found = html("div", { hidden: true });
  element = html("div", { class: "maps" }, this.#status, this.#found);
  #replies;
  #changed;

  /** @param {Replies} replies @param {() => void} changed a roll is pressed, or let go */
  constructor(replies, changed) {
    this.#replies = replies;
    this.#changed = changed;
    fill(this.#found, this.#tabs, this.#grid.element, replies.element, this.#key);
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.release());
  }

  /** Hide the maps until the next come. They keep their room, so that the page does not jump. */
  wait() {
    this.release();
    this.element.ariaBusy = "true";
    this.#status.textContent = t("rolls.working");
  }

  /** @param {Mapped[]} maps @param {number} mover @param {string} [chosen] the play to put on the board */
  show(maps, mover, chosen) {
    const endings = maps.filter(({ rolls }) => !rolls.length);
    this.element.ariaBusy = "false";
    this.#status.textContent = endings
      .map(({ after }) => t("rolls.ends", { play: after }))
      .join(" ");
    this.#maps = maps.filter(({ rolls }) => rolls.length);
    this.#found.hidden = !this.#maps.length;
    if (!this.#maps.length) return;
    this.#name = colourName(mover);
    this.#figures = sheetsOf(this.#maps);
    this.#replies.side = +(this.#maps.length > 1 && this.#maps[1].after === chosen);
    this.#sheet = this.#maps.length > 1 ? DIFFERENCE : 0;
    this.#drawTabs();
    this.#replies.clear(this.#advice);
    this.#drawSheet();
  }

  release() {
    if (this.#replies.pressed !== undefined) this.#press(undefined);
  }

  get #advice() {
    return aside(this.#maps.length > 1 && `${this.#label}. `, t("rolls.press"));
  }

  get #label() {
    const [play, other] = this.#maps.map(({ after }) => after);
    if (play === undefined) return t("rolls.own", { name: this.#name });
    if (this.#sheet === DIFFERENCE) return t("rolls.difference_of", { play, other });
    return t("rolls.replies", { play: (this.#sheet ? other : play) || t("turn.no_play") });
  }

  /** @param {number | undefined} roll */
  #press(roll) {
    if (roll === undefined) this.#replies.clear(this.#advice);
    else this.#replies.show(this.#maps, roll);
    this.#drawSheet();
    this.#changed();
    // On a small phone they are just below the fold.
    if (roll !== undefined) this.#replies.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} sheet */
  #turnTo(sheet) {
    this.#sheet = sheet;
    if (sheet !== DIFFERENCE) this.#replies.side = sheet;
    this.#press(this.#replies.pressed);
  }

  #drawTabs() {
    const { sheets, spread } = this.#figures;
    const tabs = sheets.map((sheet, n) =>
      html(
        "button",
        { onclick: () => this.#turnTo(n) },
        html("strong", {}, this.#maps[n]?.after ?? t("rolls.difference")),
        thumbnail(sheet, spread),
        html("small", {}, ` ${meanText(sheet)}`),
      ),
    );
    if (tabs.length > 1) fill(this.#tabs, ...tabs);
    else fill(this.#tabs, html("p", {}, dotted([this.#label, meanText(sheets[0])])));
  }

  #drawSheet() {
    const { sheets, spread } = this.#figures;
    const sheet = sheets[this.#sheet];
    for (const [n, tab] of this.#tabs.querySelectorAll("button").entries())
      tab.ariaPressed = String(n === this.#sheet);
    this.#grid.show(this.#label, sheet, spread, this.#replies.pressed);
    const key = `${t("rolls.key", { name: this.#name })} ${t("rolls.depth")}`;
    fill(this.#key, colourKey(sheet, spread, this.#name), aside(...withTerms(key)));
  }
}
