// The search among her own decisions. Its filters are in its address.

import { openDecisionExport } from "../../components/analysis/decision-export.js";
import { reviewDate } from "../../components/analysis/kept-review.js";
import {
  boardPicture,
  judgedCaption,
  PositionList,
  positionLink,
} from "../../components/analysis/position-list.js";
import { listPage } from "../../components/analysis/position-page.js";
import { lessonLinkFor } from "../../components/lesson-links.js";
import { Notice } from "../../components/page/notice.js";
import { practiseResult } from "../../components/practise.js";
import { queryOf, readSearchLink, searchLink, tidied } from "../../model/search-address.js";
import { retryRequest } from "../../net/backend.js";
import { news } from "../../net/news.js";
import { rewriteAddress } from "../../ui/address.js";
import { fill, html } from "../../ui/dom.js";
import { decimal, dotted, hasText, t } from "../../ui/text.js";
import {
  aside,
  button,
  card,
  dropdown,
  icon,
  iconButton,
  isDialogOpen,
  openDialog,
  whileOpen,
} from "../../ui/widgets.js";
import { Controls } from "./controls.js";
import { FILTER_FORMS } from "./filter-forms.js";
import { keepResult } from "./keeping.js";
import { whyNothing } from "./nothing-found.js";
import { chipsOf, opponentName } from "./words.js";

/** @import { Filters } from "../../model/search-address.js" */
/** @import { Chip, Topic } from "./words.js" */

/** The first so many of a result are practised. */
const PRACTISED = 100;
/** Between two searches while reviews keep coming. */
const REST_MILLISECONDS = 1500;
const TOPICS = /** @type {Topic[]} */ (Object.keys(FILTER_FORMS));

/** @param {AbortSignal} signal @param {string} address what follows `#/search/` @returns {AppScreen} */
export function searchScreen(signal, address = "") {
  const filters = readSearchLink(address);
  const isKnown =
    (filters?.phases ?? []).every((one) => hasText(`phase.${one}`)) &&
    (filters?.kinds ?? []).every((one) => hasText(`kind.${one}`));
  if (filters && isKnown) return new SearchScreen(signal, filters);
  return listPage([html("h1", {}, t("find.title"))], damagedCard());
}

const damagedCard = () =>
  card(
    "",
    t("find.damaged"),
    t("find.damaged_detail"),
    html("a", { class: "button", href: searchLink({}) }, t("find.anew")),
  );

/** @param {Schemas["FoundView"]} found */
function drawFound(found) {
  const { opponent, likeness } = found;
  const alike = likeness !== null && t("find.like.share", { share: Math.floor(100 * likeness) });
  const caption = judgedCaption(found, reviewDate(found), opponentName(opponent));
  return [positionLink(found, ...caption, alike && html("small", {}, alike))];
}

class SearchScreen {
  /** Of the present filters. It is absent while it is on its way. @type {Schemas["SearchView"] | undefined} */
  #result;
  /** Why the result is empty. @type {Child} */
  #explanation;
  /** @type {Schemas["FoundView"]["opponent"][]} */
  #opponents = [];
  /** @type {Promise<unknown>} */
  #searching;
  /** @type {PositionList<Schemas["FoundView"]>} */
  #list;
  #signal;
  #notice = new Notice();
  #chips = html("ul", { class: "chips", "aria-label": t("find.filters") });
  #topics = html("div", { class: "topics", role: "group", "aria-label": t("find.add") });
  #figures = html("p", { role: "status" });
  #order = html("div", { class: "order" });
  #remarks = html("div", { class: "remarks-on-result" });
  #uses = [
    button(t("practice.start"), () => this.#practise(), "primary"),
    button(t("find.keep"), () => this.#keep()),
    button(t("exporting.short"), () => openDecisionExport({ kind: "search", query: this.#query })),
  ];
  #head = html(
    "div",
    { class: "result-head" },
    this.#figures,
    this.#order,
    html("div", { class: "uses" }, ...this.#uses),
  );
  #newer = button(t("find.newer"), () => this.#searchAgain(), "primary newer-result");
  /** That of the open dialog. It tells how many decisions there are. @type {HTMLElement | undefined} */
  #showButton;

  /** @param {AbortSignal} signal @param {Filters} filters */
  constructor(signal, filters) {
    this.#signal = signal;
    this.filters = tidied(filters);
    this.#list = new PositionList(signal, {
      load: (offset, limit, signal) => this.#load(offset, limit, signal),
      draw: drawFound,
      empty: () => this.#explanation,
    });
    const topics = TOPICS.map((topic) =>
      html("button", { onclick: () => this.#edit(topic) }, icon("add"), t(`find.topic.${topic}`)),
    );
    this.element = listPage(
      [html("h1", {}, t("find.title"))],
      fill(this.#topics, ...topics),
      this.#chips,
      this.#notice.element,
      this.#head,
      this.#remarks,
      this.#list.element,
      this.#newer,
    ).element;
    this.#drawFilters();
    this.#drawResult();
    rewriteAddress(this.#address);
    this.#searching = this.#list.open(this.#address);
    let calls = 0;
    const follow = () => this.#followStudy(calls++ > 0);
    news.onChange({ topic: "study" }, signal, follow, { rest: REST_MILLISECONDS });
  }

  /** @param {AbortSignal} signal */
  reopen(signal) {
    return new SearchScreen(signal, this.filters);
  }

  get #address() {
    return searchLink(this.filters);
  }

  get #query() {
    return queryOf(this.filters);
  }

  get #asked() {
    return chipsOf(this.filters, this.#opponents);
  }

  /** @param {Filters} change */
  change(change) {
    this.filters = tidied({ ...this.filters, ...change });
    this.#result = undefined;
    this.#notice.show();
    // A dialog has its own entry in the history, so the address waits until it is closed.
    if (!isDialogOpen()) rewriteAddress(this.#address);
    this.#drawFilters();
    this.#drawResult();
    this.#searching = this.#list.change(this.#address);
  }

  /**
   * A whole result stays, so that nothing moves while she reads it: she is only offered a newer one.
   * @param {boolean} isNews or else the screen has just begun to follow her study
   */
  async #followStudy(isNews) {
    await this.#searching;
    const result = this.#result;
    if (!result) return;
    if (result.unindexed || !result.total) {
      this.#searching = this.#list.refresh();
      await this.#searching;
    } else if (isNews && this.#newer.hidden) {
      const options = { body: { query: this.#query, offset: 0, limit: 0 }, signal: this.#signal };
      const now = await retryRequest("POST /api/search", options);
      if (now && this.#result === result) this.#newer.hidden = now.total === result.total;
    }
  }

  /** @param {number} offset @param {number} limit @param {AbortSignal} signal */
  async #load(offset, limit, signal) {
    let isDamaged = false;
    /** @type {ShowRefusal} */
    const report = (refusal) => {
      isDamaged = refusal?.code === "malformed";
      this.#notice.report(isDamaged ? undefined : refusal);
    };
    const body = { query: this.#query, offset, limit };
    const result = await retryRequest("POST /api/search", { body, signal }, report);
    if (result?.total === 0) this.#explanation = await this.#explain(signal);
    if (signal.aborted || (offset && !result)) return undefined;
    this.#result = result;
    this.#learnOpponent(result?.items[0]?.opponent);
    this.#drawResult();
    this.#head.hidden = !result?.total;
    if (!isDamaged) return result;
    this.#explanation = damagedCard();
    fill(this.#chips);
    this.#topics.hidden = true;
    return { items: [], total: 0 };
  }

  /** @param {AbortSignal} signal */
  #explain(signal) {
    const none = Object.fromEntries(Object.keys(this.filters).map((name) => [name, null]));
    return whyNothing(signal, this.#notice.report, {
      isFiltered: this.#asked.length > 0,
      clear: () => this.change(none),
      again: () => this.#searchAgain(),
    });
  }

  /** An address has only what the host calls her. @param {Schemas["FoundView"]["opponent"]} [found] */
  #learnOpponent(found) {
    const { opponent } = this.filters;
    if (!found || typeof opponent !== "string" || this.#opponents[0]?.value === opponent) return;
    this.#opponents = [{ ...found, value: opponent }];
    this.#drawFilters();
  }

  #drawFilters() {
    const { like, order } = this.filters;
    fill(this.#chips, ...this.#asked.map((chip) => this.#drawChip(chip)));
    const usual = like ? "likeness" : "loss";
    const orders = [...new Set(/** @type {const} */ ([usual, "loss", "date"]))];
    const hadFocus = this.#order.contains(document.activeElement);
    const choice = dropdown(
      t("find.order"),
      orders,
      (one) => t(`find.order.${one}`),
      order ?? usual,
      (one) => this.change({ order: one === usual ? null : one }),
    );
    fill(this.#order, choice);
    if (hadFocus) choice.querySelector("select")?.focus();
  }

  /** @param {Chip} chip */
  #drawChip({ label, topic, removal }) {
    const remove = () => {
      this.change(removal);
      const adder = /** @type {HTMLElement} */ (this.#topics.children[TOPICS.indexOf(topic)]);
      adder.focus({ preventScroll: true }); // the chip has taken the focus with it
    };
    const { like } = this.filters;
    const picture = topic === "like" && like && boardPicture(like, "");
    return html(
      "li",
      {},
      html("button", { onclick: () => this.#edit(topic) }, picture, label),
      iconButton("close", t("find.remove", { filter: label }), remove),
    );
  }

  #drawResult() {
    const result = this.#result;
    for (const use of this.#uses) use.disabled = !result?.total;
    this.#head.classList.toggle("stale", !result);
    if (!result) this.#newer.hidden = true;
    const count = result?.total ?? 0;
    const found = t("find.decisions", { count, figure: decimal(count, 0) });
    if (this.#showButton) {
      const label = count ? t("find.show", { found }) : t("find.nothing");
      fill(this.#showButton, result ? label : t("find.done"));
    }
    if (!result) return;
    const isCut = count > PRACTISED;
    fill(this.#uses[0], isCut ? t("find.practise", { count: PRACTISED }) : t("practice.start"));
    const { loss, pr, unindexed } = result;
    const { kinds = [] } = this.filters;
    // Decisions that were chosen for their outcome do not measure her play.
    const isByOutcome = this.#asked.some(({ topic }) => topic === "loss" || topic === "kind");
    const figures = [
      t("find.lost", { loss: decimal(loss, 2) }),
      pr !== null && !isByOutcome && `${t("review.pr")}\u00a0${decimal(pr, 1)}`,
    ];
    fill(this.#figures, html("strong", {}, found), " ", html("small", {}, dotted(figures)));
    fill(
      this.#remarks,
      unindexed > 0 && aside(t("find.unindexed", { count: unindexed })),
      count > 0 && kinds.length === 1 && lessonLinkFor(kinds[0]),
    );
  }

  /** @param {Topic} topic */
  #edit(topic) {
    const dialog = openDialog(t(`find.title.${topic}`));
    const show = button("", () => dialog.close(), "primary");
    const content = FILTER_FORMS[topic](new Controls(this), whileOpen(dialog));
    dialog.classList.add("filter");
    dialog.firstElementChild?.append(
      ...content.flatMap((one) => one || []),
      html("footer", {}, show),
    );
    dialog.addEventListener("close", () => this.#signal.aborted || rewriteAddress(this.#address));
    this.#showButton = show;
    this.#drawResult();
  }

  #searchAgain() {
    scrollTo(0, 0);
    this.change({});
  }

  #practise() {
    return practiseResult({ query: this.#query, limit: PRACTISED }).catch(this.#notice.catch);
  }

  #keep() {
    const labels = this.#asked.map(({ label }) => label);
    keepResult(this.#query, this.#result?.total ?? 0, labels.join(", ") || t("find.title"));
  }
}
