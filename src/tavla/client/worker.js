// The service worker of a server's page, and of the static site. It answers from what the page has
// kept, and keeps nothing itself, so the same worker does for every version.

const PAGE_MILLISECONDS = 4000;
const WATCH_MILLISECONDS = 1000;
const { scope } = registration;

/**
 * The static site's page is the kept one, at once. A server's is kept for when that server, or the
 * one behind a proxy, is away.
 */
async function page(request) {
  const kept = await caches.match(scope).catch(() => {});
  if (kept?.headers.has("tavla-site")) return kept;
  const site = `${scope}device/`;
  const spare = kept ?? ((await caches.match(site).catch(() => {})) && Response.redirect(site));
  if (!spare) return fetch(request);
  // A request that is left hanging would hold up the next one for the same address.
  const asking = new AbortController();
  const fresh = fetch(request, { signal: asking.signal }).catch(() => {});
  const silence = new Promise((resolve) => setTimeout(resolve, PAGE_MILLISECONDS));
  const answer = await Promise.race([fresh, silence]);
  if (!answer) asking.abort();
  return answer && answer.status < 500 ? answer : spare;
}

/**
 * A worker's request outlives the page that made it. On a silent network a few of those would hold
 * all connections to the server, also once it is back, so they end when their page has gone.
 */
async function file({ request, clientId }) {
  const kept = await caches.match(request.url).catch(() => {});
  if (kept) return kept;
  if (!(await clients.get(clientId))) return fetch(request); // not every browser lists a worker
  const asking = new AbortController();
  const look = async () => (await clients.get(clientId)) || asking.abort();
  const watch = setInterval(look, WATCH_MILLISECONDS);
  return fetch(request, { signal: asking.signal }).finally(() => clearInterval(watch));
}

addEventListener("install", () => skipWaiting());
// A page asks for this if it was loaded without the worker, as at the first visit.
addEventListener("message", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(scope)) return;
  const [path] = request.url.slice(scope.length).split(/[?#]/);
  if (request.mode === "navigate") {
    if (["", "index.html"].includes(path)) event.respondWith(page(request));
  } else if (/^(client\/|packs\/|icons\/|manifest\.)/.test(path)) event.respondWith(file(event));
});
