// A session as the visitor's screen needs it: with her seat first, and with her part in the dice,
// which is to give her links and to check each throw. On a device she gives none: a chain would
// only keep from that device what it knows anyway.

import { asSeated } from "../../components/matches/turned-tables.js";
import {
  actionAtTable,
  itemsForYou,
  peopleForYou,
  statisticsForYou,
  viewForYou,
} from "../../model/perspective.js";
import { onDevice } from "../../model/place.js";
import { checkDice, checkView } from "../../proof/dice-check.js";
import { sendSeed } from "../../proof/dice-record.js";
import {
  giveLinkIfDue,
  headFor,
  keepSeatKey,
  sendLinked,
  withSeatKey,
} from "../../proof/own-chain.js";

/**
 * @typedef {object} Listener
 * @property {(view: View, diceHold: boolean) => unknown} view never older than the last
 * @property {(online: boolean) => void} connection
 * @property {() => void} [said]
 * @property {(refusal: Refusal) => void} [fault]
 */

export class Seat {
  /** Of the newest view on this connection. A restored server may begin lower. */
  #revision = -1;
  /** @type {Listener | undefined} */
  #on;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {Listener} on */
  open(on) {
    this.#on = on;
    /** @type {Handlers} */
    const handlers = {
      table: ({ table }) => table.revision >= this.#revision && this.#receive(table),
      said: () => on.said?.(),
      fault: ({ error }) => on.fault?.(error),
    };
    this.#session.open(handlers, (online) => {
      this.#revision = -1;
      on.connection(online);
    });
  }

  /** @param {Action} action @param {View} view the one on which she acts */
  act(action, view) {
    const message = actionAtTable(action, view);
    const send = (fields = {}) => this.#session.send({ ...message, ...fields });
    const isLinked = !onDevice && ["throw", "play", "link"].includes(action.kind);
    return isLinked ? sendLinked(view.sent, send) : send();
  }

  /** Take the seat, and send the head of this browser's chain. @param {View} view @param {string} [name] */
  sit({ id, sent }, name) {
    if (onDevice) return sendSeed(id, "", () => this.#session.send({ kind: "sit" }));
    const seed = headFor(sent, 0);
    return sendSeed(id, seed, () => this.#session.send({ kind: "sit", seed, chained: true, name }));
  }

  /** Move the seat to this browser. @param {string} text a code, and after a dot the seat's key @param {View} view */
  recover(text, { sent }) {
    const [code, key] = text.split(".");
    const send = () => this.#session.send({ kind: "recover", code });
    return key ? withSeatKey(sent, key, send) : send();
  }

  /** The same link, where the seat is here already but not its key. @param {string} text @param {View} view */
  recoverKey(text, { sent }) {
    if (keepSeatKey(sent, text.split(".")[1] ?? ""))
      giveLinkIfDue(sent, (message) => this.#session.send(message));
  }

  /** The best plays. @param {View} view */
  async hint({ sequence }) {
    return (await this.#catchUp(this.#session.hint(sequence))).plays;
  }

  /** The tutor's objection to a play, if any. @param {View} view @param {string} play */
  async tutor({ sequence }, play) {
    return (await this.#catchUp(this.#session.tutor(sequence, play))).objection;
  }

  /** @param {View} view @param {AbortSignal} signal */
  async people(view, signal) {
    return peopleForYou(await this.#session.people(signal), view);
  }

  /** @param {View} view @param {AbortSignal} signal */
  async remarks(view, signal) {
    return itemsForYou(await this.#session.remarks(signal), view);
  }

  /** The throws so far, each player's figures, and this browser's check of them. @param {View} view */
  async dice(view) {
    const dice = await this.#session.dice();
    const check = checkDice(view.sent, dice);
    return {
      throws: dice.throws,
      games: dice.games,
      statistics: statisticsForYou(dice, view),
      check: { ...check, gaps: onDevice ? [] : itemsForYou(check.gaps, view) },
    };
  }

  /**
   * Take the table from a reply, if it has not come by itself yet.
   * @template {{view: TableView}} Reply @param {Promise<Reply>} asking
   */
  async #catchUp(asking) {
    const reply = await asking;
    if (reply.view.revision > this.#revision) await this.#receive(reply.view);
    return reply;
  }

  /** @param {TableView} table */
  #receive(table) {
    this.#revision = table.revision;
    const diceHold = checkView(table);
    giveLinkIfDue(table, (message) => this.#session.send(message));
    return this.#on?.view(viewForYou(asSeated(table)), diceHold);
  }
}
