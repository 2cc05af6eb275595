// The dialog for table talk: the history, the phrases, a line to type, mute and block. It is
// modal, so the table's keys are off and no redraw takes its focus.

import { Notice } from "../../../components/page/notice.js";
import { blockButton } from "../../../components/players/blocks.js";
import { fill, html } from "../../../ui/dom.js";
import { keepNote, readNote } from "../../../ui/storage.js";
import { keysUnder, moment, t } from "../../../ui/text.js";
import { aside, button, form, openDialog, toggle, whileOpen } from "../../../ui/widgets.js";
import { remarkText } from "./talk.js";

/** @import { TableState } from "../state.js" */
/** @import { Remark, Talk, Words } from "./talk.js" */

/** After such a silence, a remark shows its time. */
const SILENCE_SECONDS = 600;

/** @param {Remark} remark @param {Remark | undefined} before @param {string} opponent */
function line(remark, before, opponent) {
  const { at, seat } = remark;
  const speaker = html("span", { class: "unseen" }, `${seat ? opponent : t("player.you")}: `);
  return [
    at - (before?.at ?? 0) > SILENCE_SECONDS && html("small", {}, moment(at)),
    html("p", { class: `remark from-${seat}` }, speaker, remarkText(remark)),
  ];
}

/** @param {Talk} talk @param {TableState} table @param {string} opponent her name */
export function openTalk(talk, { id, blockable }, opponent) {
  const [notice, draft] = [new Notice(), draftKey(id)];
  const history = html("div", { class: "remarks", role: "region", tabindex: 0 });
  const input = html("input", { type: "text", autocomplete: "off", enterkeyhint: "send" });
  history.ariaLabel = t("talk.history");
  input.ariaLabel = input.placeholder = t("talk.write");
  input.value = readNote(draft) ?? "";
  input.oninput = () => keepNote(draft, input.value);
  let sending = false;

  /** @param {Words} words */
  async function say(words) {
    if (sending) return;
    if (words.text?.trim() === "") return notice.show(t("error.remark_empty"));
    sending = true;
    await talk.say(words).catch(notice.catch);
    sending = false;
  }

  function draw() {
    const lines = talk.remarks.flatMap((remark, n, all) => line(remark, all[n - 1], opponent));
    fill(history, ...(lines.length ? lines : [html("small", {}, t("talk.private"))]));
    history.scrollTop = history.scrollHeight;
    talk.markRead();
    mute.hidden = talk.blocked;
    blocked.hidden = !talk.blocked;
  }

  /** A phrase closes the dialog, and a text leaves it open for the answer. @param {Words} words */
  function delivered({ phrase }) {
    notice.show();
    input.value = readNote(draft) ?? "";
    if (phrase) element.close();
  }

  const phrases = keysUnder("phrase").map((phrase) =>
    button(t(`phrase.${phrase}`), () => say(/** @type {Words} */ ({ phrase }))),
  );
  const send = button(t("talk.send"), () => void say({ text: input.value }), "primary");
  const mute = toggle(t("talk.mute", { name: opponent }), talk.muted, (muted) => {
    talk.muted = muted;
    draw();
  });
  const blocked = aside(t("block.is_blocked", { name: opponent }));
  const quiet = html("div", { class: "about-player" }, mute, blocked);
  const element = openDialog(
    t("talk.title"),
    history,
    notice.element,
    form("", input, send),
    html("div", { class: "phrases" }, ...phrases),
    quiet,
  );
  if (blockable)
    quiet.append(blockButton(blockable, whileOpen(element), notice, t("block.or_mute")));
  element.classList.add("talk");
  // On a phone the keyboard would come up over the phrases.
  if (matchMedia("(hover: hover)").matches) input.focus();
  draw();
  return { element, draw, delivered };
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
