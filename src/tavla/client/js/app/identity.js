// Keeps the page true to who its browser is. Another tab, another device or the owner can change that.

import { arrive, barred, me } from "../components/players/me.js";
import { isHomeScreenApp, onDevice } from "../model/place.js";
import { news } from "../net/news.js";
import { readStored } from "../ui/storage.js";
import { t } from "../ui/text.js";
import { openDialog } from "../ui/widgets.js";
import { watchForCalls } from "./calls.js";
import { followAddress, showOutage, startRouting } from "./router.js";

const isOwnPage = () => location.hash.split("/")[1] === "me";

const tellSignedOut = () => openDialog(t("account.signed_out"), t("account.signed_out_detail"));

/** Her ID, "" without a name, or null while the socket is closed. @type {string | null} */
let connectedAs = null;

/** A socket keeps the identity with which it connected. A barred player gets none. */
function connect() {
  const who = barred ? null : (me?.id ?? "");
  if (who === connectedAs) return;
  connectedAs = who;
  if (barred) news.socket.close();
  else news.socket.connect();
}

async function catchUp() {
  const found = await arrive();
  if (found?.signedOut) connectedAs = null; // she has a new cookie
  if (found) connect();
  if (found?.replaced || (found?.changed && isOwnPage())) followAddress();
  if (found?.replaced && found.signedOut) tellSignedOut();
}

/** @param {string} [address] that of a notification which was pressed */
const followPush = (address) =>
  import("../components/push/following.js").then((one) => one.follow(address), console.warn);

/** A device has one user, and no names. Python starts behind the first screen. */
async function startAlone() {
  startRouting();
  (await import("./alone.js")).startDevice();
}

/** Show the first screen, once it is known who the visitor is. */
export async function startAsVisitor() {
  if (onDevice) return startAlone();
  const found = await arrive(showOutage);
  if (found) connect();
  startRouting();
  watchForCalls();
  if (found?.signedOut) tellSignedOut();
  else if (found && isHomeScreenApp)
    import("../features/account/welcome.js").then((one) => one.offerToBringAlong(), console.warn);
  news.follow({ topic: "account" }, new AbortController().signal, { changed: catchUp });
  addEventListener("me", connect);
  if (readStored("tavla.push.1")) followPush();
  navigator.serviceWorker?.addEventListener("message", ({ data }) => followPush(data.open));
  addEventListener("unrecognised", () => barred || catchUp());
  // Without a socket, a barred player hears of no change.
  for (const sign of ["hashchange", "visibilitychange"])
    addEventListener(sign, () => barred && !document.hidden && catchUp());
}
