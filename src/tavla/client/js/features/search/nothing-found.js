// Says why a search has no result, and offers the way on.

import { nameCard } from "../../components/analysis/own-names.js";
import { retryRequest } from "../../net/backend.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { button, card } from "../../ui/widgets.js";

/**
 * @param {AbortSignal} signal @param {ShowRefusal} report
 * @param {{isFiltered: boolean, clear: () => unknown, again: () => unknown}} search
 */
export async function whyNothing(signal, report, { isFiltered, clear, again }) {
  const [progress, list] = await Promise.all([
    retryRequest("GET /api/progress", { signal }, report),
    retryRequest("GET /api/reviews", { query: { limit: 1 }, signal }),
  ]);
  if (!progress || (progress.current && isFiltered))
    return card("", t("find.nothing"), t("find.nothing_detail"), button(t("find.clear"), clear));
  const toStudy = html("a", { href: "#/review" }, t("practice.to_study"));
  const reason = progress.unclaimed
    ? t("names.unclaimed", { count: progress.unclaimed })
    : t("find.no_reviews");
  return (
    nameCard(progress, again) ||
    card(
      "",
      t("find.nothing_yet"),
      list?.waiting ? t("review.queued", { count: list.waiting }) : reason,
      toStudy,
    )
  );
}
