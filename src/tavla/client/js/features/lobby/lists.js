// The lobby's three live lists: open offers, who is here, and tables to watch.

import { isOwn, offers } from "../../components/matches/offers.js";
import { steadyList } from "../../components/page/steady-list.js";
import { isBlocked, watchBlocks } from "../../components/players/blocks.js";
import { me } from "../../components/players/me.js";
import { playerLabel, shownName } from "../../components/players/player-label.js";
import { marked } from "../../ui/bot-mark.js";
import { html } from "../../ui/dom.js";
import { offerText } from "../../ui/match-text.js";
import { t } from "../../ui/text.js";
import { aside, button, captioned, linkRow } from "../../ui/widgets.js";
import { openOfferDialog } from "./offer-dialog.js";

/**
 * A titled list, which the style sheet hides while it has no rows.
 * @template {{id: string}} Item
 * @param {string} name @param {(item: Item) => Child[]} draw
 */
function section(name, draw) {
  const [list, more] = [steadyList(draw), aside()];
  const title = html("h2", {}, t(`lobby.${name}`));
  return {
    element: html("section", { class: name }, title, list.element, more),
    /** @param {Item[]} items @param {number} count how many more there are */
    show(items, count) {
      more.textContent = count ? t("lobby.more", { count }) : "";
      list.show(items);
    },
  };
}

/** @param {Player} player */
const labelOf = ({ name, bot }) => marked(shownName(name), bot);

/** @param {Schemas["ListedTableView"]} table */
const tableRow = ({ id, players, score, ...terms }) => [
  linkRow(
    `#/table/${id}`,
    html("b", {}, score.join("–")),
    html("span", {}, labelOf(players[0]), " – ", labelOf(players[1])),
    html("small", {}, offerText(terms)),
  ),
];

/** @param {import("./presence.js").Lobby} lobby */
export function lobbyLists(lobby) {
  const open = section("offers", (/** @type {Offer} */ offer) => [
    captioned(playerLabel(offer.maker), offerText(offer)),
    button(t("lobby.accept"), () => offers.accept(offer), "primary binding"),
  ]);
  const people = section(
    "people",
    (/** @type {Schemas["PresentPlayerView"] & {blocked: boolean}} */ player) => [
      captioned(playerLabel(player), player.playing && t("offers.playing")),
      player.blocked
        ? html("small", {}, t("block.blocked"))
        : button(t("lobby.challenge"), () => openOfferDialog(lobby, player)),
    ],
  );
  const { presence, signal } = lobby;
  function showPeople() {
    const others = presence.players.filter(({ id }) => id !== me?.id);
    people.show(
      others.map((player) => ({ ...player, blocked: isBlocked(player.id) })),
      presence.unlisted,
    );
  }
  presence.addEventListener("change", showPeople);
  watchBlocks(signal, showPeople);
  const tables = section("tables", tableRow);
  /** @type {Handlers} */
  const handlers = {
    offers: ({ count, offers: all }) =>
      open.show(
        all.filter((offer) => !isOwn(offer)),
        count - all.length,
      ),
    people: (message) => presence.update(message),
    tables: ({ count, tables: all }) => tables.show(all, count - all.length),
  };
  return { elements: [open.element, people.element, tables.element], handlers };
}
