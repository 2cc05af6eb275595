// The screens beside the first one, the rules and the table, by the first part of their address.

import { accountScreen, barredScreen } from "../features/account/screen.js";
import { EditorScreen } from "../features/editor/screen.js";
import { LessonScreen } from "../features/learn/lesson-screen.js";
import { LESSONS } from "../features/learn/lessons.js";
import { lobbyScreen } from "../features/lobby/screen.js";
import { ownerScreen } from "../features/owner/screen.js";
import { profileScreen } from "../features/players/profile-screen.js";
import { rankingScreen } from "../features/players/ranking-screen.js";
import { PracticeScreen } from "../features/practice/screen.js";
import { ReviewLoadingScreen } from "../features/review/loading-screen.js";
import { positionsScreen } from "../features/study/positions-screen.js";
import { studyScreen } from "../features/study/screen.js";
import { newTournamentScreen, tournamentsScreen } from "../features/tournament/list-screen.js";
import { printScreen } from "../features/tournament/print-screen.js";
import { TournamentScreen } from "../features/tournament/screen.js";
import { tvScreen } from "../features/tournament/tv-screen.js";
import { hasText } from "../ui/text.js";
import { host } from "./host.js";

export { barredScreen };

/** @type {Record<string, (argument?: string, detail?: string) => import("./router.js").Screen>} */
export const ROUTES = {
  position: (address = "") => new EditorScreen(host, address),
  learn: (name) => new LessonScreen(host, LESSONS.find(({ id }) => id === name) ?? LESSONS[0]),
  me: accountScreen,
  owner: ownerScreen,
  lobby: (action, player) => lobbyScreen(host, action, player),
  player: profileScreen,
  ranking: rankingScreen,
  tournaments: (what) => (what === "new" ? newTournamentScreen() : tournamentsScreen()),
  tournament: (id = "", tab = "") =>
    isId(id) ? new TournamentScreen(id, tab) : tournamentsScreen(),
  tv: (id = "") => (isId(id) ? tvScreen(id) : tournamentsScreen()),
  print: (id = "", what = "draw") => (isId(id) ? printScreen(id, what) : tournamentsScreen()),
  review: (table = "") => (isId(table) ? new ReviewLoadingScreen(host, { table }) : studyScreen()),
  reviews: (id = "", at = "") =>
    isId(id) ? new ReviewLoadingScreen(host, { id, at }) : studyScreen(),
  positions: (group = "") =>
    group === "starred" || isGroup(group) ? positionsScreen(group) : studyScreen(),
  practise(deck = "") {
    const isDeck = /^(daily|openings|review-[0-9a-f]+-\d+)$/.test(deck) || isGroup(deck);
    return isDeck ? new PracticeScreen(host, deck) : studyScreen();
  },
};

/** @param {string} text */
const isId = (text) => /^[0-9a-f]+$/.test(text);

/** Whether it names a kind of mistake, or a phase. @param {string} text */
const isGroup = (text) => /^(kind|phase)-/.test(text) && hasText(text.replace("-", "."));
