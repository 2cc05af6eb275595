// The layout around a board that is played on: a status, a notice and three buttons.

import { createBoard } from "../components/create-board.js";
import { openSettings } from "../components/page/settings-dialog.js";
import { goTo } from "../ui/address.js";
import { fill, fillUnlessEqual, html } from "../ui/dom.js";
import { changeSettings, settings } from "../ui/settings.js";
import { t } from "../ui/text.js";
import { icon, iconButton, showCommand } from "../ui/widgets.js";
import { PlayKeys } from "./keys.js";
import { watchScrolling } from "./scrolling.js";

/**
 * What the status line says, and what the buttons do.
 * @typedef {object} Prompt
 * @property {string} headline
 * @property {string[]} [names] those in the headline are cut short, so that it keeps to one line
 * @property {Child | Child[]} [detail]
 * @property {boolean} [final] the headline also stands large on the board, and letter keys are off
 * @property {{emblem: Child, notes: Child[]}} [banner] what stands above and below it there
 * @property {Command} [primary]
 * @property {string} [caption] stands in the place of an absent primary button, and says why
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
 * @property {boolean} [alwaysLying] never stand the board on end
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
  #status = html("div", { class: "status" }, this.#headline, this.#detail);
  #caption = html("small", { class: "caption" });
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
  #keys;

  /** @param {LayoutOptions} options */
  constructor({ signal, kind, alwaysNumbered, alwaysLying, openMenu, goHome = () => goTo("#/") }) {
    this.board = createBoard(signal, { alwaysNumbered, alwaysLying });
    const commands = Object.values(this.#buttons);
    const buttons = html("div", { class: "buttons" }, ...commands, this.#caption);
    const parts = [this.#status, this.#notice, this.#panel];
    const desk = html("div", { class: "desk" }, ...parts, buttons);
    watchScrolling(parts, signal);
    this.element = html(
      "main",
      { class: `stage ${kind}` },
      this.board.element,
      this.#banner,
      desk,
      this.#side,
      this.#tools,
    );
    this.#buttons.primary.onclick = () => run(this.#prompt?.primary?.run);
    this.#buttons.aid.onclick = () => run(this.#prompt?.aid?.run);
    this.#buttons.undo.onclick = this.#undo;
    this.#buttons.undo.dataset.repeats = "";
    const controls = { panel: this.#panel, tools: this.#tools, primary: this.#buttons.primary };
    this.#keys = new PlayKeys(signal, { board: this.board, ...controls }, this.#undo);
    const sound = iconButton("sound", "", () => changeSettings({ sound: !settings.sound }));
    addEventListener("settings", () => showSound(sound), { signal });
    showSound(sound);
    const home = iconButton("home", t("nav.home"), goHome);
    home.dataset.home = ""; // for the match bar, which may ask first
    this.#tools.append(
      home,
      sound,
      iconButton("settings", t("settings.title"), openSettings),
      iconButton("menu", t("menu.title"), openMenu),
    );
  }

  /** @param {Prompt} prompt */
  showPrompt(prompt) {
    this.#prompt = prompt;
    fillUnlessEqual(this.#headline, ...headlineParts(prompt));
    const { emblem, notes = [] } = prompt.banner ?? {};
    const banner = [emblem, prompt.headline, ...notes.map((note) => html("small", {}, note))];
    fill(this.#banner, ...(prompt.final ? banner : []));
    refill(this.#detail, [prompt.detail].flat(), this.#status);
    this.#caption.textContent = prompt.primary ? "" : (prompt.caption ?? "");
    for (const role of ROLES) showCommand(this.#buttons[role], prompt[role]);
    this.board.set({ onDice: prompt.onDice ? this.#clickDice : null });
    this.#keys.follow(prompt);
  }

  /** Show a notice, or without a text remove it. @param {Child | Child[]} [text] */
  notify(text) {
    const shown = [text || this.#standingNotice].flat();
    clearTimeout(this.#noticeTimer);
    refill(this.#notice, [shown.some(Boolean) && html("p", {}, ...shown)]);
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

  /**
   * @param {Child[]} side the players and their moves, or a list of lessons or puzzles
   * @param {Child} panel hints, the tutor or the dice to type in
   */
  showParts(side, panel) {
    fill(this.#side, ...side);
    if ((panel || null) === this.#panel.firstChild) return;
    fill(this.#panel, panel);
    rewind(this.#panel);
  }

  /** Put a button before the menu's. @param {HTMLElement} tool */
  addTool(tool) {
    this.#tools.lastElementChild?.before(tool);
  }

  /** After quick presses of Undo, one too many does not reach a command that takes its place. */
  #undo = () => {
    const { label, run: command } = this.#prompt?.undo ?? {};
    const isUndo = label === t("action.undo");
    const overshot = !isUndo && performance.now() < this.#undoingUntil;
    if (isUndo || overshot) this.#undoingUntil = performance.now() + UNDO_RUN;
    if (!overshot) run(command);
  };
}

/** @param {Prompt} prompt @returns {Child[]} */
function headlineParts({ headline, names = [] }) {
  const [name] = names.filter((one) => headline.includes(one)).sort((a, b) => b.length - a.length);
  if (!name) return [headline];
  const at = headline.indexOf(name);
  const cut = html("span", { class: "name" }, name);
  return [headline.slice(0, at), cut, headline.slice(at + name.length)];
}

/** A new text is read from its start. @param {Element} element @param {Child[]} content */
function refill(element, content, scroller = element) {
  if (fillUnlessEqual(element, ...content)) rewind(scroller);
}

/** Only one that is known to scroll, since this makes the browser lay out the page. @param {Element} part */
function rewind(part) {
  if (part.hasAttribute("tabindex")) part.scrollTop = 0;
}

/** @param {HTMLElement} button */
function showSound(button) {
  fill(button, icon(settings.sound ? "sound" : "muted"));
  button.title = button.ariaLabel = t(settings.sound ? "action.mute" : "action.unmute");
}

/** @param {Command["run"]} command */
function run(command) {
  if (command) command();
}
