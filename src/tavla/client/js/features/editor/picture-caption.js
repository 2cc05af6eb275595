// The words and figures of a position's picture.

import { lossOf } from "../../components/analysis/ranked-label.js";
import { howJudged } from "../../components/analysis/ranking.js";
import { colourName } from "../../components/colour-chip.js";
import { decimal, dotted, percent, signed, t } from "../../ui/text.js";
import { pipsText } from "./figures.js";

/** @import { Findings } from "../../model/findings.js" */
/**
 * @typedef {object} Caption
 * @property {string} title
 * @property {string[]} above the lines between the title and the board
 * @property {string[][]} table its headings, and then its rows
 * @property {number} marked the row of the play whose arrows are drawn, or 0
 * @property {string[]} below
 */

const MOST_PLAYS = 5;
const CHANCES = /** @type {const} */ (["win", "win_mars", "lose_mars"]);

/** @param {RankedPlay} entry @param {RankedPlay} best @param {boolean} withDepth */
function rowOf(entry, best, withDepth) {
  const { play, equity, plies, standard_error } = entry;
  return [
    play || t("turn.no_play"),
    signed(equity) + (standard_error === null ? "" : ` ±${decimal(standard_error)}`),
    entry === best ? "" : signed(-lossOf(entry, best)),
    ...CHANCES.map((name) => percent(entry[name])),
    ...(withDepth ? [String(plies)] : []),
  ];
}

/** The best few plays, and the chosen one. @param {Findings} findings @param {RankedPlay} [chosen] */
function rankingOf({ plays, games }, chosen) {
  const listed = plays.filter((entry, n) => n < MOST_PLAYS || entry.play === chosen?.play);
  const withDepth = listed.some(({ plies }) => plies !== plays[0].plies);
  const columns = ["play", "equity", "loss", ...CHANCES, ...(withDepth ? ["plies"] : [])];
  return {
    table: [
      columns.map((name) => t(`ranking.${name}`)),
      ...listed.map((entry) => rowOf(entry, plays[0], withDepth)),
    ],
    marked: listed.findIndex(({ play }) => play === chosen?.play) + 1,
    below: [howJudged(listed, games)],
  };
}

/** @param {Schemas["ChancesJson"] & {equity?: number}} chances @param {string} name the mover's */
function chancesOf(chances, name) {
  const { equity } = chances;
  const cells = CHANCES.map((one) => [t(`ranking.${one}`), percent(chances[one])]);
  if (equity !== undefined) cells.unshift([t("ranking.equity"), signed(equity)]);
  const table = ["", name].map((first, row) => [first, ...cells.map((column) => column[row])]);
  return { table, marked: 0, below: [] };
}

/**
 * @param {Decision & {is_cube_live?: boolean}} decision
 * @param {{findings?: Findings, chosen?: RankedPlay, chances?: Schemas["ChancesJson"], mover: number}} known
 * @returns {Caption}
 */
export function captionOf(decision, { findings, chosen, chances, mover }) {
  const { sides, roll, away, hit_and_run, is_cube_live } = decision;
  const names = [mover, 1 - mover].map(colourName);
  const [name] = names;
  const { below, ...figures } = findings?.plays.length
    ? rankingOf(findings, chosen)
    : chances && !roll
      ? chancesOf(chances, name)
      : { table: [], marked: 0, below: [] };
  const sideText = (/** @type {string} */ name, /** @type {number} */ side) =>
    dotted([
      `${name}: ${pipsText(sides, side)}`,
      away && t("picture.needs", { count: away[side] }),
    ]);
  const rules = t(hit_and_run ? "setup.hit_and_run" : "rules.ban");
  return {
    title: t(roll ? "picture.to_play" : "picture.to_roll", { name, roll: roll?.join("-") }),
    above: [...names.map(sideText), dotted([rules, !away && t("analysis.no_score")])],
    ...figures,
    below: is_cube_live && figures.table.length ? [...below, t("hint.cube_left_out")] : below,
  };
}
