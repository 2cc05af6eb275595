// Tables, as routes and news.

import { OFFLINE, RefusalError } from "../model/refusal.js";
import { addressOf, request } from "./backend.js";
import { news } from "./news.js";

/** @type {Host["createTable"]} */
export const createTable = async (body, signal) =>
  (await request("POST /api/v1/tables", { body, signal })).id;

/** @type {Host["ladder"]} */
export const ladder = (signal) => request("GET /api/ladder", { signal });

/** @type {Host["session"]} */
export function session(id) {
  const path = { table_id: id };
  const closing = new AbortController();
  /** @type {Session["send"] | undefined} */
  let send;
  return {
    open(handlers, onConnection) {
      send = news.follow(
        { topic: "table", id, hidden: true },
        closing.signal,
        handlers,
        onConnection,
      );
    },
    send: (message) => send?.(message) ?? Promise.reject(new RefusalError(OFFLINE)),
    close: () => closing.abort(),
    hint: (sequence) => request("POST /api/tables/{table_id}/hint", { path, body: { sequence } }),
    tutor: (sequence, play) =>
      request("POST /api/tables/{table_id}/tutor", { path, body: { sequence, play } }),
    record: (format) =>
      format === "mat"
        ? addressOf("GET /api/tables/{table_id}/mat", { path })
        : addressOf("GET /api/v1/tables/{table_id}/record", { path }),
    table: () => request("GET /api/v1/tables/{table_id}", { path }),
    dice: () => request("GET /api/v1/tables/{table_id}/dice", { path }),
    people: (signal) => request("GET /api/tables/{table_id}/people", { path, signal }),
    remarks: (signal) => request("GET /api/v1/tables/{table_id}/remarks", { path, signal }),
    say: (body, signal) =>
      request("POST /api/v1/tables/{table_id}/remarks", { path, body, signal }),
    recoveryCode: async () =>
      (await request("POST /api/v1/tables/{table_id}/recovery", { path })).code,
    leave: () => request("DELETE /api/v1/tables/{table_id}", { path }),
  };
}
