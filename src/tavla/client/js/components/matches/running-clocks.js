// Which of her matches this page keeps in sight, and the question before she starts another. The
// first screen has only this; the rest comes with the table, from `features/table/followed.js` on.

/** The tab's note with the tables at which it stays while it shows other screens. */
export const STAYS = "tavla.table.1";

/** Her tables that the page follows, on the screen or in the top bar, and whether each awaits her. @type {Map<string, boolean>} */
export const inSight = new Map();

/** Those of them about which `mayLeaveForAnother` would ask. @type {Set<string>} */
export const atStake = new Set();

/** Fires "running" after `noteRunning`, "sight" when `inSight` has changed, and "view" at each of their views. */
export const clockNews = new EventTarget();

/** The tables at which a clock of hers runs. It is absent until the server has said. @type {Set<string> | undefined} */
export let running;

/** @param {string[]} tables */
export function noteRunning(tables) {
  running = new Set(tables);
  clockNews.dispatchEvent(new Event("running"));
}

/**
 * Whether she wants to go to another match. She is asked if one is at stake.
 * @type {(table?: string | null) => Promise<boolean>} `table` is the other match's, if it has one yet
 */
export let mayLeaveForAnother = async () => true;

/** @param {typeof mayLeaveForAnother} ask */
export function askWith(ask) {
  mayLeaveForAnother = ask;
}
