// The screen at a review's address. It shows the wait or the refusal, and then the review.

import { Notice } from "../../components/page/notice.js";
import { page } from "../../components/page/page.js";
import { keptLink } from "../../model/links.js";
import { fill, html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { problemList } from "./notes.js";
import { ReviewScreen } from "./screen.js";
import { loadReview, reviewOfTable } from "./state.js";

/** @import { Review } from "./state.js" */
/** @typedef {{table: string} | {id: string, at: string}} Source */

export class ReviewLoadingScreen {
  #card = html("div", { class: "card" });
  #main = html("main", { class: "narrow" }, this.#card);
  element = page("wide", this.#main).element;
  #notice = new Notice();
  #signal;
  #host;
  #source;
  #review;

  /**
   * @param {AbortSignal} signal @param {Host} host
   * @param {Source} source @param {Review} [review] one that is loaded already
   */
  constructor(signal, host, source, review) {
    this.#signal = signal;
    this.#host = host;
    this.#source = source;
    this.#review = review;
    if (review) this.#open(review);
    else this.#load();
  }

  /** @param {AbortSignal} signal */
  reopen(signal) {
    return new ReviewLoadingScreen(signal, this.#host, this.#source, this.#review);
  }

  async #load() {
    const signal = this.#signal;
    const { report } = this.#notice;
    fill(this.#card, this.#notice.element);
    if ("table" in this.#source) {
      const id = await reviewOfTable(this.#source.table, signal, report);
      if (!id) return this.#show(t("review.title"));
      this.#source = { id, at: "" };
      history.replaceState(null, "", keptLink(id));
    }
    const { id, at } = this.#source;
    this.#review = await loadReview(id, at, signal, report, this.#waiting());
    if (this.#review) this.#open(this.#review);
    else this.#show(t("review.title"));
  }

  /** @returns {(view: Schemas["ReviewView"]) => void} */
  #waiting() {
    const bar = html("progress", { "aria-label": t("review.working") });
    const status = html("p", { role: "status" });
    const compiling = html("p", { class: "aside" });
    return ({ progress, ahead }) => {
      if (!bar.isConnected) {
        this.#show(t("review.working"), bar, status, compiling);
        this.#host.analyst.watchLoading(this.#signal, (isLoading) =>
          fill(compiling, isLoading && t("engine.compiling")),
        );
      }
      if (progress) bar.value = progress;
      const text = ahead ? t("review.ahead", { count: ahead }) : t("review.may_leave");
      if (status.textContent !== text) status.textContent = text;
    };
  }

  /** @param {string} headline @param {Child[]} content */
  #show(headline, ...content) {
    const back = html("a", { href: "#/review" }, t("practice.to_study"));
    fill(this.#card, html("h1", {}, headline), ...content, this.#notice.element, back);
  }

  /** @param {Review} review */
  #open(review) {
    const { file_name, error } = review.view;
    if (review.places.length) {
      new ReviewScreen(this.#signal, this.#host, review, this.#main);
      return;
    }
    if (error) this.#notice.report(error);
    else this.#notice.show(t("review.empty"));
    this.#show(file_name ? printable(file_name) : t("review.title"), problemList(review));
  }
}
