// Makes one press do one thing, on every screen: a held key does not repeat a command, and the
// second half of a double tap does not press whatever the first half brought up.

const DOUBLE_TAP_MILLISECONDS = 350;
const DOUBLE_TAP_PIXELS = 40;
const MOVING_KEYS = /^(Arrow|Page|Tab$)/;
const TEXT_FIELDS = "textarea, input:not([type=checkbox], [type=radio], [type=file])";

/** @type {{timeStamp: number, clientX: number, clientY: number} | undefined} */
let lastClick;
let byTouch = false;

export function ignoreSlips() {
  const capture = { capture: true };
  addEventListener("keydown", (event) => isHeldCommand(event) && ignore(event), capture);
  addEventListener("pointerdown", noteDevice, capture);
  addEventListener("mousedown", (event) => isSecondTap(event) && ignore(event), capture);
  addEventListener("click", filterClick, capture);
}

/** @param {PointerEvent} event */
function noteDevice({ pointerType }) {
  byTouch = pointerType === "touch";
}

/** @param {MouseEvent} event */
function filterClick(event) {
  if (isSecondTap(event)) ignore(event);
  else if (event.detail) lastClick = event; // a click by the keyboard has no detail
}

/** @param {KeyboardEvent} event */
function isHeldCommand({ repeat, key, target, ctrlKey, metaKey }) {
  const typing = target instanceof Element && target.matches(TEXT_FIELDS) && key !== "Enter";
  return repeat && !typing && !ctrlKey && !metaKey && !MOVING_KEYS.test(key);
}

/**
 * Controls within `data-repeats` are meant to be tapped in quick succession.
 * @param {MouseEvent} event
 */
function isSecondTap({ detail, timeStamp, clientX, clientY, target }) {
  // Not every browser counts taps in `detail`.
  if (!lastClick || !detail || (detail === 1 && !byTouch)) return false;
  if (target instanceof Element && target.closest(`[data-repeats], label, ${TEXT_FIELDS}`))
    return false;
  const distance = Math.hypot(clientX - lastClick.clientX, clientY - lastClick.clientY);
  return timeStamp - lastClick.timeStamp < DOUBLE_TAP_MILLISECONDS && distance < DOUBLE_TAP_PIXELS;
}

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
