// What the player has seen. A game begins only once she has it before her, and first she is shown
// how the last one ended, if she missed that.

import { isByLink } from "../../model/setup.js";
import { keepNote, readNote } from "../../ui/storage.js";
import { openLastGame } from "./dialogs/last-game.js";

/** @import { TableController } from "./controller.js" */

/** The note of how many results she has seen. @param {View} view */
const noteOf = ({ id }) => `tavla.results.${id}`;

/** @param {View} view */
const hasRolled = ({ turns, roll, player }) =>
  turns.some((turn) => turn.player === 0) || (!!roll && player === 0);

export class Attention {
  /** The number of the last game that ended while she was not looking, or 0. */
  missedGame = 0;
  /** She has yet to say whether she wants this match beside another. */
  isUndecided = false;
  /** What this connection was last told. @type {number | null} */
  #told = null;
  /** @type {HTMLDialogElement | undefined} */
  #lastGame;
  #table;

  /** @param {TableController} table */
  constructor(table) {
    this.#table = table;
    document.addEventListener("visibilitychange", this.#changed, { signal: table.area.signal });
  }

  /** She has come back, or left. */
  #changed = () => {
    this.update();
    this.#table.redraw();
    this.#table.runAutomatic();
  };

  get isLooking() {
    return !document.hidden && !this.#lastGame && !this.isUndecided && !this.#table.ended;
  }

  decide() {
    this.isUndecided = false;
    this.#changed();
  }

  /** A new connection knows nothing yet. */
  forgetConnection() {
    this.#told = null;
  }

  /** @param {boolean} [witnessed] the shown view's event was played out on this screen */
  update(witnessed = false) {
    const view = this.#table.state.shown;
    if (view?.you.length !== 1) return;
    const isNews = view.results.length > Number(readNote(noteOf(view)));
    if (isNews && !document.hidden && !this.isUndecided && !this.#table.ended)
      this.#showResult(view, witnessed);
    const game = this.isLooking && isByLink(view.setup) ? view.game : null;
    if (game === this.#told) return;
    this.#told = game;
    this.#table.session.send({ kind: "look", game }).catch(() => this.forgetConnection());
  }

  /** @param {View} view */
  noteResults(view) {
    keepNote(noteOf(view), `${view.results.length}`);
  }

  /** @param {View} view @param {boolean} witnessed */
  #showResult(view, witnessed) {
    const result = view.results[view.game - 1];
    if (result) {
      if (!witnessed && isByLink(view.setup)) this.missedGame = view.game;
      // One who has lost by staying away may have left this page open.
      if (!result.forfeit || result.winner === 0) this.noteResults(view);
    } else if (view.last_game && !hasRolled(view) && !this.#lastGame) {
      this.#lastGame = openLastGame(this.#table, view, view.last_game);
      this.#lastGame.addEventListener("close", () => {
        this.#lastGame = undefined;
        this.noteResults(view);
        this.#changed();
      });
    }
  }
}
