// Keeps a player at her table, with her clock in sight, while she reads another screen.

import { isForNewTab } from "../../ui/address.js";
import { fill, html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { askBeforeLeaving } from "./dialogs/confirmations.js";
import { Clocks } from "./display/clocks.js";
import { isAtStake, offlineText } from "./display/stakes.js";
import { rememberTable } from "./remembered.js";
import { Seat } from "./seat.js";

/** The links and buttons that lead to the first screen. */
const HOME = 'a[href="#/"], [data-home]';

/** @type {(() => void) | undefined} */
let closeBar;

/** @param {Host} host @param {string} [id] without one, the bar is removed */
export function showMatchBar(host, id) {
  if (!id) closeBar?.();
  closeBar = id ? (closeBar ?? openBar(host.session(id), id)) : undefined;
}

/** @param {Session} session @param {string} id */
function openBar(session, id) {
  const [bar, status] = [html("div", { class: "match-bar" }), html("span", { role: "status" })];
  const clocks = new Clocks();
  /** @type {View | undefined} */
  let view;
  /** @param {string} text */
  const draw = (text) => {
    const back = html("a", { href: `#/table/${id}` }, t("bar.back"));
    fill(bar, fill(status, text), view?.clock && clocks.faces[0], back);
  };
  /** @param {View} latest */
  const show = (latest) => {
    view = latest;
    rememberTable(view);
    clocks.show(view);
    const waits = view.phase === "next_game" || (!view.begun && view.phase !== "waiting");
    const yours = view.you.includes(view.awaited ?? -1);
    bar.classList.toggle("your-turn", yours || waits);
    if (view.phase === "over") draw(t("bar.over"));
    else if (waits) draw(t(isAtStake(view) && view.results.length ? "bar.stake" : "dice.your_go"));
    else draw(t(yours ? "turn.roll.you" : "bar.playing"));
  };
  new Seat(session).open({ view: show, connection: (online) => online || draw(offlineText(view)) });
  /** Going to the first screen leaves the table, so this asks first. @param {MouseEvent} event */
  const guard = (event) => {
    const goesHome = event.target instanceof Element && event.target.closest(HOME);
    if (!goesHome || isForNewTab(event) || !view || !isAtStake(view)) return;
    event.preventDefault();
    event.stopPropagation();
    askBeforeLeaving();
  };
  addEventListener("click", guard, { capture: true });
  document.body.prepend(bar);
  return () => {
    removeEventListener("click", guard, { capture: true });
    session.close();
    clocks.show(undefined);
    bar.remove();
  };
}
