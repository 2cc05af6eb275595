// The roll that is pressed on a map, with its best play. The search behind a cell only guesses at
// that play, so a ranking is asked for it.

import { rankedPlays } from "../../model/findings.js";
import { renewal } from "../../model/renewal.js";
import { retry } from "../../model/retry.js";
import { announce, fill, html } from "../../ui/dom.js";
import { signed, t } from "../../ui/text.js";
import { repeating } from "../../ui/widgets.js";

/** @import { Mapped } from "./roll-map-view.js" */

export class Replies {
  element = repeating(html("div", { class: "replies" }));
  /** A `rollIndex`. @type {number | undefined} */
  pressed;
  /** Which map's reply goes on the board. */
  side = 0;
  /** @type {Mapped[]} */
  #maps = [];
  #analyst;
  #report;
  #changed;
  #askAnew;

  /**
   * @param {AbortSignal} signal @param {Analyst} analyst @param {ShowRefusal} report
   * @param {() => void} changed `shown` has changed by itself
   */
  constructor(signal, analyst, report, changed) {
    this.#analyst = analyst;
    this.#report = report;
    this.#changed = changed;
    this.#askAnew = renewal(signal);
  }

  /** The pressed roll, which follows the play `after`. It has no `steps` until they are known. */
  get shown() {
    if (this.pressed === undefined) return undefined;
    const { after, sides, rolls, best } = this.#maps[this.side];
    return { after, sides, roll: rolls[this.pressed].roll, steps: best[this.pressed]?.steps };
  }

  /** @param {HTMLElement} advice stands in their place */
  clear(advice) {
    this.pressed = undefined;
    this.#askAnew();
    this.#report();
    fill(this.element, advice);
  }

  /** @param {Mapped[]} maps @param {number} pressed */
  async show(maps, pressed) {
    const signal = this.#askAnew();
    [this.#maps, this.pressed] = [maps, pressed];
    const choose = (side = 0) => {
      this.side = side;
      this.#draw(pressed);
      this.#changed();
    };
    const isPair = maps.length > 1;
    const cards = maps.map((_, side) =>
      isPair ? html("button", { onclick: () => choose(side) }) : html("p"),
    );
    this.#report();
    fill(this.element, ...cards);
    this.#draw(pressed);
    for (const { rolling, rolls, best } of this.side ? maps.toReversed() : maps) {
      if (best[pressed]) continue;
      const ask = () => rankedPlays(this.#analyst, rolling, rolls[pressed].roll, signal);
      const found = await retry(ask, signal, this.#report);
      if (!found) return;
      [best[pressed]] = found;
      this.#draw(pressed);
      this.#changed();
    }
    announce(cards[this.side].textContent);
  }

  /** The cards are kept, so that they keep the focus. @param {number} pressed */
  #draw(pressed) {
    const isPair = this.#maps.length > 1;
    for (const [side, { after, rolls, best }] of this.#maps.entries()) {
      const [card, reply] = [this.element.children[side], best[pressed]];
      const play = reply ? reply.play || t("turn.no_play") : "…";
      // Like the cells, it is for the side that has the decision.
      const equity = reply && signed(after === undefined ? reply.equity : -reply.equity);
      fill(
        card,
        html("strong", {}, `${rolls[pressed].roll.join("-")}: ${play} `),
        isPair && html("small", {}, `${t("rolls.after", { play: after })} `),
        html("small", {}, reply && t("rolls.worth", { equity, count: reply.plies })),
      );
      if (isPair) card.ariaPressed = String(side === this.side);
    }
  }
}
