// Links to a lesson, from a term or a mistake.

import { lessonFor } from "../model/course.js";
import { html } from "../ui/dom.js";
import { t } from "../ui/text.js";

/** "Lesson: its title". @param {string} address what follows `#/`; it begins with `learn/ID` or `course/ID` */
export function lessonLink(address) {
  const [series, id] = address.split("/");
  const title = t(series === "course" ? `course.${id}` : `lesson.${id}`);
  return html("a", { class: "lesson-link", href: `#/${address}` }, t("learn.lesson", { title }));
}

/** To the lesson for a kind of mistake. @param {string} kind */
export const lessonLinkFor = (kind) => lessonLink(`course/${lessonFor(kind)}`);
