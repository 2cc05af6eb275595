// Turns this device's notifications on and off, and sets each kind.

import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { button, toggle } from "../../ui/widgets.js";
import { notePushOffered } from "../players/offer-push.js";
import { follow } from "./following.js";
import {
  chosenKinds,
  failureText,
  KINDS,
  keepInStep,
  obstacle,
  turnOff,
  turnOn,
} from "./subscription.js";

/** @param {import("../page/action-card.js").ActionCard} card @param {AbortSignal} signal */
export function fillCard(card, signal) {
  /** @type {string | undefined} */
  let shown;
  let changing = 0;

  /** The boxes stay as she has set them until the last change is through. @param {Promise<unknown>} work */
  async function change(work) {
    changing++;
    card.notice.show();
    await work.catch((error) => obstacle() || card.notice.show(failureText(error)));
    if (--changing === 0) draw();
  }

  /** On a phone the reason for a failure can be below the screen. @param {Promise<unknown>} work */
  async function attempt(work) {
    await change(work);
    if (card.notice.element.textContent) card.notice.element.scrollIntoView({ block: "center" });
  }

  const boxes = KINDS.map((kind) =>
    toggle(t(`push_card.${kind}`), false, () =>
      attempt(turnOn(KINDS.filter((_, n) => inputs[n].checked))),
    ),
  );
  const inputs = boxes.map((box) => /** @type {HTMLInputElement} */ (box.firstChild));

  function start() {
    notePushOffered();
    return attempt(turnOn().then(() => follow()));
  }

  function draw() {
    const kinds = chosenKinds();
    for (const [n, kind] of KINDS.entries()) inputs[n].checked = !!kinds?.includes(kind);
    const state = obstacle() ?? (kinds ? "push_card.on" : "push_card.detail");
    if (state === shown) return;
    shown = state;
    const hadFocus = card.element.contains(document.activeElement);
    if (obstacle()) card.show(t(state));
    else if (!kinds) card.show(t(state), button(t("push_card.turn_on"), start, "primary"));
    else {
      const stop = button(t("push_card.turn_off"), () => attempt(turnOff()));
      card.show(t(state), html("div", {}, ...boxes), stop);
    }
    if (hadFocus)
      /** @type {HTMLElement?} */ (card.element.querySelector("input, button"))?.focus();
  }

  // She may have changed the browser's permission, or her choice in another tab.
  for (const sign of ["focus", "storage"])
    addEventListener(sign, () => changing || draw(), { signal });
  draw();
  change(keepInStep());
}
