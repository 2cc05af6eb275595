// A titled list of tournaments, which is hidden while it is empty.

import { retryRequest } from "../../net/backend.js";
import { markedText } from "../../ui/bot-mark.js";
import { html } from "../../ui/dom.js";
import { day, dotted, listed, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { linkRow } from "../../ui/widgets.js";
import { pagedSection } from "../page/paged-section.js";
import { shownName } from "../players/player-label.js";

/** @param {string[]} names of those in first place, as they are shown */
export const winnersText = (names) =>
  t("tournament.winners", { count: names.length, names: listed(names) });

/** @param {Schemas["ListedTournamentView"]} tournament */
function row({ id, name, format, phase, created_at, entrants, winners, bots, ...more }) {
  const notes = [
    more.void ? t("tournament.void") : phase !== "over" && t(`tournament.${phase}`),
    more.season_name && printable(more.season_name),
    t(`format.${format}`),
    t("tournament.entrants", { count: entrants }),
    day(created_at),
  ];
  const names = winners.map((winner) => markedText(shownName(winner), bots.includes(winner)));
  const won = !more.void && names.length > 0 && html("p", {}, winnersText(names));
  const small = html("small", {}, dotted(notes));
  return html("li", {}, linkRow(`#/tournament/${id}`, null, printable(name), won, small));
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
