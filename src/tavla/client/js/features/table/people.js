// Who sits at a table: the players, what the match did to their ratings, and their tally.

import { me, setMe } from "../../components/players/me.js";
import { swapped } from "../../model/pair.js";
import { inSeatOrder } from "../../model/perspective.js";
import { retryRequest } from "../../net/retry.js";

/** @import { TableState } from "./state.js" */

export class PeopleLoader {
  #askedAt = "";
  #asking = new AbortController();
  #state;
  #loaded;

  /** @param {TableState} state @param {() => void} loaded */
  constructor(state, loaded) {
    this.#state = state;
    this.#loaded = loaded;
  }

  /**
   * Ask again if a seat has changed, which adds a revision but no event, or the match has ended.
   * @param {View} view
   */
  async update({ id, revision, sequence, phase, turned }) {
    const moment = `${revision - sequence} ${phase === "over"} ${turned}`;
    if (moment === this.#askedAt) return;
    this.#askedAt = moment;
    this.close();
    const options = { path: { table_id: id }, signal: this.#asking.signal };
    // The socket reports a lost connection or a deleted table.
    const people = await retryRequest("GET /api/tables/{table_id}/people", options, () => {});
    if (!people) return;
    this.#state.people = {
      players: inSeatOrder(people.players, turned),
      changes: inSeatOrder(people.changes, turned),
      tournament: people.tournament,
      tally: people.tally && turned ? swapped(people.tally) : people.tally,
    };
    const own = people.players.find((player) => player?.id === me?.id);
    if (own && own.experience !== me?.experience) setMe(own); // for the rating on other screens
    this.#loaded();
  }

  /** Drop the request that is under way. */
  close() {
    this.#asking.abort();
    this.#asking = new AbortController();
  }
}
