// The screens that stand in for another while the page waits for the server.

import { Notice } from "../components/page/notice.js";
import { page } from "../components/page/page.js";
import { claimOwnership, isInvited, isOwner, signInLink } from "../components/players/me.js";
import { replaceWith } from "../ui/address.js";
import { html } from "../ui/dom.js";
import { t } from "../ui/text.js";
import { loadingLine } from "../ui/widgets.js";

/** @param {Child[]} content */
const plainPage = (...content) => page("account", html("main", {}, ...content));

export const emptyScreen = () => plainPage(loadingLine());

const rulesLink = () => html("a", { href: "#/rules" }, t("away.rules"));

/** For a browser that cannot run the static site. @param {Child[]} reasons */
export const unableScreen = (reasons) => plainPage(...reasons, rulesLink());

/** @param {Refusal} refusal @param {() => Child} [otherWay] */
export function awayScreen(refusal, otherWay) {
  const rules = rulesLink();
  if (refusal.code === "offline")
    return plainPage(
      html("h1", {}, t("away.title")),
      html("p", {}, t("away.detail")),
      otherWay?.(),
      rules,
    );
  const notice = new Notice();
  notice.report(refusal);
  return plainPage(notice.element, rules);
}

/** `tavla` opens the browser here. The key then leaves the address and the history. @param {AbortSignal} signal */
export function startScreen(signal, key = "") {
  const notice = new Notice();
  claimOwnership(key, signal, notice.report).then(() => {
    if (signal.aborted) return;
    if (isOwner) replaceWith("#/");
    else notice.show(t("access.link_used"));
  });
  return plainPage(notice.element, html("a", { href: "#/" }, t("action.play")));
}

/** In the place of what only the members of a club by invitation may see. */
export const strangerScreen = () =>
  isInvited()
    ? plainPage(html("a", { href: "#/me" }, t("account.invited")))
    : plainPage(
        html("h1", {}, t("owner.closed")),
        html("p", {}, t("account.by_invitation")),
        signInLink(t("account.have_name")),
      );
