// The player who is at this browser, if its visitor has chosen a name.

import { request, retryRequest } from "../../net/backend.js";
import { goTo } from "../../ui/address.js";
import { html } from "../../ui/dom.js";
import { changeSettings, settings } from "../../ui/settings.js";
import { keepNote, readNote } from "../../ui/storage.js";
import { t } from "../../ui/text.js";
import { aside, openDialog, whileOpen } from "../../ui/widgets.js";
import { oneFieldForm } from "../page/one-field-form.js";

/** Null for a visitor without a name. Each change sends a `me` event. @type {Player | null} */
export let me = null;

export let barred = false;

/** Whether this is the browser that `tavla` opened. */
export let isOwner = false;

let byInvitation = false;
let hasPlayers = false;

const INVITATION = "tavla.invitation";

/** The code of the invitation with which this tab was opened. @param {string} code */
export const keepInvitation = (code) => keepNote(INVITATION, code);

export const isInvited = () => !!readNote(INVITATION);

/** Whether the club is by invitation, and shows this visitor only what she has a link to. */
export const isStranger = () => byInvitation && !me && !isOwner;

/** Whether anyone here has chosen a name. A device has no names. */
export const hasClub = () => hasPlayers || !!me;

export const needsInvitation = () => byInvitation && !isInvited();

/** @param {Player | null} player */
export function setMe(player) {
  const ownName = player?.name ?? (me ? "" : settings.ownName);
  me = player;
  if (ownName !== settings.ownName) changeSettings({ ownName });
  dispatchEvent(new Event("me"));
}

/** @param {ShowRefusal} [report] */
async function askWho(report) {
  const before = me;
  const arrival = await retryRequest("POST /api/visitor", {}, report);
  if (!arrival || me !== before) return undefined; // this tab has since learnt something newer
  const { player, news, by_invitation, is_owner } = arrival;
  const replaced = (!!me && me.id !== player?.id) || barred !== (news === "barred");
  const differs = JSON.stringify(me) !== JSON.stringify(player);
  const changed = differs || byInvitation !== by_invitation;
  [barred, byInvitation, isOwner] = [news === "barred", by_invitation, is_owner];
  hasPlayers = arrival.has_players;
  if (news === "signed_out") {
    changeSettings({ ownName: "" });
    await import("../../proof/keys.js").then(({ forgetKeys }) => forgetKeys(), console.warn);
  }
  if (differs) setMe(player);
  return { changed, replaced, signedOut: news === "signed_out" };
}

/** @type {Promise<unknown>} */
let asking = Promise.resolve();

/** Keep `arrive` waiting for some work. @template T @param {Promise<T>} work */
function holdArrivals(work) {
  asking = Promise.allSettled([asking, work]);
  return work;
}

/**
 * Get the cookie, and learn who this browser is. One at a time, since each may bring a new cookie.
 * @param {ShowRefusal} [report]
 */
export const arrive = (report) => holdArrivals(asking.then(() => askWho(report)));

// The news of this tab's own change can come before its reply, and must not pass for another's.

/** Become the player, or nobody, that a request gives. @param {Promise<Player | null>} change */
export const changeMe = (change) => holdArrivals(change.then(setMe));

/** @param {Promise<unknown>} signingOut @param {ShowRefusal} report */
export const arriveAfter = (signingOut, report) =>
  holdArrivals(Promise.all([signingOut, asking]).then(() => askWho(report)));

/** @param {string} key from `tavla` @param {AbortSignal} signal @param {ShowRefusal} report */
export async function claimOwnership(key, signal, report) {
  const found = await retryRequest("POST /api/owner/browser", { body: { key }, signal }, report);
  isOwner = found?.is_owner ?? isOwner;
}

/**
 * The form that makes the visitor a player, or renames her.
 * @param {string} action @param {() => unknown} done
 */
export const nameForm = (action, done) =>
  oneFieldForm({
    label: t("account.name"),
    action,
    value: me?.name ?? settings.ownName,
    async submit(name) {
      // A link that is pasted into the wrong field must not take her dice key to the server.
      const [address] = name.match(/#\/(me|table)\/\S+/) ?? [];
      if (address) return goTo(address);
      const invitation = readNote(INVITATION);
      await changeMe(request("PUT /api/v1/me", { body: { name, invitation } }));
      keepNote(INVITATION, null);
      done();
    },
  });

/** The ways to bring a name or a dice key here, which lead back to this screen. */
export const signInAddress = () => `#/me/sign-in/${location.hash.slice(2).replaceAll("/", ",")}`;

/** @param {string} label */
export const signInLink = (label) => html("a", { href: signInAddress() }, label);

/**
 * The player, after asking for a name if there is none yet. Null if the visitor declines.
 * @param {string} [suggestion]
 */
export async function requirePlayer(suggestion = "") {
  if (me) return me;
  const dialog = openDialog(
    t("account.choose"),
    t(needsInvitation() ? "account.by_invitation" : "account.choose_detail"),
    !needsInvitation() && nameForm(t("account.go_on"), () => dialog.close()),
    aside(signInLink(t("account.have_name"))),
  );
  const input = dialog.querySelector("input");
  if (input) input.value ||= suggestion;
  input?.focus();
  input?.select();
  await new Promise((resolve) => whileOpen(dialog).addEventListener("abort", resolve));
  return /** @type {Player | null} */ (me);
}
