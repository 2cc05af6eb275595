// The screen at a review's address. It shows the wait or the refusal, and then the review.

import { Notice } from "../../components/page/notice.js";
import { page } from "../../components/page/page.js";
import { keptLink } from "../../model/study-links.js";
import { rewriteAddress } from "../../ui/address.js";
import { fill, html } from "../../ui/dom.js";
import { refusalText, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { aside, loadingLine } from "../../ui/widgets.js";
import { problemList } from "./notes.js";
import { ReviewScreen } from "./screen.js";
import { loadReview, reviewOfTable } from "./state.js";

/** @import { Review } from "./state.js" */
/** @typedef {{table: string} | {id: string, at: string}} Source */

/**
 * @param {AbortSignal} signal @param {Host} host
 * @param {Source} source @param {Review} [review] one that is loaded already
 * @returns {AppScreen}
 */
export function reviewLoadingScreen(signal, host, source, review) {
  const notice = new Notice();
  const card = html("div", { class: "card" }, notice.element);
  const main = html("main", { class: "narrow" }, card);
  const bar = html("progress", { "aria-label": t("review.working") });
  const [status, compiling] = [html("p", { role: "status" }), aside()];

  /** @param {string} headline @param {Child[]} content */
  function show(headline, ...content) {
    const back = html("a", { href: "#/review" }, t("practice.to_study"));
    fill(card, html("h1", {}, headline), ...content, notice.element, back);
  }

  /** @param {Schemas["ReviewView"]} view */
  function showWait({ progress, ahead }) {
    if (!bar.isConnected) {
      show(t("review.working"), bar, status, compiling);
      host.analyst.watchLoading(signal, (isLoading) =>
        fill(compiling, isLoading && t("engine.compiling")),
      );
    }
    if (progress) bar.value = progress;
    const text = ahead ? t("review.ahead", { count: ahead }) : t("review.may_leave");
    if (status.textContent !== text) status.textContent = text;
  }

  async function open() {
    if ("table" in source) {
      const id = await reviewOfTable(source.table, signal, notice.report);
      if (!id) return show(t("review.title"));
      source = { id, at: "" };
      rewriteAddress(keptLink(id));
    }
    review ??= await loadReview(source.id, source.at, signal, notice.report, showWait);
    if (!review) return show(t("review.title"));
    if (review.places.length) return new ReviewScreen(signal, host, review, main);
    const { file_name, error } = review.view;
    notice.show(error ? refusalText(error) : t("review.empty"));
    show(file_name ? printable(file_name) : t("review.title"), problemList(review));
  }

  if (!review) fill(card, html("h1", {}, t("review.title")), loadingLine(), notice.element);
  open();
  const reopen = (/** @type {AbortSignal} */ next) =>
    reviewLoadingScreen(next, host, source, review);
  return { ...page("wide", main), reopen };
}
