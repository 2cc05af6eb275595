// Who the visitor is in a tournament, and how her changes reach it.

import { Notice } from "../../components/page/notice.js";
import { me } from "../../components/players/me.js";
import { offerPush } from "../../components/players/offer-push.js";
import { refusalOf } from "../../model/refusal.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { askFirst, button, openDialog } from "../../ui/widgets.js";
import { TournamentConnection } from "./connection.js";
import { matchName, resultText, roundName } from "./words.js";

/** @typedef {(label: string, action: () => TournamentAction, kind?: string) => HTMLButtonElement} FormCommand */

export class TournamentController {
  /** For a failure of something that was pressed outside a dialog. */
  notice = new Notice();
  /** For a lost connection, or a tournament that is not there. */
  status = new Notice();

  /** @param {AbortSignal} signal @param {string} id @param {() => void} changed */
  constructor(signal, id, changed) {
    const update = () => {
      changed();
      if (this.connection.view && this.view.phase !== "over" && this.entry) offerPush("pairing");
    };
    this.connection = new TournamentConnection(signal, id, update, (refusal) => {
      this.status.report(refusal);
      this.#sayOnce();
    });
  }

  /** Without a network, a command and the connection fail in the same words. */
  #sayOnce() {
    if (this.status.element.textContent === this.notice.element.textContent) this.status.show();
  }

  get view() {
    return /** @type {Tournament} */ (this.connection.view);
  }

  get isOrganiser() {
    return this.view.organisers.some(({ id }) => id === me?.id);
  }

  /** The visitor's own entry. */
  get entry() {
    return me ? this.view.standings.find(({ player }) => player === me?.id) : undefined;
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
      const ids = undone.map(({ id }) => id);
      return (await this.#mayUndo(undone)) && this.act(action, notice, ids);
    }
  }

  /**
   * A dialog whose buttons each make a change, and close it once that is made.
   * @param {string} title
   * @param {(command: FormCommand, notice: HTMLElement) => Child[]} content
   * @param {() => void} refused called when a change was not made
   */
  openForm(title, content, refused = () => {}) {
    const notice = new Notice();
    /** @param {string} label @param {() => TournamentAction} action */
    const command = (label, action, kind = "") =>
      button(
        label,
        async () => ((await this.act(action(), notice)) ? dialog.close() : refused()),
        kind,
      );
    const dialog = openDialog(title, ...content(command, notice.element));
    return dialog;
  }

  /** @param {Pairing[]} undone @returns {Promise<boolean>} */
  #mayUndo(undone) {
    const lines = undone.map((pairing) =>
      html(
        "li",
        {},
        html("strong", {}, `${matchName(pairing)} ${resultText(pairing)}`),
        html("small", {}, roundName(this.view, pairing)),
      ),
    );
    return new Promise((resolve) => {
      const dialog = askFirst(
        t("undo.title", { count: undone.length }),
        { label: t("undo.go_on"), run: () => resolve(true) },
        t("undo.detail"),
        html("ul", { class: "undone", tabindex: 0 }, ...lines),
      );
      dialog.addEventListener("close", () => resolve(false)); // it comes after `run`
    });
  }
}
