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
    html("a", { class: "button primary", href }, t("calendar.add")),
    t("calendar.paste"),
    copyable(t("invite.link"), url, ""),
    t("calendar.private"),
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
  const end = card.attempt(async () => {
    await request("DELETE /api/calendar", {});
    maker.focus();
    await refresh();
  });
  /** @param {string} label @param {() => unknown} run */
  const ask = (label, run) => askFirst(label, { label, run }, t("calendar.ends"));
  const makeOrAsk = card.attempt(async () => {
    // Another of her devices may have made one since this was drawn.
    const { made_at } = await request("GET /api/calendar", {});
    return made_at ? ask(t("calendar.new"), make) : make();
  });
  // The buttons outlast a change, so that the keyboard's focus can return to them from a dialog.
  const maker = button("", makeOrAsk);
  const ender = button(t("calendar.end"), () => ask(t("calendar.end"), end));
  const [about, actions] = [html("p"), html("div", { class: "actions" }, maker)];

  async function refresh() {
    const known = await retryRequest("GET /api/calendar", { signal }, card.notice.report);
    if (!known) return;
    const madeAt = known.made_at;
    const made = madeAt ? t("calendar.made", { when: moment(madeAt) }) : "";
    about.textContent = `${t("calendar.detail")} ${made}`;
    maker.textContent = t(madeAt ? "calendar.new" : "calendar.make");
    if (madeAt) actions.append(ender);
    else ender.remove();
    if (!actions.parentNode) card.show(about, actions);
  }

  refresh();
  return card.element;
}
