// What the status says of a puzzle: its task, and the verdict on an answer.

import { reasonsText } from "../../components/analysis/reasons.js";
import { withTerms } from "../../components/glossary.js";
import { lessonLink } from "../../components/lesson-links.js";
import { lessonFor } from "../../model/course.js";
import { html } from "../../ui/dom.js";
import { scoreText } from "../../ui/match-text.js";
import { decimal, dotted, t } from "../../ui/text.js";

/** @typedef {Schemas["PlayPuzzleView"] | Schemas["CountPuzzleView"]} Puzzle */
/** @typedef {Schemas["PlayVerdictView"] | Schemas["CountVerdictView"]} Verdict */
/** @typedef {{headline: string, detail: Child[]}} Words */

/** @param {Schemas["TextView"] | null} text */
export const translated = (text) => (text ? t(text.key, text.details) : "");

/** @param {Words} words */
export const spoken = ({ headline, detail }) =>
  `${headline} ${detail.map((part) => (part instanceof Node ? part.textContent : part || "")).join("")}`;

/** Sentences with their terms, after the score if there is one. @param {Pair | null} away @param {Optional<string>[]} sentences */
export const explained = (away, ...sentences) => [
  away && html("strong", {}, `${t("practice.score", { count: away[0], other: away[1] })} `),
  ...withTerms(sentences.filter(Boolean).join(" ")).flatMap(withWholeRolls),
];

/** A line may break after any hyphen, but not in 3-1. @param {Child} part @returns {Child[]} */
function withWholeRolls(part) {
  if (typeof part !== "string") return [part];
  const pieces = part.split(/(\d-\d)/);
  return pieces.map((text, index) => (index % 2 ? html("span", { class: "roll" }, text) : text));
}

/** @param {Verdict} verdict */
export function outcomeOf(verdict) {
  if (verdict.is_right) return "right";
  return ("count" in verdict ? verdict.chosen : verdict.played) === null ? "shown" : "wrong";
}

/** An exercise has a score only where that matters. @param {Puzzle} puzzle */
const scoreOf = (puzzle) => (puzzle.task && "decision" in puzzle ? puzzle.decision.away : null);

/** @param {Schemas["NextView"]} round @param {Puzzle} puzzle @returns {Words} */
export function taskWords({ results, left }, puzzle) {
  const place = { number: results.length + +!puzzle.is_open, total: results.length + left };
  const isPlay = "decision" in puzzle;
  return {
    headline: dotted([t("practice.place", place), isPlay && puzzle.decision.roll.join("-")]),
    detail: explained(scoreOf(puzzle), translated(puzzle.task) || (isPlay && usualTask(puzzle))),
  };
}

/** @param {Schemas["PlayPuzzleView"]} puzzle */
function usualTask({ decision, after }) {
  if (after) return t("practice.reply", { roll: after.roll.join("-"), play: after.play });
  const terms = [
    scoreText(decision),
    decision.is_cube_live && t("files.cube_left_out"),
    decision.hit_and_run && t("setup.hit_and_run"),
  ];
  return `${t("practice.task")} (${dotted(terms)})`;
}

/** @param {Puzzle} puzzle @param {Verdict} verdict @returns {Words} */
export function verdictWords(puzzle, verdict) {
  const [headline, ...sentences] = "count" in verdict ? onCount(verdict) : onPlay(verdict);
  return { headline, detail: explained(scoreOf(puzzle), ...sentences) };
}

/** A headline, and the sentences under it. @typedef {[string, ...Optional<string>[]]} Lines */

/** @param {Schemas["CountVerdictView"]} verdict @returns {Lines} */
function onCount(verdict) {
  const [outcome, comment] = [outcomeOf(verdict), translated(verdict.comment)];
  if (outcome === "wrong") return [t("practice.wrong", { answer: verdict.chosen }), comment];
  return [t(`practice.count_${outcome}`, { answer: verdict.count }), comment];
}

/** @param {Schemas["PlayVerdictView"]} verdict @returns {Lines} */
function onPlay(verdict) {
  const { plays, played, reasons, original } = verdict;
  const [best, own, comment] = [plays[0], plays[played ?? 0], translated(verdict.comment)];
  if (outcomeOf(verdict) === "wrong")
    return [t("practice.wrong", { answer: own.play }), comment || reasonsText(reasons)];
  const key = played === null ? "solution" : played ? "good" : "best";
  const loss = decimal(best.equity - own.equity);
  const headline = t(`practice.${key}`, { loss, play: best.play });
  if (comment) return [headline, comment];
  // The best play is set against hers, then or now, or else against the next best.
  const other = original && !original.is_right ? original : plays[played || 1];
  const told = original?.is_right ? "practice.original_right" : "practice.original";
  const story = original && t(told, { play: original.play });
  return [headline, story, other && reasonsText(other.reasons, { play: other.play })];
}

/** To the first slide of an exercise's lesson, or of that for a mistake's kind. @param {Puzzle} puzzle */
export function ideaLink(puzzle) {
  const lesson = puzzle.lesson ?? lessonFor(("kind" in puzzle && puzzle.kind) || "other");
  return lessonLink(`course/${lesson}/idea`);
}
