// The socket of a table.

import { LiveSocket } from "../../net/socket.js";

/**
 * A clock starts only when both players are looking. Until then, the socket connects again
 * whenever the page is hidden or shown, to tell the server.
 * @param {string} id @param {() => View | undefined} latestView
 */
export function tableSocket(id, latestView) {
  const socket = new LiveSocket(
    () => `api/v1/tables/${id}/live?talk=true${document.hidden ? "&hidden=true" : ""}`,
  );
  const onChange = () => {
    const view = latestView();
    if (!view || view.clock?.started === false) socket.reconnect();
  };
  document.addEventListener("visibilitychange", onChange, { signal: socket.signal });
  return socket;
}
