// The review in hand. It outlives its page, so that practice and the editor can come back to it.

import { inSeatOrder, summaryForYou } from "../../model/perspective.js";
import { OFFLINE, RefusalError, refusalOf, request, stream } from "../../net/http.js";
import { nameOf } from "../../ui/match-text.js";
import { t } from "../../ui/text.js";

export const SIGNS = { doubtful: "?!", bad: "?", very_bad: "??" };

/** @typedef {{file: File, tavla: boolean}} Upload */

export class Review {
  /** @type {ReviewedGame[]} */
  games = [];
  /** @type {Tally[]} */
  players = [];
  /** @type {Problem[]} */
  problems = [];
  /** @type {Refusal | undefined} */
  refusal;
  western = false;
  total = 0;
  done = false;
  /** The player who sits below, and whose mistakes are practised. */
  me = 0;
  place = { game: 0, turn: 0 };
  changed = () => {};
  /** @type {Summary | undefined} */
  #table;
  #loading = new AbortController();

  /** @param {string} route @param {Upload | string} source a file, or a table's ID */
  constructor(route, source) {
    this.route = route;
    this.source = source;
    this.#load()
      .catch((error) => {
        this.refusal = refusalOf(error);
      })
      .then(() => this.changed());
  }

  get abandoned() {
    return !this.done && (this.#loading.signal.aborted || !!this.refusal);
  }

  cancel() {
    this.#loading.abort();
  }

  /** @param {number} player */
  nameOf(player) {
    if (!this.#table) return this.players[player].name;
    const { setup } = summaryForYou(this.#table);
    const seat = inSeatOrder([0, 1], this.#table.you[0] === 1)[player];
    const { name, level } = setup.seats[seat];
    // At the table these go by their colours, which here change with the side that is chosen.
    const unnamed = !name && !level && this.#table.you.length !== 1;
    return unnamed ? t("player.numbered", { number: player + 1 }) : nameOf(setup, seat);
  }

  /** My marked plays, in the order of the match. */
  get mistakes() {
    return this.games.flatMap((game) =>
      game.turns
        .filter(({ player, mark }) => mark && game.players[player] === this.me)
        .map((turn) => ({ game, turn })),
    );
  }

  async #load() {
    const { source } = this;
    const { signal } = this.#loading;
    /** @param {any} message */
    const onMessage = ({ games, game, players, western, problems }) => {
      if (problems) Object.assign(this, { total: games, western, problems });
      if (game) this.games.push(game);
      if (players) this.players = players;
      else this.changed();
    };
    if (typeof source === "string") {
      this.#table = await request("GET", `api/v1/tables/${source}`);
      this.me = this.#table?.you[0] ?? 0;
      await stream(`api/tables/${source}/review`, {}, signal, onMessage);
    } else await stream(`api/study/file?tavla=${source.tavla}`, source.file, signal, onMessage);
    this.done = this.players.length > 0;
    if (!this.done && !signal.aborted) throw new RefusalError(OFFLINE);
  }
}

/** @type {Review | undefined} */
let current;

/** The review at an address. That of a file is gone after a reload. @param {string} [id] @param {string} [version] */
export function reviewOf(id = "", version = "") {
  const route = `${id}/${version}`;
  if (current?.route === route && !current.abandoned) return current;
  if (!/^[0-9a-f]+$/.test(id)) return undefined;
  current = new Review(route, id);
  return current;
}

/** @param {Upload} upload */
export function openFile(upload) {
  current = new Review(`file/${Date.now()}`, upload);
  location.assign(`#/review/${current.route}`);
}
