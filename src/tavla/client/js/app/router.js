// Shows the screen that the address names. An address is `#/name/argument/detail`.

import { EditorScreen } from "../features/editor/screen.js";
import { homeScreen } from "../features/home/screen.js";
import { LessonScreen } from "../features/learn/lesson-screen.js";
import { LESSONS } from "../features/learn/lessons.js";
import { rulesScreen } from "../features/learn/rules-screen.js";
import { PracticeScreen } from "../features/practice/screen.js";
import { importScreen } from "../features/review/import-screen.js";
import { ReviewScreen } from "../features/review/screen.js";
import { reviewOf } from "../features/review/state.js";
import { tableScreen } from "../features/table/screen.js";

/** @type {Record<string, (argument?: string, detail?: string) => AppScreen>} */
const ROUTES = {
  table: (id = "", recoveryCode) =>
    /^\w+$/.test(id) ? tableScreen(id, recoveryCode) : homeScreen(),
  position: (address = "") => new EditorScreen(address),
  learn: (name) => new LessonScreen(LESSONS.find(({ id }) => id === name) ?? LESSONS[0]),
  rules: rulesScreen,
  review(id, version) {
    const review = reviewOf(id, version);
    return review ? new ReviewScreen(review) : importScreen();
  },
  practise(id, version) {
    const review = reviewOf(id, version);
    if (!review?.done) return ROUTES.review(id, version);
    return new PracticeScreen(review.mistakes, `#/review/${review.route}`);
  },
};

/** @type {AppScreen | undefined} */
let current;

/** Replace the screen by a new one for the present address. */
export function showScreen() {
  const [, name, argument, detail] = location.hash.split("/");
  current?.close?.();
  current = Object.hasOwn(ROUTES, name) ? ROUTES[name](argument, detail) : homeScreen();
  document.getElementById("screen")?.replaceChildren(current.element);
}

export function followAddress() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
  showScreen();
  scrollTo(0, 0);
}
