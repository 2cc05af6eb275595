// The lessons of a series, with a mark on those that she has finished.

import { COURSE, courseLink, courseName } from "../model/course.js";
import { html } from "../ui/dom.js";
import { finishedLessons } from "../ui/settings.js";
import { t } from "../ui/text.js";

/** @typedef {{href: string, title: string, idea?: string, finished: boolean}} LessonHead */

/** @param {string} id of a lesson on the rules @returns {LessonHead} */
export const rulesHead = (id) => ({
  href: `#/learn/${id}`,
  title: t(`lesson.${id}`),
  finished: finishedLessons().includes(id),
});

/** @param {string} id of a lesson of the course @returns {LessonHead} */
export const courseHead = (id) => ({
  href: courseLink(id),
  title: t(`course.${id}`),
  idea: t(`course.${id}.idea`),
  finished: finishedLessons().includes(courseName(id)),
});

export const finishedMark = () =>
  html("span", { role: "img", "aria-label": t("learn.finished") }, "✓");

/** Beside a lesson, or in its menu. @param {LessonHead[]} lessons @param {string} current its address */
export function contents(lessons, current) {
  const items = lessons.map(({ href, title, finished }) => {
    const link = { href, "aria-current": href === current && "step" };
    return html("li", {}, html("a", link, title, finished && finishedMark()));
  });
  return html("ol", { class: "contents" }, ...items);
}

/** @param {string} current a lesson's ID */
export const courseContents = (current) => contents(COURSE.map(courseHead), courseLink(current));
