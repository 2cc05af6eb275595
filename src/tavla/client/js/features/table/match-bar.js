// Keeps a player at her table, with her clock in sight, while she reads another screen.

import { viewForYou } from "../../model/perspective.js";
import { isByLink } from "../../model/setup.js";
import { fill, html } from "../../ui/dom.js";
import { keepNote, readNote } from "../../ui/tab-notes.js";
import { t } from "../../ui/text.js";
import { Clocks } from "./display/clocks.js";
import { isAtStake, offlineText } from "./display/stakes.js";
import { tableSocket } from "./table-socket.js";

// In the tab's own storage, so that a reload keeps the bar.
const KEY = "tavla.table.1";

/** @type {(() => void) | undefined} */
let closeBar;

/** Whether somebody at another screen is waiting for this visitor's plays. @param {View} view */
const isUnderWay = ({ setup, you, phase }) =>
  isByLink(setup) && !setup.slow && you.length > 0 && phase !== "over";

/** Note the table that this tab is at. @param {View} view */
export function rememberTable(view) {
  if (isUnderWay(view)) keepNote(KEY, view.id);
  else keepNote(KEY, null);
}

/** Show or remove the bar for the present address. Going to the first screen leaves the table. */
export function updateMatchBar() {
  const screen = location.hash.split("/")[1];
  if (!screen) keepNote(KEY, null);
  const id = screen !== "table" && readNote(KEY);
  if (id) closeBar ??= openBar(id);
  else {
    closeBar?.();
    closeBar = undefined;
  }
}

/**
 * The opponent may be waiting for it. The first screen does without that module.
 * @param {View} view @param {import("../../net/socket.js").LiveSocket} socket
 */
const giveLink = (view, socket) =>
  import("../../proof/own-chain.js").then((own) => own.giveLinkIfDue(view, socket), console.warn);

/** @param {string} id */
function openBar(id) {
  const [bar, status] = [html("div", { class: "match-bar" }), html("span", { role: "status" })];
  const clocks = new Clocks();
  /** @type {View | undefined} */
  let view;
  const socket = tableSocket(id);
  /** @param {string} text */
  const draw = (text) => {
    const back = html("a", { href: `#/table/${id}` }, t("bar.back"));
    fill(bar, fill(status, text), view?.clock && clocks.faces[0], back);
  };
  /** @param {{table: TableView}} message */
  const table = (message) => {
    view = viewForYou(message.table);
    rememberTable(view);
    if (view.chains) giveLink(view, socket);
    clocks.show(view);
    const waits = view.phase === "next_game" || (!view.begun && view.phase !== "waiting");
    const yours = view.you.includes(view.awaited ?? -1);
    bar.classList.toggle("your-turn", yours || waits);
    if (view.phase === "over") draw(t("bar.over"));
    else if (waits) draw(t(isAtStake(view) && view.results.length ? "bar.stake" : "dice.your_go"));
    else draw(t(yours ? "turn.roll.you" : "bar.playing"));
  };
  socket.open({ table }, (online) => online || draw(offlineText(view)));
  document.body.prepend(bar);
  return () => {
    socket.handOver();
    clocks.show(undefined);
    bar.remove();
  };
}
