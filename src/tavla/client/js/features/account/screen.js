// The visitor's own page. `#/me/link/CODE` offers a device link, and `#/me/invitation/CODE` a place
// in the club. Opening either uses nothing up.

import { ActionCard } from "../../components/action-card.js";
import { masthead } from "../../components/masthead.js";
import { byInvitation, me, nameForm } from "../../components/me.js";
import { fill, html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { dataCard } from "./data.js";
import { deviceCards } from "./devices.js";
import { identityCard } from "./identity.js";
import { keyCard, linkCard } from "./sign-in.js";

/** @param {() => void} done @param {string} [invitation] */
function newNameCard(done, invitation) {
  const closed = byInvitation && !invitation;
  return new ActionCard(
    t(invitation ? "account.invited" : "account.choose"),
    html("p", {}, t(closed ? "account.by_invitation" : "account.choose_detail")),
    !closed && nameForm(t("account.go_on"), done, invitation),
  ).element;
}

/** @param {string} [kind] @param {string} [code] @returns {AppScreen} */
export function accountScreen(kind, code) {
  const main = html("main");
  let drawing = new AbortController();
  function draw() {
    drawing.abort();
    drawing = new AbortController();
    const { signal } = drawing;
    const redraw = () => signal.aborted || draw();
    const toLobby = () => signal.aborted || location.replace("#/lobby");
    const title = html("h1", {}, t("account.title"));
    if (kind === "link" && code) fill(main, title, linkCard(code, signal));
    else if (me) {
      const devices = deviceCards(signal, redraw);
      fill(main, title, identityCard(me), ...devices, dataCard(redraw));
    } else if (kind === "invitation")
      fill(main, title, newNameCard(toLobby, code), keyCard(signal));
    else fill(main, title, newNameCard(redraw), keyCard(signal));
  }
  draw();
  const element = html("div", { class: "page account" }, masthead(), main);
  return { element, close: () => drawing.abort() };
}
