// Every change of a tournament, with who made it.

import { termsLine } from "../../components/club/terms-words.js";
import { pagedSection } from "../../components/page/paged-section.js";
import { shownName } from "../../components/players/player-label.js";
import { retryRequest } from "../../net/backend.js";
import { markedText } from "../../ui/bot-mark.js";
import { html } from "../../ui/dom.js";
import { dotted, listed, moment, t } from "../../ui/text.js";
import { matchName, resultText, sideName } from "./words.js";

/** @import { TournamentController } from "./controller.js" */

const NAMES_SHOWN = 8;
/** Without a player who made them, these are the owner's. */
const BY_OWNER = ["void", "unvoid", "add_organiser"];

/** @param {Schemas["LogLineView"]} line */
function row({ at, by, entry, player, names, bots }) {
  const shown = (name = "") => markedText(shownName(name), bots.includes(name));
  const { kind, match, was, undone = [], entrants = [], round, length, deadline } = entry;
  /** @param {Schemas["LoggedMatch"]} logged */
  const matchText = (logged) => {
    const [first, second] = logged.entrants.map((id) => names[id ?? 0] ?? null);
    const named = {
      entrants: logged.entrants,
      names: /** @type {Pair<string>} */ ([first, second]),
      bots: /** @type {Pair<boolean>} */ ([first, second].map((name) => bots.includes(name))),
    };
    const absent = !logged.score && logged.winner !== null && `(${sideName(named, logged.winner)})`;
    return [matchName(named), resultText(logged), absent].filter(Boolean).join(" ");
  };
  const some = entrants.slice(0, NAMES_SHOWN).map((id) => shown(names[id]));
  if (entrants.length > NAMES_SHOWN)
    some.push(t("log.more", { count: entrants.length - NAMES_SHOWN }));
  const details = [
    match && matchText(match),
    player !== null && shown(player),
    listed(some),
    round && t("round.numbered", { number: round }),
    length && t("match.length", { count: length }),
    deadline && t("pairing.deadline", { moment: moment(deadline) }),
  ].filter(Boolean);
  return html(
    "li",
    {},
    html(
      "p",
      {},
      html("strong", {}, t(`log.${kind}`)),
      details.length > 0 && `: ${dotted(details)}`,
    ),
    entry.terms && html("p", {}, termsLine(entry.terms)),
    entry.old_terms && html("p", {}, t("consent.before", { terms: termsLine(entry.old_terms) })),
    was && html("p", {}, t("log.was", { match: matchText(was) })),
    undone.length > 0 &&
      html("p", {}, t("log.undone", { matches: undone.map(matchText).join("; ") })),
    html(
      "small",
      {},
      dotted([
        by === null ? t(BY_OWNER.includes(kind) ? "log.owner" : "log.automatic") : shown(by),
        moment(at),
      ]),
    ),
  );
}

/** @param {TournamentController} tournament */
export function logTab({ view, connection: { signal } }) {
  const path = { tournament_id: view.id };
  return pagedSection({
    name: "log",
    title: t("tab.log"),
    first: 20,
    load: (limit, report) =>
      retryRequest(
        "GET /api/tournaments/{tournament_id}/log",
        { path, query: { limit }, signal },
        report,
      ),
    draw: (lines) => html("ul", {}, ...lines.map(row)),
  });
}
