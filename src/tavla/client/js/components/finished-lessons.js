// Which lessons she has finished. One on the rules goes by its ID, and one of the course by `courseName`.

import { changeSettings, settings } from "../ui/settings.js";

const finished = () => settings.lessonsDone.split(" ").filter(Boolean);

/** @param {string} name */
export const isFinished = (name) => finished().includes(name);

/** @param {string} name */
export function markFinished(name) {
  if (!isFinished(name)) changeSettings({ lessonsDone: [...finished(), name].join(" ") });
}
