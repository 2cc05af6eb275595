// Makes one press do one thing, on every screen: a held key does not repeat a command, and the
// second half of a double tap does not press whatever the first half brought up.

/** From lifting the finger to putting it down again. */
const DOUBLE_TAP_MILLISECONDS = 350;
const DOUBLE_TAP_PIXELS = 40;
const MOVING_KEYS = /^(Arrow|Page|Tab$)/;
const TEXT_FIELDS = "textarea, input:not([type=checkbox], [type=radio], [type=file])";

/** The last tap that counted. @type {{end: PointerEvent, onCommand: boolean} | undefined} */
let last;
let press = { byMouse: true, onCommand: false, second: false };

export function ignoreSlips() {
  const capture = { capture: true };
  addEventListener("keydown", (event) => isHeldCommand(event) && ignore(event), capture);
  addEventListener("pointerdown", beginPress, capture);
  addEventListener("pointerup", endPress, capture);
  addEventListener("mousedown", filterClick, capture);
  addEventListener("click", filterClick, capture);
}

/** @param {KeyboardEvent} event */
function isHeldCommand({ repeat, key, target, ctrlKey, metaKey }) {
  const typing = target instanceof Element && target.matches(TEXT_FIELDS) && key !== "Enter";
  return repeat && !typing && !ctrlKey && !metaKey && !MOVING_KEYS.test(key);
}

/**
 * Whether a tap here does something that is not meant to be done twice. Controls within
 * `data-repeats` are meant to be, and a dialog itself is pressed only on its backdrop.
 * @param {EventTarget | null} target
 */
const isCommand = (target) =>
  target instanceof Element &&
  (target.matches("dialog") || !!target.closest("a, button, .dice")) &&
  !target.closest("[data-repeats]");

/** @param {PointerEvent} event @param {PointerEvent} earlier */
const closelyFollows = ({ timeStamp, x, y }, earlier) =>
  timeStamp - earlier.timeStamp < DOUBLE_TAP_MILLISECONDS &&
  Math.hypot(x - earlier.x, y - earlier.y) < DOUBLE_TAP_PIXELS;

/** @param {PointerEvent} event */
function beginPress(event) {
  const onCommand = isCommand(event.target);
  const second = !!last && (onCommand || last.onCommand) && closelyFollows(event, last.end);
  press = { byMouse: event.pointerType === "mouse", onCommand, second };
  if (second && !press.byMouse) ignore(event); // the board moves checkers without a click
}

/** @param {PointerEvent} event */
function endPress(event) {
  if (!press.second || press.byMouse) last = { end: event, onCommand: press.onCommand };
}

/**
 * `detail` counts a mouse's clicks, but not every browser's taps. It is 0 for the keyboard.
 * @param {MouseEvent} event
 */
function filterClick(event) {
  if (press.second && event.detail > (press.byMouse ? 1 : 0)) ignore(event);
}

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
