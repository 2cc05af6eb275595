// A search's filters in a player's words.

import { isSameCondition, namedConditions } from "../../model/board-patterns.js";
import { CHECKERS } from "../../model/position.js";
import { MISTAKE, noonOf } from "../../model/search-address.js";
import { day, decimal, t } from "../../ui/text.js";
import { shortened } from "../../ui/user-text.js";

/** @import { Condition, Filters } from "../../model/search-address.js" */
/** What one filter asks, the dialog that sets it, and the change that removes it. */
/** @typedef {{label: string, topic: Topic, removal: Filters}} Chip */
/** @typedef {"pattern" | "phase" | "kind" | "loss" | "roll" | "score" | "opponent" | "date" | "like"} Topic */

/** The ranges of loss that have a name. @type {Record<string, [number | null, number | null]>} */
export const LOSSES = {
  mistake: [MISTAKE, null],
  bad: [0.06, null],
  very_bad: [0.12, null],
  none: [null, 0],
};

/** @param {number} loss */
export const lossFigure = (loss) => decimal(loss, +loss.toFixed(2) === loss ? 2 : 3);

/** @param {Filters} filters */
function lossWords({ least_loss = null, most_loss = null }) {
  const bounds = [least_loss, most_loss];
  const name = Object.keys(LOSSES).find((one) => `${LOSSES[one]}` === `${bounds}`);
  if (name) return t(`find.loss.${name}`);
  const [least, most] = bounds.map((loss) => loss !== null && lossFigure(loss));
  if (least && most) return t("find.loss.between", { least, most });
  return least ? t("find.loss.from", { least }) : most && t("find.loss.to", { most });
}

/** @param {Condition["place"]} place */
function placeWords(place) {
  if (typeof place === "string") return t(`pattern.at.${place}`);
  const [from, to] = place;
  return from === to ? t("pattern.at.point", { point: from }) : t("pattern.at.span", { from, to });
}

/** @param {Condition} condition */
export function conditionWords(condition) {
  const { side, count: things, least, most } = condition;
  const named = namedConditions(side).find((one) => isSameCondition(one.condition, condition));
  if (named) return t(named.key);
  const place = placeWords(condition.place);
  if (!most) return t(`pattern.${side}.none`, { things: t(`pattern.what.${things}`), place });
  const bound = least === most ? "exactly" : most === CHECKERS ? "least" : least ? "range" : "most";
  const counted = t(`pattern.${things}`, { count: bound === "least" ? least : most });
  const amount = t(`pattern.amount.${bound}`, { things: counted, least });
  return t(`pattern.${side}.has`, { amount, place });
}

/** @param {Schemas["FoundView"]["opponent"]} opponent */
export const opponentName = ({ name, level }) =>
  level
    ? t("history.against", { name: t(`level.${level}`), level })
    : shortened(name) || t("player.friend");

/** @param {Filters} filters @param {Schemas["FoundView"]["opponent"][]} opponents those who are known @returns {Chip[]} */
export function chipsOf(filters, opponents) {
  const { pattern = [], phases = [], kinds = [], rolls = [], doubles, opponent } = filters;
  const { own_needs, other_needs, standing, since, until, recent, like } = filters;
  /** @param {Topic} topic @param {Optional<string> | 0} label @param {Filters} removal */
  const chip = (topic, label, removal) => (label ? [{ topic, label, removal }] : []);
  /** Any one of them will do. @param {string[]} words */
  const either = (words) =>
    new Intl.ListFormat(document.documentElement.lang, { type: "disjunction" }).format(words);
  const dayWords = (/** @type {string} */ text) => ({ day: day(+noonOf(text) / 1000) });
  const met = opponents.find(({ value }) => value === opponent);
  const name = opponentName(met ?? { value: "", name: opponent ?? "", level: null });
  const rollWords = either(rolls.map((roll) => roll.join("-")));
  return [
    chip("like", like && t("find.like.chip"), { like: null }),
    ...pattern.map((one) =>
      chip("pattern", conditionWords(one), { pattern: pattern.filter((other) => other !== one) }),
    ),
    chip("phase", either(phases.map((one) => t(`phase.${one}`))), { phases: [] }),
    chip("kind", either(kinds.map((one) => t(`kind.${one}`))), { kinds: [] }),
    chip("loss", lossWords(filters), { least_loss: null, most_loss: null }),
    chip("roll", rollWords && t("find.roll.chip", { rolls: rollWords }), { rolls: [] }),
    chip("roll", typeof doubles === "boolean" && t(`find.doubles.${doubles}`), { doubles: null }),
    chip("score", standing && t(`find.score.${standing}`), { standing: null }),
    chip("score", own_needs && t("find.score.own", { count: own_needs }), { own_needs: null }),
    chip("score", other_needs && t("find.score.other", { count: other_needs }), {
      other_needs: null,
    }),
    chip("opponent", typeof opponent === "string" && t("find.opponent.chip", { name }), {
      opponent: null,
    }),
    chip("date", since && t("find.date.since_chip", dayWords(since)), { since: null }),
    chip("date", until && t("find.date.until_chip", dayWords(until)), { until: null }),
    chip("date", recent && t("find.date.recent"), { recent: undefined }),
  ].flat();
}
