// A student's PR and its trend, and where she loses most.

import { withTerms } from "../../components/glossary.js";
import { lessonLinkFor } from "../../components/lesson-links.js";
import { mistakesLink } from "../../model/search-address.js";
import { html } from "../../ui/dom.js";
import { decimal, dotted, t } from "../../ui/text.js";
import { aside, card } from "../../ui/widgets.js";
import { trendGraph } from "./trend-graph.js";

/** @typedef {Schemas["ProgressView"]} Progress */

const KINDS_SHOWN = 5;

/** @param {Progress} progress */
export function performanceCard({ current, standard, trend }) {
  if (!current) return undefined;
  const { pr, margin, matches, decisions } = current;
  return card(
    "performance",
    t("progress.title"),
    html(
      "p",
      { class: "figure" },
      html("b", {}, `${t("review.pr")} ${decimal(pr, 1)}`),
      ` ± ${decimal(margin, 1)}`,
      standard && html("strong", {}, t(`standard.${standard}`)),
    ),
    aside(...withTerms(t("progress.basis", { count: matches, decisions }))),
    trend.length > 1 && trendGraph(trend),
  );
}

/**
 * A row with a bar. It leads to its positions, if there are any.
 * @param {string} group @param {{loss: number, mistakes: number}} losses @param {number} most
 * @param {{more?: string, lesson?: Child}} parts
 */
function row(group, { loss, mistakes }, most, { more, lesson }) {
  const bar = html("i");
  bar.style.width = `${(100 * loss) / (most || 1)}%`;
  const notes = [t("progress.mistakes", { count: mistakes }), more];
  const link = html(
    "a",
    { href: mistakes > 0 && mistakesLink(group) },
    html("strong", {}, t(group.replace("-", "."))),
    html("span", {}, decimal(loss, 2)),
    html("small", {}, dotted(notes)),
    bar,
  );
  return html("li", {}, link, lesson);
}

/** @param {Progress} progress */
export function lossesCard({ recent, phases, kinds }) {
  if (!phases.length) return undefined;
  const most = (/** @type {{loss: number}[]} */ rows) => Math.max(...rows.map(({ loss }) => loss));
  const byKind = kinds.map((one) =>
    row(`kind-${one.kind}`, one, most(kinds), { lesson: lessonLinkFor(one.kind) }),
  );
  const byPhase = phases.map((one) =>
    row(`phase-${one.phase}`, one, most(phases), {
      more: `${t("review.pr")} ${decimal(one.pr, 1)}`,
    }),
  );
  const rest = byKind.splice(KINDS_SHOWN);
  return card(
    "losses",
    t("progress.losses"),
    aside(t("progress.recent", { count: recent })),
    byKind.length > 0 && html("h3", {}, t("progress.by_kind")),
    html("ul", { class: "kinds" }, ...byKind),
    rest.length > 0 &&
      html("details", {}, html("summary", {}, t("progress.other_kinds")), html("ul", {}, ...rest)),
    html("h3", {}, t("progress.by_phase")),
    html("ul", {}, ...byPhase),
  );
}
