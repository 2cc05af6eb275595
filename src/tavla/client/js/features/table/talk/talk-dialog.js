// The dialog for table talk: the history, the phrases, a line to type, and mute. It is modal, so
// the table's keys are off and no redraw takes its focus.

import { Notice } from "../../../components/page/notice.js";
import { fill, html } from "../../../ui/dom.js";
import { keepNote, readNote } from "../../../ui/storage.js";
import { keysUnder, moment, t } from "../../../ui/text.js";
import { button, form, openDialog, toggle } from "../../../ui/widgets.js";
import { remarkText } from "./talk.js";

/** @import { Remark, Talk, Words } from "./talk.js" */

/** After such a silence, a remark shows its time. */
const SILENCE_SECONDS = 600;

export class TalkDialog {
  #history = html("div", { class: "remarks", role: "region", tabindex: 0 });
  #input = html("input", { type: "text", autocomplete: "off", enterkeyhint: "send" });
  #notice = new Notice();
  #sending = false;
  #talk;
  #opponent;
  #draftKey;

  /** @param {Talk} talk @param {string} tableId @param {string} opponent her name */
  constructor(talk, tableId, opponent) {
    this.#talk = talk;
    this.#opponent = opponent;
    this.#draftKey = draftKey(tableId);
    this.#history.ariaLabel = t("talk.history");
    const phrases = keysUnder("phrase").map((phrase) =>
      button(t(`phrase.${phrase}`), () => this.#say(/** @type {Words} */ ({ phrase }))),
    );
    this.element = openDialog(
      t("talk.title"),
      this.#history,
      this.#notice.element,
      this.#form(),
      html("div", { class: "phrases" }, ...phrases),
      toggle(t("talk.mute", { name: opponent }), talk.muted, (muted) => {
        talk.muted = muted;
        this.draw();
      }),
    );
    this.element.classList.add("talk");
    // On a phone the keyboard would come up over the phrases.
    if (matchMedia("(hover: hover)").matches) this.#input.focus();
    this.draw();
  }

  draw() {
    const { remarks } = this.#talk;
    const lines = remarks.flatMap((remark, index) => this.#line(remark, remarks[index - 1]));
    fill(this.#history, ...(lines.length ? lines : [html("small", {}, t("talk.private"))]));
    this.#history.scrollTop = this.#history.scrollHeight;
    this.#talk.markRead();
  }

  /** A phrase closes the dialog, and a text leaves it open for the answer. @param {Words} words */
  delivered({ phrase }) {
    this.#notice.show();
    this.#input.value = readNote(this.#draftKey) ?? "";
    if (phrase) this.element.close();
  }

  /** @param {Remark} remark @param {Remark | undefined} before */
  #line(remark, before) {
    const { at, seat } = remark;
    const speaker = html(
      "span",
      { class: "unseen" },
      `${seat ? this.#opponent : t("player.you")}: `,
    );
    return [
      at - (before?.at ?? 0) > SILENCE_SECONDS && html("small", {}, moment(at)),
      html("p", { class: `remark from-${seat}` }, speaker, remarkText(remark)),
    ];
  }

  #form() {
    const input = this.#input;
    input.ariaLabel = input.placeholder = t("talk.write");
    input.value = readNote(this.#draftKey) ?? "";
    input.oninput = () => keepNote(this.#draftKey, input.value);
    const send = () => void this.#say({ text: input.value });
    return form("", input, button(t("talk.send"), send, "primary"));
  }

  /** @param {Words} words */
  async #say(words) {
    if (this.#sending) return;
    if (words.text?.trim() === "") return this.#notice.show(t("error.remark_empty"));
    this.#sending = true;
    await this.#talk.say(words).catch(this.#notice.catch);
    this.#sending = false;
  }
}

/** In the tab's own storage, so that a reload keeps what was typed. @param {string} tableId */
const draftKey = (tableId) => `tavla.draft.${tableId}`;

/**
 * Remove a text that has arrived from the draft, and keep what was typed after it.
 * @param {string} tableId @param {string} text
 */
export function trimDraft(tableId, text) {
  const draft = readNote(draftKey(tableId));
  if (draft?.startsWith(text)) keepNote(draftKey(tableId), draft.slice(text.length));
}
