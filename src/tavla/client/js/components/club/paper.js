// The frame of a screen that is printed. Each `article` in it starts a sheet.

import { retryRequest } from "../../net/backend.js";
import { fill, html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { button } from "../../ui/widgets.js";
import { Notice } from "../page/notice.js";
import { closedParts, qrCode } from "../page/share-link.js";

/** @param {string} title @param {string} notes */
export const paperHeading = (title, notes) =>
  html("header", {}, html("h1", {}, printable(title)), html("p", {}, notes));

/** @param {AbortSignal} signal @param {string} route of what is printed @param {string} back the words for going there */
export function paper(signal, route, back) {
  const notice = new Notice();
  const sheets = html("div");
  /** @param {Child[]} content */
  const show = (...content) => void fill(sheets, ...content);

  /** A sheet with the route's QR code. @param {Element} heading @param {string} words under the code @returns {Promise<void>} */
  async function showPoster(heading, words) {
    const link = await retryRequest("POST /api/link", { body: { route }, signal }, notice.report);
    if (!link) return;
    const again = () => showPoster(heading, words);
    if (link.loopback_only) return show(html("div", { class: "commands" }, ...closedParts(again)));
    const parts = [qrCode(link.url), html("h2", {}, words), html("code", {}, link.url)];
    show(html("article", { class: "poster" }, heading, ...parts));
  }

  const tools = html(
    "nav",
    {},
    html("a", { href: route }, back),
    button(t("action.print"), () => print(), "primary"),
    notice.element,
  );
  return { element: html("main", { class: "paper" }, tools, sheets), notice, show, showPoster };
}
