// Draws the maps of one or two plays, and keeps which sheet is large and which roll is pressed.

import { announce, fill, html } from "../../ui/dom.js";
import { dotted, signed, t } from "../../ui/text.js";
import { aside, repeating } from "../../ui/widgets.js";
import { colourName } from "../colour-chip.js";
import { withTerms } from "../glossary.js";
import { sheetsOf } from "./roll-map-figures.js";
import { colourKey, RollGrid, thumbnail } from "./roll-map-grid.js";

/** @import { Sheet } from "./roll-map-figures.js" */
/** The play whose replies are mapped; undefined for the mover's own rolls. @typedef {string | undefined} After */
/** @typedef {Schemas["RollMapView"] & {after: After}} Mapped */

const DIFFERENCE = 2;

/** @param {After} play */
const playText = (play) => play || t("turn.no_play");

/** @param {Sheet} sheet */
const meanText = ({ mean }) => t("rolls.mean", { equity: signed(mean) });

/** @param {HTMLElement} row @param {number} pressed */
function markPressed(row, pressed) {
  for (const [n, one] of row.querySelectorAll("button").entries())
    one.ariaPressed = String(n === pressed);
}

export class MapView {
  /** Those with rolls, the better play first. @type {Mapped[]} */
  #maps = [];
  /** @type {ReturnType<typeof sheetsOf>} */
  #figures = { sheets: [], spread: 0 };
  #name = "";
  /** The sheet that is shown large, and the map whose reply goes on the board. */
  #sheet = 0;
  #side = 0;
  /** A `rollIndex`. @type {number | undefined} */
  #pressed;
  #tabs = repeating(html("div", { class: "sheets" }));
  #grid = new RollGrid((roll) => this.#press(roll === this.#pressed ? undefined : roll));
  #replies = repeating(html("div", { class: "replies" }));
  #key = html("div");
  #status = html("p", { class: "aside", role: "status" });
  #found = html("div", { hidden: true }, this.#tabs, this.#grid.element, this.#replies, this.#key);
  element = html("div", { class: "maps" }, this.#status, this.#found);
  #changed;

  /** @param {() => void} changed `reply` has changed */
  constructor(changed) {
    this.#changed = changed;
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
    this.#side = +(this.#maps.length > 1 && this.#maps[1].after === chosen);
    this.#sheet = this.#maps.length > 1 ? DIFFERENCE : 0;
    this.#drawTabs();
    this.#drawSheet();
    this.#drawReplies();
  }

  release() {
    if (this.#pressed !== undefined) this.#press(undefined);
  }

  get reply() {
    if (this.#pressed === undefined) return undefined;
    const { after, sides, rolls } = this.#maps[this.#side];
    return { after, sides, ...rolls[this.#pressed] };
  }

  get #label() {
    const [play, other] = this.#maps.map(({ after }) => after);
    if (play === undefined) return t("rolls.own", { name: this.#name });
    if (this.#sheet === DIFFERENCE) return t("rolls.difference_of", { play, other });
    return t("rolls.replies", { play: playText(this.#sheet ? other : play) });
  }

  /** @param {number | undefined} roll */
  #press(roll) {
    this.#pressed = roll;
    this.#drawSheet();
    this.#drawReplies();
    this.#changed();
    if (roll === undefined) return;
    announce(this.#replies.children[this.#side].textContent);
    this.#replies.scrollIntoView({ block: "nearest" }); // on a small phone it is just below the fold
  }

  /** @param {number} sheet */
  #turnTo(sheet) {
    this.#sheet = sheet;
    if (sheet !== DIFFERENCE) this.#side = sheet;
    this.#press(this.#pressed);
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
    markPressed(this.#tabs, this.#sheet);
    this.#grid.show(this.#label, sheet, spread, this.#pressed);
    const key = `${t("rolls.key", { name: this.#name })} ${t("rolls.depth")}`;
    fill(this.#key, colourKey(sheet, spread, this.#name), aside(...withTerms(key)));
  }

  #drawReplies() {
    const pressed = this.#pressed;
    const isPair = this.#maps.length > 1;
    if (pressed === undefined) {
      fill(this.#replies, aside(isPair && `${this.#label}. `, t("rolls.press")));
      return;
    }
    const buttons = this.#maps.map(({ after, rolls }, side) => {
      const { roll, play, equity } = rolls[pressed];
      const onclick = () => {
        this.#side = side;
        markPressed(this.#replies, side);
        this.#changed();
      };
      const notes = dotted([isPair && t("rolls.after", { play: after }), signed(equity)]);
      const title = html("strong", {}, `${roll.join("-")}: ${playText(play)} `);
      return html(
        isPair ? "button" : "p",
        isPair ? { onclick } : {},
        title,
        html("small", {}, notes),
      );
    });
    fill(this.#replies, ...buttons);
    markPressed(this.#replies, this.#side);
  }
}
