// The keyboard on a PlayLayout: the keys for its buttons and its board, and where the focus goes.

import { isDialogOpen } from "../ui/widgets.js";

/** @import { Board } from "../board/board.js" */
/** @import { Prompt } from "./layout.js" */

export class PlayKeys {
  /** @type {Prompt | undefined} */
  #prompt;
  /**
   * After a "pointerdown" the focus is where that has left it, and says nothing about what Enter means.
   * @type {"keydown" | "pointerdown" | undefined}
   */
  #lastInput;
  #board;
  #panel;
  #tools;
  #primary;
  #undo;

  /**
   * @param {AbortSignal} signal
   * @param {{board: Board, panel: HTMLElement, tools: HTMLElement, primary: HTMLElement}} parts
   * @param {() => void} undo presses the Undo button
   */
  constructor(signal, { board, panel, tools, primary }, undo) {
    this.#board = board;
    this.#panel = panel;
    this.#tools = tools;
    this.#primary = primary;
    this.#undo = undo;
    const early = { signal, capture: true };
    addEventListener("keydown", (event) => this.#press(event), { signal });
    addEventListener("keydown", (event) => this.#enterAfterPointer(event), early);
    addEventListener("pointerdown", () => (this.#lastInput = "pointerdown"), early);
    addEventListener("close", () => this.#leaveTools(), early);
  }

  /** @param {Prompt} prompt the one that is now shown */
  follow(prompt) {
    this.#prompt = prompt;
    if (this.#lastInput === "keydown" && !isDialogOpen()) this.#guideFocus();
  }

  /** After a move with the mouse, Enter is the large button. @param {KeyboardEvent} event */
  #enterAfterPointer(event) {
    const { target, key } = event;
    if (target instanceof HTMLInputElement) return;
    const isLeftByPointer =
      this.#lastInput === "pointerdown" &&
      target instanceof Element &&
      target.closest(".board, .buttons, .side");
    const command = this.#prompt?.primary?.run;
    this.#lastInput = "keydown";
    if (key !== "Enter" || !isLeftByPointer || !command || isDialogOpen()) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    command();
  }

  /** A closed dialog gives the focus back to its tool, where Enter would only open it again. */
  #leaveTools() {
    const focused = document.activeElement;
    if (isDialogOpen() || !(focused instanceof HTMLElement) || !this.#tools.contains(focused))
      return;
    focused.blur();
    if (this.#lastInput === "keydown") this.#guideFocus();
  }

  /** For a keyboard user, put the focus on what comes next. */
  #guideFocus() {
    if (document.activeElement?.closest(".tools, .panel, .status, .notice, .top-bar")) return;
    if (this.#prompt?.primary?.run) this.#primary.focus();
    else this.#board.focusMovable();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const prompt = this.#prompt;
    if (!prompt || event.ctrlKey || event.metaKey || event.altKey) return;
    if (isDialogOpen() || event.target instanceof HTMLInputElement) return;
    const isUnfocused = event.target === document.body;
    const onward = isUnfocused && (prompt.primary?.run || (() => this.#tapNext()));
    const undo = !prompt.final && prompt.undo?.run && this.#undo;
    /** @type {Record<string, Command["run"]>} */
    const keys = {
      u: undo,
      backspace: undo,
      h: !prompt.final && prompt.aid?.run,
      s: prompt.swap,
      enter: onward,
      " ": onward,
    };
    const command = keys[event.key.toLowerCase()];
    if (command) {
      event.preventDefault();
      command();
    } else if (/^[1-6]$/.test(event.key) && this.#board.state.movable.length) {
      this.#tapNext(Number(event.key));
    } else if (event.key.startsWith("Arrow")) this.#steer(event.key);
  }

  /** The board's keys also work before it has the focus. @param {number} [die] */
  #tapNext(die) {
    const spot = this.#board.focusMovable();
    if (spot === undefined) this.#steer("ArrowRight");
    else this.#board.state.input?.tap(spot, die);
  }

  /**
   * An arrow key leads to a checker, or else through the panel's buttons, or else to the large one.
   * @param {string} key
   */
  #steer(key) {
    const focused = document.activeElement;
    const scrolls = focused?.closest(".side") || focused?.matches(".desk > *");
    if (scrolls || this.#board.focusMovable() !== undefined) return;
    const choices = [...this.#panel.querySelectorAll("button")];
    const at = choices.findIndex((choice) => choice.contains(focused));
    const step = at >= 0 && /Left|Up/.test(key) ? -1 : 1;
    if (choices.length) choices.at((at + step) % choices.length)?.focus();
    else this.#guideFocus();
  }
}
