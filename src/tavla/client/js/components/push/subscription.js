// This browser's subscription to notifications. The browser has one half and the server the other.
// A note says who chose it, so that it is renewed for her and never passes to the next visitor.

import { isHomeScreenApp } from "../../model/place.js";
import { refusalOf } from "../../model/refusal.js";
import { request } from "../../net/backend.js";
import { readStored, store } from "../../ui/storage.js";
import { refusalText, t } from "../../ui/text.js";

/** @typedef {Schemas["PushSubscribing"]["kinds"]} Kinds */

/** @type {Kinds} */
export const KINDS = ["turn", "challenge", "pairing", "deadline"];

const NOTE = "tavla.push.1";
const SERVICE_MILLISECONDS = 20_000;

/** @returns {{device: string, player: string | null, kinds: Kinds} | null} */
function readChoice() {
  try {
    return JSON.parse(readStored(NOTE) ?? "null");
  } catch {
    return null;
  }
}

/** What she is told of, as far as this browser knows. It is absent while notifications are off. */
export const chosenKinds = () => readChoice()?.kinds;

/** Why this browser cannot have notifications, as the key of a text. */
export function obstacle() {
  if (!isSecureContext) return "push.insecure";
  const isAppleTouch = "standalone" in navigator && navigator.maxTouchPoints; // a Mac has no touch
  if (isAppleTouch && !isHomeScreenApp) return "push.home_screen";
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window))
    return "push.unsupported";
  return Notification.permission === "denied" ? "push.denied" : undefined;
}

/** The browser's own failure. Its message is the key of a text. */
class BrowserError extends Error {}

/** @param {unknown} error from a function here */
export const failureText = (error) =>
  error instanceof BrowserError ? t(error.message) : refusalText(refusalOf(error));

/** One change at a time, over all tabs. @template T @param {() => Promise<T>} change */
const inTurn = (change) => navigator.locks.request(NOTE, change);

/** @param {string} key the server's @param {boolean} anew the service may have ended the old one */
async function browsersHalf(key, anew) {
  await navigator.serviceWorker.register("/worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const forget = async () => (await pushManager.getSubscription())?.unsubscribe();
  const ask = () => pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  if (anew) await forget();
  // A browser refuses for as long as it has a subscription for another key.
  return ask().catch((error) =>
    error.name === "InvalidStateError" ? forget().then(ask) : Promise.reject(error),
  );
}

/** @param {Schemas["PushView"]} known @param {Kinds} kinds */
async function subscribe({ key, device, player, subscription: old }, kinds) {
  /** @type {Promise<undefined>} */
  const silence = new Promise((resolve) => setTimeout(resolve, SERVICE_MILLISECONDS));
  const made = await Promise.race([browsersHalf(key, !old).catch(() => {}), silence]);
  if (!made) throw new BrowserError("push.failed");
  const { endpoint = "", keys: { p256dh, auth } = {} } = made.toJSON();
  const language = /** @type {"en" | "tr" | "nl"} */ (document.documentElement.lang);
  if (`${[endpoint, language, kinds]}` !== `${[old?.endpoint, old?.language, old?.kinds]}`)
    await request("PUT /api/push", { body: { endpoint, p256dh, auth, key, kinds, language } });
  store(NOTE, JSON.stringify({ device, player, kinds }));
}

async function unsubscribe() {
  await request("DELETE /api/push", {});
  store(NOTE, null);
  const registration = await navigator.serviceWorker.getRegistration();
  // The server sends nothing more, whether or not the push service can be reached.
  const made = await registration?.pushManager.getSubscription().catch(() => {});
  made?.unsubscribe().catch(() => {});
  for (const shown of (await registration?.getNotifications()) ?? []) shown.close();
}

/** Call it from a press, or the browser does not ask her. */
export async function turnOn(kinds = KINDS) {
  if (obstacle() || (await Notification.requestPermission()) !== "granted")
    throw new BrowserError(obstacle() ?? "push.unanswered");
  await inTurn(async () => subscribe(await request("POST /api/push", {}), kinds));
}

export const turnOff = () => inTurn(unsubscribe);

/** Make both halves agree with her choice, her language and who this browser now is. */
export async function keepInStep() {
  if (obstacle() && obstacle() !== "push.denied") return;
  await inTurn(async () => {
    const [choice, isAllowed] = [readChoice(), Notification.permission === "granted"];
    if (!choice && !isAllowed) return;
    const known = await request("POST /api/push", {});
    // A nameless visitor keeps it as she takes a name.
    const isHers = choice?.device === known.device && [null, known.player].includes(choice.player);
    const kinds = known.subscription?.kinds ?? (isHers ? choice.kinds : undefined);
    if (kinds && isAllowed) await subscribe(known, kinds);
    else if (choice) await unsubscribe();
  });
}
