// The screens beside the first one, the rules, the table and the club's, by the first part of their
// address.

import { accountScreen, barredScreen } from "../features/account/screen.js";
import { EditorScreen } from "../features/editor/screen.js";
import { glossaryScreen } from "../features/glossary/screen.js";
import { LessonScreen } from "../features/learn/lesson-screen.js";
import { LESSONS } from "../features/learn/lessons.js";
import { overviewScreen } from "../features/learn/overview-screen.js";
import { lobbyScreen } from "../features/lobby/screen.js";
import { rankingScreen } from "../features/players/ranking-screen.js";
import { CourseScreen } from "../features/practice/course-screen.js";
import { PracticeScreen } from "../features/practice/screen.js";
import { realBoardScreen } from "../features/real-board/screen.js";
import { reviewLoadingScreen } from "../features/review/loading-screen.js";
import { collectionScreen } from "../features/search/collection-screen.js";
import { searchScreen } from "../features/search/screen.js";
import { studyScreen } from "../features/study/screen.js";
import { starsScreen } from "../features/study/stars-screen.js";
import { COURSE } from "../model/course.js";
import { onDevice } from "../model/place.js";
import { CLUB_SCREENS, isId } from "../model/screens.js";
import { mistakesLink } from "../model/search-address.js";
import { hasText } from "../ui/text.js";
import { host } from "./host.js";

export { barredScreen };

/** @type {Routes} */
const WITH_OTHERS = {
  me: accountScreen,
  lobby: (signal, action, player) => lobbyScreen(signal, host, action, player),
  ranking: rankingScreen,
};

/** @type {Routes} */
const ALONE = {
  board: (signal, part) => realBoardScreen(signal, host, part),
  // A GNU ID can have slashes in it.
  position: (signal, ...parts) => new EditorScreen(signal, host, parts.join("/")),
  learn(signal, name) {
    const lesson = LESSONS.find(({ id }) => id === name);
    return lesson ? new LessonScreen(signal, host, lesson) : overviewScreen(signal, host);
  },
  glossary: glossaryScreen,
  course: (signal, lesson = "", part = "") =>
    COURSE.includes(lesson)
      ? new CourseScreen(signal, host, lesson, { idea: part === "idea" })
      : overviewScreen(signal, host),
  review: (signal, table = "") =>
    isId(table) ? reviewLoadingScreen(signal, host, { table }) : studyScreen(signal, host),
  reviews: (signal, id = "", at = "") =>
    isId(id) ? reviewLoadingScreen(signal, host, { id, at }) : studyScreen(signal, host),
  search: searchScreen,
  collection: (signal, id = "") =>
    /^[0-9a-f]+$/.test(id) ? collectionScreen(signal, id) : studyScreen(signal, host),
  positions: (signal, group = "") =>
    group === "starred" ? starsScreen(signal) : groupScreen(signal, group),
  practise: (signal, deck = "", back = "") =>
    isDeck(deck) ? new PracticeScreen(signal, host, { deck, back }) : groupScreen(signal, deck),
};

/** @type {Routes} */
export const ROUTES = { ...ALONE, ...WITH_OTHERS };

// Only here, since a server's page loads none of a device's modules.
if (onDevice) {
  const { aloneScreen, deviceScreen } = await import("../features/device/screen.js");
  for (const name of [...Object.keys(WITH_OTHERS), ...CLUB_SCREENS]) ROUTES[name] = aloneScreen;
  ROUTES.device = ROUTES.me = deviceScreen;
}

/** @param {string} text */
const isDeck = (text) => /^(daily|openings|review-[0-9a-f]+-\d+|collection-[0-9a-f]+)$/.test(text);

/** A bookmark can name a kind of mistake or a phase. @param {AbortSignal} signal @param {string} group */
const groupScreen = (signal, group) =>
  /^(kind|phase)-/.test(group) && hasText(group.replace("-", "."))
    ? searchScreen(signal, mistakesLink(group).split("/")[2])
    : studyScreen(signal, host);
