// The socket of a table.

import { LiveSocket } from "../../net/socket.js";

/** It connects as hidden: no game begins before the page has said that she sees it. @param {string} id */
export const tableSocket = (id) => new LiveSocket(`api/v1/tables/${id}/live?talk=true&hidden=true`);
