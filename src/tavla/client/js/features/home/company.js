// Quick game on the first screen. A visitor without a name is shown it once somebody else is here.

import { quickGame } from "../../components/matches/quick-game.js";
import { quickTerms } from "../../components/matches/terms.js";
import { me } from "../../components/players/me.js";
import { news } from "../../net/news.js";
import { fill, html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";

/** The search of another player that Quick game would meet, or else one of the other kind. @param {Offer[]} searches */
function whoWaits(searches) {
  const { length, rated, clock } = quickTerms();
  const others = searches.filter(
    (offer) => offer.maker.id !== me?.id && offer.length === length && offer.rated === rated,
  );
  return others.find((offer) => !offer.clock === !clock) ?? others[0];
}

/** @param {HTMLElement} element @param {AbortSignal} signal */
export function showCompany(element, signal) {
  const { start, noClock } = quickGame("");
  const line = html("a", { href: "#/lobby" });
  let count = 0;
  /** @type {Offer[]} */
  let searches = [];
  function draw() {
    const search = whoWaits(searches);
    const waits = search && (search.clock ? "lobby.waits_clock" : "lobby.waits_no_clock");
    line.textContent = t(waits || (count > 0 ? "lobby.others" : "lobby.quick_detail"), { count });
    line.classList.toggle("waits", !!search);
    if (me || count > 0) element.hidden = false;
  }
  /** @type {Handlers} */
  const handlers = {
    people(message) {
      count = message.count - (me ? 1 : 0);
      draw();
    },
    offers(message) {
      searches = message.offers;
      draw();
    },
  };
  news.follow({ topic: "lobby_brief" }, signal, handlers);
  addEventListener("settings", draw, { signal });
  fill(element, start, noClock, line);
  draw();
}
