// The row of the top bar that offers notifications. Only its button makes the browser ask.

import { goTo } from "../../ui/address.js";
import { fill, html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { button, iconButton, openDialog } from "../../ui/widgets.js";
import { atStake, clockNews } from "../matches/running-clocks.js";
import { topBar } from "../page/top-bar.js";
import { follow } from "./following.js";
import { chosenKinds, failureText, obstacle, turnOn } from "./subscription.js";

const CONFIRMED_MILLISECONDS = 6000;

/** @param {string} reason */
export function showOffer(reason) {
  // Only an iPhone's obstacle is hers to remove at once. Her own page explains the others.
  if (chosenKinds() || (obstacle() && obstacle() !== "push.home_screen")) return;
  const [row, shown] = [html("div", { class: "push-offer" }), new AbortController()];

  function close() {
    shown.abort();
    topBar.show("push");
  }

  function draw() {
    const isOn = !!chosenKinds();
    fill(
      row,
      html("span", { role: "status" }, t(isOn ? "push.on" : `push.offer.${reason}`)),
      isOn
        ? button(t("push.choose"), () => goTo("#/me/notifications"))
        : button(t("push.yes"), accept, "primary"),
      iconButton("close", t(isOn ? "action.close" : "push.no"), close),
    );
  }

  async function accept() {
    try {
      await turnOn();
      follow();
      draw();
      setTimeout(close, CONFIRMED_MILLISECONDS);
    } catch (error) {
      if (obstacle()) close();
      openDialog(t("push.title"), failureText(error));
    }
  }

  const { signal } = shown;
  addEventListener("translated", draw, { signal });
  addEventListener("hashchange", () => location.hash.startsWith("#/me") && close(), { signal });
  clockNews.addEventListener("view", () => atStake.size && close(), { signal }); // a match needs the room
  draw();
  topBar.show("push", row);
}
