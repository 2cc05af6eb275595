// Who the visitor is in a tournament, and how her changes reach it.

import { openForm } from "../../components/club/form-dialog.js";
import { Notice } from "../../components/page/notice.js";
import { me } from "../../components/players/me.js";
import { offerPush } from "../../components/players/offer-push.js";
import { refusalOf } from "../../model/refusal.js";
import { TournamentConnection } from "./connection.js";
import { OwnScoresCard } from "./own-scores.js";
import { askAboutUndone } from "./undo-question.js";
import { isMatch } from "./words.js";

/** @typedef {(label: string, action: () => TournamentAction, kind?: string) => HTMLButtonElement} FormCommand */

/** A timer takes no longer delay. */
const LONGEST_MILLISECONDS = 2 ** 31 - 1;

export class TournamentController {
  /** For a failure of something that was pressed outside a dialog. */
  notice = new Notice();
  /** For a lost connection, or a tournament that is not there. */
  status = new Notice();
  #deadlineTimer = 0;

  /** @param {AbortSignal} signal @param {string} id @param {() => void} changed @param {() => void} deleted */
  constructor(signal, id, changed, deleted) {
    this.ownScores = new OwnScoresCard(signal, id);
    const update = () => {
      changed();
      this.#atNextDeadline(update);
      if (this.view.phase !== "over" && this.entry) offerPush("pairing");
    };
    signal.addEventListener("abort", () => clearTimeout(this.#deadlineTimer));
    // A sleeping phone's timers stand still.
    const wake = () => !document.hidden && this.connection.view && update();
    document.addEventListener("visibilitychange", wake, { signal });
    this.connection = new TournamentConnection(signal, id, update, (refusal) => {
      this.status.report(refusal);
      if (refusal?.code === "unknown_tournament") deleted();
      this.#sayOnce();
    });
  }

  /** A match becomes overdue without any news. @param {() => void} run */
  #atNextDeadline(run) {
    const now = Date.now();
    let soonest = Infinity;
    for (const { deadline, outcome } of this.view.pairings)
      if (deadline && !outcome && deadline * 1000 > now)
        soonest = Math.min(soonest, deadline * 1000);
    clearTimeout(this.#deadlineTimer);
    if (soonest < Infinity)
      this.#deadlineTimer = setTimeout(run, Math.min(soonest - now + 1, LONGEST_MILLISECONDS));
  }

  /** Without a network, a command and the connection fail in the same words. */
  #sayOnce() {
    if (this.status.element.textContent === this.notice.element.textContent) this.status.show();
  }

  get view() {
    return /** @type {Tournament} */ (this.connection.view);
  }

  /** Also in a void tournament, which she can only delete. */
  get mayDelete() {
    return this.view.organisers.some(({ id }) => id === me?.id);
  }

  get isOrganiser() {
    return this.mayDelete && !this.view.void;
  }

  /** The visitor's own entry. */
  get entry() {
    return me ? this.view.standings.find(({ player }) => player === me?.id) : undefined;
  }

  get mayWithdraw() {
    const { entry, view } = this;
    return !!entry && !entry.withdrawn && !view.void && view.phase !== "over";
  }

  /** @param {Pairing} pairing */
  isHersToPlay(pairing) {
    const isOpen = !this.view.void && !pairing.outcome && isMatch(pairing);
    return isOpen && pairing.entrants.includes(this.entry?.entrant ?? -1);
  }

  /** Whether both of a match's entrants have a device. @param {Pairing} pairing */
  isLinked({ entrants }) {
    const { standings } = this.view;
    return entrants.every((id) => standings.some((row) => row.entrant === id && row.player));
  }

  /**
   * Make a change, and say if it was made. If it would undo matches, she is shown those first.
   * @param {TournamentAction} action @param {Notice} notice shows a refusal
   * @param {string[]} may_undo @returns {Promise<boolean>}
   */
  async act(action, notice = this.notice, may_undo = []) {
    notice.show();
    try {
      await this.connection.send({ ...action, may_undo });
      return true;
    } catch (error) {
      const refusal = refusalOf(error);
      if (refusal.code !== "would_undo") {
        notice.catch(error);
        this.#sayOnce();
        return false;
      }
      const undone = /** @type {Pairing[]} */ (refusal.details.pairings);
      const canKeep = !!refusal.details.can_keep && !action.keep_round;
      const answer = await askAboutUndone(this.view, undone, canKeep);
      if (answer === "keep") return this.act({ ...action, keep_round: true }, notice);
      const ids = undone.map(({ id }) => id);
      return answer === "undo" && this.act(action, notice, ids);
    }
  }

  /**
   * A dialog whose buttons each make a change, and close it once that is made.
   * @param {string} title
   * @param {(command: FormCommand, notice: HTMLElement) => Child[]} content
   * @param {() => void} refused called when a change was not made
   */
  openForm(title, content, refused = () => {}) {
    return openForm(title, (button, element) => {
      /** @type {FormCommand} */
      const command = (label, action, kind) => {
        const change = async (/** @type {Notice} */ notice) => {
          if (await this.act(action(), notice)) return;
          refused();
          return "stay";
        };
        return button(label, change, kind);
      };
      return content(command, element);
    });
  }
}
