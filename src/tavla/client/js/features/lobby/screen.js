// The lobby: Quick game, offers and challenges, who is here, and tables to watch.

import { offers } from "../../components/matches/offers.js";
import { waitingRow } from "../../components/matches/own-offers.js";
import { quickGame } from "../../components/matches/quick-game.js";
import { startMatch } from "../../components/matches/start-match.js";
import { quickTerms } from "../../components/matches/terms.js";
import { yourTurns } from "../../components/matches/your-turns.js";
import { clubTabs } from "../../components/page/club-tabs.js";
import { Notice } from "../../components/page/notice.js";
import { page } from "../../components/page/page.js";
import { steadyList } from "../../components/page/steady-list.js";
import { OFFLINE } from "../../model/refusal.js";
import { retryRequest } from "../../net/backend.js";
import { news } from "../../net/news.js";
import { FILES } from "../../net/version.js";
import { goTo, rewriteAddress } from "../../ui/address.js";
import { fill, html } from "../../ui/dom.js";
import { offerText } from "../../ui/match-text.js";
import { changeSettings, settings } from "../../ui/settings.js";
import { t } from "../../ui/text.js";
import { button, captioned, iconButton } from "../../ui/widgets.js";
import { lobbyLists } from "./lists.js";
import { openOfferDialog } from "./offer-dialog.js";
import { Presence } from "./presence.js";

/** What is shown in the place of three empty lists. @param {() => unknown} playComputer */
function quietNote(playComputer) {
  const invite = () => {
    changeSettings({ opponent: "link" });
    goTo("#/");
  };
  return html(
    "section",
    { class: "quiet" },
    html("img", { src: `${FILES}icon.svg`, alt: "" }),
    html("h2", {}, t("lobby.quiet")),
    html("p", {}, t("lobby.quiet_detail")),
    html("div", {}, button(t("lobby.computer"), playComputer), button(t("invite.title"), invite)),
  );
}

/** Her offers of a slow table. The top bar has the others. @param {AbortSignal} signal */
function slowOffers(signal) {
  const list = steadyList((/** @type {Offer} */ offer) => {
    const { text, detail } = waitingRow(offer);
    return [
      captioned(html("strong", {}, text), detail),
      iconButton("close", t("offers.withdraw"), () => offers.remove(offer)),
    ];
  }, 0);
  list.element.classList.add("own-offers");
  const draw = () => list.show(offers.waiting.filter(({ slow }) => slow));
  addEventListener("offers", draw, { signal });
  draw();
  return list.element;
}

/** @param {AbortSignal} signal */
function quickLine(signal) {
  const line = html("small");
  const draw = () => fill(line, offerText(quickTerms()));
  addEventListener("settings", draw, { signal });
  return draw();
}

/** @param {import("./presence.js").Lobby} lobby @param {string} id @param {Notice} notice */
async function challengeById(lobby, id, notice) {
  rewriteAddress("#/lobby"); // or a reload and Back would ask again
  const options = { path: { player_id: id }, signal: lobby.signal };
  const player = await retryRequest("GET /api/v1/players/{player_id}", options, notice.report);
  if (player) await openOfferDialog(lobby, player);
}

/**
 * @param {AbortSignal} signal @param {Host} host
 * @param {string} [action] @param {string} [playerId] from `#/lobby/challenge/PLAYER_ID`
 */
export function lobbyScreen(signal, host, action, playerId) {
  const lobby = { signal, presence: new Presence() };
  const [lists, notice] = [lobbyLists(lobby), new Notice()];
  notice.element.classList.add("lobby-notice");
  const { start, noClock } = quickGame("primary");
  const card = html(
    "div",
    { class: "card" },
    html("div", { class: "quick" }, start, noClock, quickLine(signal)),
    button(t("lobby.make_offer"), () => openOfferDialog(lobby)),
    button(t("lobby.by_name"), () => openOfferDialog(lobby, null)),
    slowOffers(signal),
  );
  const playComputer = () => {
    const { level, length } = settings;
    return startMatch(host, { seats: [{}, { level }], length }, signal).catch(notice.catch);
  };
  const live = html(
    "div",
    { class: "lists", hidden: true },
    quietNote(playComputer),
    ...lists.elements,
  );
  const main = html(
    "main",
    {},
    yourTurns(signal).element,
    clubTabs("lobby"),
    html("div", { class: "columns" }, card, live),
    notice.element,
  );
  /** @type {Handlers} */
  const handlers = {
    ...lists.handlers,
    tables(message) {
      lists.handlers.tables?.(message);
      live.hidden = false; // it is the last part to come
    },
    fault: ({ error }) => notice.report(error),
  };
  news.follow({ topic: "lobby" }, signal, handlers, (online) => {
    notice.report(online ? undefined : OFFLINE);
    live.inert = !online;
  });
  if (action === "challenge" && playerId) challengeById(lobby, playerId, notice);
  return page("lobby", main);
}
