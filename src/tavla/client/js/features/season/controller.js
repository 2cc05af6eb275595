// Keeps a season up to date, knows who the visitor is in it, and sends her changes.

import { Notice } from "../../components/page/notice.js";
import { me } from "../../components/players/me.js";
import { request, retryRequest } from "../../net/backend.js";
import { news } from "../../net/news.js";

export class SeasonController {
  /** For a failure of something that was pressed outside a dialog. */
  notice = new Notice();
  /** For a lost connection, or a season that is not there. */
  status;
  /** @type {Season | undefined} */
  #view;
  #changed;

  /** @param {AbortSignal} signal @param {string} id @param {() => unknown} changed */
  constructor(signal, id, changed, status = new Notice()) {
    this.signal = signal;
    this.status = status;
    this.#changed = changed;
    this.route = `#/season/${id}`;
    this.path = { season_id: id };
    /** Read it again. */
    this.refresh = news.onChange({ topic: "season", id }, signal, () => this.#read());
    addEventListener("me", this.refresh, { signal }); // an organiser is told more
  }

  get view() {
    return /** @type {Season} */ (this.#view);
  }

  get isOrganiser() {
    return this.view.organisers.some(({ id }) => id === me?.id);
  }

  /** Its members and its guests. */
  get people() {
    return [...this.view.standings, ...this.view.guests];
  }

  /** The one of them who is linked to the visitor. */
  get own() {
    return this.people.find(({ player }) => player && player === me?.id);
  }

  /** A refusal is thrown. @param {SeasonAction} body */
  async send(body) {
    try {
      const { path } = this;
      this.#show(await request("POST /api/seasons/{season_id}/actions", { path, body }));
    } catch (error) {
      this.refresh();
      throw error;
    }
  }

  /** The same, with a refusal shown. @param {SeasonAction} action @param {Notice} notice */
  act(action, notice = this.notice) {
    notice.show();
    return this.send(action).catch(notice.catch);
  }

  async #read() {
    const [asked, options] = [this.#view, { path: this.path, signal: this.signal }];
    const reply = await retryRequest("GET /api/seasons/{season_id}", options, this.status.report);
    this.status.element.classList.toggle("gone", !reply); // as once it is deleted
    if (reply) this.#show(reply, asked === this.#view); // a restore may have set it back
  }

  /** @param {Season} reply */
  #show(reply, isLatest = false) {
    if (this.signal.aborted || (reply.revision < (this.#view?.revision ?? 0) && !isLatest)) return;
    this.#view = reply;
    this.#changed();
  }
}
