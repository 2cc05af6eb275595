// Shows the screen that the address names. An address is `#/name/argument/detail`.

import { askWith, clockNews, running, STAYS } from "../components/matches/running-clocks.js";
import { barred, isStranger } from "../components/players/me.js";
import { homeScreen } from "../features/home/screen.js";
import { rulesScreen } from "../features/learn/rules-screen.js";
import { onDevice } from "../model/place.js";
import { renewal } from "../model/renewal.js";
import { retry } from "../model/retry.js";
import { CLUB_SCREENS } from "../model/screens.js";
import { jsonFile, request } from "../net/http.js";
import { isOutdated } from "../net/version.js";
import { readNote } from "../ui/storage.js";
import { host } from "./host.js";
import { lazily } from "./later.js";
import { offline } from "./offline.js";
import {
  awayScreen,
  emptyScreen,
  startScreen,
  strangerScreen,
  unableScreen,
} from "./waiting-screens.js";

const RELOAD_MILLISECONDS = 3000;
/** From the start, a new match waits so long at most for the server to say where her clocks run. */
const CLOCKS_MILLISECONDS = 3000;
const FOR_MEMBERS = ["lobby", "ranking", "player", "tournaments", "seasons"];

/** @type {AppScreen | undefined} */
let current;
const leaveScreen = renewal();
let isStarted = false;
/** Why the page cannot start, or cannot load its other screens. @type {Refusal | undefined} */
let outage;
const table = lazily(() => import("../features/table/screen.js"));
const terms = lazily(() => import("../features/home/terms-dialog.js"));
const others = lazily(() => import("./screens.js"), ["table", "others"]);
const club = lazily(() => import("./club-screens.js"), ["table", "others", "club"]);
const glossary = lazily(() => import("../components/glossary.js"));

/** An empty screen, until its module has come. @param {{load: () => Promise<unknown>, module: unknown}} part @param {AbortSignal} signal */
function standInFor(part, signal) {
  showOnceLoaded(part, signal);
  return emptyScreen();
}

/**
 * A browser never asks again for a module that it failed to get, so that takes a reload.
 * @param {{load: () => Promise<unknown>, module: unknown}} part @param {AbortSignal} signal
 */
async function showOnceLoaded(part, signal) {
  await part.load();
  if (signal.aborted) return;
  if (part.module) return show(screenAtAddress);
  // At a new address each time: the browser's cache would answer even without a connection.
  const ask = () =>
    onDevice ? jsonFile(`../../site.json?${Date.now()}`) : request("GET /health", {});
  await retry(ask, new AbortController().signal, showOutage);
  setTimeout(() => location.reload(), RELOAD_MILLISECONDS - performance.now());
}

/** @param {AbortSignal} signal */
function firstScreen(signal) {
  async function loadTerms() {
    await terms.load();
    return terms.module ?? showOnceLoaded(terms, signal);
  }
  return homeScreen(signal, host, loadTerms, offline);
}

/** The rules can be read without it, as while the server is away. */
async function glossaryIfAvailable() {
  if (isStarted && !outage) await glossary.load();
  return glossary.module;
}

/** @param {AbortSignal} signal @returns {AppScreen} */
function screenAtAddress(signal) {
  const [, name, ...parts] = location.hash.split("/");
  const [argument, detail] = parts;
  if (name === "rules" && !barred) return rulesScreen(signal, glossaryIfAvailable());
  if (name === "board" && argument === "score" && !barred) {
    // Keeping score needs no host, only its files, which the browser may have kept.
    if (others.module) return others.module.ROUTES.board(signal, argument);
    if (outage || offline?.unable)
      others.load().then(() => others.module && !signal.aborted && show(screenAtAddress));
  }
  if (offline?.unable) return unableScreen(offline.unable());
  if (outage) return awayScreen(outage, offline?.whileAway);
  if (!isStarted) return emptyScreen();
  if (name === "start" && !onDevice) return startScreen(signal, argument);
  if (!name && !barred) return firstScreen(signal);
  if (name === "table" && /^\w+$/.test(argument ?? "") && !barred)
    return table.module?.tableScreen(signal, host, argument, detail) ?? standInFor(table, signal);
  if (FOR_MEMBERS.includes(name) && isStranger() && !barred) return strangerScreen();
  if (CLUB_SCREENS.includes(name) && !onDevice && (!barred || name === "owner"))
    return club.module?.ROUTES[name](signal, argument, detail) ?? standInFor(club, signal);
  if (!others.module) return standInFor(others, signal);
  const { ROUTES, barredScreen } = others.module;
  if (barred) return barredScreen();
  return Object.hasOwn(ROUTES, name) ? ROUTES[name](signal, ...parts) : firstScreen(signal);
}

/** @param {(signal: AbortSignal) => AppScreen} make */
function show(make) {
  current = make(leaveScreen());
  document.getElementById("screen")?.replaceChildren(current.element);
  if (isStarted) updateMatchBar();
}

/** The bar comes with the table's module, so that going back to the table leaves no gap. */
async function updateMatchBar() {
  if (!table.module && (readNote(STAYS) || running?.size)) await table.load();
  table.module?.resetMatchBar(host, !!barred);
}

clockNews.addEventListener("running", () =>
  table.module ? table.module.showMatchBar(host) : updateMatchBar(),
);

/** The question comes with the table's module, which is there whenever a match can be at stake. */
function askOnceClocksAreKnown() {
  const known = new Promise((resolve) => {
    clockNews.addEventListener("running", resolve, { once: true });
    setTimeout(resolve, CLOCKS_MILLISECONDS);
  });
  askWith(async (id) => {
    await known;
    if (!table.module) await updateMatchBar();
    return table.module?.askAboutAnother(id) ?? true;
  });
}

export function followAddress() {
  if (isOutdated) return location.reload(); // between two screens, that loses nothing
  for (const dialog of document.querySelectorAll("dialog:not(.stays)")) dialog.remove();
  show(screenAtAddress);
  scrollTo(0, 0);
}

/** @param {Refusal} [refusal] without one, the server is back */
export function showOutage(refusal) {
  const isNew = refusal && refusal.code !== outage?.code;
  outage = refusal;
  if (isNew) show(screenAtAddress);
}

/** The table is fetched at the first press, which most often leads there. */
export function startRouting() {
  isStarted = !outage;
  if (!onDevice) askOnceClocksAreKnown();
  followAddress();
  const fetchTable = () => isOutdated || offline?.unable || table.load();
  for (const sign of ["pointerdown", "keydown"]) addEventListener(sign, fetchTable, { once: true });
}

/** Make the screen anew, in the present language. */
export const translateScreen = () =>
  show((signal) => current?.reopen?.(signal) ?? screenAtAddress(signal));

/** The same for the checkers' colours, which the screens without `reopen` follow by themselves. */
export const recolourScreen = () => current?.reopen && translateScreen();
