// The screens that `CLUB_SCREENS` names. The static site is built without them.

import { ownerScreen } from "../features/owner/screen.js";
import { profileScreen } from "../features/players/profile-screen.js";
import { openPairingScreen } from "../features/real-board/tournament/open-screen.js";
import { seasonPrintScreen, seasonTvScreen } from "../features/season/displays.js";
import { memberScreen } from "../features/season/member-screen.js";
import { newSeasonScreen } from "../features/season/new-screen.js";
import { nightScreen } from "../features/season/night-screen.js";
import { seasonScreen } from "../features/season/screen.js";
import { newTournamentScreen, tournamentsScreen } from "../features/tournament/list-screen.js";
import { ownScoresScreen } from "../features/tournament/own-scores.js";
import { printScreen } from "../features/tournament/print-screen.js";
import { tournamentScreen } from "../features/tournament/screen.js";
import { tvScreen } from "../features/tournament/tv-screen.js";
import { isId } from "../model/screens.js";

/** @type {Routes} */
export const ROUTES = {
  owner: ownerScreen,
  player: profileScreen,
  tournaments: (signal, what) =>
    what === "scores"
      ? ownScoresScreen(signal)
      : (what === "new" ? newTournamentScreen : tournamentsScreen)(signal),
  tournament: (signal, id = "", tab = "") =>
    isId(id) ? tournamentScreen(signal, id, tab) : tournamentsScreen(signal),
  tv: (signal, id = "") => (isId(id) ? tvScreen(signal, id) : tournamentsScreen(signal)),
  score: (signal, id = "", pairing = "") =>
    isId(id) ? openPairingScreen(signal, id, pairing) : tournamentsScreen(signal),
  print: (signal, id = "", what = "draw") =>
    isId(id) ? printScreen(signal, id, what) : tournamentsScreen(signal),
  seasons: (signal, what, earlier = "") =>
    what === "new" ? newSeasonScreen(signal, earlier) : tournamentsScreen(signal),
  season(signal, id = "", part = "") {
    if (!isId(id)) return tournamentsScreen(signal);
    if (part === "night") return nightScreen(signal, id);
    if (part === "tv") return seasonTvScreen(signal, id);
    if (part === "print" || part === "poster")
      return seasonPrintScreen(signal, id, part === "poster");
    return seasonScreen(signal, id, part);
  },
  member: (signal, id = "", number = "") =>
    isId(id) && /^\d{1,9}$/.test(number)
      ? memberScreen(signal, id, +number)
      : tournamentsScreen(signal),
};
