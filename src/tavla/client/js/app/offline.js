// Keeps the first screen's files, with the rules, for when the server is away. Only a page on HTTPS
// or on this machine may.

import { FILES, isOutdated, VERSION } from "../net/version.js";

/** They come from the browser's own cache, so this costs no traffic. */
async function keepLoadedFiles() {
  await navigator.serviceWorker.register("/worker.js");
  await navigator.serviceWorker.ready;
  if (isOutdated) return;
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const texts = `${FILES}text/${document.documentElement.lang}.json`;
  const cache = await caches.open(VERSION);
  const kept = (await cache.keys()).map(({ url }) => url);
  const wanted = new Set([texts, `${FILES}icon.svg`, `${FILES}index.html`, ...loaded]);
  await cache.addAll([...wanted].filter((url) => url.startsWith(FILES) && !kept.includes(url)));
  const page = await cache.match(`${FILES}index.html`);
  if (!page || isOutdated) return;
  await cache.put("/", page); // last, so that a kept page has all its files
  for (const name of await caches.keys()) if (name !== VERSION) await caches.delete(name);
}

/** Where it fails, as in a private window, Tavla works without it. */
export const keepForOffline = () => keepLoadedFiles().catch(() => {});
