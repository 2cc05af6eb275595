// Who is here, as far as the lobby's list tells.

/** What the lobby's parts share. @typedef {{signal: AbortSignal, presence: Presence}} Lobby */

/** Sends "change". */
export class Presence extends EventTarget {
  /** @type {Schemas["PresentPlayerView"][]} */
  players = [];
  /** How many more are here, for whom the list has no room. */
  unlisted = 0;
  #isWhole = false;

  /** @param {Schemas["PeopleMessage"]} message */
  update({ count, players }) {
    this.players = players;
    this.unlisted = count - players.length;
    this.#isWhole = !this.unlisted;
    this.dispatchEvent(new Event("change"));
  }

  /** Null if the list cannot tell. @param {Player} player @returns {Offer["opponent_is"]} */
  whereIs({ id }) {
    const found = this.players.find((player) => player.id === id);
    if (found) return found.playing ? "playing" : "here";
    return this.#isWhole ? "away" : null;
  }
}
