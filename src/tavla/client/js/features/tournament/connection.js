// Keeps a tournament up to date, and sends changes to it.

import { request, retryRequest } from "../../net/http.js";
import { news } from "../../net/news.js";

export class TournamentConnection {
  /** @type {Tournament | undefined} */
  view;
  #path;
  #changed;

  /** @param {AbortSignal} signal @param {string} id @param {(view: Tournament) => void} changed @param {ShowRefusal} report */
  constructor(signal, id, changed, report) {
    this.signal = signal;
    this.#path = { tournament_id: id };
    this.#changed = changed;
    news.onChange({ topic: "tournament", id }, signal, () => this.#read(report));
  }

  /** A refusal is thrown, once the tournament is as the server has it. @param {TournamentAction} body */
  async send(body) {
    const path = this.#path;
    try {
      this.#show(await request("POST /api/tournaments/{tournament_id}/actions", { path, body }));
    } catch (error) {
      const asking = request("GET /api/v1/tournaments/{tournament_id}", { path });
      this.#show(await asking.catch(() => null));
      throw error;
    }
  }

  /** @param {ShowRefusal} report */
  async #read(report) {
    const asked = this.view;
    const query = asked ? { after: asked.revision } : {};
    const options = { path: this.#path, query, signal: this.signal };
    const view = await retryRequest("GET /api/v1/tournaments/{tournament_id}", options, report);
    if (view && asked === this.view) this.view = undefined; // a restore may have set it back
    this.#show(view ?? null);
  }

  /** @param {Tournament | null} view null if it has not changed */
  #show(view) {
    if (!view || this.signal.aborted || view.revision <= (this.view?.revision ?? 0)) return;
    this.view = view;
    this.#changed(view);
  }
}
