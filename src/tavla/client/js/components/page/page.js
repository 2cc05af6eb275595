// The frame of every screen without a PlayLayout: a header with the logo and the main links.

import { onDevice } from "../../model/place.js";
import { FILES } from "../../net/version.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { icon, iconButton } from "../../ui/widgets.js";
import { avatar } from "../players/avatar.js";
import { me } from "../players/me.js";
import { navigation } from "./navigation.js";
import { openSettings } from "./settings-dialog.js";

function accountLink() {
  const label = me ? t("lobby.account", me) : t("lobby.no_account");
  const picture = me ? avatar(me) : icon("person");
  const kind = me ? "me" : "me icon";
  return html("a", { class: kind, href: "#/me", "aria-label": label, title: label }, picture);
}

function deviceLink() {
  const label = t("starting.device");
  return html(
    "a",
    { class: "me icon", href: "#/device", "aria-label": label, title: label },
    icon("device"),
  );
}

addEventListener("me", () => {
  document.querySelector(".masthead .me")?.replaceWith(accountLink());
  document.querySelector(".masthead nav")?.replaceWith(navigation());
});

const masthead = () =>
  html(
    "header",
    { class: "masthead" },
    html(
      "a",
      { class: "brand", href: "#/" },
      html("img", { src: `${FILES}icon.svg`, alt: "" }),
      html("span", {}, "Tavla"),
    ),
    navigation(),
    html(
      "span",
      {},
      onDevice ? deviceLink() : accountLink(),
      iconButton("settings", t("settings.title"), openSettings),
    ),
  );

/** @param {string} kind its classes for the style sheets @param {HTMLElement} main @returns {AppScreen} */
export const page = (kind, main) => ({
  element: html("div", { class: `page ${kind}` }, masthead(), main),
});
