// The service worker. It answers from what `js/app/offline.js` has kept, and keeps nothing itself.

const PAGE_MILLISECONDS = 4000;

/** The server's page, or the kept one if the server, or the one behind a proxy, is away. */
async function page(request) {
  const fresh = fetch(request);
  const silence = new Promise((resolve) => setTimeout(resolve, PAGE_MILLISECONDS));
  const answer = await Promise.race([fresh.catch(() => {}), silence]);
  if (answer && answer.status < 500) return answer;
  return (await caches.match("/")) ?? fresh;
}

const file = async (request) => (await caches.match(request.url)) ?? fetch(request);

addEventListener("install", () => skipWaiting());
addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.mode === "navigate" && pathname === "/") event.respondWith(page(request));
  else if (pathname.startsWith("/client/")) event.respondWith(file(request));
});
