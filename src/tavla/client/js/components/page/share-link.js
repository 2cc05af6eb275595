// Shows a link for sharing: as text to copy or to pass to another app, and as a QR code.

import { onDevice } from "../../model/place.js";
import { qrModules } from "../../model/qr.js";
import { request } from "../../net/backend.js";
import { announce, fill, html, svg } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { button } from "../../ui/widgets.js";
import { isOwner } from "../players/me.js";
import { Notice } from "./notice.js";

const QUIET_ZONE = 4;

/** @param {string} url */
export function qrCode(url) {
  const rows = qrModules(url);
  const squares = rows.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  return svg(
    "svg",
    { class: "qr", viewBox, role: "img", "aria-label": t("invite.qr") },
    svg("path", { d: squares.join("") }),
  );
}

/**
 * Copy a field's text, and say whether that worked. If not, the text stays selected.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 */
export async function copyFrom(input) {
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // Plain HTTP has no `navigator.clipboard`. A read-only field opens no keyboard.
    const [{ readOnly }, focused] = [input, document.activeElement];
    input.readOnly = true;
    input.focus({ preventScroll: true });
    input.select();
    const isCopied = document.execCommand("copy");
    if (isCopied && !readOnly) input.blur();
    if (isCopied && !readOnly && focused instanceof HTMLButtonElement) focused.focus();
    input.readOnly = readOnly;
    if (!isCopied) return false;
  }
  announce(t("action.copied"));
  return true;
}

/** One or two lines, with a button that copies them. @param {string} label @param {string} value */
export function copyable(label, value, kind = "primary") {
  const attributes = { readonly: true, "aria-label": label };
  const input = value.includes("\n")
    ? html("textarea", { rows: 2, ...attributes }, value)
    : html("input", { type: "text", value, ...attributes });
  input.onfocus = () => input.select();
  const copy = async () => {
    input.select();
    if (await copyFrom(input)) copier.textContent = t("action.copied");
  };
  const copier = button(t("action.copy"), copy, kind);
  copier.autofocus = kind === "primary";
  return html("div", { class: "link" }, input, copier);
}

/** A link that other devices can open. @param {string} url */
export function linkParts(url) {
  // Closing the device's share sheet counts as a failure.
  const share = () => navigator.share({ url }).catch(() => {});
  const sharer = "share" in navigator && button(t("action.share"), share);
  return [copyable(t("invite.link"), url), sharer, qrCode(url)];
}

/** Whether no other device can reach the server. */
export const isClosedToOthers = () =>
  request("POST /api/link", { body: { route: "#/" } }).then(
    (link) => link.loopback_only,
    () => false,
  );

/**
 * Says that no other device can reach the server. The owner can change that here.
 * @param {() => Promise<unknown>} opened
 */
export function closedParts(opened) {
  if (!isOwner) return [html("p", { class: "verdict" }, t("invite.loopback"))];
  const notice = new Notice();
  const open = () =>
    request("POST /api/owner/access", { body: { network: true } })
      .then(opened)
      .catch(notice.catch);
  return [
    html("p", { class: "verdict" }, t("access.closed")),
    button(t("access.open"), open, "primary"),
    notice.element,
    html("a", { class: "aside", href: "#/owner" }, t("access.not_here")),
  ];
}

/**
 * A dialog's content that shares an address such as `#/table/ID`.
 * @param {string} route @param {string} [secret] ends the link, and is kept from the server
 */
export async function shareLink(route, secret = "") {
  const element = html("div", { class: "sharing" });
  if (onDevice) return fill(element, ...linkParts(new URL(route, location.href).href));
  async function draw() {
    const link = await request("POST /api/link", { body: { route } });
    const url = link.url + secret;
    if (link.loopback_only) {
      const here = html("small", {}, t("access.here_only"));
      fill(element, ...closedParts(draw), here, copyable(t("invite.link"), url, ""));
    } else {
      const isOnWifi = /^http:\/\/[\d.]+:/.test(url);
      const advice = html("small", {}, t(isOnWifi ? "access.firewall" : "access.by_tunnel"));
      const more = html("a", { class: "aside", href: "#/owner" }, t("access.more"));
      fill(element, ...linkParts(url), isOwner && advice, isOwner && more);
      element.querySelector("button")?.focus();
    }
  }
  await draw();
  return element;
}
