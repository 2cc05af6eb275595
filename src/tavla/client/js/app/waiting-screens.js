// The screens that stand in for another while the page waits for the server.

import { masthead } from "../components/page/masthead.js";
import { Notice } from "../components/page/notice.js";
import { claimOwnership, isOwner } from "../components/players/me.js";
import { html } from "../ui/dom.js";
import { t } from "../ui/text.js";

/** @param {import("../ui/dom.js").Child[]} content */
const page = (...content) => ({
  element: html("div", { class: "page account" }, masthead(), html("main", {}, ...content)),
});

export const emptyScreen = () => page();

/** @param {Refusal} refusal */
export function awayScreen(refusal) {
  const rules = html("a", { href: "#/rules" }, t("away.rules"));
  if (refusal.code === "offline")
    return page(html("h1", {}, t("away.title")), html("p", {}, t("away.detail")), rules);
  const notice = new Notice();
  notice.report(refusal);
  return page(notice.element, rules);
}

/** `tavla` opens the browser here. The key then leaves the address and the history. */
export function startScreen(key = "") {
  const [notice, closing] = [new Notice(), new AbortController()];
  const { signal } = closing;
  claimOwnership(key, signal, notice.report).then(() => {
    if (signal.aborted) return;
    if (isOwner) location.replace("#/");
    else notice.show(t("access.link_used"));
  });
  return {
    ...page(notice.element, html("a", { href: "#/" }, t("action.play"))),
    close: () => closing.abort(),
  };
}
