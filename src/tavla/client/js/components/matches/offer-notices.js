// What the player is told about her offers. It is kept untranslated, since the language can change.

/**
 * @typedef {object} OfferNotice
 * @property {string} id one with the same takes its place
 * @property {Refusal} [refusal]
 * @property {string} [key] of its text, if it is no refusal
 * @property {Offer} [offer] the one that it is about
 * @property {boolean} [canRepeat] she may want to make that offer again
 */

/** The ID of the one notice that goes by itself, once she has had time to read it. */
export const BRIEF = "brief";
const BRIEF_MILLISECONDS = 8000;

/** @type {OfferNotice[]} */
export let notices = [];
let timer = 0;

export const announceChange = () => dispatchEvent(new Event("offers"));

function restartTimer() {
  clearTimeout(timer);
  if (!document.hidden && notices.some(({ id }) => id === BRIEF))
    timer = setTimeout(() => dismiss(BRIEF), BRIEF_MILLISECONDS);
}

/** @param {OfferNotice} notice */
export function tell(notice) {
  notices = [notice, ...notices.filter(({ id }) => id !== notice.id)];
  restartTimer();
  announceChange();
}

/** @param {string} [id] without one, all go */
export function dismiss(id) {
  notices = notices.filter((notice) => id && notice.id !== id);
  announceChange();
}

/** The server answers again, and the notice would hide the call that she can now try again. */
export function dismissOutage() {
  if (notices.some(({ refusal }) => refusal?.code === "offline")) dismiss(BRIEF);
}

document.addEventListener("visibilitychange", restartTimer);
