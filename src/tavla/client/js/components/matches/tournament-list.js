// A titled list of tournaments, which is hidden while it is empty.

import { retryRequest } from "../../net/http.js";
import { html } from "../../ui/dom.js";
import { day, dotted, listed, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { pagedSection } from "../page/paged-section.js";

/** An entry's name is empty once its player has deleted herself. @param {string} name */
export const entrantName = (name) => printable(name) || t("players.deleted");

/** @param {string[]} names of those in first place */
export const winnersText = (names) =>
  t("tournament.winners", { count: names.length, names: listed(names.map(entrantName)) });

/** @param {Schemas["ListedTournamentView"]} tournament */
function row({ id, name, format, phase, created_at, entrants, winners }) {
  const notes = [
    phase !== "over" && t(`tournament.${phase}`),
    t(`format.${format}`),
    t("tournament.entrants", { count: entrants }),
    day(created_at),
  ];
  const words = html(
    "span",
    {},
    html("strong", {}, printable(name)),
    winners.length > 0 && html("div", {}, winnersText(winners)),
    html("small", {}, dotted(notes)),
  );
  return html("li", {}, html("a", { href: `#/tournament/${id}` }, words));
}

/** @param {string} title @param {{over: boolean, mine?: boolean}} which @param {AbortSignal} signal */
export const tournamentList = (title, which, signal) =>
  pagedSection({
    name: "matches tournaments",
    title,
    first: which.mine ? 3 : 10,
    load: (limit, report) =>
      retryRequest("GET /api/tournaments", { query: { ...which, limit }, signal }, report),
    draw: (tournaments) => html("ul", {}, ...tournaments.map(row)),
  });
