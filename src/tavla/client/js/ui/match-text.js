// Text for plays, players, clocks and scores.

import { BAR, OFF, seenBy } from "../model/points.js";
import { isYou } from "../model/setup.js";
import { dotted, t } from "./text.js";
import { printable } from "./user-text.js";

/**
 * Steps as a screen reader should say them.
 * @param {Step[]} steps @param {number} seat 1 gives the points in the other player's numbering
 */
export function spokenSteps(steps, seat = 0) {
  const words = steps.map((step) => {
    const kind = step.source === BAR ? "enter" : step.target === OFF ? "off" : "move";
    const details = { source: seenBy(seat, step.source), target: seenBy(seat, step.target) };
    return t(`step.${kind}`, details) + (step.hit ? ` ${t("step.hit")}` : "");
  });
  return words.join(", ") || t("turn.no_play");
}

/**
 * A play's notation in the board's numbering, which may be the other player's.
 * @param {Schemas["TurnView"]} turn @param {number} numbering
 */
export function writtenPlay({ player, play }, numbering) {
  const renumber = (/** @type {string} */ point) =>
    point.startsWith("(") ? point : String(seenBy(+(player !== numbering), Number(point)));
  return play.replace(/\(?\d+/g, renumber) || t("turn.no_play");
}

/** A clock's setting. @param {Schemas["ClockSetup"]} clock */
export const clockText = ({ delay, reserve }) =>
  t("setup.clock_setting", { delay, reserve: minutes(reserve) });

/** @param {number} seconds */
export const minutes = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {Setup} setup @param {number} player */
export function nameOf(setup, player) {
  const { name, level, deleted } = setup.seats[player];
  if (level) return t("player.computer");
  if (deleted) return t("players.deleted");
  if (!name && isYou(setup, 1 - player)) return t("player.friend");
  return (
    printable(name) ||
    t(isYou(setup, player) ? "player.you" : "player.numbered", { number: player + 1 })
  );
}

/**
 * A message about a player, in its `.you` form where that fits.
 * @param {string} key @param {Setup} setup @param {number} player
 */
export const about = (key, setup, player) =>
  isYou(setup, player) ? t(`${key}.you`) : t(key, { name: nameOf(setup, player) });

/** @param {Decision} decision */
export const scoreText = ({ away }) =>
  away ? t("analysis.away", { own: away[0], other: away[1] }) : t("analysis.no_score");

/**
 * "match to 5 · rated".
 * @param {Partial<Pick<Setup, "length" | "slow" | "clock" | "hit_and_run" | "teaching">>} terms
 * @param {string | false} rating whether it is rated, if that is to be said
 */
const termsText = ({ length, slow, clock, hit_and_run, teaching }, rating) =>
  dotted([
    t("match.length", { count: length }),
    rating,
    slow && t("lobby.slow"),
    clock && clockText(clock),
    hit_and_run && t("setup.hit_and_run"),
    teaching && t("match.teaching"),
  ]);

/** @param {View | Summary} table */
export const setupText = ({ setup, rated }) => termsText(setup, rated && t("lobby.rated"));

/** @param {Partial<Offer>} offer */
export const offerText = (offer) =>
  termsText(offer, t(offer.rated ? "lobby.rated" : "lobby.unrated"));
