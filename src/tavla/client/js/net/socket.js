// The socket to a table. It notices when it has died, and connects again.

import { OFFLINE, RefusalError } from "./http.js";

const FIRST_RETRY = 400;
const LAST_RETRY = 3000;
const PING_INTERVAL = 15_000;
const REPLY_TIMEOUT = 6000;

export class LiveSocket {
  /** @type {WebSocket | undefined} */
  #socket;
  /** The server answers in order. @type {{resolve: (value?: unknown) => void, reject: (error: RefusalError) => void}[]} */
  #unanswered = [];
  #retry = FIRST_RETRY;
  #live = false;
  #timer = 0;
  #closing = new AbortController();
  #address;
  #on;

  /**
   * @param {string} id
   * @param {{view: (view: View) => void, refusal: (refusal: Refusal) => void, online: (online: boolean) => void}} on
   */
  constructor(id, on) {
    this.#address = new URL(`api/v1/tables/${id}/live`, location.href.replace(/^http/, "ws"));
    this.#on = on;
    const options = { signal: this.#closing.signal };
    // Not the `offline` event alone: a server on this machine needs no network.
    for (const event of ["online", "offline"]) addEventListener(event, this.#reconnect, options);
    document.addEventListener("visibilitychange", () => document.hidden || this.#probe(), options);
    this.#connect();
  }

  close() {
    this.#closing.abort();
    this.#disconnect();
  }

  /** Resolves after the view that the action made has been handed on. @param {object} action */
  send(action) {
    return new Promise((resolve, reject) => {
      if (!this.#live) return reject(new RefusalError(OFFLINE));
      this.#socket?.send(JSON.stringify(action));
      if (this.#unanswered.push({ resolve, reject }) === 1) this.#restartTimer();
    });
  }

  #connect() {
    const socket = new WebSocket(this.#address);
    this.#socket = socket;
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = this.#retryLater;
    this.#after(REPLY_TIMEOUT, this.#retryLater);
  }

  /** @param {{type: string, table: View, error: Refusal}} message */
  #receive({ type, table, error }) {
    if (type === "done") this.#unanswered.shift()?.resolve();
    if (type === "refused") this.#unanswered.shift()?.reject(new RefusalError(error));
    if (type === "fault" && !this.#live) {
      // Turned away: keep the reason on the screen, and ask again later.
      this.#disconnect();
      this.#after(LAST_RETRY, this.#reconnect);
    } else this.#restartTimer();
    if (type === "fault") this.#on.refusal(error);
    if (type !== "table") return;
    if (!this.#live) this.#on.online(true);
    this.#live = true;
    this.#retry = FIRST_RETRY;
    this.#on.view(table);
  }

  #restartTimer() {
    if (this.#unanswered.length) this.#after(REPLY_TIMEOUT, this.#retryLater);
    else this.#after(PING_INTERVAL, this.#probe);
  }

  #probe = () => {
    if (this.#live) this.send({ kind: "ping" }).catch(() => {});
    else if (!this.#socket) this.#connect();
  };

  #reconnect = () => {
    this.#disconnect();
    this.#connect();
  };

  #retryLater = () => {
    this.#disconnect();
    this.#on.online(false);
    // Spread out, so that a restarted server does not get all its visitors at once.
    this.#after(this.#retry * (0.5 + Math.random()), this.#reconnect);
    this.#retry = Math.min(2 * this.#retry, LAST_RETRY);
  };

  #disconnect() {
    const socket = this.#socket;
    clearTimeout(this.#timer);
    this.#socket = undefined;
    this.#live = false;
    for (const { reject } of this.#unanswered.splice(0)) reject(new RefusalError(OFFLINE));
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    // Closing a socket that is still connecting is logged as an error.
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  }

  /** @param {number} milliseconds @param {() => void} run */
  #after(milliseconds, run) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(run, milliseconds);
  }
}
