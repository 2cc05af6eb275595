// Shows a link for sharing: as text to copy, and as a QR code.

import { request } from "../net/http.js";
import { announce, html, svg } from "../ui/dom.js";
import { t } from "../ui/text.js";
import { button } from "../ui/widgets.js";

const QUIET_ZONE = 4;

/** @param {string[]} rows of "0" and "1" */
export function qrCode(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((cell, x) => (cell === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  return svg(
    "svg",
    { class: "qr", viewBox, role: "img", "aria-label": t("invite.qr") },
    svg("path", { d: squares.join("") }),
  );
}

/** Text with a button that copies it. @param {string} label @param {string} value */
export function copyable(label, value) {
  const input = html("input", { type: "text", readonly: true, "aria-label": label, value });
  input.onfocus = () => input.select();
  const copy = async () => {
    input.select();
    try {
      await navigator.clipboard.writeText(value);
    } catch {
      // Plain HTTP has no `navigator.clipboard`. If this fails too, the text stays selected.
      if (!document.execCommand("copy")) return;
    }
    copier.textContent = t("action.copied");
    announce(t("action.copied"));
  };
  const copier = button(t("action.copy"), copy, "primary");
  copier.autofocus = true;
  return html("div", { class: "link" }, input, copier);
}

/** A dialog's content that shares an address such as `#/table/ID`. @param {string} route */
export async function shareLink(route) {
  const { url, qr, loopback_only } = await request("POST /api/link", { body: { route } });
  const advice = [
    html("p", { class: "verdict" }, t("invite.loopback")),
    html("code", {}, "tavla serve --host 0.0.0.0"),
  ];
  return [copyable(t("invite.link"), url), ...(loopback_only ? advice : [qrCode(qr)])];
}
