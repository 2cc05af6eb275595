// The layout around a board that is played on: a status, a notice, three buttons and their keys.

import { createBoard } from "../components/create-board.js";
import { openSettings } from "../components/page/settings-dialog.js";
import { fill, html } from "../ui/dom.js";
import { changeSettings, settings } from "../ui/settings.js";
import { t } from "../ui/text.js";
import { iconButton, isDialogOpen } from "../ui/widgets.js";

/**
 * What the status line says, and what the buttons do.
 * @typedef {object} Prompt
 * @property {string} headline
 * @property {string} [detail]
 * @property {boolean} [final] the headline also stands large on the board, and letter keys are off
 * @property {{emblem: Child, notes: string[]}} [banner] what stands above and below it there
 * @property {Command} primary
 * @property {Command} [undo]
 * @property {Command} [aid]
 * @property {Command["run"]} [onDice] what a tap on the dice does
 * @property {Command["run"]} [swap]
 */
/**
 * @typedef {object} LayoutOptions
 * @property {AbortSignal} signal
 * @property {string} kind a class for the style sheets
 * @property {boolean} [alwaysNumbered] show the point numbers whatever the settings say
 * @property {() => void} openMenu
 * @property {() => void} [goHome]
 */

const UNDO_RUN = 800;
const NEWS_SHOWN = 8000;
const ROLES = /** @type {const} */ (["undo", "aid", "primary"]);

export class PlayLayout {
  #side = html("div", { class: "side" });
  #headline = html("h1");
  #detail = html("p");
  #banner = html("p", { class: "banner", "aria-hidden": "true" });
  #notice = html("div", { class: "notice", role: "alert" });
  #panel = html("div", { class: "panel" });
  #buttons = Object.fromEntries(ROLES.map((role) => [role, html("button", { class: role })]));
  #tools = html("nav", { class: "tools" });
  /** @type {Prompt | undefined} */
  #prompt;
  #clickDice = () => run(this.#prompt?.onDice);
  #undoingUntil = 0;
  #standingNotice = "";
  #noticeTimer = 0;
  #byKeyboard = false;
  /** The focus is where a mouse or finger has left it, and says nothing about what Enter means. */
  #byPointer = false;
  #openMenu;
  #goHome;

  /** @param {LayoutOptions} options */
  constructor({ signal, kind, alwaysNumbered, openMenu, goHome = () => location.assign("#/") }) {
    this.#goHome = goHome;
    this.#openMenu = openMenu;
    this.board = createBoard(signal, { alwaysNumbered });
    const status = html("div", { class: "status" }, this.#headline, this.#detail);
    const buttons = html("div", { class: "buttons" }, ...Object.values(this.#buttons));
    const asides = html("div", { class: "asides" }, this.#notice, this.#panel);
    const desk = html("div", { class: "desk" }, asides, status, buttons);
    this.element = html(
      "main",
      { class: `stage ${kind}` },
      this.board.element,
      this.#banner,
      desk,
      this.#side,
      this.#tools,
    );
    this.#buttons.primary.onclick = () => run(this.#prompt?.primary.run);
    this.#buttons.aid.onclick = () => run(this.#prompt?.aid?.run);
    this.#buttons.undo.onclick = this.#undo;
    this.#buttons.undo.dataset.repeats = "";
    const options = { signal };
    addEventListener("keydown", (event) => this.#press(event), options);
    addEventListener("keydown", (event) => this.#noteKey(event), { ...options, capture: true });
    addEventListener("pointerdown", () => this.#useKeyboard(false), { ...options, capture: true });
    addEventListener("close", () => this.#leaveTools(), { ...options, capture: true });
    addEventListener("settings", () => this.#drawTools(), options);
    this.#drawTools();
  }

  /** @param {Prompt} prompt */
  showPrompt(prompt) {
    this.#prompt = prompt;
    this.#headline.textContent = prompt.headline;
    const { emblem, notes = [] } = prompt.banner ?? {};
    const banner = [emblem, prompt.headline, ...notes.map((note) => html("small", {}, note))];
    fill(this.#banner, ...(prompt.final ? banner : []));
    this.#detail.textContent = prompt.detail ?? "";
    for (const role of ROLES) {
      const [button, command] = [this.#buttons[role], prompt[role]];
      button.hidden = !command;
      button.textContent = command?.label ?? "";
      // Not `disabled`: that would throw the keyboard's focus away between turns.
      button.ariaDisabled = String(!command?.run);
    }
    this.board.set({ onDice: prompt.onDice ? this.#clickDice : null });
    if (this.#byKeyboard && !isDialogOpen()) this.#guideFocus();
  }

  /** Show a notice, or without a text remove it. @param {string} [text] */
  notify(text) {
    const shown = text || this.#standingNotice;
    clearTimeout(this.#noticeTimer);
    if (shown || this.#notice.firstChild) fill(this.#notice, shown && html("p", {}, shown));
  }

  /** Show a notice for some seconds. @param {string} text */
  notifyBriefly(text) {
    this.notify(text);
    this.#noticeTimer = setTimeout(() => this.notify(), NEWS_SHOWN);
  }

  /** Set the notice that is shown while there is no other. @param {string} text */
  keepNotice(text) {
    if (text === this.#standingNotice) return;
    this.#standingNotice = text;
    this.notify();
  }

  /** @param {Child[]} content the players and their moves, or a list of lessons or puzzles */
  showSide(content) {
    fill(this.#side, ...content);
  }

  /** @param {Child} content hints, the tutor or the dice to type in */
  showPanel(content) {
    if ((content || null) !== this.#panel.firstChild) fill(this.#panel, content);
  }

  /** Put a button before the menu's. @param {HTMLElement} tool */
  addTool(tool) {
    this.#tools.lastElementChild?.before(tool);
  }

  /** @param {boolean} used */
  #useKeyboard(used) {
    this.#byKeyboard = used;
    this.#byPointer = !used;
  }

  /** After a move with the mouse, Enter is the large button. @param {KeyboardEvent} event */
  #noteKey(event) {
    const { target, key } = event;
    if (target instanceof HTMLInputElement) return;
    const isLeftBehind =
      this.#byPointer && target instanceof Element && target.closest(".board, .buttons, .side");
    const command = this.#prompt?.primary.run;
    this.#useKeyboard(true);
    if (key !== "Enter" || !isLeftBehind || !command || isDialogOpen()) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    command();
  }

  /** After quick presses of Undo, one too many does not reach a command that takes its place. */
  #undo = () => {
    const { label, run: command } = this.#prompt?.undo ?? {};
    const isUndo = label === t("action.undo");
    const overshot = !isUndo && performance.now() < this.#undoingUntil;
    if (isUndo || overshot) this.#undoingUntil = performance.now() + UNDO_RUN;
    if (!overshot) run(command);
  };

  /** A closed dialog gives the focus back to its tool, where Enter would only open it again. */
  #leaveTools() {
    const focused = document.activeElement;
    if (isDialogOpen() || !(focused instanceof HTMLElement) || !this.#tools.contains(focused))
      return;
    focused.blur();
    if (this.#byKeyboard) this.#guideFocus();
  }

  /** For a keyboard user, put the focus on what comes next. */
  #guideFocus() {
    if (document.activeElement?.closest(".tools, .panel")) return;
    if (this.#prompt?.primary.run) this.#buttons.primary.focus();
    else this.board.focusMovable();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const prompt = this.#prompt;
    if (!prompt || event.ctrlKey || event.metaKey || event.altKey) return;
    if (isDialogOpen() || event.target instanceof HTMLInputElement) return;
    const idle = event.target === document.body && (prompt.primary.run || this.#guideFocus);
    const undo = !prompt.final && prompt.undo?.run && this.#undo;
    const keys = {
      u: undo,
      backspace: undo,
      h: !prompt.final && prompt.aid?.run,
      s: prompt.swap,
      enter: idle,
      " ": idle,
    };
    const command = Object.entries(keys).find(([key]) => key === event.key.toLowerCase())?.[1];
    if (command) {
      event.preventDefault();
      command.call(this);
    } else if (event.key.startsWith("Arrow") && !document.activeElement?.closest(".side")) {
      if (event.target === document.body) this.#guideFocus();
      this.board.focusMovable();
    }
  }

  #drawTools() {
    const focused = [...this.#tools.children].indexOf(document.activeElement ?? this.#tools);
    const { sound } = settings;
    const tools = [
      iconButton("home", t("nav.home"), this.#goHome),
      iconButton(sound ? "sound" : "muted", t(sound ? "action.mute" : "action.unmute"), () =>
        changeSettings({ sound: !sound }),
      ),
      iconButton("settings", t("settings.title"), openSettings),
      iconButton("menu", t("menu.title"), this.#openMenu),
    ];
    // Only the sound button changes; the others stay, and keep the focus.
    if (this.#tools.children.length) this.#tools.children[1].replaceWith(tools[1]);
    else fill(this.#tools, ...tools);
    if (focused === 1) tools[1].focus();
  }
}

/** @param {Command["run"]} command */
function run(command) {
  if (command) command();
}
