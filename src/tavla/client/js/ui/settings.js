// Preferences, kept in this browser.

const KEY = "tavla.settings.1";

const DEFAULTS = {
  language: "auto",
  theme: "auto",
  finish: "walnut",
  colour: "white",
  home: "right",
  speed: "normal",
  numbers: true,
  pips: true,
  sound: true,
  callRolls: true,
  noConfirm: false,
  autoRoll: false,
  autoForced: false,
  autoBearOff: false,
  tutor: false,
  // The last choices on the first screen, and the finished lessons.
  opponent: "computer",
  level: 2,
  length: 5,
  hitAndRun: false,
  typedDice: false,
  clock: "",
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

/** @returns {Partial<Settings>} */
function stored() {
  try {
    const defaults = /** @type {Record<string, unknown>} */ (DEFAULTS);
    const saved = Object.entries(JSON.parse(localStorage.getItem(KEY) ?? "{}"));
    return Object.fromEntries(
      saved.filter(([key, value]) => typeof value === typeof defaults[key]),
    );
  } catch {
    return {};
  }
}

export const settings = { ...DEFAULTS, ...stored() };

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  Object.assign(settings, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...changes }));
  } catch {
    // Storage is off or full: the choice still holds until the page closes.
  }
  dispatchEvent(new Event("settings"));
}

/** The colour of a player's checkers. @param {number} player */
export const colourOf = (player) =>
  (settings.colour === "white") === (player === 0) ? "white" : "black";
