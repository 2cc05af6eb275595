// Mouse, pen and finger on the board: hovering, tapping and dragging.

/** @import { Board } from "./board.js" */

const DRAG_PIXELS = 7;

/** @param {XY} one @param {XY} other */
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** @param {Board} board @param {SVGSVGElement} surface */
export function listenToPointer(board, surface) {
  /** @type {{down: PointerEvent, spot: number, dragging?: boolean} | undefined} */
  let press;

  /** @param {PointerEvent} event */
  const placeOf = ({ clientX, clientY }) =>
    new DOMPoint(clientX, clientY).matrixTransform(surface.getScreenCTM()?.inverse());
  /** @param {PointerEvent} event */
  const spotOf = (event) =>
    event.target instanceof Element && event.target.closest(".dice")
      ? undefined
      : board.spotAt(placeOf(event));

  surface.addEventListener("pointerdown", (event) => {
    const spot = spotOf(event);
    if (press || event.button !== 0 || spot === undefined) return;
    press = { down: event, spot };
    surface.setPointerCapture(event.pointerId);
    board.state.input?.point?.(spot);
  });

  surface.addEventListener("pointermove", (event) => {
    if (!press && event.pointerType === "mouse") board.state.input?.point?.(spotOf(event));
    if (press?.down.pointerId !== event.pointerId) return;
    press.dragging ||= distance(event, press.down) > DRAG_PIXELS;
    if (!press.dragging) return;
    board.state.input?.drag?.(press.spot, placeOf(event));
  });

  surface.addEventListener("pointerup", (event) => {
    if (press?.down.pointerId !== event.pointerId) return;
    const { spot } = press;
    const target = press.dragging ? board.spotAt(placeOf(event)) : spot;
    // A touch that moved only a little counts as a tap, even if it began a drag.
    const slipped = distance(event, press.down) < 3 * DRAG_PIXELS;
    const tapped = !press.dragging || (slipped && target === spot && event.pointerType === "touch");
    press = undefined;
    board.state.input?.point?.(undefined);
    if (tapped) board.state.input?.tap(spot);
    else board.state.input?.drop?.(spot, target);
    board.set({ dragged: null });
  });

  surface.addEventListener("lostpointercapture", (event) => {
    if (press?.down.pointerId !== event.pointerId) return;
    press = undefined;
    board.state.input?.point?.(undefined);
    board.set({ dragged: null });
  });

  surface.addEventListener("pointerleave", () => press || board.state.input?.point?.(undefined));
}
