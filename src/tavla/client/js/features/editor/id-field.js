// The field that takes a pasted ID and shows the position's own, with a button to copy each kind.

import { copyFrom } from "../../components/page/share-link.js";
import { xgidOf } from "../../model/position.js";
import { renewal } from "../../model/renewal.js";
import { retry } from "../../model/retry.js";
import { announce, html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { button, field } from "../../ui/widgets.js";

/** @import { EditedDecision } from "../../model/links.js" */
/** @typedef {keyof Schemas["IdsView"]} Kind */

/** @type {Kind[]} */
const KINDS = ["xgid", "gnu"];

/** What an ID holds. @param {Omit<EditedDecision, "hit_and_run">} decision */
const named = ({ sides, roll, away, is_cube_live }) => ({
  position: xgidOf(sides),
  roll,
  away,
  is_cube_live: !!is_cube_live,
});

/** @param {Parameters<typeof named>[0]} decision */
const keyOf = (decision) => JSON.stringify(named(decision));

export class IdField {
  #input = html("input", { type: "text", spellcheck: "false", autocapitalize: "off" });
  #buttons = KINDS.map((kind) => button(t(`ids.copy_${kind}`), () => this.#copy(kind)));
  #note = html("small");
  element = html(
    "div",
    { class: "ids" },
    field(t("editor.id"), this.#input),
    ...this.#buttons,
    this.#note,
  );
  /** The kind that she pasted or copied last. @type {Schemas["PositionView"]["kind"]} */
  #kind = "xgid";
  /** It may hold a cube and a longer match, so it is kept while it fits. @type {Schemas["PositionView"] | undefined} */
  #pasted;
  /** @type {Schemas["IdsView"] | undefined} */
  #written;
  /** @type {Kind | undefined} */
  #copied;
  #key = "";
  #analyst;
  #askAnew;

  /**
   * @param {AbortSignal} signal @param {Analyst} analyst @param {(text: string) => unknown} paste
   * @param {IdField} [before] that of a closed editor
   */
  constructor(signal, analyst, paste, before) {
    this.#analyst = analyst;
    this.#askAnew = renewal(signal);
    if (before) [this.#kind, this.#pasted] = [before.#kind, before.#pasted];
    this.#input.onchange = () => paste(this.#input.value);
    this.#input.onfocus = () => this.#input.select();
    this.#input.onpaste = (event) => {
      event.preventDefault();
      paste(event.clipboardData?.getData("text") ?? "");
    };
    this.#draw();
  }

  /** Take note of an ID that was pasted, or was in a link. @param {Schemas["PositionView"]} found */
  notice(found) {
    this.#pasted = found;
    this.#kind = found.kind;
    this.#draw();
  }

  /** A refusal is left to the ranking, which gets the same one. @param {EditedDecision} [decision] */
  async show(decision) {
    const key = decision ? keyOf(decision) : "";
    if (key === this.#key) return this.#draw();
    const signal = this.#askAnew();
    this.#key = key;
    this.#written = undefined;
    this.#draw();
    if (!decision) return;
    const shown = this.#input.value;
    const written = await retry(() => this.#analyst.ids(named(decision), signal), signal);
    if (!written) return;
    this.#written = written;
    this.#drawButtons();
    if (this.#input.value === shown) this.#drawField(); // or else she is typing
  }

  /** @param {Schemas["PositionView"]["kind"]} kind */
  #idOf(kind) {
    const pasted = this.#pasted;
    if (pasted?.whole && pasted.kind === kind && keyOf(pasted) === this.#key) return pasted.whole;
    return this.#written?.[kind === "ogid" ? "xgid" : kind] ?? "";
  }

  #draw() {
    this.#copied = undefined;
    this.#drawField();
    this.#drawButtons();
    this.#note.textContent = t("ids.no_ban");
  }

  #drawField() {
    const id = this.#idOf(this.#kind);
    if (this.#input.value !== id) this.#input.value = id;
  }

  #drawButtons() {
    for (const [n, kind] of KINDS.entries()) {
      this.#buttons[n].ariaDisabled = String(!this.#idOf(kind));
      this.#buttons[n].textContent = t(
        kind === this.#copied ? "action.copied" : `ids.copy_${kind}`,
      );
    }
  }

  /** @param {Kind} kind */
  #copy(kind) {
    const key = this.#key;
    this.#kind = kind;
    this.#draw();
    copyFrom(this.#input).then((isCopied) => {
      if (key !== this.#key) return;
      this.#copied = isCopied ? kind : undefined;
      if (isCopied) return this.#drawButtons();
      this.#note.textContent = t("ids.not_copied");
      announce(t("ids.not_copied"));
    });
  }
}
