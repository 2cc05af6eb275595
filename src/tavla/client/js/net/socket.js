// A WebSocket that matches replies to requests, notices a dead connection, and connects again.

import { OFFLINE, RefusalError } from "../model/refusal.js";
import { noteIfUnrecognised, request, SECONDS } from "./http.js";

const FIRST_RETRY = 400;
const LAST_RETRY = 3000;
const PING_INTERVAL = 15_000;
const REPLY_TIMEOUT = 6000;
const HAND_OVER = 2000;

export class LiveSocket {
  /** @type {WebSocket | undefined} */
  #socket;
  /**
   * The server answers in order.
   * @type {{resolve: (value?: unknown) => void, reject: (error: RefusalError) => void}[]}
   */
  #unanswered = [];
  #retry = FIRST_RETRY;
  #live = false;
  #timer = 0;
  #closing = new AbortController();
  /** Aborts the request by which a reconnection begins. @type {AbortController | undefined} */
  #asking;
  #path;
  /** @type {Handlers} */
  #handlers = {};
  /** @type {(online: boolean) => void} */
  #onConnection = () => {};

  /** @param {string} path */
  constructor(path) {
    this.#path = path;
  }

  /** Aborts when the socket is closed for good. */
  get signal() {
    return this.#closing.signal;
  }

  /** @param {Handlers} handlers @param {(online: boolean) => void} onConnection */
  open(handlers, onConnection) {
    this.#handlers = handlers;
    this.#onConnection = onConnection;
    const options = { signal: this.signal };
    // Reconnect on `offline` too: a server on this machine needs no network.
    for (const event of ["online", "offline"]) addEventListener(event, this.reconnect, options);
    document.addEventListener("visibilitychange", () => document.hidden || this.#probe(), options);
    this.#connect();
  }

  close() {
    this.#closing.abort();
    this.#disconnect();
  }

  /** Close, but a little later, so that the next screen's socket takes over without a gap. */
  handOver() {
    this.#closing.abort();
    this.#handlers = {};
    this.#onConnection = () => {};
    setTimeout(() => this.close(), HAND_OVER);
  }

  /**
   * Resolves on the reply, which follows the messages that the action caused.
   * @param {ClientMessage} action
   */
  send(action) {
    return new Promise((resolve, reject) => {
      if (!this.#live) return reject(new RefusalError(OFFLINE));
      this.#socket?.send(JSON.stringify(action));
      if (this.#unanswered.push({ resolve, reject }) === 1) this.#restartTimer();
    });
  }

  #connect() {
    const socket = new WebSocket(new URL(this.#path, location.href.replace(/^http/, "ws")));
    this.#socket = socket;
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = this.#retryLater;
    this.#after(REPLY_TIMEOUT, this.#retryLater);
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    const { type } = message;
    if (type === "done") this.#unanswered.shift()?.resolve();
    else if (type === "refused") this.#unanswered.shift()?.reject(new RefusalError(message.error));
    else if (type !== "fault") this.#markLive();
    if (type === "fault" && !this.#live) {
      // The connection itself was refused. Its reason stays on the screen until a later try works.
      this.#disconnect();
      this.#after(LAST_RETRY, this.reconnect);
      noteIfUnrecognised(message.error);
    } else this.#restartTimer();
    const handle = /** @type {((message: ServerMessage) => void) | undefined} */ (
      this.#handlers[type]
    );
    handle?.(message);
  }

  #markLive() {
    if (!this.#live) this.#onConnection(true);
    this.#live = true;
    this.#retry = FIRST_RETRY;
  }

  #restartTimer() {
    if (this.#unanswered.length) this.#after(REPLY_TIMEOUT, this.#retryLater);
    else this.#after(PING_INTERVAL, this.#probe);
  }

  #probe = () => {
    if (this.#live) this.send({ kind: "ping" }).catch(() => {});
    else if (!this.#socket) this.reconnect();
  };

  /** Firefox delays each socket after a failed one, so none is opened until the server answers. */
  reconnect = async () => {
    this.#disconnect();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    const options = { signal, seconds: SECONDS.health };
    const answer = await request("GET /health", options).catch(() => null);
    if (signal.aborted) return;
    if (answer) this.#connect();
    else this.#retryLater();
  };

  #retryLater = () => {
    this.#disconnect();
    this.#onConnection(false);
    // Spread out, so that a restarted server does not get all its visitors at once.
    this.#after(this.#retry * (0.5 + Math.random()), this.reconnect);
    this.#retry = Math.min(2 * this.#retry, LAST_RETRY);
  };

  #disconnect() {
    const socket = this.#socket;
    clearTimeout(this.#timer);
    this.#asking?.abort();
    this.#socket = undefined;
    this.#live = false;
    for (const { reject } of this.#unanswered.splice(0)) reject(new RefusalError(OFFLINE));
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
  }

  /** @param {number} milliseconds @param {() => void} run */
  #after(milliseconds, run) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(run, milliseconds);
  }
}
