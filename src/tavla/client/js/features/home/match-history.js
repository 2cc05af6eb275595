// The matches so far: those to resume, the finished ones, and the results by opponent.

import { summaryForYou } from "../../model/perspective.js";
import { isByLink, isYou } from "../../model/setup.js";
import { request } from "../../net/http.js";
import { deleteDiceRecord } from "../../proof/dice-check.js";
import { fill, html } from "../../ui/dom.js";
import { nameOf } from "../../ui/match-text.js";
import { moment, t } from "../../ui/text.js";
import { commandList, iconButton, openDialog } from "../../ui/widgets.js";

/** @param {Setup} setup */
const title = (setup) =>
  setup.seats[1].level
    ? t("history.against", { name: nameOf(setup, 1), level: setup.seats[1].level })
    : isYou(setup, 0)
      ? nameOf(setup, 1)
      : `${nameOf(setup, 0)} – ${nameOf(setup, 1)}`;

/** @param {Summary} match @param {(match: Summary) => void} remove */
function row(match, remove) {
  const { id, setup, score } = match;
  const notes = [
    t("match.length", { count: setup.length }),
    isByLink(setup) && t("match.by_link"),
    setup.hit_and_run && t("setup.hit_and_run"),
    match.assisted && t("match.assisted"),
    moment(match.updated_at),
  ];
  const ask = () =>
    openDialog(
      t("history.delete"),
      html("p", {}, t("history.delete_detail", { match: `${title(setup)}, ${score.join("–")}` })),
      isByLink(setup) && html("p", {}, t("history.delete_link")),
      commandList([{ label: t("action.delete"), run: () => remove(match) }]),
    );
  const link = html(
    "a",
    { href: `#/table/${id}` },
    html("b", {}, score.join("–")),
    html(
      "span",
      {},
      html("strong", {}, title(setup)),
      html("small", {}, notes.filter(Boolean).join(" · ")),
    ),
  );
  const review = () => location.assign(`#/review/${id}`);
  return html(
    "li",
    {},
    link,
    match.finished && iconButton("review", t("review.title"), review),
    iconButton("delete", t("history.delete"), ask),
  );
}

/** @param {Summary[]} finished */
function results(finished) {
  const heads = ["opponent", "won", "lost", "assisted"].map((key) =>
    html("th", { scope: "col" }, t(`history.${key}`)),
  );
  const rows = [...new Set(finished.map(({ setup }) => title(setup)))].sort().map((opponent) => {
    const matches = finished.filter(({ setup }) => title(setup) === opponent);
    const won = matches.filter(({ score }) => score[0] > score[1]).length;
    const figures = [won, matches.length - won, matches.filter(({ assisted }) => assisted).length];
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, opponent),
      ...figures.map((n) => html("td", {}, `${n}`)),
    );
  });
  return html("table", {}, html("thead", {}, html("tr", {}, ...heads)), html("tbody", {}, ...rows));
}

/** @param {(error: unknown) => void} report */
export function matchHistory(report) {
  const element = html("div", { class: "history" });
  /** @param {Summary} match */
  const remove = ({ id }) =>
    request("DELETE /api/v1/tables/{table_id}", { path: { table_id: id } })
      .then(() => deleteDiceRecord(id), report)
      .then(load);
  /**
   * @param {string} key @param {Summary[]} matches
   * @param {(matches: Summary[]) => HTMLElement} draw
   */
  const section = (key, matches, draw) =>
    matches.length > 0 &&
    html("section", { class: key }, html("h2", {}, t(`history.${key}`)), draw(matches));
  /** @param {Summary[]} matches */
  const list = (matches) => html("ul", {}, ...matches.map((match) => row(match, remove)));
  /** @param {Schemas["SummaryView"][]} matches */
  const draw = (matches) => {
    const [open, done] = [false, true].map((state) =>
      matches.map(summaryForYou).filter(({ finished }) => finished === state),
    );
    fill(
      element,
      section("resume", open, list),
      section("results", done, results),
      section("finished", done, list),
    );
  };
  const load = () => request("GET /api/v1/tables", {}).then(draw, report);
  load();
  return element;
}
