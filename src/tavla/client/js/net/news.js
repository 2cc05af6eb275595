// The page's one connection. Each thing that the page follows has a numbered channel on it.

import { onDevice } from "../model/place.js";
import { OFFLINE, RefusalError, refusalOf } from "../model/refusal.js";
import { deviceBackend, request } from "./backend.js";
import { LAST_RETRY, LiveSocket } from "./socket.js";

/** @typedef {Omit<Schemas["Follow"], "kind" | "channel">} Subject */
/**
 * @typedef {object} Channel
 * @property {Subject} subject
 * @property {Handlers} handlers
 * @property {(online: boolean) => void} onConnection
 * @property {boolean} [isLive] it has had news on this connection
 * @property {number} [timer] for asking again after a refusal
 */

const REST_MILLISECONDS = 200;

/**
 * A device has no socket: each subject is a stream from the worker, and an action is a request.
 * @param {Subject} subject @param {AbortSignal} signal @param {Handlers} handlers
 * @param {(online: boolean) => void} onConnection
 */
function followOnDevice(subject, signal, handlers, onConnection) {
  deviceBackend().then((device) => device.follow(subject, signal, handlers, onConnection));
  const path = { table_id: subject.id ?? "" };
  return async (/** @type {ClientMessage} */ body) =>
    body.kind === "look" || body.kind === "ping"
      ? undefined
      : request("POST /api/v1/tables/{table_id}/actions", { path, body });
}

export class News {
  /** @type {Map<number, Channel>} */
  #channels = new Map();
  #numbers = 0;
  socket = new LiveSocket({
    opened: () => {
      for (const number of this.#channels.keys()) this.#ask(number);
    },
    news: (number, message) => this.#deliver(number, message),
    isIdle: () =>
      ![...this.#channels.values()].some(({ subject }) => subject.id || subject.topic === "lobby"),
    failed: (error) => {
      for (const [number, { onConnection }] of this.#channels)
        if (error) this.#deliver(number, { type: "fault", error });
        else onConnection(false);
    },
  });

  /**
   * Get a subject's messages until `signal` aborts. A refusal comes as a `fault`. Gives the function
   * that sends a message on the channel.
   * @param {Subject} subject @param {AbortSignal} signal @param {Handlers} handlers
   * @param {(online: boolean) => void} onConnection true before each connection's first message
   */
  follow(subject, signal, handlers, onConnection = () => {}) {
    if (onDevice) return followOnDevice(subject, signal, handlers, onConnection);
    const channel = ++this.#numbers;
    if (!signal.aborted) this.#channels.set(channel, { subject, handlers, onConnection });
    this.#ask(channel);
    signal.addEventListener("abort", () => {
      this.#channels.delete(channel);
      // After the next screen's `follow`, so that a player who stays is never seen to be away.
      queueMicrotask(() => this.socket.send({ kind: "unfollow", channel }).catch(refusalOf));
    });
    return (/** @type {ClientMessage} */ message) =>
      this.#channels.get(channel)?.isLive
        ? this.socket.send({ kind: "send", channel, message })
        : Promise.reject(new RefusalError(OFFLINE));
  }

  /**
   * Read something now, and again after each change. Changes during a read, or in the rest after it,
   * make one more. A failed connection counts as a change, so the read shows why, or does without it.
   * Gives the function that counts as a change too.
   * @param {Subject} subject @param {AbortSignal} signal @param {() => Promise<unknown>} read
   * @param {{rest?: number, matters?: (detail: unknown) => boolean}} options `matters` chooses among
   * the changes by their `detail`, which is undefined for a failure
   */
  onChange(subject, signal, read, { rest = REST_MILLISECONDS, matters = () => true } = {}) {
    let [isDue, isBusy] = [false, false];
    async function changed() {
      isDue = true;
      if (isBusy) return;
      isBusy = true;
      while (isDue && !signal.aborted) {
        isDue = false;
        await read().catch(reportError);
        await new Promise((resolve) => setTimeout(resolve, rest));
      }
      isBusy = false;
    }
    const failed = () => matters(undefined) && changed();
    /** @type {Handlers} */
    const handlers = {
      changed: ({ detail = null }) => matters(detail) && changed(),
      fault: failed,
    };
    this.follow(subject, signal, handlers, (online) => online || failed());
    if (!onDevice && !this.socket.isOpen) failed(); // or else the answer to `follow` is the first change
    return changed;
  }

  /** @param {number} number */
  async #ask(number) {
    const channel = this.#channels.get(number);
    if (!channel) return;
    channel.isLive = false;
    clearTimeout(channel.timer);
    try {
      await this.socket.send({ kind: "follow", channel: number, ...channel.subject });
    } catch (caught) {
      const error = refusalOf(caught);
      if (error === OFFLINE) return; // the next connection asks again
      if (/^(store|limit_)/.test(error.code))
        channel.timer = setTimeout(() => this.#ask(number), LAST_RETRY);
      this.#deliver(number, { type: "fault", error });
    }
  }

  /** @param {number} number @param {ServerMessage} message */
  #deliver(number, message) {
    const channel = this.#channels.get(number);
    if (!channel) return;
    if (!channel.isLive && message.type !== "fault") {
      channel.isLive = true;
      channel.onConnection(true);
    }
    channel.handlers[message.type]?.(/** @type {never} */ (message));
  }
}

export const news = new News();
