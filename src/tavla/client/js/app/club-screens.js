// The screens that `CLUB_SCREENS` names. The static site is built without them.

import { profileScreen } from "../features/players/profile-screen.js";
import { openPairingScreen } from "../features/real-board/tournament/open-screen.js";
import { newTournamentScreen, tournamentsScreen } from "../features/tournament/list-screen.js";
import { printScreen } from "../features/tournament/print-screen.js";
import { tournamentScreen } from "../features/tournament/screen.js";
import { tvScreen } from "../features/tournament/tv-screen.js";
import { isId } from "../model/screens.js";

/** @type {Routes} */
export const ROUTES = {
  player: profileScreen,
  tournaments: (signal, what) => (what === "new" ? newTournamentScreen : tournamentsScreen)(signal),
  tournament: (signal, id = "", tab = "") =>
    isId(id) ? tournamentScreen(signal, id, tab) : tournamentsScreen(signal),
  tv: (signal, id = "") => (isId(id) ? tvScreen(signal, id) : tournamentsScreen(signal)),
  score: (signal, id = "", pairing = "") =>
    isId(id) ? openPairingScreen(signal, id, pairing) : tournamentsScreen(signal),
  print: (signal, id = "", what = "draw") =>
    isId(id) ? printScreen(signal, id, what) : tournamentsScreen(signal),
  seasons: tournamentsScreen,
  season: tournamentsScreen,
  member: tournamentsScreen,
};
