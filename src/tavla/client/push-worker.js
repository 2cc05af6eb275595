// A server adds this to `worker.js`. It shows the messages of `server/push/`.

/** Safari ends the subscription of a worker that shows nothing, so a late message is shown too. */
async function notify({ title, body, deadline, language, tag, count, ...data }) {
  const when = { weekday: "short", day: "numeric", month: "short", hour: "numeric" };
  const locale = navigator.language.startsWith(language) ? navigator.language : language;
  const by = new Date(deadline?.at * 1000).toLocaleString(locale, { ...when, minute: "2-digit" });
  for (const old of await registration.getNotifications())
    if (old.tag === tag || old.data?.until < Date.now() / 1000) old.close(); // iOS ignores tags
  await registration.showNotification(title, {
    body: deadline ? `${body}\n${deadline.label} ${by}` : body,
    icon: "icons/192.png",
    lang: language,
    renotify: true,
    tag,
    data,
  });
  await navigator.setAppBadge?.(count).catch(() => {});
}

let lastNotice = Promise.resolve();

/** Chromium forgets a notification that is half shown when the list of them is asked for. */
function notifyInTurn(message) {
  lastNotice = lastNotice.catch(() => {}).then(() => notify(message));
  return lastNotice;
}

/** An open page goes there by itself, since it knows whether she is in a match. */
async function openScreen(address) {
  const all = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const pages = all.filter(({ url }) => new URL(url).pathname.replace("index.html", "") === "/");
  const chosen = pages.find(({ url }) => url.endsWith(address)) ?? pages[0];
  if (!chosen) return clients.openWindow(scope + address);
  chosen.postMessage({ open: address });
  return chosen.focus();
}

async function renewSubscription() {
  const { key, subscription } = await (await fetch("api/push", { method: "POST" })).json();
  if (!subscription) return;
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const { endpoint, keys } = (await registration.pushManager.subscribe(options)).toJSON();
  const body = JSON.stringify({ ...subscription, ...keys, endpoint, key });
  await fetch("api/push", { method: "PUT", headers: { "content-type": "application/json" }, body });
}

addEventListener("push", (event) => event.waitUntil(notifyInTurn(event.data.json())));
addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renewSubscription()));
addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openScreen(event.notification.data.address));
});
