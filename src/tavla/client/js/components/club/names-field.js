// A field into which names are pasted as they come. Under it stands what was made of them.

import { request } from "../../net/backend.js";
import { fill, html } from "../../ui/dom.js";
import { keepNote, readNote } from "../../ui/storage.js";
import { t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { field } from "../../ui/widgets.js";
import { Notice } from "../page/notice.js";

const TYPING_MILLISECONDS = 300;
const SHOWN = 300;

/**
 * @param {string} draft the key under which its text outlives a reload
 * @param {{taken?: () => string[], label?: string}} options `taken` gives the names that are there already
 */
export function namesField(draft, { label = t("entrants.paste") } = {}) {
  const text = html("textarea", { rows: 5, spellcheck: "false" }, readNote(draft));
  const notice = new Notice();
  const preview = html("div", { class: "name-preview" });
  let timer = 0;

  /** The names in it now. A refusal is thrown. */
  const read = () => request("POST /api/tournaments/names", { body: { text: text.value } });

  async function show() {
    const asked = text.value;
    const names = await read().catch(notice.catch);
    if (!names || asked !== text.value) return;
    notice.show();
    const items = names.slice(0, SHOWN).map((name) => html("li", {}, printable(name)));
    const count = html(
      "small",
      { role: "status" },
      t("tournament.entrants", { count: names.length }),
    );
    fill(preview, ...(names.length ? [count, html("ol", { tabindex: 0 }, ...items)] : []));
  }

  text.oninput = () => {
    keepNote(draft, text.value);
    clearTimeout(timer);
    timer = setTimeout(show, TYPING_MILLISECONDS);
  };
  if (text.value) show();
  const element = html("div", { class: "stack" }, field(label, text), notice.element, preview);
  return { element, read, forget: () => keepNote(draft, null) };
}
