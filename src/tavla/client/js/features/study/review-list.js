// The visitor's kept reviews, the latest match first.

import { damageText } from "../../components/analysis/file-problems.js";
import { askToDelete, reviewDate, reviewTitle } from "../../components/analysis/kept-review.js";
import { pagedSection } from "../../components/page/paged-section.js";
import { keptLink } from "../../model/study-links.js";
import { retryRequest } from "../../net/backend.js";
import { news } from "../../net/news.js";
import { html } from "../../ui/dom.js";
import { decimal, dotted, t } from "../../ui/text.js";
import { shortened } from "../../ui/user-text.js";
import { iconButton, linkRow } from "../../ui/widgets.js";

/** @import { Head } from "../../components/analysis/kept-review.js" */

/** A zip of a thousand files makes a thousand changes. */
const REST_MILLISECONDS = 1500;

/** @param {Head} review */
function status({ state, error, pr, counted, nameless, mine }) {
  if (error) return t("review.failed");
  if (state === "waiting") return t("review.waiting");
  if (nameless && mine === null) return t("review.not_yours");
  return pr !== null && !counted && t("review.repeated");
}

/** @param {Head} review @param {(deletion: Promise<unknown>) => unknown} deleted */
function row(review, deleted) {
  const { id, pr, file_name, damage } = review;
  const notes = [status(review), reviewDate(review), shortened(file_name?.split("/").pop() ?? "")];
  const link = linkRow(
    keptLink(id),
    html("b", {}, html("small", {}, t("review.pr")), pr === null ? "–" : decimal(pr, 1)),
    reviewTitle(review),
    html("small", {}, dotted(notes)),
    damage && html("small", { class: "damage" }, damageText(damage)),
  );
  const remove = iconButton("delete", t("review.delete"), () => askToDelete(review, deleted));
  return html("li", {}, link, remove);
}

/**
 * @param {AbortSignal} signal @param {() => unknown} changed a review was deleted
 * @param {(list: Schemas["ReviewListView"]) => void} loaded
 */
export function reviewList(signal, changed, loaded) {
  /** @param {Promise<unknown>} deletion @returns {unknown} */
  const deleted = (deletion) => deletion.then(changed, section.catch);
  const section = pagedSection({
    name: "matches kept",
    title: t("review.list"),
    first: 6,
    follow: (refresh) =>
      news.onChange({ topic: "study" }, signal, refresh, { rest: REST_MILLISECONDS }),
    async load(limit, report) {
      const list = await retryRequest("GET /api/reviews", { query: { limit }, signal }, report);
      if (list) loaded(list);
      return list?.reviews;
    },
    draw: (reviews) => html("ul", {}, ...reviews.map((review) => row(review, deleted))),
  });
  return section;
}
