// Loads a kept review, waiting for it if need be, and holds the place in it.

import { playerName } from "../../components/analysis/kept-review.js";
import { retry } from "../../model/retry.js";
import { keptLink } from "../../model/study-links.js";
import { request, retryRequest } from "../../net/backend.js";
import { news } from "../../net/news.js";

/** @typedef {{game: number, turn: number}} Place */

export const SIGNS = { doubtful: "?!", bad: "?", very_bad: "??" };

export class Review {
  /** The player who sits below, and whose mistakes are stepped through. */
  me;

  /**
   * @param {Schemas["ReviewView"]} view @param {ReviewedGame[]} games
   * @param {string} at `game-turn`, or `game-turn-player`
   */
  constructor(view, games, at) {
    const [game = 0, turn = 0, side] = at.match(/\d+/g)?.map(Number) ?? [];
    const person = view.players.findIndex(({ level }) => !level);
    this.view = view;
    this.games = games;
    this.place = { game, turn };
    this.me = side in view.players ? side : (view.mine ?? Math.max(person, 0));
  }

  get address() {
    return `${keptLink(this.view.id, this.place)}-${this.me}`;
  }

  /** @param {number} player */
  nameOf(player) {
    return playerName(this.view, player, this.view.is_own);
  }

  /** Every play of the match, in order. @returns {Place[]} */
  get places() {
    return this.games.flatMap(({ plays }, game) => plays.map((_, turn) => ({ game, turn })));
  }

  /** The marked plays of `me`. */
  get mistakes() {
    return this.places.filter((place) => {
      const { seat, mark } = this.turnAt(place);
      return mark && this.games[place.game].tallies[seat] === this.me;
    });
  }

  /** @param {Place} place */
  turnAt({ game, turn }) {
    return this.games[game]?.plays[turn];
  }
}

/** The ID of a table's review. @param {string} table_id @param {AbortSignal} signal @param {ShowRefusal} report */
export const reviewOfTable = async (table_id, signal, report) =>
  (await retryRequest("POST /api/tables/{table_id}/review", { path: { table_id }, signal }, report))
    ?.id;

/** @param {Schemas["ReviewView"] | undefined} view */
const isWaiting = (view) => view?.state === "waiting" && !view.error;

/**
 * Gives `undefined` once it is aborted or refused.
 * @param {string} id @param {string} at @param {AbortSignal} signal @param {ShowRefusal} report
 * @param {(view: Schemas["ReviewView"]) => void} waiting
 * @returns {Promise<Review | undefined>}
 */
export async function loadReview(id, at, signal, report, waiting) {
  const options = { path: { review_id: id }, signal };
  const read = () => retryRequest("GET /api/reviews/{review_id}", options, report);
  let view = await read();
  if (view && isWaiting(view)) {
    waiting(view);
    // Following it is also what puts it first in the queue.
    const following = new AbortController();
    signal.addEventListener("abort", () => following.abort());
    news.onChange({ topic: "review", id }, following.signal, async () => {
      view = await read();
      if (view && isWaiting(view)) waiting(view);
      else following.abort();
    });
    await new Promise((resolve) => following.signal.addEventListener("abort", resolve));
  }
  if (!view || signal.aborted) return undefined;
  /** @type {ReviewedGame[]} */
  const games = [];
  while (!view.error && games.length < view.games) {
    const query = { first: games.length };
    const ask = () => request("GET /api/reviews/{review_id}/games", { ...options, query });
    const page = await retry(ask, signal, report);
    if (!page) return undefined;
    if (!page.length) return loadReview(id, at, signal, report, waiting); // it has started again
    games.push(...page);
  }
  return new Review(view, games, at);
}
