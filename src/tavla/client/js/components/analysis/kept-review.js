// What a review's own screen and the list of reviews share: its players, its date, and deleting it.

import { request } from "../../net/backend.js";
import { markedText } from "../../ui/bot-mark.js";
import { day, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { askFirst, dropdown } from "../../ui/widgets.js";

/** @typedef {Schemas["ReviewHeadView"]} Head */
/** @typedef {NonNullable<Schemas["ReviewView"]["read_as"]>} Reading */

/** @type {Reading[]} */
const READINGS = ["western", "tavla", "tavla_hit_and_run"];

/** @param {Head} review @param {number} player @param {boolean} isOwn whether the visitor owns it */
export function playerName({ players, mine, nameless }, player, isOwn = true) {
  const { name, level, bot } = players[player];
  if (level) return t("player.computer");
  if (nameless && isOwn && player === mine) return t("player.you"); // its file has "Player 1"
  if (name) return markedText(printable(name), bot);
  if (!isOwn || mine === null) return t("player.numbered", { number: player + 1 });
  return t(player === mine ? "player.you" : "player.friend");
}

/** @param {Head} review */
export function reviewTitle(review) {
  const [first, second] = [0, 1].map((player) => playerName(review, player));
  const more = review.players.length > 2 ? " …" : "";
  return `${review.mine === 1 ? `${second} – ${first}` : `${first} – ${second}`}${more}`;
}

/**
 * A file names no time zone, so its day is shown as it was written.
 * @param {Pick<Head, "played_at" | "dated" | "table_id">} review
 */
export const reviewDate = ({ played_at, dated, table_id }) =>
  dated ? day(played_at, table_id ? undefined : "UTC") : t("review.added", { day: day(played_at) });

/** @param {Reading} chosen @param {(reading: Reading) => void} choose */
export const readingChoice = (chosen, choose) =>
  dropdown(t("import.reading"), READINGS, (one) => t(`import.${one}`), chosen, choose);

/** @param {Head} review @param {(deletion: Promise<unknown>) => unknown} follow */
export function askToDelete(review, follow) {
  const path = { review_id: review.id };
  const run = () => follow(request("DELETE /api/v1/reviews/{review_id}", { path }));
  askFirst(
    t("review.delete"),
    { label: t("action.delete"), run },
    t("history.delete_detail", { match: reviewTitle(review) }),
    t(review.table_id ? "review.delete_table" : "review.delete_file"),
  );
}
