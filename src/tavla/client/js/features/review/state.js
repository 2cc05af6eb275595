// Loads a review, and keeps the last one, so that coming back from another screen reuses it.

import { inSeatOrder, summaryForYou } from "../../model/perspective.js";
import { OFFLINE, RefusalError, request, stream } from "../../net/http.js";
import { nameOf } from "../../ui/match-text.js";
import { printable } from "../../ui/user-text.js";

export const SIGNS = { doubtful: "?!", bad: "?", very_bad: "??" };

/** @typedef {{file: File, tavla: boolean}} Upload */

export class Review {
  /** @type {ReviewedGame[]} */
  games = [];
  /** @type {Schemas["PlayerJson"][]} */
  players = [];
  /** @type {Schemas["ProblemView"][]} */
  problems = [];
  western = false;
  total = 0;
  done = false;
  /** The player who sits below, and whose mistakes are practised. */
  me = 0;
  place = { game: 0, turn: 0 };
  /** @type {TableView | undefined} */
  #table;

  /** @param {string} route @param {Upload | string} source a file, or a table's ID */
  constructor(route, source) {
    this.route = route;
    this.source = source;
  }

  /** @param {number} player */
  nameOf(player) {
    if (!this.#table) return printable(this.players[player].name);
    const { setup } = summaryForYou(this.#table);
    const seat = inSeatOrder([0, 1], this.#table.you[0] === 1)[player];
    return nameOf(setup, seat);
  }

  /** The marked plays of `me`, in the order of the match. */
  get mistakes() {
    return this.games.flatMap((game) =>
      game.plays
        .filter(({ seat, mark }) => mark && game.tallies[seat] === this.me)
        .map((turn) => ({ game, turn })),
    );
  }

  /** Load it from the start. @param {AbortSignal} signal @param {() => void} progressed */
  async load(signal, progressed) {
    const { source } = this;
    this.games = [];
    this.players = [];
    /** @param {Schemas["ReviewMessage"]} message */
    const onMessage = (message) => {
      this.#receive(message);
      progressed();
    };
    if (typeof source === "string") {
      const path = { table_id: source };
      this.#table = await request("GET /api/v1/tables/{table_id}", { path, signal });
      this.me = this.#table.you[0] ?? 0;
      await stream("POST /api/tables/{table_id}/review", { path, signal }, onMessage);
    } else {
      const options = { query: { tavla: source.tavla }, body: source.file, signal };
      await stream("POST /api/study/file", options, onMessage);
    }
    this.done = this.players.length > 0;
    if (!this.done) throw new RefusalError(OFFLINE);
  }

  /** @param {Schemas["ReviewMessage"]} message */
  #receive(message) {
    if ("players" in message) this.players = message.players;
    else if ("game" in message) this.games.push(message.game);
    else {
      this.total = message.games;
      this.western = message.western;
      this.problems = message.problems;
    }
  }
}

/** @type {Review | undefined} */
let current;

/**
 * The review at an address. A file's review is gone after a reload.
 * @param {string} [id] @param {string} [version]
 */
export function reviewOf(id = "", version = "") {
  const route = `${id}/${version}`;
  if (current?.route === route) return current;
  if (!/^[0-9a-f]+$/.test(id)) return undefined;
  current = new Review(route, id);
  return current;
}

/** @param {Upload} upload */
export function openFile(upload) {
  current = new Review(`file/${Date.now()}`, upload);
  location.assign(`#/review/${current.route}`);
}
