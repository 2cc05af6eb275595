// The visitor's own page. `#/me/link/CODE` offers a device link, and `#/me/invitation/CODE` a place
// in the club. Opening either uses nothing up. `#/me/sign-in/table,ID` leads on to `#/table/ID`.
// `#/me/notifications` opens at that card.

import { page } from "../../components/page/page.js";
import {
  isInvited,
  keepInvitation,
  me,
  nameForm,
  needsInvitation,
} from "../../components/players/me.js";
import { wasPushOffered } from "../../components/players/offer-push.js";
import { renewal } from "../../model/renewal.js";
import { replaceWith } from "../../ui/address.js";
import { fill, html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { card } from "../../ui/widgets.js";
import { blockedCard } from "./blocked.js";
import { calendarCard } from "./calendar.js";
import { dataCard } from "./data.js";
import { deviceCards } from "./devices.js";
import { identityCard } from "./identity.js";
import { notificationsCard } from "./notifications.js";
import { diceKeyCard, keyCard, linkCard } from "./sign-in.js";

/** @param {() => void} done */
function newNameCard(done) {
  const closed = needsInvitation();
  return card(
    "",
    t(isInvited() ? "account.invited" : "account.choose"),
    t(closed ? "account.by_invitation" : "account.choose_detail"),
    !closed && nameForm(t("account.go_on"), done),
  );
}

/** @param {AbortSignal} leaving @param {string} [kind] @param {string} [code] */
export function accountScreen(leaving, kind, code) {
  const main = html("main");
  if (kind === "invitation" && code && !me) keepInvitation(code);
  const onward = code?.replaceAll(",", "/") ?? "";
  const renew = renewal(leaving);
  function draw() {
    const signal = renew();
    const redraw = () => signal.aborted || draw();
    const toLobby = () => signal.aborted || replaceWith("#/lobby");
    const title = html("h1", {}, t("account.title"));
    if (kind === "link" && code) fill(main, title, linkCard(code, signal));
    else if (kind === "sign-in")
      fill(main, title, me ? diceKeyCard(onward) : keyCard(signal, onward));
    else if (me) {
      fill(
        main,
        title,
        identityCard(me),
        html("a", { href: "#/tournaments/scores" }, t("scores.title")),
        notificationsCard(signal),
        calendarCard(signal),
        ...deviceCards(signal, redraw),
        diceKeyCard(),
        blockedCard(signal),
        dataCard(redraw),
      );
    } else {
      const naming = newNameCard(isInvited() ? toLobby : redraw);
      fill(main, title, naming, keyCard(signal), wasPushOffered() && notificationsCard(signal));
    }
  }
  draw();
  if (kind === "notifications")
    requestAnimationFrame(() => main.querySelector(".notifications")?.scrollIntoView());
  return page("account", main);
}

/** In the place of every screen, since the server refuses her all but her data. */
export function barredScreen() {
  const title = html("h1", {}, t("account.barred"));
  const data = dataCard(() => {
    if (location.hash === "#/") dispatchEvent(new HashChangeEvent("hashchange"));
    else replaceWith("#/"); // or she would watch the table that she sat at
  });
  return page("account", html("main", {}, title, html("p", {}, t("account.barred_detail")), data));
}
