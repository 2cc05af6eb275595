// Which version of the client this page is, and whether the server has since got another.

/** Where this version's files are: `/client/VERSION/`. */
export const FILES = new URL("../../", import.meta.url).href;
export const VERSION = FILES.split("/").at(-2) ?? "";

export let isOutdated = false;

/** @param {Response} response */
export function noteVersion({ headers }) {
  const version = headers.get("tavla-client");
  if (version) isOutdated = version !== VERSION;
}
