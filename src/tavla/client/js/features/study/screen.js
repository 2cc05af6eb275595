// The Study screen: today's practice, her progress, her reviews, and the place to bring files.

import { readingChoice } from "../../components/analysis/kept-review.js";
import { nameCard, nameLine } from "../../components/analysis/own-names.js";
import { startFirstMatch } from "../../components/matches/first-match.js";
import { Notice } from "../../components/page/notice.js";
import { page } from "../../components/page/page.js";
import { practiseDeck } from "../../components/practise.js";
import { practising } from "../../model/decision.js";
import { retryRequest } from "../../net/backend.js";
import { fill, fillIfChanged, html } from "../../ui/dom.js";
import { refusalText, t } from "../../ui/text.js";
import { aside, button, card, icon, loadingLine } from "../../ui/widgets.js";
import { collectionsCard } from "./collection-list.js";
import { lossesCard, performanceCard } from "./progress.js";
import { reviewList } from "./review-list.js";
import { uploadReport } from "./upload-report.js";
import { upload, uploads } from "./uploads.js";

/** @param {string} deck @param {Schemas["RoundView"]} round @param {string} kind of its button */
function deckCard(deck, { results, left, more }, kind) {
  const count = results.filter(Boolean).length;
  const done = results.length
    ? t("practice.done_today", { count, total: results.length })
    : t(deck === "daily" ? "practice.daily_none" : "practice.nothing_due");
  const notice = new Notice();
  const open = () => practiseDeck(deck).catch(notice.catch);
  return card(
    deck,
    t(`practice.${deck}`),
    left ? t(`practice.${deck}_left`, { count: left }) : done,
    (left > 0 || more) &&
      button(t(left ? "practice.start" : "practice.open"), open, left ? kind : ""),
    notice.element,
  );
}

/** What her progress will be, and the ways to get some. @param {AbortSignal} signal @param {Host} host @param {boolean} isQueued */
function firstVisitCard(signal, host, isQueued) {
  if (isQueued) return card("", t("progress.title"), t("progress.soon"));
  const notice = new Notice();
  const play = () => startFirstMatch(host, signal).catch(notice.catch);
  return card(
    "first-visit",
    t("progress.title"),
    t("progress.none"),
    button(t("learn.play"), play, "primary"),
    notice.element,
    html("a", { href: "#/learn" }, t("progress.to_course")),
  );
}

function fileInput() {
  const input = html("input", { type: "file", multiple: true, hidden: true });
  input.onchange = () => {
    upload(input.files);
    input.value = ""; // so that the same files can be chosen again
    scrollTo(0, 0);
  };
  return input;
}

/** They need no data and stand above all that does, so they never move. @param {HTMLInputElement} input */
const tools = (input) =>
  html(
    "div",
    { class: "study-tools" },
    html("a", { class: "button", href: "#/search" }, icon("search"), t("progress.to_search")),
    html("a", { class: "button", href: "#/position" }, icon("board"), t("progress.to_editor")),
    html(
      "button",
      { type: "button", onclick: () => input.click() },
      icon("add"),
      t("progress.add"),
    ),
  );

/** @param {HTMLInputElement} input */
function dropCard(input) {
  const details = html(
    "details",
    { open: uploads.reading !== "western" },
    html("summary", {}, t("import.which")),
    aside(t("import.detail")),
    readingChoice(uploads.reading, (reading) => {
      uploads.reading = reading;
    }),
  );
  const choose = button(t("import.choose"), () => input.click());
  return card("drop", t("import.headline"), input, choose, details);
}

/** In the place of a card that is on its way. It has nothing to press. @param {string} title */
const loadingCard = (title) => card("awaited", title, loadingLine());

/** @param {AbortSignal} signal @param {Host} host */
export function studyScreen(signal, host) {
  const notice = new Notice();
  const report = html("div", { class: "upload-report", role: "status" });
  const queue = html("p", { class: "queue" });
  const full = html("p", { class: "verdict failed" });
  const [standing, names, kept, drill] = [1, 2, 3, 4].map(() => html("div", { class: "part" }));
  fill(standing, ...["practice.daily", "progress.title"].map((key) => loadingCard(t(key))));
  let [drawn, loads] = ["", 0];

  /** @param {boolean} isQueued whether a review is still being made */
  async function drawStanding(isQueued) {
    const turn = ++loads;
    const round = (/** @type {string} */ deck) =>
      retryRequest("POST /api/practice/round", { body: practising(deck), signal });
    const [progress, daily, openings, collections = []] = await Promise.all([
      retryRequest("GET /api/progress", { signal }, notice.report),
      round("daily"),
      round("openings"),
      retryRequest("GET /api/collections", { signal }),
    ]);
    if (!progress || turn !== loads) return;
    const now = JSON.stringify([
      progress,
      daily,
      openings,
      collections,
      isQueued,
      !uploads.waiting.length,
    ]);
    if (now === drawn) return;
    drawn = now;
    const { current, stars } = progress;
    const wasOpen = !!standing.querySelector("details[open]");
    const today = daily && deckCard("daily", daily, "primary");
    const play = performanceCard(progress) ?? firstVisitCard(signal, host, isQueued);
    const question = !uploads.waiting.length && nameCard(progress, refresh);
    fill(
      standing,
      question,
      ...(current || daily?.left ? [today, play] : [!question && play, today]),
      lossesCard(progress),
    );
    fill(drill, openings && deckCard("openings", openings, ""));
    standing.querySelector("details")?.toggleAttribute("open", wasOpen);
    fill(names, nameLine(progress, refresh));
    const keeps = !!current || stars + collections.length > 0;
    fillIfChanged(kept, [collections, stars, keeps], () => [
      keeps && collectionsCard(collections, stars),
    ]);
    main.classList.remove("loading");
  }
  /** The list comes first, so that the figures are those after its last waiting review. @param {Schemas["ReviewListView"]} list */
  function listLoaded({ waiting, limit }) {
    fill(full, limit && t("review.stopped", { reason: refusalText(limit) }));
    fill(queue, waiting > 0 && t("review.queued", { count: waiting }));
    drawStanding(waiting > 0);
  }
  function refresh() {
    return list.refresh();
  }
  function showUploads() {
    fill(report, ...uploadReport());
    if (!uploads.waiting.length) refresh();
  }

  const list = reviewList(signal, refresh, listLoaded);
  const input = fileInput();
  const main = html(
    "main",
    { class: "studies loading" },
    html("h1", { class: "unseen" }, t("nav.study")),
    tools(input),
    html("div", { class: "news" }, notice.element, full, fill(report, ...uploadReport()), queue),
    standing,
    html("div", { class: "part files" }, drill, kept, list.element, names, dropCard(input)),
  );
  addEventListener("uploads", showUploads, { signal });
  return page("", main);
}
