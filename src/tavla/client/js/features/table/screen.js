// A match on the screen. The controller and the message handlers change the state, and the
// renderer draws it; this file connects them.

import { TableController } from "./controller.js";
import { openMenu } from "./dialogs/menu.js";
import { TableRenderer } from "./display/renderer.js";
import { TableMessages } from "./messages.js";

/**
 * @param {string} id @param {string} [recoveryCode] from a link that moves a seat here
 * @param {import("./state.js").TableState["resumed"]} [resumed]
 * @returns {AppScreen & {reopen: () => AppScreen}}
 */
export function tableScreen(id, recoveryCode, resumed) {
  const table = new TableController(id, {
    redraw: () => renderer.draw(),
    openMenu: () => openMenu(table),
    onView: (view) => messages.catchUp(view),
  });
  table.state.resumed = resumed;
  const renderer = new TableRenderer(table);
  const messages = new TableMessages(table, renderer, recoveryCode);
  const { area, socket } = table;
  const onSettings = () => {
    renderer.draw();
    table.runAutomatic();
  };
  addEventListener("settings", onSettings, { signal: area.signal });
  socket.open(messages.handlers, (online) => messages.connectionChanged(online));
  renderer.draw();
  table.watchEngine();
  const close = () => {
    renderer.reset();
    renderer.talk.close();
    area.close();
    table.attention.update();
    socket.handOver();
  };
  const reopen = () => tableScreen(id, recoveryCode, { turn: area.turn, view: table.state.shown });
  return { element: area.element, close, reopen };
}
