// The challenges to the player, and her own offers, on the first screen and in the lobby.

import { announce, html } from "../../ui/dom.js";
import { offerText } from "../../ui/match-text.js";
import { dotted, t } from "../../ui/text.js";
import { button, captioned, iconButton } from "../../ui/widgets.js";
import { steadyList } from "../page/steady-list.js";
import { showInTitle } from "../page/tab-title.js";
import { playerLabel } from "../players/player-label.js";
import { isOwn } from "./lobby-client.js";

/** @import { LobbyClient } from "./lobby-client.js" */

const COMPUTER_MILLISECONDS = 10_000;

/** @param {LobbyClient} lobby */
export function ownOffers(lobby) {
  const challenges = steadyList((/** @type {Offer} */ offer) => {
    announce(t("lobby.challenged", { name: offer.maker.name }));
    return [
      captioned(playerLabel(offer.maker), dotted([t("lobby.challenges_you"), offerText(offer)])),
      button(t("lobby.decline"), () => lobby.remove(offer), "binding"),
      button(t("lobby.accept"), () => lobby.accept(offer), "primary binding"),
    ];
  }, 0);
  challenges.element.classList.add("challenges");

  const waiting = steadyList((/** @type {Offer} */ offer) => {
    const { opponent, slow } = offer;
    const status = opponent ? t("invite.waiting_for", opponent) : t("lobby.waiting");
    const title = html("strong", { class: !slow && "searching", role: "status" }, status);
    return [
      captioned(title, offerText(offer)),
      iconButton("close", t("lobby.withdraw"), () => lobby.remove(offer)),
    ];
  }, 0);
  const silence = html("p");
  const computer = html(
    "div",
    { class: "instead", hidden: true },
    silence,
    button(t("lobby.computer"), lobby.playComputer),
  );
  let timer = 0;
  lobby.signal.addEventListener("abort", () => showInTitle({ isAwaited: false }));

  /** @param {Schemas["YoursMessage"]} message */
  function show({ offers }) {
    const open = offers.filter(({ state }) => state === "open");
    challenges.show(open.filter((offer) => !isOwn(offer)));
    showInTitle({ isAwaited: !open.every(isOwn) });
    waiting.show(open.filter(isOwn));
    const live = open.filter((offer) => isOwn(offer) && !offer.slow);
    if (live.length) {
      const challengesOnly = live.every(({ opponent }) => opponent);
      silence.textContent = t(challengesOnly ? "lobby.no_answer" : "lobby.nobody_yet");
      if (!timer) waiting.element.scrollIntoView({ block: "nearest" });
      timer ||= setTimeout(() => computer.removeAttribute("hidden"), COMPUTER_MILLISECONDS);
    } else {
      clearTimeout(timer);
      timer = 0;
      computer.hidden = true;
    }
  }

  return {
    challenges: challenges.element,
    waiting: html("div", { class: "own-offers" }, waiting.element, computer),
    show,
  };
}
