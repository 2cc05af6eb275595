// All lessons, with the one to take next and the one that her own mistakes call for.

import { withTerms } from "../../components/glossary.js";
import { courseHead, finishedMark, rulesHead } from "../../components/lesson-list.js";
import { page } from "../../components/page/page.js";
import { COURSE, costliestLesson } from "../../model/course.js";
import { retry } from "../../model/retry.js";
import { goTo } from "../../ui/address.js";
import { fill, html } from "../../ui/dom.js";
import { decimal, listed, t } from "../../ui/text.js";
import { aside, button, card, linkRow } from "../../ui/widgets.js";
import { LESSONS } from "./lessons.js";

/** @import { LessonHead } from "../../components/lesson-list.js" */

/** @param {LessonHead} lesson */
const isDone = ({ finished }) => finished;

/** @param {string} title @param {string} detail @param {string} label @param {string} address */
const stepCard = (title, detail, label, address) =>
  card(
    "next-step",
    title,
    html("p", {}, ...withTerms(detail)),
    button(label, () => goTo(address), "primary"),
  );

/** Who has begun the course knows the rules. @param {LessonHead[]} rules @param {LessonHead[]} course */
function nextStep(rules, course) {
  const next = (course.some(isDone) ? course : [...rules, ...course]).find((one) => !isDone(one));
  if (!next) return stepCard(t("learn.done"), t("learn.done_detail"), t("nav.study"), "#/review");
  const isNewcomer = ![...rules, ...course].some(isDone);
  if (isNewcomer)
    return stepCard(t("learn.new"), t("learn.new_detail"), t("learn.begin"), next.href);
  const detail =
    next.idea ?? t("learn.place", { number: rules.indexOf(next) + 1, total: rules.length });
  return stepCard(t("learn.up_next", next), detail, t("learn.go_on"), next.href);
}

/** It has its room from the start, so that the answer does not push the lists away. @param {AbortSignal} signal @param {Host} host */
function proposal(signal, host) {
  const content = html("div", { "aria-live": "polite" }, aside(t("learn.no_proposal")));
  retry(() => host.practice.losses(signal), signal).then((losses) => {
    const costliest = costliestLesson(losses ?? []);
    if (!costliest) return;
    const { href, title, finished } = courseHead(costliest.lesson);
    const why = t("learn.why", {
      kinds: listed(costliest.kinds.map((kind) => `“${t(`kind.${kind}`)}”`)),
      count: costliest.mistakes,
      loss: decimal(costliest.loss, 2),
    });
    fill(content, html("a", { href }, title, finished && finishedMark()), aside(...withTerms(why)));
  });
  return card("proposal", t("learn.for_you"), content);
}

/** @param {string} name @param {LessonHead[]} lessons @param {boolean} open */
function series(name, lessons, open) {
  const rows = lessons.map(({ href, title, idea, finished }, index) => {
    const lead = html("b", {}, finished ? finishedMark() : `${index + 1}`);
    const link = linkRow(href, lead, title, idea && html("small", {}, idea));
    return html("li", { class: finished && "finished" }, link);
  });
  const count = t("learn.count", { count: lessons.filter(isDone).length, total: lessons.length });
  const summary = html("summary", {}, html("h2", {}, t(`learn.${name}`)), html("small", {}, count));
  return html("details", { class: "series", open }, summary, html("ol", {}, ...rows));
}

const references = () =>
  html(
    "nav",
    { class: "references", "aria-label": t("learn.more") },
    html("a", { href: "#/rules" }, t("learn.rules_page")),
    html("a", { href: "#/glossary" }, t("glossary.title")),
    html("a", { href: "#/practise/openings" }, t("practice.openings")),
  );

/** @param {AbortSignal} signal @param {Host} host */
export function overviewScreen(signal, host) {
  const [rules, course] = [LESSONS.map(({ id }) => rulesHead(id)), COURSE.map(courseHead)];
  const knowsRules = rules.every(isDone) || course.some(isDone);
  const main = html(
    "main",
    {},
    html("h1", { class: "unseen" }, t("nav.learn")),
    nextStep(rules, course),
    proposal(signal, host),
    references(),
    series("rules", rules, !knowsRules),
    series("course", course, true),
  );
  return page("overview", main);
}
