// What the dialog of each filter offers.

import { boardPicture } from "../../components/analysis/position-list.js";
import { Notice } from "../../components/page/notice.js";
import { oneFieldForm } from "../../components/page/one-field-form.js";
import { nameKey } from "../../model/likeness.js";
import { xgidOf } from "../../model/position.js";
import { range } from "../../model/range.js";
import { MAX_LENGTH } from "../../model/setup.js";
import { request, retryRequest } from "../../net/backend.js";
import { fill, html } from "../../ui/dom.js";
import { keysUnder, t } from "../../ui/text.js";
import { aside, field, loadingLine } from "../../ui/widgets.js";
import { pillRow } from "./controls.js";
import { patternForm } from "./pattern-form.js";
import { LOSSES, lossFigure, opponentName } from "./words.js";

/** @import { Controls } from "./controls.js" */
/** @typedef {(controls: Controls, signal: AbortSignal) => Child[]} FilterForm */

const LOSS_STEPS = [0, 0.01, 0.02, 0.03, 0.06, 0.12, 0.2, 0.4];
const DAYS_BACK = [7, 30, 365];
const OPPONENTS_SHOWN = 12;

/** @param {Child[]} fields */
const pair = (...fields) => html("div", { class: "fields" }, ...fields);

/** @param {Controls} controls @param {"phase" | "kind"} group */
const members = (controls, group) =>
  pillRow(
    ...keysUnder(group).map((one) => controls.member(t(`${group}.${one}`), `${group}s`, one)),
  );

/** @type {FilterForm} */
function lossForm(controls) {
  const named = Object.entries(LOSSES).map(([name, [least_loss, most_loss]]) =>
    controls.option(t(`find.loss.${name}`), { least_loss, most_loss }),
  );
  return [
    pillRow(...named),
    pair(
      controls.number(t("find.least"), "least_loss", LOSS_STEPS.slice(1), lossFigure, (least) =>
        least > (controls.filters.most_loss ?? least) ? { most_loss: null } : {},
      ),
      controls.number(t("find.most"), "most_loss", LOSS_STEPS, lossFigure, (most) =>
        most < (controls.filters.least_loss ?? most) ? { least_loss: null } : {},
      ),
    ),
    aside(t("review.marks")),
  ];
}

/** @type {FilterForm} */
function rollForm(controls) {
  const sorts = [true, false].map((doubles) =>
    controls.option(t(`find.doubles.${doubles}`), { doubles }, { rolls: [] }),
  );
  const rolls = range(1, 6).flatMap((high) =>
    range(1, high).map((low) => {
      const pill = controls.member(`${high}-${low}`, "rolls", [high, low], { doubles: null });
      pill.style.gridColumn = `${low}`;
      return pill;
    }),
  );
  return [pillRow(...sorts), html("div", { class: "pills rolls" }, ...rolls)];
}

/** @type {FilterForm} */
function scoreForm(controls) {
  const standings = /** @type {const} */ (["ahead", "level", "behind"]).map((standing) =>
    controls.option(t(`find.score.${standing}`), { standing }),
  );
  const last = { own_needs: 1, other_needs: 1 };
  const needs = /** @type {const} */ (["own_needs", "other_needs"]).map((name) =>
    controls.number(t(`find.score.${name}`), name, range(1, MAX_LENGTH), String),
  );
  return [
    pillRow(...standings, controls.option(t("find.score.last"), last, { standing: null })),
    pair(...needs),
  ];
}

/** @type {FilterForm} */
function opponentForm(controls, signal) {
  const notice = new Notice();
  const [pills, finder] = [fill(pillRow(), loadingLine()), html("div", { hidden: true })];
  retryRequest("GET /api/search/opponents", { signal }, notice.report).then((met) => {
    const offered = (met ?? []).map((one) => {
      const name = opponentName(one);
      const pill = controls.option(`${name} (${one.matches})`, { opponent: one.value });
      return { key: nameKey(one.name || name), pill };
    });
    /** @param {string} typed */
    function show(typed) {
      const found = offered.filter(({ key }) => key.includes(nameKey(typed)));
      const shown = found.filter(
        ({ pill }, index) => index < OPPONENTS_SHOWN || pill.matches("[aria-pressed=true]"),
      );
      fill(pills, ...shown.map(({ pill }) => pill), met && !found.length && t("search.nobody"));
    }
    const input = html("input", { type: "search" });
    input.oninput = () => show(input.value);
    fill(finder, field(t("search.find"), input)).hidden = offered.length <= OPPONENTS_SHOWN;
    show("");
  });
  return [finder, pills, notice.element];
}

/** The day on which a run of days begins that ends today. @param {number} count */
function firstOfLast(count) {
  const now = new Date();
  const first = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - count + 1);
  return new Date(first).toISOString().split("T")[0];
}

/** @type {FilterForm} */
function dateForm(controls) {
  const spans = DAYS_BACK.map((count) =>
    controls.option(t("find.date.days", { count }), { since: firstOfLast(count), until: null }),
  );
  return [
    pillRow(...spans, controls.option(t("find.date.recent"), { recent: true })),
    pair(
      controls.day(t("find.date.since"), "since", (day) =>
        day > (controls.filters.until ?? day) ? { until: null } : {},
      ),
      controls.day(t("find.date.until"), "until", (day) =>
        day < (controls.filters.since ?? day) ? { since: null } : {},
      ),
    ),
  ];
}

/** @type {FilterForm} */
function likeForm(controls, signal) {
  const { like } = controls.filters;
  const picture = like && boardPicture(like, t("find.like.chip"));
  /** @param {string} text */
  async function submit(text) {
    const { sides } = await request("POST /api/analysis/read", { body: { text } });
    if (signal.aborted) return;
    controls.change({ like: xgidOf(sides), order: null });
    form.closest("dialog")?.close();
  }
  const form = oneFieldForm({ label: t("editor.id"), action: t("find.similar"), submit });
  form.querySelector("button")?.classList.remove("primary"); // the dialog has one
  const editor = html("a", { href: "#/position" }, t("editor.title"));
  return [picture, html("p", {}, t("find.like.detail"), " ", editor), form];
}

/** In the order in which they are offered. @type {Record<import("./words.js").Topic, FilterForm>} */
export const FILTER_FORMS = {
  pattern: patternForm,
  phase: (controls) => [members(controls, "phase")],
  kind: (controls) => [members(controls, "kind"), aside(t("find.kind.detail"))],
  loss: lossForm,
  roll: rollForm,
  score: scoreForm,
  opponent: opponentForm,
  date: dateForm,
  like: likeForm,
};
