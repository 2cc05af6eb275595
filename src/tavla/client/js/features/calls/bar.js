// Draws calls: the most urgent in one row of the top bar, and all of them in a dialog.

import { steadyList, UNARMED_MILLISECONDS } from "../../components/page/steady-list.js";
import { topBar } from "../../components/page/top-bar.js";
import { playerLabel } from "../../components/players/player-label.js";
import { fill, fillIfChanged, html } from "../../ui/dom.js";
import { dotted, t } from "../../ui/text.js";
import { button, icon, openDialog } from "../../ui/widgets.js";
import { awaitsHer } from "./kinds.js";

/** @import { Call } from "./kinds.js" */

/** @param {Call} call */
function words({ kind, from, text, detail, brief }) {
  const title = from
    ? html("span", { class: "player-label" }, ...playerLabel(from).childNodes)
    : html("strong", { class: kind === "waiting" && "searching" }, text);
  const small = (/** @type {string} */ form, /** @type {string | undefined} */ notes) =>
    notes && html("small", { class: form }, dotted([from && t("lobby.challenges_you"), notes]));
  return html("span", { class: "words" }, title, " ", small("brief", brief), small("", detail));
}

/** @param {Optional<Command>} command @param {string} kind */
function commandButton(command, kind) {
  const { label = "", run } = command || {};
  return run && button(label, run, `binding ${kind}`);
}

/** @param {Call} call */
const mainButton = (call) => commandButton(call.command, awaitsHer(call) ? "primary" : "");

export class CallBar {
  #row = html("div", { class: "call", role: "group" });
  #armingTimer = 0;
  /** @type {Call[]} */
  #all = [];
  /** @type {{dialog: HTMLDialogElement, show: (calls: Call[]) => void} | undefined} */
  #list;
  #later;

  /** @param {(call: Call) => Optional<Command>} later gives the command that puts a call away */
  constructor(later) {
    this.#later = later;
    const row = this.#row;
    const guard = (/** @type {Event} */ event) => row.ariaDisabled && event.stopPropagation();
    row.addEventListener("click", guard, { capture: true });
    for (const sign of ["topbar", "resize", "hashchange", "visibilitychange"])
      addEventListener(sign, () => this.#disarm());
  }

  /** @param {Call[]} shown those for the bar @param {Call[]} all also those that are put away */
  show(shown, all) {
    this.#all = all;
    if (all.length) this.#list?.show(all);
    else this.#list?.dialog.close();
    const [row, [call]] = [this.#row, shown];
    row.inert = !call; // it may have to stay until the screen can move
    if (call) {
      row.dataset.kind = call.kind;
      row.ariaLabel = t("call.title");
      row.classList.toggle("urgent", awaitsHer(call) && !call.slow);
      fillIfChanged(row, [call, shown.length, this.#later(call)], () => this.#draw(call, shown));
    }
    topBar.show("calls", call && row);
  }

  /** A press that is already on its way was meant for what stood here before. */
  #disarm() {
    if (!this.#row.isConnected) return;
    clearTimeout(this.#armingTimer);
    this.#row.ariaDisabled = "true";
    const arm = () => this.#row.removeAttribute("aria-disabled");
    this.#armingTimer = setTimeout(arm, UNARMED_MILLISECONDS);
  }

  /** @param {Call} call @param {Call[]} shown */
  #draw(call, shown) {
    this.#disarm();
    const count = shown.length - 1;
    const label = { role: "img", "aria-label": t("lobby.more", { count }) };
    const more = count > 0 && html("b", label, `+${count}`);
    const opener = { class: "opener", "aria-haspopup": "dialog", onclick: () => this.#openList() };
    const leave = call.dismiss ?? this.#later(call);
    const cross = commandButton(leave, "dismiss");
    if (leave && cross) {
      cross.title = cross.ariaLabel = leave.label;
      fill(cross, icon("close"), html("span", {}, leave.label));
    }
    return [html("button", opener, words(call), more), mainButton(call), cross];
  }

  #openList() {
    if (this.#list?.dialog.isConnected) return;
    const list = steadyList((/** @type {Call & {later: Optional<Command>}} */ call) => {
      const others = [call.later, call.dismiss].map((one) => commandButton(one, ""));
      return [words(call), html("div", {}, ...others, mainButton(call))];
    }, 0);
    const dialog = openDialog(t("call.title"), list.element);
    dialog.classList.add("call-list");
    const show = (/** @type {Call[]} */ calls) =>
      list.show(calls.map((call) => ({ ...call, later: this.#later(call) })));
    this.#list = { dialog, show };
    show(this.#all);
  }
}
