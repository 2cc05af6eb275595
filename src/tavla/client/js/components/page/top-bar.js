// The strip above every screen, for running clocks and calls. Screens make room for it by
// `--top-bar`, its height. That moves them, so the height changes only while no hand is at work,
// unless a clock would stay hidden. Whenever its parts have moved, it sends a `topbar` event.

import { html } from "../../ui/dom.js";

/** @typedef {"clocks" | "calls" | "push"} PartName */

/** How long after a press another is likely to be on its way. */
const CALM_MILLISECONDS = { page: 700, board: 2000, halfMove: 10_000 };
/** How long a clock waits for calm at most. The shortest delay of a turn on offer is 10 seconds. */
const CLOCK_MILLISECONDS = { lifted: 1500, pressed: 3000 };

const parts = html("div");
const strip = html("aside", { class: "top-bar" }, parts);
/** @type {Map<PartName, HTMLElement | undefined>} */
const wanted = new Map();
/** The pointers that are down. @type {Set<number>} */
const pressing = new Set();
let lastPress = { at: -Infinity, onBoard: false };
/** Where the keyboard last was outside a dialog, if that is in the strip. @type {HTMLElement | null} */
let focused = null;
/** Since when a clock has waited for its room. @type {number | undefined} */
let clockHiddenSince;
let height = 0;
let timer = 0;

/** The milliseconds until the screen may move. */
function untilCalm() {
  const { page, board, halfMove } = CALM_MILLISECONDS;
  if (pressing.size) return page;
  const isHalfway = document.querySelector('.stage .undo[aria-disabled="false"]');
  const pause = lastPress.onBoard ? (isHalfway ? halfMove : board) : page;
  return lastPress.at + pause - performance.now();
}

/** The milliseconds until it has to. */
function untilClockIsDue() {
  const clocks = wanted.get("clocks");
  const isHidden = clocks && (clocks.parentNode !== parts || clocks.offsetHeight > height + 1);
  clockHiddenSince = isHidden ? (clockHiddenSince ?? performance.now()) : undefined;
  const patience = CLOCK_MILLISECONDS[pressing.size ? "pressed" : "lifted"];
  return (clockHiddenSince ?? Infinity) + patience - performance.now();
}

/** Outside a modal dialog nothing takes a press, so the strip goes into the topmost. */
function place() {
  const dialog = parts.firstChild && [...document.querySelectorAll("dialog[open]")].at(-1);
  if (strip.parentNode === (dialog ?? document.body)) return;
  if (dialog) dialog.append(strip);
  else document.body.prepend(strip);
  if (!dialog) focused?.focus();
  dispatchEvent(new Event("topbar"));
}

function update() {
  clearTimeout(timer);
  const wait = Math.min(untilCalm(), untilClockIsDue());
  if (wait > 0) {
    timer = setTimeout(update, Math.min(wait, CALM_MILLISECONDS.page));
    return;
  }
  clockHiddenSince = undefined;
  const urgent = [wanted.get("clocks"), wanted.get("calls")].flatMap((part) => part ?? []);
  const shown = urgent.length ? urgent : [wanted.get("push") ?? []].flat(); // that offer can wait
  const isNew = shown.some((part) => part.parentNode !== parts);
  // One by one, since a part that was moved would lose the focus.
  for (const part of [...parts.children]) if (!shown.some((one) => one === part)) part.remove();
  for (const [at, part] of shown.entries())
    if (part.parentNode !== parts) parts.insertBefore(part, parts.children[at] ?? null);
  place();
  const needed = Math.ceil(parts.getBoundingClientRect().height);
  if (!isNew && height === needed) return;
  dispatchEvent(new Event("topbar"));
  height = needed;
  const top = scrollY;
  document.documentElement.style.setProperty("--top-bar", `${height}px`);
  scrollTo(scrollX, top); // or the browser would hold a scrolled page still, under the strip
}

/** @param {PointerEvent} event */
function notePress({ type, pointerId, target, isPrimary }) {
  if (type !== "pointerdown") {
    if (pressing.delete(pointerId)) lastPress.at = performance.now();
    return;
  }
  focused = null;
  if (isPrimary) pressing.clear(); // a release can get lost
  // A press on the strip itself is answered at once.
  const within = (/** @type {string} */ part) => target instanceof Element && target.closest(part);
  if (within(".top-bar")) lastPress.at = -Infinity;
  else pressing.add(pointerId);
  lastPress.onBoard = !!within(".board");
}

/** A new screen has nothing under the finger yet. */
function startAfresh() {
  pressing.clear();
  focused = null;
  lastPress = { at: -Infinity, onBoard: false };
  update();
}

for (const type of /** @type {const} */ (["pointerdown", "pointerup", "pointercancel"]))
  addEventListener(type, notePress, { capture: true });
// A finger that scrolls is no longer a pointer.
for (const type of ["touchmove", "wheel"])
  addEventListener(type, () => (lastPress.at = performance.now()), { passive: true });
addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLElement && !target.closest("dialog"))
    focused = target.closest(".top-bar :focus-visible");
});
addEventListener("hashchange", startAfresh);
new ResizeObserver(() => requestAnimationFrame(update)).observe(parts);
new MutationObserver(place).observe(document.body, { childList: true });
place();

export const topBar = {
  /** @param {PartName} name @param {HTMLElement} [element] without one, the part is removed */
  show(name, element) {
    if (wanted.get(name) === element) return;
    wanted.set(name, element);
    update();
  },
};
