// The ranking list.

import { clubTabs } from "../../components/page/club-tabs.js";
import { page } from "../../components/page/page.js";
import { pagedSection } from "../../components/page/paged-section.js";
import { me } from "../../components/players/me.js";
import { playerLabel } from "../../components/players/player-label.js";
import { retryRequest } from "../../net/backend.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { aside } from "../../ui/widgets.js";
import { playerFinder } from "./finder.js";
import { firstRows } from "./rows.js";

/** @param {Player[]} players */
const rankingList = (players) =>
  html(
    "ol",
    { class: "player-rows" },
    ...players.map((player, index) =>
      html(
        "li",
        { "aria-current": player.id === me?.id && "true" },
        html("span", { class: "place" }, `${index + 1}`),
        playerLabel({ ...player, experience: 0 }),
        html("b", {}, `${Math.round(player.rating)}`),
      ),
    ),
  );

/** @param {AbortSignal} signal */
export function rankingScreen(signal) {
  const list = pagedSection({
    name: "ranked",
    title: t("players.ranked"),
    first: 50,
    load: (limit, report) =>
      firstRows(limit, (query) => retryRequest("GET /api/v1/players", { query, signal }, report)),
    draw: rankingList,
  });
  const main = html(
    "main",
    {},
    clubTabs("ranking"),
    playerFinder(signal),
    aside(t("players.explanation"), " ", html("a", { href: "#/lobby" }, t("players.find"))),
    list.element,
  );
  return page("players", main);
}
