// The page's WebSocket. It matches replies to requests, notices a dead connection, and connects again.

import { OFFLINE, RefusalError } from "../model/refusal.js";
import { noteIfUnrecognised, request, SECONDS } from "./http.js";

/**
 * @typedef {object} Listener
 * @property {() => void} opened a new connection takes messages
 * @property {(channel: number, message: ServerMessage) => void} news
 * @property {(refusal?: Refusal) => void} failed a try to connect has failed, or was refused
 * @property {() => boolean} isIdle the page follows no table, tournament, review or lobby
 */

const FIRST_RETRY = 400;
export const LAST_RETRY = 3000;
// The server sends something every 20 seconds, so an idle page pings only when that fails.
const [PING_INTERVAL, IDLE_PING_INTERVAL] = [15_000, 30_000];
const REPLY_TIMEOUT = 6000;

export class LiveSocket {
  isOpen = false;
  /** @type {WebSocket | undefined} */
  #socket;
  /**
   * The server answers in order.
   * @type {{resolve: (value?: unknown) => void, reject: (error: RefusalError) => void}[]}
   */
  #unanswered = [];
  #retry = FIRST_RETRY;
  #timer = 0;
  /** Aborts all that belongs to one try to connect. */
  #trying = new AbortController();
  #on;

  /** @param {Listener} on */
  constructor(on) {
    this.#on = on;
  }

  /** Connect anew, and stay connected until `close`. */
  connect() {
    this.#beginTry();
    const socket = new WebSocket(new URL("api/news", location.href.replace(/^http/, "ws")));
    const begun = performance.now();
    this.#socket = socket;
    socket.onopen = () => {
      this.isOpen = true;
      this.#restartTimer();
      this.#on.opened();
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    // The server also closes a sound socket, when its device has become somebody else.
    socket.onclose = () =>
      this.isOpen && performance.now() - begun > FIRST_RETRY
        ? this.#reconnect()
        : this.#retryLater();
    this.#after(REPLY_TIMEOUT, this.#retryLater);
  }

  close() {
    const socket = this.#socket;
    clearTimeout(this.#timer);
    this.#trying.abort();
    this.#socket = undefined;
    this.isOpen = false;
    for (const { reject } of this.#unanswered.splice(0)) reject(new RefusalError(OFFLINE));
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  /** Resolves on the reply, which follows the news that it caused. @param {Schemas["PageMessage"]} message */
  send(message) {
    return new Promise((resolve, reject) => {
      if (!this.isOpen) return reject(new RefusalError(OFFLINE));
      this.#socket?.send(JSON.stringify(message));
      if (this.#unanswered.push({ resolve, reject }) === 1) this.#restartTimer();
    });
  }

  /** @param {SocketMessage} message */
  #receive(message) {
    if (message.type === "fault") {
      noteIfUnrecognised(message.error);
      return this.#retryLater(message.error);
    }
    if (message.type === "done") this.#unanswered.shift()?.resolve();
    if (message.type === "refused")
      this.#unanswered.shift()?.reject(new RefusalError(message.error));
    this.#retry = FIRST_RETRY;
    this.#restartTimer();
    if (message.type === "news") this.#on.news(message.channel, message.message);
  }

  #restartTimer() {
    if (this.#unanswered.length) this.#after(REPLY_TIMEOUT, this.#retryLater);
    else this.#after(this.#on.isIdle() ? IDLE_PING_INTERVAL : PING_INTERVAL, this.#probe);
  }

  #probe = () => {
    if (this.isOpen) this.send({ kind: "ping" }).catch(() => {});
    else if (!this.#socket) this.#reconnect();
  };

  /** End what was under way, and heed the browser's signs that the network may have changed. */
  #beginTry() {
    this.close();
    this.#trying = new AbortController();
    const { signal } = this.#trying;
    // Reconnect on `offline` too: a server on this machine needs no network.
    for (const event of ["online", "offline"]) addEventListener(event, this.#reconnect, { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.#probe(), {
      signal,
    });
    return signal;
  }

  /** Firefox delays each socket after a failed one, so none is opened until the server answers. */
  #reconnect = async () => {
    const options = { signal: this.#beginTry(), seconds: SECONDS.health };
    const answer = await request("GET /health", options).catch(() => null);
    if (options.signal.aborted) return;
    if (answer) this.connect();
    else this.#retryLater();
  };

  /** @param {Refusal} [refusal] */
  #retryLater = (refusal) => {
    this.#beginTry();
    // Spread out, so that a restarted server does not get all its visitors at once.
    this.#after((refusal ? LAST_RETRY : this.#retry) * (0.5 + Math.random()), this.#reconnect);
    this.#retry = Math.min(2 * this.#retry, LAST_RETRY);
    this.#on.failed(refusal);
  };

  /** @param {number} milliseconds @param {() => void} run */
  #after(milliseconds, run) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(run, milliseconds);
  }
}
