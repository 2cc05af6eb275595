// The header with the logo and the main links, on every screen without a PlayLayout.

import { html } from "../ui/dom.js";
import { t } from "../ui/text.js";
import { iconButton } from "../ui/widgets.js";
import { openSettings } from "./settings-dialog.js";

export const masthead = () =>
  html(
    "header",
    { class: "masthead" },
    html(
      "a",
      { class: "brand", href: "#/" },
      html("img", { src: "icon.svg", alt: "" }),
      html("span", {}, "Tavla"),
    ),
    html(
      "nav",
      {},
      html("a", { href: "#/learn" }, t("nav.learn")),
      html("a", { href: "#/rules" }, t("nav.rules")),
      html("a", { href: "#/review" }, t("nav.study")),
      iconButton("settings", t("settings.title"), openSettings),
    ),
  );
