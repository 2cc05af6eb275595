// The players' clocks. They only show the time; the server decides when it has run out.

import { announce, html } from "../../../ui/dom.js";
import { minutes } from "../../../ui/match-text.js";
import { t } from "../../../ui/text.js";

const TICK = 200;
const SHORT_SECONDS = 15;

export class Clocks {
  faces = [0, 1].map(() => html("span", { class: "clock", role: "timer" }));
  #ticking = 0;
  #shortSeconds;

  /** @param {number} shortSeconds with less in reserve, a running clock is marked */
  constructor(shortSeconds = SHORT_SECONDS) {
    this.#shortSeconds = shortSeconds;
  }

  /** Run the clocks from a view, or without one stop them. @param {View | undefined} view */
  show(view) {
    clearInterval(this.#ticking);
    if (!view?.clock) return;
    this.#draw(view);
    if (view.clock.running !== null) this.#ticking = setInterval(() => this.#draw(view), TICK);
  }

  /** @param {View} view */
  #draw({ clock, arrived, you }) {
    if (!clock) return;
    for (const [player, face] of this.faces.entries()) {
      const running = clock.running === player;
      const delay = clock.delays[player] - (running ? (performance.now() - arrived) / 1000 : 0);
      const reserve = Math.max(clock.reserves[player] + Math.min(delay, 0), 0);
      const short = running && delay <= 0 && reserve < this.#shortSeconds;
      if (short && you.includes(player) && !face.classList.contains("short"))
        announce(t("turn.short_of_time"));
      const free = running && delay > 0 ? ` +${Math.ceil(delay)}` : "";
      face.textContent = minutes(Math.ceil(reserve)) + free;
      face.classList.toggle("running", running);
      face.classList.toggle("short", short);
    }
  }
}
