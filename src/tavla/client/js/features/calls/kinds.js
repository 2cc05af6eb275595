// Puts into words what waits for a player, as calls.

import { matchTitle, urgency } from "../../components/matches/match-list.js";
import { offers } from "../../components/matches/offers.js";
import { mayLeaveForAnother } from "../../components/matches/running-clocks.js";
import { goToTable } from "../../components/matches/start-match.js";
import { shownName } from "../../components/players/player-label.js";
import { summaryForYou } from "../../model/perspective.js";
import { goTo } from "../../ui/address.js";
import { markedText } from "../../ui/bot-mark.js";
import { minutes, offerText, setupText } from "../../ui/match-text.js";
import { dotted, moment, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";

/**
 * @typedef {object} Call
 * @property {string} id
 * @property {string} [version] with another, the same call is news again
 * @property {"refusal" | "ready" | "challenge" | "notice" | "turn" | "waiting" | "pairing" | "score" | "consent" | "review"} kind
 * @property {boolean} [slow] it can wait for days
 * @property {string} text
 * @property {string} [detail]
 * @property {string} [brief] the detail, where room is short
 * @property {Player} [from] the challenger
 * @property {string | null} [table]
 * @property {string} [tournament]
 * @property {Optional<Command>} [command]
 * @property {Command} [dismiss] ends it; without one it can only be put away
 */

/** The most urgent first. Her own search comes before whatever may stand for hours. */
const URGENCY = [
  "refusal",
  "ready",
  "challenge",
  "notice",
  "turn",
  "waiting",
  "pairing",
  "score",
  "consent",
  "review",
];
const DAY_SECONDS = 86_400;

/** @param {Call} call */
const rank = ({ kind, slow }) => URGENCY.indexOf(kind) + (slow ? URGENCY.length : 0);

/** The most urgent first, and one for each table. @param {Call[]} calls */
export function inOrder(calls) {
  // A pairing and an offer say more of a table than its turn does.
  const told = new Set(calls.map(({ kind, table }) => kind !== "turn" && table));
  const once = calls.filter(({ kind, table }) => kind !== "turn" || !told.has(table));
  return once.sort((one, other) => rank(one) - rank(other));
}

/** Whether somebody waits for her. The rest only tell her something. @param {Call} call */
export const awaitsHer = ({ kind }) => !["refusal", "notice", "waiting", "review"].includes(kind);

/** The pace comes early, since a narrow row cuts the end off. @param {Offer} offer */
const briefTerms = ({ length, rated, slow, clock, hit_and_run }) =>
  dotted([
    t("call.length", { count: length }),
    slow && t("call.slow"),
    clock && t("call.clock", { reserve: minutes(clock.reserve), delay: clock.delay }),
    rated && t("call.rated"),
    hit_and_run && t("setup.hit_and_run"),
  ]);

/** @param {Offer} offer @returns {Call} */
export const challengeCall = (offer) => ({
  id: offer.id,
  kind: "challenge",
  slow: offer.slow,
  from: offer.maker,
  text: t("call.challenge", { name: markedText(shownName(offer.maker.name), offer.maker.bot) }),
  detail: offerText(offer),
  brief: briefTerms(offer),
  command: { label: t("lobby.accept"), run: () => offers.accept(offer) },
  dismiss: { label: t("lobby.decline"), run: () => offers.remove(offer) },
});

/** @param {string} table @param {(table: string) => unknown} go @returns {Command} */
const toTable = (table, go) => ({
  label: t("call.play"),
  run: async () => (await mayLeaveForAnother(table)) && go(table),
});

/** @param {Schemas["SummaryView"]} summary @returns {Call} */
export function turnCall(summary) {
  const match = summaryForYou(summary);
  return {
    id: match.id,
    version: `${match.updated_at}`,
    kind: "turn",
    slow: match.setup.slow,
    table: match.id,
    text: t("call.turn", { name: markedText(matchTitle(match.setup), match.setup.seats[1].bot) }),
    detail: dotted([match.score.join("–"), urgency(match) || setupText(match)]),
    // Not `goToTable`: a rated match that she has yet to agree to asks her at its table.
    command: toTable(match.id, (table) => goTo(`#/table/${table}`)),
  };
}

/** A pairing that awaits her match, or her word on its score. @param {Schemas["OwnPairingView"]} pairing @returns {Call} */
export function pairingCall(pairing) {
  const { tournament, board, table, deadline, report } = pairing;
  const name = markedText(shownName(pairing.opponent), pairing.opponent_is_bot);
  const event = printable(pairing.tournament_name);
  const open = { label: t("call.open"), run: () => goTo(`#/tournament/${tournament}`) };
  const call = { id: `${tournament}/${pairing.id}`, tournament, command: open };
  if (report) {
    const score = t("call.score_detail", { name, score: report.join("–") });
    const words = { text: t("call.score"), detail: dotted([score, event]) };
    return { ...call, ...words, kind: "score", version: `${report}` };
  }
  const isDueSoon = !!deadline && deadline - Date.now() / 1000 < DAY_SECONDS;
  const place = !table && board ? t("pairing.board", { number: board }) : "";
  return {
    ...call,
    kind: "pairing",
    version: `${[board, table, deadline, isDueSoon]}`,
    slow: !!deadline && !isDueSoon && !table,
    table,
    text: t("own.next", { name }),
    detail: dotted([
      place || ((table || pairing.online) && t("pairing.online")),
      deadline && t("pairing.deadline", { moment: moment(deadline) }),
      event,
    ]),
    command: table ? toTable(table, goToTable) : open,
  };
}

/** Terms that wait for her consent, or scores that she may want to dispute. @param {Schemas["NoticeView"]} notice @returns {Call} */
export function noticeCall({ awaits: kind, tournament, tournament_name, version, scores }) {
  const results = scores.map(({ score, opponent, opponent_is_bot }) => {
    const name = markedText(shownName(opponent), opponent_is_bot);
    return t("call.score_detail", { name, score: score.join("–") });
  });
  const run = () => goTo(kind === "review" ? "#/tournaments/scores" : `#/tournament/${tournament}`);
  return {
    id: `${tournament}/${kind}`,
    version: `${version}`,
    kind,
    tournament,
    slow: true,
    text: t(`call.${kind}`, { count: scores.length }),
    detail: dotted([...results, printable(tournament_name ?? "")]),
    command: { label: t("call.open"), run },
  };
}
