// The dialogs for inviting, taking the open seat, and moving a seat to another device.

import { mayLeaveForAnother } from "../../../components/matches/running-clocks.js";
import { closedParts, isClosedToOthers, shareLink } from "../../../components/page/share-link.js";
import { isOwner, me, signInLink } from "../../../components/players/me.js";
import { nameField } from "../../../components/players/name-field.js";
import { playerLabel } from "../../../components/players/player-label.js";
import { onDevice } from "../../../model/place.js";
import { seatKeyOf } from "../../../proof/own-chain.js";
import { goTo, rewriteAddress } from "../../../ui/address.js";
import { markedText } from "../../../ui/bot-mark.js";
import { announce, html } from "../../../ui/dom.js";
import { nameOf, setupText } from "../../../ui/match-text.js";
import { settings } from "../../../ui/settings.js";
import { sounds } from "../../../ui/sound.js";
import { t } from "../../../ui/text.js";
import { printable } from "../../../ui/user-text.js";
import {
  aside,
  button,
  commandList,
  form,
  isDialogOpen,
  leadsTo,
  openDialog,
} from "../../../ui/widgets.js";
import { isUnseated, mustAskToSit } from "../automatic.js";

/** @import { TableController } from "../controller.js" */
/** @import { Prompt } from "../../../play/layout.js" */

/** @param {View} view */
export const hasOpenSeat = ({ seats }) => seats.some(({ open }) => open);

/** @param {View} view */
function invitedText({ setup }) {
  const { name, bot } = setup.seats.find(({ invite }) => !invite) ?? {};
  return name
    ? t("invite.invited", { name: markedText(printable(name), bot) })
    : t("invite.invited_plain");
}

/** @param {TableController} table @param {View} view */
export async function openInvitation(table, view) {
  const open = hasOpenSeat(view);
  const dialog = openDialog(
    t(open ? "invite.title" : "invite.watchers"),
    t(open ? "invite.detail" : "invite.watch_detail"),
    await shareLink(`#/table/${view.id}`),
  );
  if (open) table.dialogs.keepWhile(dialog, hasOpenSeat);
  if (table.state.latest) table.dialogs.update(table.state.latest); // the link took a request
}

/** @param {TableController} table @param {View} view */
export async function openRecovery(table, view) {
  const { id } = view;
  if (me) return goTo("#/me"); // from there all her matches follow her
  const code = await table.session.recoveryCode();
  const link = await shareLink(`#/table/${id}/${code}`, `.${seatKeyOf(view.sent)}`);
  const dialog = openDialog(t("recovery.title"), t("recovery.detail"), link);
  table.dialogs.keepWhile(dialog, ({ you }) => you.length > 0);
}

/** @param {TableController} table @param {View} view */
function openSeatForm(table, view) {
  const sit = async () => {
    dialog.close();
    if (await mayLeaveForAnother(view.id)) table.sit(view, settings.ownName);
  };
  const fields = form(
    "",
    me
      ? html("p", { class: "sitter" }, t("invite.as"), playerLabel(me))
      : nameField(t("account.name"), "ownName"),
    !me && signInLink(t("account.have_name")),
    aside(html("strong", {}, t("invite.own")), ` ${t("invite.own_detail")}`),
    button(t("invite.sit"), sit, "primary"),
  );
  const dialog = openDialog(invitedText(view), setupText(view), fields);
  table.dialogs.keepWhile(dialog, hasOpenSeat);
  (fields.querySelector("input") ?? fields.querySelector("button"))?.focus();
}

/** @param {TableController} table @param {View} view @returns {Prompt} */
export function waitingPrompt(table, view) {
  const detail = setupText(view);
  if (hasOpenSeat(view) && view.you.length) {
    const run = () => table.attempt(() => openInvitation(table, view));
    return { headline: t("invite.waiting"), detail, primary: { label: t("invite.title"), run } };
  }
  if (hasOpenSeat(view)) {
    const primary = { label: t("invite.sit"), run: () => openSeatForm(table, view) };
    return { headline: invitedText(view), detail, primary };
  }
  if (mustAskToSit(view) && !view.seats[1].gone) {
    return {
      headline: t("invite.invited", { name: nameOf(view.setup, 1) }),
      detail,
      primary: { label: t("invite.sit"), run: () => table.sit(view) },
      undo: { label: t("lobby.decline"), run: () => table.decline() },
    };
  }
  const late = view.seats.findIndex(
    ({ ready, gone }, seat) => gone || (!ready && !view.you.includes(seat)),
  );
  const primary = { label: t("action.throw") };
  // Her seat is taken for her. The button is for when that could not be stored.
  const run = onDevice && (() => table.sit(view));
  if (late < 0) return { headline: t("opening.headline"), primary: { ...primary, run } };
  const name = nameOf(view.setup, late);
  const headline = t(view.seats[late].gone ? "invite.declined" : "invite.waiting_for", { name });
  const undo = leadsTo(t("action.lobby"), "#/lobby");
  return { headline, detail, primary, ...(table.state.isBetweenPlayers && { undo }) };
}

/**
 * After a restart the server is closed again, and a friend who cannot get in looks absent.
 * @param {TableController} table @param {View} view
 */
export async function offerToOpenServer(table, view) {
  const isAway = (/** @type {View} */ { you, seats: [, other], phase }) =>
    you.length === 1 && phase !== "over" && !(other.present || other.open || other.gone);
  if (!isOwner || !isAway(view) || !(await isClosedToOthers())) return;
  if (table.ended || isDialogOpen()) return;
  const title = t("access.locked_out", { name: nameOf(view.setup, 1) });
  const dialog = openDialog(title, ...closedParts(async () => dialog.close()));
  table.dialogs.keepWhile(dialog, isAway);
}

/** @param {TableController} table @param {View} view @param {string} code */
function offerRecovery(table, view, code) {
  const run = () => table.attempt(() => table.seat.recover(code, view));
  openDialog(
    t("recovery.arrived"),
    t("recovery.question"),
    commandList([{ label: t("recovery.accept"), run }]),
  );
}

/**
 * A function that opens the dialog that fits a visitor who arrives, and tells of seats that are
 * taken or move.
 * @param {TableController} table @param {string} [code] from a recovery link
 * @returns {(view: View, before: View | undefined) => void}
 */
export function seatWatcher(table, code) {
  let opened = !!table.state.resumed?.view;
  return (view, before) => {
    if (before?.you.length && !view.you.length) {
      const deleted = view.sent.seats[before.sent.you[0]].gone;
      table.area.notify(t(deleted ? "recovery.deleted" : "recovery.moved"));
    }
    // The code stays in the address until it is used, so that a reload offers the seat again.
    if (code && view.you.length) {
      table.seat.recoverKey(code, view);
      rewriteAddress(`#/table/${view.id}`);
      code = undefined;
    }
    if (before?.seats[1].ready === false && before.seats[0].ready && view.seats[1].ready) {
      announce(t("invite.joined", { name: nameOf(view.setup, 1) }));
      sounds.checker(false, 0);
    }
    if (opened || isUnseated(view)) return;
    opened = true;
    if (code) offerRecovery(table, view, code);
    else if (hasOpenSeat(view) && !view.you.length) openSeatForm(table, view);
    else if (hasOpenSeat(view)) table.attempt(() => openInvitation(table, view));
  };
}
