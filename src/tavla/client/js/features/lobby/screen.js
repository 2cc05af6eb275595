// The lobby: Quick game, offers and challenges, who is here, and tables to watch.

import { LobbyClient, QUICK_GAME } from "../../components/matches/lobby-client.js";
import { ownOffers } from "../../components/matches/own-offers.js";
import { yourTurns } from "../../components/matches/your-turns.js";
import { clubTabs } from "../../components/page/club-tabs.js";
import { page } from "../../components/page/page.js";
import { OFFLINE } from "../../model/refusal.js";
import { retryRequest } from "../../net/backend.js";
import { FILES } from "../../net/version.js";
import { goTo, rewriteAddress } from "../../ui/address.js";
import { html } from "../../ui/dom.js";
import { offerText } from "../../ui/match-text.js";
import { changeSettings } from "../../ui/settings.js";
import { t } from "../../ui/text.js";
import { button } from "../../ui/widgets.js";
import { lobbyLists } from "./lists.js";
import { openOfferDialog } from "./offer-dialog.js";

/** What is shown in the place of three empty lists. @param {LobbyClient} lobby */
function quietNote(lobby) {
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
    html(
      "div",
      {},
      button(t("lobby.computer"), lobby.playComputer),
      button(t("invite.title"), invite),
    ),
  );
}

/** @param {LobbyClient} lobby @param {string} id */
async function challengeById(lobby, id) {
  rewriteAddress("#/lobby"); // or a reload and Back would ask again
  const options = { path: { player_id: id }, signal: lobby.signal };
  const player = await retryRequest(
    "GET /api/v1/players/{player_id}",
    options,
    lobby.notice.report,
  );
  if (player) await openOfferDialog(lobby, player.name);
}

/**
 * @param {AbortSignal} signal @param {Host} host
 * @param {string} [action] @param {string} [playerId] from `#/lobby/challenge/PLAYER_ID`
 */
export function lobbyScreen(signal, host, action, playerId) {
  const lobby = new LobbyClient(signal, host, { brief: false });
  const [own, lists] = [ownOffers(lobby), lobbyLists(lobby)];
  const card = html(
    "div",
    { class: "card" },
    button(t("lobby.quick"), lobby.quickGame, "primary"),
    html("small", {}, offerText(QUICK_GAME)),
    own.waiting,
    button(t("lobby.make_offer"), () => openOfferDialog(lobby)),
    button(t("lobby.by_name"), () => openOfferDialog(lobby, "")),
  );
  const live = html("div", { class: "lists", hidden: true }, quietNote(lobby), ...lists.elements);
  const main = html(
    "main",
    {},
    own.challenges,
    yourTurns(signal).element,
    clubTabs("lobby"),
    html("div", { class: "columns" }, card, live),
    lobby.notice.element,
  );
  /** @param {boolean} online */
  const onConnection = (online) => {
    lobby.notice.report(online ? undefined : OFFLINE);
    live.inert = !online;
  };
  lobby.open(
    {
      ...lists.handlers,
      yours: own.show,
      tables(message) {
        lists.handlers.tables?.(message);
        live.hidden = false; // it is the last part to come
      },
      fault: ({ error }) => lobby.notice.report(error),
    },
    onConnection,
  );
  if (action === "challenge" && playerId) challengeById(lobby, playerId);
  return page("lobby", main);
}
