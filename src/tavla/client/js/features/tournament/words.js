// The words for a tournament's terms, rounds, entrants and results.

import { hasKnockout, termsLine } from "../../components/club/terms-words.js";
import { winnersText } from "../../components/matches/tournament-list.js";
import { shownName } from "../../components/players/player-label.js";
import { marked, markedText } from "../../ui/bot-mark.js";
import { html } from "../../ui/dom.js";
import { dotted, moment, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";

/** @typedef {Pick<Pairing, "draw" | "round"> & {group?: number | null}} Round with a group, that group's part of it */

/** @typedef {Pick<Pairing, "names" | "bots" | "entrants">} Opponents */

/** @typedef {{name: string, bot: boolean, member?: number | null, guest?: boolean}} Named */

/** A member without a name is anonymous, and anyone else has deleted herself. @param {Named} who */
const ownName = ({ name, member = null, guest }) =>
  name || member === null
    ? shownName(name)
    : t(guest ? "member.a_guest" : "member.anonymous", { member });

/** An entrant's or a player's name. @param {Named} who */
export const nameText = (who) => markedText(ownName(who), who.bot);

/** The same, where it stands by itself. @param {Named} who */
export const nameLabel = (who) => marked(ownName(who), who.bot);

/** The same, which in a night leads to a member's page. @param {Tournament} view @param {Standing} entry */
export const entrantLabel = ({ season }, entry) =>
  season && entry.member !== null && !entry.guest
    ? html("a", { href: `#/member/${season.id}/${entry.member}` }, nameLabel(entry))
    : nameLabel(entry);

/** A to Z, and then AA. @param {number} group @returns {string} */
const groupLetter = (group) =>
  (group < 26 ? "" : groupLetter(Math.floor(group / 26) - 1)) +
  String.fromCharCode(65 + (group % 26));

/** @param {number} group */
export const groupName = (group) => t("groups.name", { group: groupLetter(group) });

/** Whose seat it will be, while her group is being played. @param {Tournament} view @param {Pairing} pairing @param {number} side */
export function originText({ origins }, { id }, side) {
  const origin = origins[id]?.[side];
  return origin ? t("groups.origin", { group: groupLetter(origin[0]), place: origin[1] }) : "";
}

/** @param {Opponents} pairing @param {number} side */
function bareName({ names, entrants }, side) {
  const name = names[side];
  if (name !== null) return printable(name) || t("standings.nameless");
  return entrants[side] === 0 ? t("pairing.bye") : "…";
}

/** @param {Opponents} pairing @param {number} side */
export const sideName = (pairing, side) => markedText(bareName(pairing, side), pairing.bots[side]);

/** The same, where it stands by itself. @param {Opponents} pairing @param {number} side */
export const sideLabel = (pairing, side) => marked(bareName(pairing, side), pairing.bots[side]);

/** @param {Opponents} pairing */
export const matchName = (pairing) => `${sideName(pairing, 0)} – ${sideName(pairing, 1)}`;

/** @param {Tournament} view @param {Round} round */
export function roundName({ terms, pairings }, { draw, round, group = null }) {
  const isInDraw = (/** @type {Pairing} */ pairing) => pairing.draw === draw;
  const number = round - (pairings.find(isInDraw)?.round ?? 1) + 1;
  const numbered = t("round.numbered", { number });
  if (draw === "group")
    return dotted([group === null ? t("groups.title") : groupName(group), numbered]);
  const last = hasKnockout(terms) && pairings.findLast(isInDraw)?.round;
  const stage = last && ["final", "semi_finals", "quarter_finals"][last - round];
  const name = stage ? t(`round.${stage}`) : numbered;
  if (draw === "consolation") return t("round.consolation", { round: name });
  // After the groups' own rounds, another "Round 1" would mislead.
  const isAfterGroups = terms.format === "groups" && last && !stage;
  return isAfterGroups ? t("round.last", { count: 2 ** (last - round + 1) }) : name;
}

/** It is empty while there is none. @param {Pick<Pairing, "score" | "outcome" | "winner">} pairing */
export function resultText({ score, outcome, winner }) {
  if (score) return score.join("–");
  if (!outcome || outcome === "bye") return "";
  return t(winner === null ? "pairing.not_played" : "pairing.walkover");
}

/** The winner's points first. @param {Pair} score */
export const winningScore = (score) => `${Math.max(...score)}–${Math.min(...score)}`;

/** The score that waits to be confirmed, if any. @param {Pairing} pairing */
export function reportText({ report, ...pairing }) {
  if (!report) return null;
  const { side, score } = report;
  const key = score[side] > score[1 - side] ? "pairing.reported_win" : "pairing.reported_loss";
  return t(key, { name: sideName(pairing, side), score: `${score[side]}–${score[1 - side]}` });
}

/** Where a match is played. @param {Pairing} pairing */
export const placeText = ({ table, board }) =>
  table ? t("pairing.online") : board ? t("pairing.board", { number: board }) : "";

/** The round, the length and the deadline of a match to come. @param {Tournament} view @param {Pairing} pairing */
export const matchNotes = (view, pairing, deadlineKey = "pairing.deadline") => [
  roundName(view, pairing),
  t("match.length", { count: pairing.length }),
  pairing.deadline && t(deadlineKey, { moment: moment(pairing.deadline) }),
];

/** @param {Tournament} view */
export const termsText = ({ terms, standings }) => termsLine(terms, standings.length);

/** Whether it is over, or has only its consolation left. @param {Tournament} view */
export const areFinal = ({ phase, pairings }) =>
  phase !== "entry" && pairings.every(({ draw, outcome }) => outcome || draw === "consolation");

/** Who has won what, so far. @param {Tournament} view */
export function honours(view) {
  const { terms, phase, pairings, standings, winners, consolation_winner } = view;
  if (view.void) return [];
  const nameOf = (/** @type {number} */ id) =>
    nameText(standings.find((row) => row.entrant === id) ?? { name: "", bot: false });
  const isShort = phase === "over" && (pairings.at(-1)?.round ?? 0) < (terms.rounds ?? 0);
  const isMainPlayed = !isEndedEarly({
    pairings: pairings.filter(({ draw }) => draw !== "consolation"),
  });
  return [
    winners.length > 0
      ? winnersText(winners.map(nameOf))
      : areFinal(view) && t("standings.no_winner"),
    consolation_winner && t("tournament.consolation_winner", { name: nameOf(consolation_winner) }),
    isEndedEarly(view)
      ? t(isMainPlayed ? "tournament.consolation_ended" : "log.finish")
      : terms.format === "swiss" && isShort && t("tournament.ended_early"),
  ].filter((line) => typeof line === "string");
}

/** What a question says will follow. @param {Optional<string>[]} lines */
export const consequences = (lines) =>
  html("ul", { class: "follows" }, ...lines.map((line) => line && html("li", {}, line)));

/** Each round's pairings. @param {Pairing[]} pairings */
export function byRound(pairings) {
  /** @type {Map<string, Pairing[]>} */
  const rounds = new Map();
  for (const pairing of pairings) {
    const key = `${pairing.draw} ${pairing.round}`;
    if (!rounds.get(key)?.push(pairing)) rounds.set(key, [pairing]);
  }
  return [...rounds.values()];
}

/** The matches that are being played, by their boards. @param {Tournament} view */
export const underWay = ({ pairings }) =>
  pairings
    .filter(({ due, table, outcome }) => due || (table && !outcome))
    .sort((one, other) => (one.board ?? 999) - (other.board ?? 999));

/** Those, and then whoever sits out a Swiss round. @param {Tournament} view */
export function currentPairings(view) {
  const matches = underWay(view);
  const round = view.terms.format === "swiss" && matches[0]?.round;
  return [...matches, ...view.pairings.filter((one) => one.round === round && !isMatch(one))];
}

/** Whether an organiser has ended it with matches left unplayed. @param {Pick<Tournament, "pairings">} view */
export const isEndedEarly = ({ pairings }) =>
  pairings.some(({ outcome }) => outcome === "unplayed");

/** @param {Pairing} pairing */
export const isOverdue = ({ outcome, deadline }) =>
  !outcome && !!deadline && deadline * 1000 <= Date.now();

/** Whether it has a result that counts. @param {Pairing} pairing */
export const isDecided = ({ outcome }) => !!outcome && outcome !== "unplayed";

/** Whether it has two entrants. @param {Pairing} pairing */
export const isMatch = ({ entrants }) => entrants.every(Boolean);
