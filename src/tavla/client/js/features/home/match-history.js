// The matches so far: those where it is your turn, the others to resume, the finished ones, and the
// results by opponent.

import { pagedSection } from "../../components/paged-section.js";
import { summaryForYou } from "../../model/perspective.js";
import { isByLink, isYou } from "../../model/setup.js";
import { refusalOf, request } from "../../net/http.js";
import { retryRequest } from "../../net/retry.js";
import { deleteDiceRecord } from "../../proof/dice-check.js";
import { html } from "../../ui/dom.js";
import { moment, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { askFirst, iconButton } from "../../ui/widgets.js";
import { watchTurns } from "./turns.js";

/** @import { Report } from "../../net/retry.js" */

/**
 * Whom a match was against. Two players at one screen are never called by colour, which is a
 * setting and would change who won.
 * @param {Pick<Schemas["OpponentView"], "name" | "level" | "first_name">} opponent
 */
function opponentText({ name, level, first_name }) {
  if (level) return t("history.against", { name: t(`level.${level}`), level });
  if (first_name === null) return printable(name) || t("player.friend");
  return [first_name, name]
    .map((text, seat) => printable(text) || t("player.numbered", { number: seat + 1 }))
    .join(" – ");
}

/** @param {Setup} setup */
function title(setup) {
  const [own, { name = "", level = null }] = setup.seats;
  return opponentText({ name, level, first_name: isYou(setup, 0) ? null : (own.name ?? "") });
}

/** @param {Summary} match @param {(match: Summary) => void} remove */
function row(match, remove) {
  const { id, setup, score } = match;
  const notes = [
    t("match.length", { count: setup.length }),
    isByLink(setup) && !setup.seats[1].name && t("match.by_link"),
    match.rated && t("lobby.rated"),
    setup.slow && t("lobby.slow"),
    setup.hit_and_run && t("setup.hit_and_run"),
    match.assisted && t("match.assisted"),
    moment(match.updated_at),
  ];
  const ask = () =>
    askFirst(
      t("history.delete"),
      { label: t("action.delete"), run: () => remove(match) },
      html("p", {}, t("history.delete_detail", { match: `${title(setup)}, ${score.join("–")}` })),
      match.rated && html("p", {}, t("history.delete_rated")),
      isByLink(setup) && html("p", {}, t("history.delete_link")),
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

/** @param {Schemas["OpponentView"][]} opponents */
function resultsTable(opponents) {
  const heads = ["opponent", "won", "lost", "assisted"].map((key) =>
    html("th", { scope: "col" }, t(`history.${key}`)),
  );
  const rows = opponents.map((opponent) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, opponentText(opponent)),
      ...[opponent.won, opponent.lost, opponent.assisted].map((n) => html("td", {}, `${n}`)),
    ),
  );
  return html("table", {}, html("thead", {}, html("tr", {}, ...heads)), html("tbody", {}, ...rows));
}

/** @param {Schemas["SummaryView"]} match */
const awaitsYou = ({ your_turn, setup }) => your_turn && setup.seats.some(({ invite }) => invite);

/** @param {AbortSignal} signal */
export function matchHistory(signal) {
  /**
   * @param {string} name @param {number} first
   * @param {(limit: number, report: Report) => Promise<Schemas["SummaryView"][] | undefined>} load
   */
  function matches(name, first, load) {
    /** @param {Summary} match */
    const remove = ({ id }) =>
      request("DELETE /api/v1/tables/{table_id}", { path: { table_id: id } }).then(
        () => {
          deleteDiceRecord(id);
          checkTurns();
          refresh();
        },
        (error) => section.report(refusalOf(error)),
      );
    const section = pagedSection({
      name,
      title: t(`history.${name}`),
      first,
      load,
      draw: (page) => html("ul", {}, ...page.map((match) => row(summaryForYou(match), remove))),
    });
    return section;
  }
  /** @param {{finished: boolean, limit: number}} query @param {Report} report */
  const list = (query, report) => retryRequest("GET /api/v1/tables", { query, signal }, report);

  /** @type {Schemas["SummaryView"][] | undefined} */
  let yours;
  const turns = matches("turns", 6, async () => yours);
  const resume = matches("resume", 3, async (limit, report) => {
    const found = await list({ finished: false, limit: limit + (yours?.length ?? 0) }, report);
    return found?.filter((match) => !awaitsYou(match));
  });
  const results = pagedSection({
    name: "results",
    title: t("history.results"),
    first: 8,
    load: (_, report) => retryRequest("GET /api/results", { signal }, report),
    draw: resultsTable,
  });
  const finished = matches("finished", 5, (limit, report) =>
    list({ finished: true, limit }, report),
  );
  const others = [resume, results, finished];
  const refresh = () => Promise.all(others.map((section) => section.refresh()));
  /** @param {Schemas["SummaryView"][]} found */
  const showTurns = (found) => {
    yours = found;
    turns.refresh();
  };
  const checkTurns = watchTurns(signal, showTurns, refresh);
  turns.element.classList.add("matches");
  const element = html("div", { class: "history matches" }, ...others.map((one) => one.element));
  return { turns: turns.element, element, checkTurns };
}
