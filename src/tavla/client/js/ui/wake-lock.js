// Keeps the screen from going to sleep. Only a page on HTTPS or on this machine may ask, and a
// browser may refuse; the screen then sleeps as it is set to.

export class WakeLock {
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  #lock;
  #timer = 0;

  /** @param {AbortSignal} signal ends it for good */
  constructor(signal) {
    // The browser lets go whenever the page is hidden.
    const renew = () => this.#lock && !document.hidden && this.#request();
    document.addEventListener("visibilitychange", renew, { signal });
    signal.addEventListener("abort", () => this.release());
  }

  /** @param {number} [milliseconds] without it, until released */
  hold(milliseconds) {
    clearTimeout(this.#timer);
    if (milliseconds) this.#timer = setTimeout(() => this.release(), milliseconds);
    if (!this.#lock) this.#request();
  }

  release() {
    clearTimeout(this.#timer);
    this.#lock?.then((lock) => lock?.release());
    this.#lock = undefined;
  }

  #request() {
    this.#lock = navigator.wakeLock?.request("screen").catch(() => undefined);
  }
}
