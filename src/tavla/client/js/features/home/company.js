// Quick game on the first screen. A visitor without a name is shown it once somebody else is here.

import { quickGame } from "../../components/matches/quick-game.js";
import { me } from "../../components/players/me.js";
import { news } from "../../net/news.js";
import { fill, html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";

/** @param {HTMLElement} element @param {AbortSignal} signal */
export function showCompany(element, signal) {
  const { start, noClock } = quickGame("");
  const others = html("a", { href: "#/lobby" }, t("lobby.quick_detail"));
  fill(element, start, noClock, others).hidden = !me;
  /** @param {Schemas["PeopleMessage"]} message */
  const people = (message) => {
    const count = message.count - (me ? 1 : 0);
    others.textContent = t(count > 0 ? "lobby.others" : "lobby.quick_detail", { count });
    if (count > 0) element.hidden = false;
  };
  news.follow({ topic: "lobby_brief" }, signal, { people });
}
