// Preferences, kept in this browser. A server's cookie has a copy, since Safari erases the original
// after seven days without a visit.

import { onDevice } from "../model/place.js";
import { request } from "../net/backend.js";
import { readStored, store } from "./storage.js";

const KEY = "tavla.settings.1";
const COOKIE_LENGTH = 3000;
const COPY_MILLISECONDS = 3000;

const DEFAULTS = {
  language: "auto",
  theme: "auto",
  finish: "walnut",
  colour: "white",
  home: "right",
  lying: false,
  speed: "normal",
  numbers: true,
  pips: true,
  sound: true,
  callRolls: true,
  noConfirm: false,
  autoRoll: false,
  autoForced: false,
  autoBearOff: false,
  tutor: /** @type {boolean | null} */ (null), // until she chooses, it is on at level 1 only
  // The last choices on the first screen, and the finished lessons.
  opponent: "computer",
  level: 2,
  levelAnswered: "", // the level at which she last answered an offer of the next, and her wins then
  length: 5,
  hitAndRun: false,
  typedDice: false,
  clock: "",
  quickClock: true,
  teaching: false,
  ownName: "",
  firstName: "",
  secondName: "",
  lessonsDone: "",
  // Table talk: the muted opponents, and the times of the remarks that were read last.
  muted: "",
  remarksRead: "",
};

/** @typedef {typeof DEFAULTS} Settings */

/** @param {() => string | null | undefined} read gives JSON @returns {Partial<Settings>} */
function parsed(read) {
  try {
    const defaults = /** @type {Record<string, unknown>} */ (DEFAULTS);
    const saved = Object.entries(JSON.parse(read() ?? "{}"));
    return Object.fromEntries(
      saved.filter(
        ([key, value]) => key in defaults && typeof value === typeof (defaults[key] ?? false),
      ),
    );
  } catch {
    return {};
  }
}

const stored = () => parsed(() => readStored(KEY));

export const settings = { ...DEFAULTS, ...stored() };

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  Object.assign(settings, changes);
  store(KEY, JSON.stringify({ ...stored(), ...changes }));
  dispatchEvent(new Event("settings"));
  if (!onDevice) copying = copying.then(sendCopy);
}

/** @param {string | null} text */
const exchange = (text) =>
  request("POST /api/settings", {
    body: { text },
    signal: AbortSignal.timeout(COPY_MILLISECONDS),
  }).catch(() => null);

/** @type {Promise<unknown>} */
let copying = Promise.resolve();
let copied = "";

/** Table talk's lists are left out where they would not fit. */
async function sendCopy() {
  const { remarksRead, muted, ...rest } = stored();
  const texts = [{ ...rest, muted }, rest].map((part) => encodeURIComponent(JSON.stringify(part)));
  const text = texts.find(({ length }) => length <= COOKIE_LENGTH);
  if (text && text !== copied && Object.keys(rest).length && (await exchange(text))) copied = text;
}

/** Renew the cookie's copy, or take it back if the browser has lost the original. */
export async function restoreSettings() {
  if (onDevice) return;
  if (Object.keys(stored()).length) copying = copying.then(sendCopy);
  else {
    copied = (await exchange(null))?.text ?? "";
    if (copied) changeSettings(parsed(() => decodeURIComponent(copied)));
  }
}

/** Whether a setting has ever been chosen. @param {keyof Settings} key */
export const isChosen = (key) => key in stored();

/** @param {string} [list] */
const namesIn = (list = "") => list.split(" ").filter(Boolean);

/** Read from the store, since she may have finished one in another tab. */
export const finishedLessons = () => namesIn(stored().lessonsDone);

/** @param {string} lesson the ID of one on the rules, or the `courseName` of one of the course */
export function markFinished(lesson) {
  const finished = finishedLessons();
  if (!finished.includes(lesson)) changeSettings({ lessonsDone: [...finished, lesson].join(" ") });
}

export const settingsAsText = () => JSON.stringify(stored());

/** Add the settings of a backup. What has been chosen here stays. @param {string | null} text */
export function adoptSettings(text) {
  const saved = parsed(() => text);
  const lessons = [...finishedLessons(), ...namesIn(saved.lessonsDone)];
  changeSettings({ ...saved, ...stored(), lessonsDone: [...new Set(lessons)].join(" ") });
}

/** Whether the tutor is on at a table that allows help. @param {Setup} setup */
export const isTutored = ({ seats }) => settings.tutor ?? seats.some(({ level }) => level === 1);

/** The colour of a player's checkers. @param {number} player */
export const colourOf = (player) =>
  (settings.colour === "white") === (player === 0) ? "white" : "black";
