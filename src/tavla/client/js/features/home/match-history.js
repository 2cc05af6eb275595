// The matches so far: those where it is your turn, the others to resume, the finished ones, and the
// results by opponent.

import { matchList, opponentText } from "../../components/matches/match-list.js";
import { yourTurns } from "../../components/matches/your-turns.js";
import { pagedSection } from "../../components/page/paged-section.js";
import { onDevice } from "../../model/place.js";
import { isByLink } from "../../model/setup.js";
import { retryRequest } from "../../net/backend.js";
import { news } from "../../net/news.js";
import { marked } from "../../ui/bot-mark.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { dataTable } from "../../ui/widgets.js";

/** @param {Schemas["OpponentView"][]} opponents */
function resultsTable(opponents) {
  const heads = ["setup.opponent", "standings.wins", "standings.losses", "history.assisted"];
  const rows = opponents.map((one) => [
    marked(opponentText(one), one.bot),
    ...[one.won, one.lost, one.assisted].map(String),
  ]);
  return dataTable(
    "",
    heads.map((key) => t(key)),
    rows,
  );
}

/**
 * @param {AbortSignal} signal
 * @param {(latest?: Schemas["SummaryView"]) => void} onLoad gets the first match to resume
 */
export function matchHistory(signal, onLoad) {
  /** @param {{finished: boolean, limit: number}} query @param {ShowRefusal} report */
  const list = (query, report) => retryRequest("GET /api/v1/tables", { query, signal }, report);
  /** @param {number} limit @param {ShowRefusal} report */
  const loadUnfinished = async (limit, report) => {
    const found = await list({ finished: false, limit: limit + (turns?.count() ?? 0) }, report);
    const rest = found?.filter(({ your_turn, setup }) => !(your_turn && isByLink(setup)));
    if (rest) onLoad(rest[0]);
    return rest;
  };
  /** @param {number} limit @param {ShowRefusal} report */
  const loadFinished = (limit, report) => list({ finished: true, limit }, report);
  function refresh() {
    for (const section of others) section.refresh();
  }
  const turns = onDevice ? undefined : yourTurns(signal, refresh);
  const resume = matchList("resume", 3, loadUnfinished, refresh);
  const results = pagedSection({
    name: "results",
    title: t("history.results"),
    first: 8,
    // The line under Play says that a download waits, and a newcomer has no results to miss.
    load: (_, report) =>
      retryRequest("GET /api/results", { signal }, (refusal) => {
        if (refusal?.code !== "device_download") report(refusal);
      }),
    draw: resultsTable,
  });
  const finished = matchList("finished", 5, loadFinished, refresh);
  // On a device the results wait for Python. So they come last, and push nothing aside.
  const others = onDevice ? [resume, finished, results] : [resume, results, finished];
  if (onDevice) news.follow({ topic: "turns" }, signal, { changed: refresh }); // another tab's
  const element = html("div", { class: "history matches" }, ...others.map((one) => one.element));
  return { turns: turns?.element, element };
}
