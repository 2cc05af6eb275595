// The head of the club's three screens, with the links between them.

import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";

const TITLES = {
  lobby: "lobby.title",
  ranking: "players.ranking",
  tournaments: "tournament.title",
};

/** @param {keyof typeof TITLES} here */
export function clubTabs(here) {
  const links = Object.entries(TITLES).map(([screen, title]) =>
    html("a", { href: `#/${screen}`, "aria-current": screen === here && "page" }, t(title)),
  );
  return html(
    "header",
    { class: "club-tabs" },
    html("h1", { class: "unseen" }, t(TITLES[here])),
    html("nav", { "aria-label": t("nav.club") }, ...links),
  );
}
