// What the two screens that lie beside the board share: a line on top, and buttons that stay in place.

import { navigation } from "../../components/page/navigation.js";
import { openSettings } from "../../components/page/settings-dialog.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { commandList, icon, iconButton, openDialog, showCommand } from "../../ui/widgets.js";

/** How long the screen stays awake after the last press. */
export const AWAKE_MILLISECONDS = 30 * 60_000;

/** @param {HTMLElement} terms @param {() => Optional<Command>[]} commands for the menu */
export function topLine(terms, commands) {
  const label = t("home.board");
  const settings = { label: t("settings.title"), run: openSettings };
  const openMenu = () =>
    openDialog(t("menu.title"), navigation(), commandList([...commands(), settings]));
  return html(
    "header",
    {},
    html(
      "a",
      { class: "icon", href: "#/board", "aria-label": label, title: label },
      icon("previous"),
    ),
    terms,
    iconButton("menu", t("menu.title"), openMenu),
  );
}

/** A button that keeps its place and the focus while its command changes. */
export class CommandButton {
  /** @type {(() => unknown) | undefined} */
  #run;

  /** @param {string} kind */
  constructor(kind = "") {
    this.element = html("button", { class: kind, onclick: () => this.#run?.() });
  }

  /** Without a command it is hidden. @param {Optional<Command>} command */
  show(command) {
    const { run } = command || {};
    this.#run = run || undefined;
    showCommand(this.element, command);
  }
}
