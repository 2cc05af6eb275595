// Why a play is better, roll by roll: the 21 replies to it, or to two plays with their difference.

import { questionAbout } from "../../model/decision.js";
import { renewal } from "../../model/renewal.js";
import { retry } from "../../model/retry.js";
import { announce, fill, fillIfChanged, html } from "../../ui/dom.js";
import { dotted, signed, t } from "../../ui/text.js";
import { aside, dropdown, repeating } from "../../ui/widgets.js";
import { colourName } from "../colour-chip.js";
import { withTerms } from "../glossary.js";
import { Notice } from "../page/notice.js";
import { rivalOf, sheetsOf } from "./roll-map-figures.js";
import { colourKey, RollGrid, thumbnail } from "./roll-map-grid.js";

/** @import { BoardConfig } from "../../board/state.js" */
/**
 * A decision with a roll has its chosen play's replies mapped, and one without its own rolls.
 * @typedef {object} Subject
 * @property {Decision} decision
 * @property {RankedPlay[]} [plays] the best first
 * @property {RankedPlay} [chosen]
 * @property {string} [played] the play that was made, if one was
 * @property {number} [mover] the player on the board who has the decision; by default 0
 */
/** The play whose replies are mapped; undefined for the mover's own rolls. @typedef {string | undefined} After */

const DIFFERENCE = 2;
/** Stepping quickly through a review asks nothing. */
const SETTLE_MILLISECONDS = 120;

/** @param {After} play */
const playText = (play) => play || t("turn.no_play");

export class RollMap {
  /** @type {Subject | undefined} */
  #subject;
  /** The maps of the present decision. @type {Map<After, Schemas["RollMapView"]>} */
  #maps = new Map();
  /** The one or two plays that are asked for, the better first. @type {After[]} */
  #afters = [];
  /** Her choice of a rival, as for `rivalOf`. @type {string | null | undefined} */
  #wanted;
  /** Of two plays: the sheet that is shown large, and the play whose reply is on the board. */
  #sheet = DIFFERENCE;
  #side = 0;
  /** @type {number | undefined} */
  #pressed;
  #heading = repeating(html("div", { class: "sheets" }));
  #grid = new RollGrid((roll) => this.#press(roll === this.#pressed ? undefined : roll));
  #replies = repeating(html("div", { class: "replies" }));
  #key = html("div", { class: "key" });
  #found = html("div", {}, this.#heading, this.#grid.element, this.#replies, this.#key);
  #status = html("p", { class: "aside", role: "status" });
  #notice = new Notice();
  #rival = html("div");
  element = html(
    "section",
    { class: "roll-map", hidden: true, "aria-label": t("rolls.title") },
    this.#status,
    this.#notice.element,
    this.#found,
    this.#rival,
  );
  #analyst;
  #changed;
  #askAnew;

  /**
   * @param {AbortSignal} signal @param {Analyst} analyst
   * @param {() => void} changed `reply` and `onBoard` have changed
   */
  constructor(signal, analyst, changed) {
    this.#analyst = analyst;
    this.#changed = changed;
    this.#askAnew = renewal(signal);
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.release());
  }

  /** It asks only for the maps that it lacks. Without a subject it hides. @param {Subject} [subject] */
  show(subject) {
    /** @param {Subject} [one] */
    const keyOf = (one) => JSON.stringify(one && [questionAbout(one.decision), one.decision.roll]);
    if (keyOf(subject) !== keyOf(this.#subject)) {
      this.#maps = new Map();
      this.#afters = [];
      this.#askAnew();
      this.release();
    } else if (subject?.chosen?.play !== this.#subject?.chosen?.play) this.release();
    this.#subject = subject;
    this.#choosePlays();
  }

  /** Let go of the pressed roll. */
  release() {
    if (this.#pressed !== undefined) this.#press(undefined);
  }

  /** The pressed roll with its play, which answers the play `after`. */
  get reply() {
    const shown = this.#shown;
    if (this.#pressed === undefined || !shown.length) return undefined;
    const { after, map } = shown[this.#side] ?? shown[0];
    return { after, sides: map.sides, ...map.rolls[this.#pressed] };
  }

  /** What the board is to show while a roll is pressed. @returns {BoardConfig | undefined} */
  get onBoard() {
    const { reply } = this;
    if (!reply) return undefined;
    const mover = this.#subject?.mover ?? 0;
    const player = reply.after === undefined ? mover : 1 - mover;
    return {
      sides: mover ? reply.sides.toReversed() : reply.sides,
      dice: { player, faces: reply.roll },
      arrows: { player, steps: reply.steps },
      otherArrows: null,
      numbering: player,
    };
  }

  get #isLoaded() {
    return this.#afters.every((after) => this.#maps.has(after));
  }

  /** The plays that have replies, once all have been answered. */
  get #shown() {
    return (this.#isLoaded ? this.#afters : []).flatMap((after) => {
      const map = this.#maps.get(after);
      return map?.rolls.length ? { after, map } : [];
    });
  }

  #choosePlays() {
    const { decision, plays = [], chosen, played } = this.#subject ?? {};
    const listed = plays.map(({ play }) => play);
    const rival = chosen && rivalOf(listed, chosen.play, played, this.#wanted);
    /** @type {After[]} */
    let afters = decision && !decision.roll ? [undefined] : [];
    if (chosen && decision?.roll) {
      const pair = [...new Set([...listed, chosen.play])];
      afters = pair.filter((play) => play === chosen.play || play === rival);
    }
    const isNew = JSON.stringify(afters) !== JSON.stringify(this.#afters);
    if (isNew) {
      this.release();
      this.#afters = afters;
      this.#side = Math.max(
        afters.indexOf(this.#sheet === DIFFERENCE ? chosen?.play : afters[this.#sheet]),
        0,
      );
      this.#load();
    }
    this.element.hidden = !afters.length;
    this.#drawRivals(
      listed.filter((play) => play !== chosen?.play),
      rival,
    );
    this.#draw();
  }

  async #load() {
    const signal = this.#askAnew();
    const [maps, decision] = [this.#maps, this.#subject?.decision];
    this.#notice.show();
    if (!decision || this.#isLoaded) return;
    this.#status.textContent = t("rolls.working");
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MILLISECONDS));
    for (const play of this.#afters.filter((after) => !maps.has(after))) {
      const question = { ...questionAbout(decision), roll: decision.roll, play };
      const ask = () => this.#analyst.rolls(question, signal);
      const found = await retry(ask, signal, this.#notice.report);
      if (signal.aborted) return;
      if (!found) break;
      maps.set(play, found);
    }
    this.#status.textContent = "";
    this.#draw();
  }

  /** @param {number | undefined} roll @param {number} side */
  #press(roll, side = this.#side) {
    [this.#pressed, this.#side] = [roll, side];
    this.#draw();
    this.#changed();
    const line = this.#replies.querySelector("[aria-pressed=true]");
    if (this.reply && line) announce(line.textContent);
  }

  /** @param {string[]} others @param {string} [rival] */
  #drawRivals(others, rival) {
    const textOf = (n = 0) => (n ? playText(others[n - 1]) : t("rolls.alone"));
    const choose = (n = 0) => {
      this.#wanted = n ? others[n - 1] : null;
      this.#choosePlays();
    };
    const places = [...Array(others.length + 1).keys()];
    fillIfChanged(this.#rival, others, () => [
      others.length > 0 && dropdown(t("rolls.compare"), places, textOf, null, choose),
    ]);
    const list = this.#rival.querySelector("select");
    if (list) list.selectedIndex = rival === undefined ? 0 : others.indexOf(rival) + 1;
  }

  #draw() {
    const shown = this.#shown;
    // The last map keeps its room while the next is on its way, so that the page does not jump.
    this.#found.style.visibility = this.#isLoaded ? "" : "hidden";
    if (!this.#isLoaded) return;
    const ending = this.#afters.find((after) => !this.#maps.get(after)?.rolls.length);
    this.#status.textContent = ending ? t("rolls.ends", { play: ending }) : "";
    this.#found.hidden = !shown.length;
    if (!shown.length) return;
    const name = colourName(this.#subject?.mover ?? 0);
    const plays = shown.map(({ after }) => playText(after));
    const { sheets, spread } = sheetsOf(shown.map(({ map }) => map));
    const large = sheets.length > 1 ? this.#sheet : 0;
    const label =
      large === DIFFERENCE
        ? t("rolls.difference_of", { play: plays[0], other: plays[1] })
        : t(this.#subject?.decision.roll ? "rolls.replies" : "rolls.own", {
            play: plays[large],
            name,
          });
    this.#drawHeading(label, plays, sheets, spread);
    this.#grid.show(label, sheets[large], spread, this.#pressed);
    this.#drawReplies(shown, large === DIFFERENCE ? `${label}.` : "");
    fill(
      this.#key,
      colourKey(sheets[large], spread, name),
      aside(...withTerms(`${t("rolls.key", { name })} ${t("rolls.depth")}`)),
    );
  }

  /**
   * @param {string} label @param {string[]} plays
   * @param {import("./roll-map-figures.js").Sheet[]} sheets @param {number} spread
   */
  #drawHeading(label, plays, sheets, spread) {
    const meanOf = (n = 0) => t("rolls.mean", { equity: signed(sheets[n].mean) });
    const tab = (n = 0) =>
      html(
        "button",
        {
          onclick: () => {
            this.#sheet = n;
            this.#press(this.#pressed, n === DIFFERENCE ? this.#side : n);
          },
        },
        thumbnail(sheets[n], spread),
        html("strong", {}, plays[n] ?? t("rolls.difference")),
        html("small", { title: meanOf(n), "aria-label": meanOf(n) }, `Ø ${signed(sheets[n].mean)}`),
      );
    fillIfChanged(this.#heading, [plays, sheets, sheets.length > 1 || label], () =>
      sheets.length > 1 ? [...sheets.keys()].map(tab) : [html("p", {}, dotted([label, meanOf()]))],
    );
    for (const [n, one] of this.#heading.querySelectorAll("button").entries())
      one.ariaPressed = String(n === this.#sheet);
  }

  /** @param {{after: After, map: Schemas["RollMapView"]}[]} shown @param {string} caption */
  #drawReplies(shown, caption) {
    const roll = this.#pressed;
    const draw = () => {
      if (roll === undefined) return [aside(`${caption} ${t("rolls.press")}`.trim())];
      return shown.map(({ after, map }, side) => {
        const { roll: dice, play, equity } = map.rolls[roll];
        const notes = [
          shown.length > 1 && t("rolls.after", { play: playText(after) }),
          signed(equity),
        ];
        return html(
          "button",
          { onclick: () => this.#press(roll, side) },
          html("strong", {}, `${dice.join("-")}: ${playText(play)} `),
          html("small", {}, dotted(notes)),
        );
      });
    };
    fillIfChanged(this.#replies, roll === undefined ? caption : [roll, shown], draw);
    for (const [side, one] of this.#replies.querySelectorAll("button").entries())
      one.ariaPressed = String(side === this.#side || shown.length === 1);
  }
}
