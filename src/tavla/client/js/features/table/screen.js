// A match on the screen. The controller and the message handlers change the state, and the
// renderer draws it; this file connects them.

import { NEW_TABLE } from "../../components/matches/start-match.js";
import { TableController } from "./controller.js";
import { openMenu } from "./dialogs/menu.js";
import { TableRenderer } from "./display/renderer.js";
import { TableMessages } from "./messages.js";
import { newMatchScreen, takeOver } from "./new-match-screen.js";

export { askAboutAnother } from "./dialogs/another-match.js";
export { resetMatchBar, showMatchBar } from "./match-bar.js";

/**
 * @param {AbortSignal} signal @param {Host} host @param {string} id
 * @param {string} [recoveryCode] from a link that moves a seat here
 * @param {import("./state.js").TableState["resumed"]} [resumed]
 * @returns {AppScreen}
 */
export function tableScreen(signal, host, id, recoveryCode, resumed) {
  if (id === NEW_TABLE) return newMatchScreen(signal, host);
  const table = new TableController(signal, host, id, {
    redraw: () => renderer.draw(),
    openMenu: () => openMenu(table),
  });
  const { area, state } = table;
  state.resumed = resumed;
  takeOver(id, area);
  const renderer = new TableRenderer(table);
  const onSettings = () => {
    renderer.draw();
    table.runAutomatic();
  };
  addEventListener("settings", onSettings, { signal });
  table.seat.open(new TableMessages(table, renderer, recoveryCode));
  renderer.draw();
  host.analyst.watchLoading(signal, (isLoading) => {
    state.engineLoading = isLoading;
    renderer.draw();
  });
  signal.addEventListener("abort", () => {
    renderer.reset();
    table.session.close();
  });
  return {
    element: area.element,
    reopen: (next) =>
      tableScreen(next, host, id, recoveryCode, { turn: area.turn, view: state.shown }),
  };
}
