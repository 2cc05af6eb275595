// Why a play is better, roll by roll: chooses the one or two plays to map, and asks for their maps.

import { handedOver, questionAbout } from "../../model/decision.js";
import { renewal } from "../../model/renewal.js";
import { retry } from "../../model/retry.js";
import { fillIfChanged, html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { dropdown } from "../../ui/widgets.js";
import { Notice } from "../page/notice.js";
import { rivalOf } from "./roll-map-figures.js";
import { Replies } from "./roll-map-replies.js";
import { MapView } from "./roll-map-view.js";

/** @import { BoardConfig } from "../../board/state.js" */
/** @import { After, Mapped } from "./roll-map-view.js" */
/**
 * A decision with a roll has its chosen play's replies mapped, and one without its own rolls.
 * @typedef {object} Subject
 * @property {Decision} decision
 * @property {RankedPlay[]} [plays] the best first
 * @property {RankedPlay} [chosen]
 * @property {string} [played] the play that was made, if one was
 * @property {number} [mover] the player on the board who has the decision; by default 0
 */

/** Stepping quickly through a review asks nothing. */
const SETTLE_MILLISECONDS = 120;

export class RollMap {
  /** @type {Subject | undefined} */
  #subject;
  /** The maps that are known of one decision. @type {{of?: string, maps: Map<After, Mapped>}} */
  #known = { maps: new Map() };
  /** What is shown or on its way, as a text. */
  #asked = "";
  /** Her choice of a rival, as for `rivalOf`. @type {string | null | undefined} */
  #wanted;
  #notice = new Notice();
  #rivals = html("div");
  #replies;
  #view;
  #analyst;
  #askAnew;

  /**
   * @param {AbortSignal} signal @param {Analyst} analyst
   * @param {() => void} changed `reply` and `onBoard` have changed
   */
  constructor(signal, analyst, changed) {
    this.#analyst = analyst;
    this.#askAnew = renewal(signal);
    this.#replies = new Replies(signal, analyst, this.#notice.report, changed);
    this.#view = new MapView(this.#replies, changed);
    this.element = html(
      "section",
      { class: "roll-map", hidden: true, "aria-label": t("rolls.title") },
      this.#notice.element,
      this.#view.element,
      this.#rivals,
    );
  }

  /** It asks only for the maps that it lacks. Without a subject it hides. @param {Subject} [subject] */
  show(subject) {
    this.#subject = subject;
    const { decision, plays = [], chosen, played, mover } = subject ?? {};
    const listed = [...new Set([...plays, chosen ?? []].flat().map(({ play }) => play))];
    const rival = chosen && rivalOf(listed, chosen.play, played, this.#wanted);
    const pair = listed.filter((play) => play === chosen?.play || play === rival);
    const afters = decision && !decision.roll ? [undefined] : pair;
    const others = listed.filter((play) => play !== chosen?.play);
    this.element.hidden = !afters.length;
    this.#drawRivals(others, rival);
    const asked = JSON.stringify([decision, afters, chosen?.play, mover]);
    if (asked === this.#asked) return;
    this.#asked = asked;
    this.#load(afters);
  }

  /** Let go of the pressed roll. */
  release() {
    this.#view.release();
  }

  /** The pressed roll with its play, which answers the play `after`. */
  get reply() {
    return this.#replies.shown;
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
      arrows: reply.steps ? { player, steps: reply.steps } : null,
      otherArrows: null,
      numbering: player,
    };
  }

  /** @param {After[]} afters */
  async #load(afters) {
    const signal = this.#askAnew();
    const { decision, chosen, mover = 0 } = this.#subject ?? {};
    this.#notice.show();
    this.#view.wait();
    if (!decision || !afters.length) return;
    const turn = { ...questionAbout(decision), roll: decision.roll };
    const of = JSON.stringify(turn);
    if (of !== this.#known.of) this.#known = { of, maps: new Map() };
    const { maps } = this.#known;
    const lacking = afters.filter((after) => !maps.has(after));
    if (lacking.length) await new Promise((resolve) => setTimeout(resolve, SETTLE_MILLISECONDS));
    for (const after of lacking) {
      const ask = () => this.#analyst.rolls({ ...turn, play: after }, signal);
      const found = await retry(ask, signal, this.#notice.report);
      if (signal.aborted) return;
      if (!found) return this.#view.show([], mover);
      const mapped = { ...decision, sides: found.sides };
      const rolling = after === undefined ? mapped : handedOver(mapped);
      maps.set(after, { ...found, after, rolling, best: [] });
    }
    const found = afters.flatMap((after) => maps.get(after) ?? []);
    this.#view.show(found, mover, chosen?.play);
  }

  /** @param {string[]} others @param {string} [rival] */
  #drawRivals(others, rival) {
    // Gele is a play without a text, but it never has a rival.
    const textOf = (play = "") => play || t("rolls.alone");
    const choose = (play = "") => {
      this.#wanted = play || null;
      this.show(this.#subject);
    };
    fillIfChanged(this.#rivals, others, () => [
      others.length > 0 && dropdown(t("rolls.compare"), ["", ...others], textOf, null, choose),
    ]);
    const list = this.#rivals.querySelector("select");
    if (list) list.selectedIndex = others.indexOf(rival ?? "") + 1;
  }
}
