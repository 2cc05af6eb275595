// The player who is at this browser, if its visitor has chosen a name.

import { request } from "../net/http.js";
import { retryRequest } from "../net/retry.js";
import { html } from "../ui/dom.js";
import { changeSettings, settings } from "../ui/settings.js";
import { t } from "../ui/text.js";
import { openDialog } from "../ui/widgets.js";
import { oneFieldForm } from "./one-field-form.js";

/** Null for a visitor without a name. Each change sends a `me` event. @type {Player | null} */
export let me = null;

/** Whether a new player needed an invitation when the page was opened. */
export let byInvitation = false;

/** @param {Player | null} player */
export function setMe(player) {
  const ownName = player?.name ?? (me ? "" : settings.ownName);
  me = player;
  if (ownName !== settings.ownName) changeSettings({ ownName });
  dispatchEvent(new Event("me"));
}

/**
 * Get the cookie, and learn who this browser is. Gives what its visitor must be told, if anything.
 * @param {import("../net/retry.js").Report} report
 */
export async function arrive(report) {
  const arrival = await retryRequest("POST /api/visitor", {}, report);
  if (!arrival) return null;
  byInvitation = arrival.by_invitation;
  if (arrival.news === "signed_out") changeSettings({ ownName: "" });
  setMe(arrival.player);
  return arrival.news;
}

/**
 * The form that makes the visitor a player, or renames her.
 * @param {string} action @param {() => unknown} done @param {string} [invitation] its code
 */
export const nameForm = (action, done, invitation) =>
  oneFieldForm({
    label: t("account.name"),
    action,
    value: me?.name ?? settings.ownName,
    async submit(name) {
      setMe(await request("PUT /api/v1/me", { body: { name, invitation } }));
      done();
    },
  });

/** The player, after asking for a name if there is none yet. Null if the visitor declines. */
export async function requirePlayer() {
  if (me) return me;
  const dialog = openDialog(
    t("account.choose"),
    html("p", {}, t(byInvitation ? "account.by_invitation" : "account.choose_detail")),
    !byInvitation && nameForm(t("account.go_on"), () => dialog.close()),
    html("a", { class: "aside", href: "#/me" }, t("account.have_name")),
  );
  dialog.querySelector("input")?.focus();
  dialog.querySelector("input")?.select();
  const waiting = new AbortController();
  await new Promise((resolve) => {
    dialog.addEventListener("close", resolve);
    // The router removes a dialog without closing it.
    addEventListener("hashchange", resolve, { signal: waiting.signal });
  });
  waiting.abort();
  return /** @type {Player | null} */ (me);
}
