// The frame of a list of positions: a search, a collection, or the stars.

import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { icon } from "../../ui/widgets.js";
import { page } from "../page/page.js";

/** @param {Child[]} heading @param {Child[]} content */
export function listPage(heading, ...content) {
  const label = t("practice.to_study");
  const attributes = { class: "icon", href: "#/review", "aria-label": label, title: label };
  const header = html("header", {}, html("a", attributes, icon("previous")), ...heading);
  return page("", html("main", { class: "position-page" }, header, ...content));
}
