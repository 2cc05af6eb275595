// Keeps the page true to who its browser is. Another tab, another device or the owner can change that.

import { arrive, barred, otherTabs } from "../components/players/me.js";
import { html } from "../ui/dom.js";
import { t } from "../ui/text.js";
import { openDialog } from "../ui/widgets.js";
import { followAddress, showOutage, startRouting } from "./router.js";

const isOwnPage = () => barred || location.hash.split("/")[1] === "me";

const tellSignedOut = () =>
  openDialog(t("account.signed_out"), html("p", {}, t("account.signed_out_detail")));

async function catchUp() {
  const found = await arrive(() => {});
  if (found?.replaced || (found?.changed && isOwnPage())) followAddress();
  if (found?.replaced && found.signedOut) tellSignedOut();
}

/** Show the first screen, once it is known who the visitor is. */
export async function startAsVisitor() {
  const found = await arrive(showOutage);
  startRouting();
  if (found?.signedOut) tellSignedOut();
  otherTabs.onmessage = catchUp;
  addEventListener("unrecognised", () => barred || catchUp());
  addEventListener("hashchange", () => isOwnPage() && catchUp());
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
}
