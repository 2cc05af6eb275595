// The link to a player's private calendar of her matches and deadlines.

import { ActionCard } from "../../components/page/action-card.js";
import { copyable } from "../../components/page/share-link.js";
import { request, retryRequest } from "../../net/backend.js";
import { html } from "../../ui/dom.js";
import { moment, t } from "../../ui/text.js";
import { askFirst, button, openDialog } from "../../ui/widgets.js";

/** @param {Schemas["LinkView"]} link */
function openLink({ url, loopback_only }) {
  const href = url.replace(/^https?/, "webcal");
  openDialog(
    t("calendar.title"),
    t("calendar.private"),
    button(t("calendar.add"), () => location.assign(href), "primary"),
    t("calendar.paste"),
    copyable(t("invite.link"), url, ""),
    (loopback_only || url.startsWith("http:")) && html("small", {}, t("calendar.near")),
  ).classList.add("stays");
}

/** @param {AbortSignal} signal */
export function calendarCard(signal) {
  const card = new ActionCard(t("calendar.title"), t("calendar.detail"));
  const make = card.attempt(async () => {
    const language = /** @type {"en" | "tr" | "nl"} */ (document.documentElement.lang);
    openLink(await request("POST /api/calendar", { query: { language } }));
    await refresh();
  });
  const end = card.attempt(() => request("DELETE /api/calendar", {}).then(refresh));
  /** @param {string} label @param {() => unknown} run */
  const asking = (label, run) =>
    button(label, () => askFirst(label, { label, run }, t("calendar.ends")));

  async function refresh() {
    const known = await retryRequest("GET /api/calendar", { signal }, card.notice.report);
    if (!known) return;
    const buttons = known.made_at
      ? [asking(t("calendar.new"), make), asking(t("calendar.end"), end)]
      : [button(t("calendar.make"), make)];
    card.show(
      t("calendar.detail"),
      !!known.made_at && t("calendar.made", { when: moment(known.made_at) }),
      html("div", { class: "actions" }, ...buttons),
    );
  }

  refresh();
  return card.element;
}
