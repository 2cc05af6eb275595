// What is known about a decision's plays, and how a further search adds to it.

import { questionAbout } from "./decision.js";
import { afterSteps } from "./position.js";
import { OFFLINE, RefusalError } from "./refusal.js";

/**
 * A play under those that were searched further has its own `loss`, measured at its own depth.
 * @typedef {RankedPlay & {loss?: number}} ListedPlay
 */
/**
 * @typedef {object} Findings
 * @property {Decision} decision
 * @property {ListedPlay[]} plays the best first
 * @property {string} [played]
 * @property {Schemas["FaultView"] | null} [fault] of the play that was made, against that best one
 * @property {number} [games]
 * @property {number} [choices] the number of legal plays
 * @property {RankedPlay[]} [basic] all plays that have been judged at the first depth
 * @property {RankedPlay[]} [further] those of the last deep look or rollout
 */

/** So many plays are listed at first, and a rollout takes no more. */
const FEW = 5;
const GROWTH = 4;

/**
 * The first few plays of a roll, the best first.
 * @param {Analyst} analyst @param {Decision} decision @param {Pair} roll @param {AbortSignal} signal
 */
export async function rankedPlays(analyst, decision, roll, signal) {
  /** @type {RankedPlay[]} */
  const plays = [];
  const turn = { ...questionAbout(decision), roll };
  await analyst.rank(turn, signal, (found) => plays.push(...found.plays));
  if (!plays.length) throw new RefusalError(OFFLINE); // the answer was cut off
  return plays;
}

/** Equal for two ways of making one play. @param {Decision} decision @param {Step[]} steps */
const resultOf = ({ sides }, steps) => String(afterSteps(sides, 0, steps));

/** The listed play that these steps make. @param {Findings} findings @param {Step[]} steps */
export function listedAs({ decision, plays }, steps) {
  const result = resultOf(decision, steps);
  return plays.find((entry) => resultOf(decision, entry.steps) === result);
}

/** @param {RankedPlay[]} plays @param {RankedPlay[]} others */
function without(plays, others) {
  const names = new Set(others.map(({ play }) => play));
  return plays.filter(({ play }) => !names.has(play));
}

/** A play keeps the notation under which it is listed. @param {Findings} findings @param {RankedPlay[]} found */
function asListed({ decision, plays }, found) {
  const known = new Map(plays.map((entry) => [resultOf(decision, entry.steps), entry]));
  return found.map((entry) => {
    const { play, steps } = known.get(resultOf(decision, entry.steps)) ?? entry;
    return { ...entry, play, steps };
  });
}

/** Figures of two depths cannot be compared, so the further ones come first. @param {Findings} findings */
function listOf({ basic = [], further }) {
  if (!further) return basic;
  const best = basic.find(({ play }) => play === further[0].play) ?? basic[0];
  const rest = without(basic, further).map((entry) => ({
    ...entry,
    loss: best.equity - entry.equity,
    reasons: best === basic[0] ? entry.reasons : [],
  }));
  return [...further, ...rest];
}

/** Add plays that were judged at the first depth. @param {Findings} findings @param {Schemas["BestPlaysView"]} found */
export function addBasic(findings, { plays, choices }) {
  const found = asListed(findings, plays);
  const old = without(findings.basic ?? [], found);
  const isSameBest = findings.basic?.[0].play === found[0].play;
  const kept = isSameBest ? old : old.map((entry) => ({ ...entry, reasons: [] }));
  findings.basic = [...found, ...kept].sort((one, other) => other.equity - one.equity);
  Object.assign(findings, { choices, plays: listOf(findings) });
}

/**
 * Put in the results of a deep look, or of a rollout after so many `games`.
 * @param {Findings} findings @param {Omit<Schemas["BestPlaysView"], "choices"> & {games?: number}} found
 */
export function addFurther(findings, { plays, fault, games = 0 }) {
  findings.further = asListed(findings, plays);
  Object.assign(findings, { fault, games, plays: listOf(findings) });
}

/** How many plays the next request for more lists, or 0 if all are. @param {Findings} findings */
export function moreCount({ basic = [], choices = 0 }) {
  let count = FEW * GROWTH;
  while (count <= basic.length) count *= GROWTH;
  return basic.length < choices ? Math.min(count, choices) : 0;
}

/** The play that a deep look is to take beside the best. @param {Findings} findings @param {string} [chosen] */
export function alsoDeep({ basic, played }, chosen) {
  if (!basic) return played;
  const later = basic.slice(FEW).map(({ play }) => play);
  return [chosen, played].find((play) => play && later.includes(play));
}

/** The best plays, with room made for the chosen one and her own. @param {Findings} findings @param {string} [chosen] */
export function toRollOut({ plays, played }, chosen) {
  const listed = plays.map(({ play }) => play);
  const wanted = new Set([
    ...listed.filter((play) => play === chosen || play === played),
    ...listed,
  ]);
  const taken = [...wanted].slice(0, FEW);
  return listed.filter((play) => taken.includes(play));
}
