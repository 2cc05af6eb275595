// A tournament's terms in one line.

import { clockText } from "../../ui/match-text.js";
import { dotted, t } from "../../ui/text.js";

/** @param {Pick<Schemas["TournamentTerms"], "format">} terms */
export const hasKnockout = ({ format }) => format === "knockout" || format === "groups";

/** @param {Omit<Schemas["TournamentTerms"], "name">} terms @param {number} [entrants] how many */
export function termsNotes(terms, entrants) {
  const { format, length, semi_final_length: later, rounds, clock } = terms;
  return [
    t(format === "league" && terms.double ? "format.double" : `format.${format}`),
    format === "groups" && terms.groups && t("terms.groups_count", { count: terms.groups }),
    format === "groups" && t("terms.advancing_count", { count: terms.advancing ?? 2 }),
    format === "groups" && terms.double && t("terms.double_groups"),
    format === "swiss" && rounds && t("terms.rounds_count", { count: rounds }),
    entrants !== undefined && t("tournament.entrants", { count: entrants }),
    t("match.length", { count: length }),
    hasKnockout(terms) && later && later !== length && t("terms.later", { count: later }),
    terms.hit_and_run && t("setup.hit_and_run"),
    terms.online && t("pairing.online"),
    clock && clockText(clock),
    !terms.rated && t("lobby.unrated"),
  ].filter((note) => typeof note === "string");
}

/** @param {Parameters<typeof termsNotes>} what */
export const termsLine = (...what) => dotted(termsNotes(...what));

/** How many groups the draw will make, which a form says at each tick, before the server has anything. @param {number} entrants @param {number} advancing */
export const usualGroups = (entrants, advancing) =>
  Math.max(1, Math.min(Math.round(entrants / 4), Math.floor(entrants / (advancing + 1))));

/** What the terms of groups give, or why they will be refused. @param {Schemas["TournamentTerms"]} terms @param {number} entrants */
export function groupsOutlook({ groups, advancing = 2, double }, entrants) {
  const count = groups ?? usualGroups(entrants, advancing);
  const [least, going_on] = [count * Math.max(2, advancing), count * advancing];
  if (going_on < 2) return t("terms.outlook_no_final");
  if (entrants < least) return t("terms.outlook_too_few", { least, entrants });
  const sizes = [...new Set([Math.floor(entrants / count), Math.ceil(entrants / count)])];
  const matches = sizes.map((size) => (size - 1) * (double ? 2 : 1)).join("–");
  return t("terms.outlook", { count, entrants, size: sizes.join("–"), matches, going_on });
}
